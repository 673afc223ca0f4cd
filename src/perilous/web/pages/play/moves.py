"""The Moves tab: everything that a character can do, each with its odds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from perilous.content.effects import Score
from perilous.content.moves import Move, Source
from perilous.content.words import DEBILITIES, STATS
from perilous.rules import abilities, bonds, followers, gear, hirelings, spellbook
from perilous.rules.armor import armor_effects
from perilous.rules.heritage import heritage_of
from perilous.rules.planning import Attempt, Plan, plan_move
from perilous.rules.situation import one_each
from perilous.rules.sources import Origin, actives, own_moves
from perilous.rules.state import Character, Item, Lasting, OngoingSpell
from perilous.rules.stats import modifier, named_scores
from perilous.rules.wording import signed
from perilous.rules.world import World
from perilous.table.asks import shoots
from perilous.table.previews import usual_attempt
from perilous.web.pages.frame import Page, Shown, region, screen
from perilous.web.pages.play.vitals import holds, tone_of

SHEETS = {
    "camp": "camp",
    "recover": "recover",
    "journey": "journey",
    "end_session": "end-session",
    "level_up": "level-up",
}
"""The procedures that have a sheet of their own, by role."""


@dataclass(frozen=True, slots=True)
class Way:
    """One of several ways to make a move, such as with DEX or for Mara."""

    label: str
    args: dict[str, str]
    plan: Plan
    adds: str = ""


@dataclass(frozen=True, slots=True)
class Tile:
    source: Source
    sheet: str
    args: dict[str, str] = field(default_factory=dict)
    plan: Plan | None = None
    note: str = ""
    ways: tuple[Way, ...] = ()


def tile(world: World, character: Character, move: Move) -> Tile | None:
    """Nothing for a move that only ever works by itself, or that has its place elsewhere on the sheet."""
    if move.role in SHEETS:
        return Tile(move, SHEETS[move.role], note=move.trigger)
    if move.role == "encumbrance" or move.casts or move.prepares:
        return None
    if move.roll == "loyalty" and not hirelings.of(world, character):
        return None
    args = {"move": move.id}
    if move.roll:
        attempt = usual_attempt(world, character, move, Attempt())
        weapon = world.find(Item, attempt.weapon)
        note = "" if not weapon else f"{gear.ammo(world, character)} ammo" if shoots(weapon) else weapon.name
        ways = tuple(_ways(world, character, move))
        return Tile(move, "roll", args, None if ways else plan_move(world, character, move, attempt), note, ways)
    if not (move.then or move.before or move.cost) and (
        offered := abilities.abilities_of(world, character, move, Origin.of(move))
    ):
        return Tile(move, "use", args, note=move.trigger or offered[0].option.text)
    return Tile(move, "roll", args, note=move.trigger) if move.trigger or move.then or move.before else None


def _ways(world: World, character: Character, move: Move) -> Iterator[Way]:
    if move.roll == "any":
        for stat in STATS:
            yield Way(stat.upper(), {"stat": stat}, plan_move(world, character, move, Attempt(stat=stat)))
    elif move.roll == "loyalty":
        for hired in hirelings.of(world, character):
            yield Way(hired.name, {"follower": hired.id}, plan_move(world, character, move, Attempt(follower=hired.id)))
    elif move.roll == "bonds":
        for other in world.party():
            if other.id != character.id:
                plan = plan_move(world, character, move, Attempt(target=other.id, intent="aid"))
                yield Way(other.name, {"target": other.id}, plan, signed(bonds.strength(world, character, other.id)))


def _tiles(world: World, character: Character, moves: Iterable[Move]) -> list[Tile]:
    tiles = [each for move in moves if (each := tile(world, character, move))]
    return sorted(tiles, key=lambda each: (bool(each.ways), each.plan is None))


def _skills(world: World, character: Character) -> list[Tile]:
    skills = (skill for _, skill in hirelings.at_work(world, character) if skill.actions)
    return [Tile(skill, "use", {"move": skill.id}, note=skill.actions[0].text) for skill in skills]


@screen("moves", "play/moves.html", title="Moves", bars=["player"], order=10, icon="dice", needs_character=True)
def moves(page: Page) -> Shown:
    world, character = page.world, page.character
    common = world.content.common_moves
    return {
        "character": character,
        "stats": [(stat, modifier(character, stat), DEBILITIES[stat] in character.debilities) for stat in STATS],
        "holds": [each for each in holds(world, character) if _can_spend(world, character, each[0])],
        "basic": _tiles(world, character, [move for move in common if move.kind == "basic"]),
        "own": _tiles(world, character, own_moves(world, character)) + _skills(world, character),
        "servants": [each for each in followers.of(world, character) if each.modifiers or each.damage],
        "special": _tiles(world, character, [move for move in common if move.kind == "special"]),
        "playbook": world.content.playbooks[character.playbook],
        "stances": one_each(armor_effects(world, character).offers),
        "heritage": heritage_of(world, character),
        "lore": world.content.move_for("lore"),
        "lasting": [(each, tone_of(each)) for each in world.held(Lasting, character)],
        "scores": _scores(world, character),
    }


def _can_spend(world: World, character: Character, id: str) -> bool:
    source = world.content.source(id)
    return bool(source and abilities.abilities_of(world, character, source, Origin.of(source)))


def _scores(world: World, character: Character) -> dict[str, dict[str, int]]:
    """The numbers that moves keep, such as a companion's, under the move that first gave each."""
    totals, grouped = named_scores(world, character), dict[str, dict[str, int]]()
    kept = list(actives(world, character, Score))
    hidden = {each.effect.name for each in kept if each.effect.hidden}
    for each in kept:
        name = each.effect.name
        if name in totals and name not in hidden and not name.startswith("max_"):
            grouped.setdefault(each.origin.name, {})[name.replace("_", " ").capitalize()] = totals.pop(name)
    return grouped


@region("spells", "play/spells.html")
def spells(page: Page) -> Shown:
    world, character = page.world, page.character
    casting = {move.casts: move for move in own_moves(world, character) if move.casts}
    books = [
        {
            "book": book,
            "cast": (cast := casting.get(book.list)),
            "plan": plan_move(world, character, cast, Attempt()) if cast else None,
            "ready": sorted(spellbook.castable(world, character, book.list), key=lambda spell: -spell.level),
            "forgotten": [each.spell for id, each in book.spells.items() if id in character.forgotten],
        }
        for book in spellbook.spellbooks(world, character)
    ]
    ongoing = [
        (each, spell, world.find_creature(each.target))
        for each in world.held(OngoingSpell, character)
        if (spell := world.content.spells.find(each.spell))
    ]
    return {"books": books, "ongoing": ongoing} if books or ongoing else None
