"""What a move or an option needs, as questions with the answers that make sense. Every face asks the same ones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from perilous.content import effects
from perilous.content.effects import Action
from perilous.content.moves import Move, has_role
from perilous.content.words import DEBILITIES, STATS
from perilous.rules import bonds, costs, gear, rolling, spellbook
from perilous.rules.needs import Needs, missing
from perilous.rules.state import Aim, Bond, Character, Follower, Item, Monster, OpenRoll
from perilous.rules.wording import signed
from perilous.rules.world import Creature, World

Answer = str | int | tuple[str, ...] | None


@dataclass(frozen=True, slots=True)
class Ask:
    name: str
    """A field of `Aim`."""
    label: str
    options: tuple[tuple[str | int, str], ...] = ()
    """Each answer, with its words."""
    kind: Literal["one", "text", "number", "stats"] = "one"
    required: bool = False
    blank: str = "None"
    """The words for giving no answer."""
    value: Answer = None


@dataclass(frozen=True, slots=True)
class Intent:
    """A character about to do something, and what has been said of it so far."""

    character: Character
    aim: Aim
    actions: tuple[Action, ...] = ()
    move: Move | None = None

    def does(self, *kinds: str) -> bool:
        return any(getattr(action, "do", "") in kinds for action in self.actions)


def asks_for(world: World, intent: Intent, needs: Needs) -> list[Ask]:
    """An answer that is not on offer is dropped. One that is required takes the obvious answer, if there is one."""
    asks = []
    for name in (each for each in _ORDER if each in needs):
        ask = replace(_ask(world, intent, name), required=needs[name])
        ask = replace(ask, value=_answer(ask, getattr(intent.aim, name)))
        intent = replace(intent, aim=intent.aim.model_copy(update={name: ask.value}))
        if ask.options or ask.required or ask.kind != "one":
            asks.append(ask)
    return asks


def answered(asks: Iterable[Ask]) -> dict[str, Answer]:
    return {ask.name: ask.value for ask in asks}


def unanswered(asks: Iterable[Ask]) -> str | None:
    """What is still to be said, as a request."""
    ask = next((each for each in asks if each.required and not each.value), None)
    if ask and ask.kind == "one" and not ask.options:
        return f"There is no {'item' if ask.name == 'goods' else ask.name} to choose."
    return missing({ask.name: True}, Aim()) if ask else None


_ORDER = (
    *("spell", "intent", "weapon", "target", "ally", "follower", "entry"),
    *("goods", "item", "bond", "debility", "stats", "amount", "text"),
)


def _answer(ask: Ask, given: Answer) -> Answer:
    offered = [value for value, _ in ask.options]
    if ask.kind == "stats" and isinstance(ask.value, tuple):
        return given if isinstance(given, tuple) and len(given) == len(ask.value) else ask.value
    if ask.kind != "one" or given in offered:
        return given
    obvious = ask.name in ("item", "bond") or (ask.required and (len(offered) == 1 or ask.name in ("intent", "spell")))
    return offered[0] if offered and obvious else None


def _ask(world: World, intent: Intent, name: str) -> Ask:
    character = intent.character
    match name:
        case "spell":
            return Ask(name, "Spell", tuple(_spells(world, intent)))
        case "intent":
            return Ask(name, "To help or hinder", (("aid", "Aid"), ("interfere", "Interfere")))
        case "weapon":
            armed = weapons(world, character, intent.move.attack if intent.move else None)
            return Ask(
                name, "Weapon", tuple((each.id, _arms(world, character, each)) for each in armed), blank="No weapon"
            )
        case "target":
            return Ask(name, "Target", tuple(_targets(world, intent)), blank="Say later")
        case "ally":
            allies = sorted(world.party(), key=lambda each: each.id == character.id)
            return Ask(name, "Which ally", _named(allies), blank="Say later")
        case "follower":
            hired = (each for each in world.all(Follower) if each.role == "hireling")
            at_hand = (each for each in hired if each.employer == character.id or each.id == intent.aim.follower)
            return Ask(name, "Which hireling", tuple((each.id, each.name) for each in at_hand))
        case "entry":
            blank = "Their next roll" if intent.does("aid") else "The latest"
            return Ask(name, "Which roll", tuple(_open_rolls(world, intent)), blank=blank)
        case "goods":
            return Ask(name, "Which item", tuple(_goods(world, intent)), blank="Something else")
        case "item":
            return Ask(name, "What takes the damage", _named(costs.worn_armor(world, character)))
        case "bond":
            return Ask(name, "The bond given up", tuple((each.id, each.text) for each in world.held(Bond, character)))
        case "debility":
            return Ask(name, "Which debility", tuple(_debilities(world, intent)))
        case "stats":
            lasts = (action for action in intent.actions if isinstance(action, effects.Last))
            count = 2 if any(effect.stat == "second" for action in lasts for effect in action.effects) else 1
            options = tuple((stat, stat.upper()) for stat in STATS)
            return Ask(name, "Which stat", options, kind="stats", value=STATS[:count])
        case "amount":
            return Ask(name, "How much", kind="number")
    return Ask(name, _what_to_write(intent), kind="text")


def _what_to_write(intent: Intent) -> str:
    if intent.does("store"):
        return "What sets it off"
    if intent.does("fate"):
        return "The bargain"
    return "Name the place" if intent.does("discover") else "Name it"


def _named(things: Sequence[Creature | Item]) -> tuple[tuple[str, str], ...]:
    return tuple((each.id, each.name) for each in things)


def weapons(world: World, character: Character, attack: str | None) -> list[Item]:
    """Those that suit a kind of attack. A weapon with no range suits any."""
    suits = {"melee": gear.is_melee, "ranged": gear.is_ranged}.get(attack or "")
    return [
        item
        for item in filter(gear.is_weapon, gear.carried(world, character))
        if not suits or suits(item.tags) or not (gear.is_melee(item.tags) or gear.is_ranged(item.tags))
    ]


def shoots(weapon: Item) -> bool:
    return gear.is_ranged(weapon.tags) and not gear.is_melee(weapon.tags) and "thrown" not in weapon.tags


def _arms(world: World, character: Character, weapon: Item) -> str:
    return f"{weapon.name} · {gear.ammo(world, character)} ammo" if shoots(weapon) else weapon.name


def standing_foes(world: World) -> list[Monster]:
    return [foe for foe in world.all(Monster) if not foe.down]


def _targets(world: World, intent: Intent) -> Iterable[tuple[str, str]]:
    move, character, foes = intent.move, intent.character, standing_foes(world)
    others = [each for each in world.party() if each.id != character.id]
    if move and move.roll == "bonds":
        return ((each.id, f"{each.name} {signed(bonds.strength(world, character, each.id))}") for each in others)
    aimed = {getattr(action, "do", "") for action in intent.actions if action.target == "target"}
    against = any(isinstance(action, effects.Last) and action.against for action in intent.actions)
    if (move and move.attack) or (aimed <= {"harm", "sunder"} and (aimed or against)):
        return _named(foes)
    fallen = [each for each in world.all(Character) if each.fate == "dead" and "fate" in aimed]
    kind = bool(aimed) and aimed <= {"heal", "cure", "fate", "hold", "xp", "preparation", "give", "amend"}
    return _named([*fallen, *others, character, *([] if kind else foes)])


def _spells(world: World, intent: Intent) -> Iterable[tuple[str, str]]:
    casts = intent.move.casts if intent.move else None
    if intent.does("cast") and not casts:
        books = spellbook.spellbooks(world, intent.character)
        readable = (each for each in world.content.spells if any(each.list == book.list for book in books))
        return ((spell.id, spell.name) for spell in readable)
    if casts or intent.does("forget"):
        return ((spell.id, spell.name) for spell in spellbook.castable(world, intent.character, casts))
    ongoing = (world.content.spells.find(each.spell) for each in costs.ongoing_spells(world, intent.character))
    return {spell.id: spell.name for spell in ongoing if spell}.items()


def _open_rolls(world: World, intent: Intent) -> Iterator[tuple[int, str]]:
    aids, bends = intent.does("aid"), [action for action in intent.actions if isinstance(action, effects.Amend)]
    if any(bend.how == "reroll_damage" for bend in bends):
        return
    own = any(bend.target == "self" for bend in bends)
    for rolled in world.held(OpenRoll, intent.character) if own else world.all(OpenRoll):
        move = world.content.find_move(rolled.move)
        if not aids or (rolled.holder == intent.aim.target and not has_role(move, "last_breath")):
            what = move.name if move else rolled.pool.adds
            whose = world.get(Character, rolled.holder).name
            yield rolled.entry, f"{whose}’s {rolling.reading(rolled).total} on {what}"


def _goods(world: World, intent: Intent) -> Iterable[tuple[str, str]]:
    tags = {action.tagged for action in intent.actions if isinstance(action, effects.Give) and action.tagged}
    fitting = (each for each in world.content.items if (tags & {*each.tags, each.kind} if tags else each.price))
    return sorted(((each.id, each.name) for each in fitting if each.kind != "treasure"), key=lambda each: each[1])


def _debilities(world: World, intent: Intent) -> Iterable[tuple[str, str]]:
    on_another = any(isinstance(action, effects.Ail) and action.target == "target" for action in intent.actions)
    whose = world.find(Character, intent.aim.target) if on_another else intent.character
    return (
        (debility, f"{debility.title()} ({stat.upper()})")
        for stat, debility in DEBILITIES.items()
        if whose and (debility in whose.debilities) == intent.does("cure")
    )
