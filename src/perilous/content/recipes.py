"""Moves, items and spells as people write them at the table, and the definitions that they come to."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content import effects
from perilous.content.effects import AnyAction, Cost, Option
from perilous.content.goods import Goods
from perilous.content.moves import Level, Move, Result, Spell
from perilous.content.pack import Entry
from perilous.content.words import Amount, Count, Id, Line, Model, Name, Price, Prose, Sentence, Stat, Tag
from perilous.errors import Malformed

Few = Annotated[int, Field(ge=0, le=10)]
Lines = Annotated[tuple[Sentence, ...], Field(max_length=20)]

OWN_LIST = "house"
"""The list of a spell that only some characters know."""


class Upshot(Model):
    """What follows, and the books that are kept of it."""

    text: Prose = ""
    choose: Few = 0
    """How many of the options are chosen."""
    hold: Few = 0
    next_roll: Literal["advantage", "disadvantage"] | None = None
    strike: bool = False
    """They deal their own damage."""
    damage: Amount | None = None
    """Dealt by its own dice, or added to their own."""
    heal: Amount | None = None

    @property
    def actions(self) -> tuple[AnyAction, ...]:
        then: list[AnyAction] = []
        if self.hold:
            then.append(effects.Hold(do="hold", amount=str(self.hold)))
        if self.next_roll:
            then.append(effects.Last(do="lasting", next=True, effects=(effects.Edge(do=self.next_roll),)))
        if self.strike:
            then.append(effects.Strike(do="strike", extra=self.damage))
        elif self.damage:
            then.append(effects.Harm(do="harm", amount=self.damage, target="target"))
        if self.heal:
            then.append(effects.Heal(do="heal", amount=self.heal, target="target"))
        if self.choose:
            then.append(effects.Choose(do="choose", count=str(self.choose)))
        return tuple(then)

    @property
    def worded(self) -> str:
        """Its author's words, or failing those, what it does."""
        extra = f", plus {self.damage}" if self.damage else ""
        does = {
            f"Hold {self.hold}.": self.hold,
            f"Your next roll has {self.next_roll}.": self.next_roll,
            f"Deal your damage{extra}.": self.strike,
            f"Deal {self.damage} damage.": self.damage and not self.strike,
            f"Heal {self.heal}.": self.heal,
            f"Choose {self.choose}.": self.choose,
        }
        return self.text or " ".join(words for words, happens in does.items() if happens)

    @property
    def result(self) -> Result | None:
        return Result(text=self.worded, then=self.actions) if self.worded else None


def _numbered(name: str, lines: Lines, cost: Cost | None = None) -> tuple[Option, ...]:
    return tuple(Option(id=f"{name}-{number}", text=line, cost=cost) for number, line in enumerate(lines, 1))


class MoveRecipe(Model):
    what: Literal["move"]
    name: Name
    trigger: Line = ""
    text: Prose = ""
    roll: Stat | Literal["any", "nothing"] | None = None
    """Without this it is not rolled, and `full` is what always happens."""
    full: Upshot = Upshot()
    partial: Upshot = Upshot()
    miss: Upshot = Upshot()
    options: Lines = ()
    spends: Lines = ()
    """What 1 hold buys."""
    everyone: bool = False

    def entries(self, id: str) -> list[Entry]:
        upshots = (self.full, self.partial, self.miss) if self.roll else (self.full,)
        if (most := max(each.choose for each in upshots)) > len(self.options):
            raise Malformed(f"To choose {most}, it needs at least that many options. Write one on each line.")
        if self.options and not most:
            raise Malformed("It has options, and no outcome chooses any. Say how many are chosen.")
        holds = any(each.hold for each in upshots)
        if self.spends and not holds:
            raise Malformed("It says what hold buys, and no outcome gives any. Say how much is held.")
        move = Move(
            id=id,
            name=self.name,
            kind="special" if self.everyone else "custom",
            trigger=self.trigger,
            roll=self.roll,
            text=self.text if self.roll else f"{self.text}\n\n{self.full.worded}",
            then=() if self.roll else self.full.actions,
            full=self.full.result if self.roll else None,
            partial=self.partial.result if self.roll else None,
            miss=self.miss.result if self.roll else None,
            options=_numbered("option", self.options),
            actions=_numbered("spend", self.spends or ("Spend 1 hold",), Cost(hold="1")) if holds else (),
        )
        return [("moves", move)]


def _simple(upshot: Upshot) -> tuple[AnyAction, ...]:
    if upshot.choose or upshot.hold:
        raise Malformed("Only a move can have options and hold. For more than that, write a pack.")
    return upshot.actions


class ItemRecipe(Model):
    what: Literal["item"]
    name: Name
    text: Prose = ""
    kind: Literal["gear", "weapon", "armor", "magic", "poison"] = "gear"
    price: Price | None = None
    """With a price, it is on sale to everyone."""
    weight: Count = 0
    tags: Annotated[tuple[Tag, ...], Field(max_length=30)] = ()
    uses: Annotated[int, Field(ge=0, le=99)] = 0
    """At 0 it never runs out."""
    use: Upshot = Upshot()

    def entries(self, id: str) -> list[Entry]:
        cost = Cost(uses=1) if self.uses else None
        use = Option(id="use", text=self.use.worded or "Use it", cost=cost, then=_simple(self.use))
        goods = Goods(
            id=id,
            **self.model_dump(include={"name", "text", "kind", "price", "weight"}),
            tags=(*self.tags, f"{self.uses} uses") if self.uses > 1 else self.tags,
            actions=(use,) if self.use.result or self.uses else (),
        )
        return [("items", goods)]


class SpellRecipe(Model):
    what: Literal["spell"]
    name: Name
    text: Prose = ""
    casters: Id
    """The spell list that it is prepared and cast with, such as `wizard`."""
    level: Level = 1
    ongoing: bool = False
    cast: Upshot = Upshot()
    everyone: bool = False
    """It joins that list, for any of its casters to learn."""

    def entries(self, id: str) -> list[Entry]:
        """The spell, and the move that puts it in one character's book."""
        spell = Spell(
            id=id,
            **self.model_dump(include={"name", "level", "ongoing"}),
            text=f"{self.text}\n\n{self.cast.worded}",
            list=self.casters if self.everyone else OWN_LIST,
            then=_simple(self.cast),
        )
        access = effects.SpellAccess(do="spell_access", list=self.casters, spells=(id,))
        text = "You know this spell, and can prepare it with your others."
        knowing = Move(id=f"{id}/known", name=self.name, kind="granted", text=text, effects=(access,))
        return [("spells", spell), ("moves", knowing)]


Recipe = Annotated[MoveRecipe | ItemRecipe | SpellRecipe, Field(discriminator="what")]
