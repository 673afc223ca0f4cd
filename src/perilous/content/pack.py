"""A pack, and the content that a stack of packs adds up to."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Generic, Literal, TypeVar, get_args

from perilous.content.faults import did_you_mean
from perilous.content.gm import DangerType, SteadingSize, SteadingTag
from perilous.content.goods import Goods, Skill
from perilous.content.monsters import MonsterQuestion, StatBlock, TreasureRow
from perilous.content.moves import Background, Definition, Move, Role, Source, Spell
from perilous.content.playbooks import Drive, Heritage, Playbook
from perilous.content.words import Id, Model, Name, Prose, Sentence
from perilous.errors import NotFound

D = TypeVar("D", bound=Definition)
Entry = tuple[str, Definition]
"""A definition, with the name of its shelf."""

FORMAT = 1


class Term(Definition):
    """A word of the game, explained for someone who is new to it."""

    kind: Literal["rule", "tag", "change"] = "rule"
    origin: Literal["summary", "unlimited", "ruling", "base", "house"] = "house"
    """Where a `change` comes from: the summary of changes, Unlimited Dungeons, Perilous, the base game or the table."""


class Prompts(Definition):
    """A list for the GM to read or roll on, such as principles or knacks."""

    entries: tuple[Sentence, ...]


class Pack(Model):
    format: Literal[1] = 1
    id: Id
    name: Name
    text: Prose = ""
    playbooks: tuple[Playbook, ...] = ()
    moves: tuple[Move, ...] = ()
    backgrounds: tuple[Background, ...] = ()
    spells: tuple[Spell, ...] = ()
    items: tuple[Goods, ...] = ()
    skills: tuple[Skill, ...] = ()
    monsters: tuple[StatBlock, ...] = ()
    monster_questions: tuple[MonsterQuestion, ...] = ()
    treasure: tuple[TreasureRow, ...] = ()
    drives: tuple[Drive, ...] = ()
    heritages: tuple[Heritage, ...] = ()
    terms: tuple[Term, ...] = ()
    prompts: tuple[Prompts, ...] = ()
    steadings: tuple[SteadingSize, ...] = ()
    steading_tags: tuple[SteadingTag, ...] = ()
    dangers: tuple[DangerType, ...] = ()

    def entries(self) -> list[Entry]:
        return [(shelf, each) for shelf in SHELVES for each in getattr(self, shelf)]

    def holding(self, entries: Iterable[Entry]) -> Pack:
        """The same pack with these entries, and no others."""
        shelves: dict[str, list[Definition]] = {shelf: [] for shelf in SHELVES}
        for shelf, each in entries:
            shelves[shelf].append(each)
        return self.model_copy(update={shelf: tuple(each) for shelf, each in shelves.items()})


SHELVES: dict[str, type[Definition]] = {
    name: get_args(field.annotation)[0] for name, field in Pack.model_fields.items() if field.default == ()
}


class Shelf(Generic[D]):
    """The definitions of one kind. A later one replaces an earlier one with its id, and takes its place."""

    def __init__(self, noun: str, definitions: Iterable[D]) -> None:
        self.noun = noun
        self.by_id: Mapping[str, D] = {each.id: each for each in definitions}
        self.every = self.by_id.values()
        self._offered = [each for each in self.every if not each.withdrawn]

    def __iter__(self) -> Iterator[D]:
        """Those on offer. One that is withdrawn can still be found by its id."""
        return iter(self._offered)

    def __len__(self) -> int:
        return len(self._offered)

    def including(self, had: Collection[str]) -> list[D]:
        """Those on offer, and those withdrawn that someone already has."""
        return [each for each in self.every if not each.withdrawn or each.id in had]

    def __contains__(self, id: object) -> bool:
        return id in self.by_id

    def find(self, id: str | None) -> D | None:
        return self.by_id.get(id or "")

    def __getitem__(self, id: str) -> D:
        if found := self.by_id.get(id):
            return found
        raise NotFound(f"There is no {self.noun} “{id}”.{did_you_mean(id, self.by_id, list_up_to=0)}")


class Content:
    """Everything that one table plays with. It never changes, so tables can share it."""

    def __init__(self, *packs: Pack) -> None:
        self.packs = packs
        self.playbooks = Shelf("playbook", (each for pack in packs for each in pack.playbooks))
        self.backgrounds = Shelf("Background", (each for pack in packs for each in pack.backgrounds))
        self.moves = Shelf("move", (each for pack in packs for each in pack.moves))
        self.spells = Shelf("spell", (each for pack in packs for each in pack.spells))
        self.items = Shelf("item", (each for pack in packs for each in pack.items))
        self.skills = Shelf("skill", (each for pack in packs for each in pack.skills))
        self.monsters = Shelf("monster", (each for pack in packs for each in pack.monsters))
        self.monster_questions = Shelf("question", (each for pack in packs for each in pack.monster_questions))
        self.treasure = Shelf("treasure", (each for pack in packs for each in pack.treasure))
        self.drives = Shelf("Drive", (each for pack in packs for each in pack.drives))
        self.heritages = Shelf("heritage", (each for pack in packs for each in pack.heritages))
        self.terms = Shelf("term", (each for pack in packs for each in pack.terms))
        self.prompts = Shelf("list", (each for pack in packs for each in pack.prompts))
        self.steadings = Shelf("size of steading", (each for pack in packs for each in pack.steadings))
        self.steading_tags = Shelf("steading tag", (each for pack in packs for each in pack.steading_tags))
        self.dangers = Shelf("type of danger", (each for pack in packs for each in pack.dangers))
        self.common_moves = tuple(move for move in self.moves if move.kind in ("basic", "special"))

    @cached_property
    def for_players(self) -> Content:
        """Without the table's own monsters, which are the GM's secret."""
        first, *own = self.packs
        if not any(pack.monsters for pack in own):
            return self
        return Content(first, *(pack.model_copy(update={"monsters": ()}) for pack in own))

    def find_move(self, id: str | None) -> Move | None:
        """A move, or the move that a Background is."""
        return self.moves.find(id) or self.backgrounds.find(id)

    def move(self, id: str) -> Move:
        return self.find_move(id) or self.moves[id]

    def move_for(self, role: Role) -> Move:
        for move in reversed(self.common_moves):
            if move.role == role:
                return move
        raise NotFound(f"No move at this table has the role “{role}”. A pack that replaces one must keep its role.")

    def source(self, id: str | None) -> Source | None:
        return self.find_move(id) or self.spells.find(id) or self.items.find(id) or self.playbooks.find(id)
