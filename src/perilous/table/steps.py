"""What a seat can do next on one thread of the log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from perilous.content.effects import Amend, Guard
from perilous.content.moves import Move, has_role
from perilous.rules import abilities, amending, blows, choices, dues, rolling
from perilous.rules.abilities import Ability
from perilous.rules.sources import own_moves
from perilous.rules.state import Aim, Blow, Character, Choice, Due, Mending, OpenRoll, Roll, Seat
from perilous.rules.world import World
from perilous.table.log import EntryView


@dataclass(frozen=True, slots=True)
class Boost:
    """What spending Preparation would make of a roll."""

    character: Character
    entry: int
    was: Roll
    becomes: Roll


@dataclass(frozen=True, slots=True)
class Steps:
    rolled: OpenRoll | None
    """The move roll, while the GM's word can still change it."""
    choice: Choice | None
    """The next that this seat may answer."""
    awaited: Choice | None
    """The next that is someone else's."""
    dues: list[Due]
    boost: Boost | None
    helpers: list[tuple[Character, Move]]
    """Who can still aid the roll or interfere with it, and by which move."""
    guards: list[tuple[Character, Move]]
    """Who can roll for the hold to answer a blow."""
    abilities: list[Ability]
    """Answers to a blow and ways to bend a roll, each already aimed."""


def open_threads(world: World) -> set[int]:
    """The only ones that can have steps."""
    return {each.entry for kind in (OpenRoll, Choice, Due, Blow, Mending) for each in world.all(kind)}


def played_by(world: World, seat: Seat) -> list[Character]:
    return [each for each in world.all(Character) if each.in_play and (seat.gm or each.seat == seat.id)]


def may_answer(world: World, seat: Seat, choice: Choice) -> bool:
    """On a journey any traveller speaks for the party. The GM chooses after the players."""
    if choice.by_gm:
        earlier = (each for each in choices.waiting(world, choice.entry) if each.order < choice.order)
        return seat.gm and all(each.by_gm or each.optional for each in earlier)
    return any(each.id in (choice.holder, *choice.aim.travellers) for each in played_by(world, seat))


def steps_for(world: World, seat: Seat, thread: int, entries: Sequence[EntryView]) -> Steps:
    mine, waiting = played_by(world, seat), choices.waiting(world, thread)
    present = [each for each in mine if not (seat.gm and each.absent)]
    rolled = amending.open_roll(world, thread)
    struck = world.on_thread(Blow, thread)
    hurts = [blow for blow in struck if world.find(Character, blow.holder) and not blow.cancelled]
    return Steps(
        rolled=rolled,
        choice=next((each for each in waiting if may_answer(world, seat, each)), None),
        awaited=next((each for each in waiting if not may_answer(world, seat, each)), None),
        dues=ready_dues(world, thread, mine),
        boost=_healing_boost(world, mine, thread, entries) or _boost(mine, rolled, struck, entries),
        helpers=list(_helpers(world, present, rolled)),
        guards=[(each, move) for each in present if hurts for move in _guard_moves(world, each)],
        abilities=[
            ability
            for each in present
            for ability in (*answers_to(world, each, hurts), *_bends(world, each, rolled, struck))
        ],
    )


def ready_dues(world: World, thread: int, characters: Sequence[Character]) -> list[Due]:
    """The next damage and the next healing, unless a choice that could change them has to come first."""
    held_up = {each.holder for each in choices.waiting(world, thread) if each.shapes_damage and not each.optional}
    ready: dict[tuple[str, bool], Due] = {}
    for due in dues.dues(world, thread):
        if due.holder not in held_up and any(each.id == due.holder for each in characters):
            ready.setdefault((due.holder, due.what == "heal"), due)
    return list(ready.values())


def _boost(
    mine: Sequence[Character], rolled: OpenRoll | None, struck: Sequence[Blow], entries: Sequence[EntryView]
) -> Boost | None:
    ready = {each.id: each for each in mine if each.preparation}
    if rolled and rolled.holder in ready and not rolled.pool.prepared:
        lifted = rolled.model_copy(update={"pool": rolled.pool.with_preparation()})
        return Boost(ready[rolled.holder], rolled.entry, rolling.reading(rolled), rolling.reading(lifted))
    blow = next((each for each in struck if each.attacker in ready and each.faces and not each.pool.prepared), None)
    dealt = [each.id for each in entries if each.type == "roll_damage" and not each.undone]
    if blow is None or not dealt:
        return None
    harder = blow.model_copy(update={"pool": blow.pool.with_preparation()})
    return Boost(ready[blow.attacker or ""], dealt[-1], blows.reading(blow), blows.reading(harder))


def _healing_boost(world: World, mine: Sequence[Character], thread: int, entries: Sequence[EntryView]) -> Boost | None:
    for mending in world.on_thread(Mending, thread):
        healer = next((each for each in mine if each.id == mending.holder and each.preparation), None)
        rolled = [each.id for each in entries if each.type == "roll_healing" and not each.undone]
        if healer and rolled and not mending.roll.prepared:
            return Boost(healer, rolled[-1], mending.roll, mending.prepared)
    return None


def _helpers(world: World, mine: Sequence[Character], rolled: OpenRoll | None) -> Iterator[tuple[Character, Move]]:
    move = world.content.find_move(rolled.move) if rolled else None
    if rolled and not has_role(move, "last_breath"):
        aids = [each for each in world.content.common_moves if each.roll == "bonds"]
        yield from ((each, aid) for each in mine if each.id != rolled.holder for aid in aids[:1])


def _guard_moves(world: World, character: Character) -> list[Move]:
    return [
        move
        for move in (*world.content.common_moves, *own_moves(world, character))
        if move.roll
        and move.id not in character.hold
        and any(isinstance(action, Guard) for option in move.actions for action in option.then)
    ]


def _aimed(ability: Ability, aim: Aim) -> Ability:
    return replace(ability, doing=replace(ability.doing, aim=aim))


def answers_to(world: World, character: Character, hurts: Sequence[Blow]) -> list[Ability]:
    """What can be done about the blows of one roll, and what the same moves can do to whoever struck."""
    found = [
        _aimed(each, Aim(entry=blow.entry, ally=blow.holder if len(hurts) > 1 else None))
        for blow in hurts
        for each in abilities.answers(world, character, blow)
        if len(hurts) == 1 or "ally" not in each.needs
    ]
    every = abilities.abilities(world, character) if hurts else []
    guarding = {each.doing.origin.id for each in every if choices.answers_a_blow(each.option)}
    return found + [
        _aimed(each, Aim(entry=hurts[0].entry))
        for each in every
        if each.doing.origin.id in guarding and "target" in each.needs
        if not each.obstacle and not choices.answers_a_blow(each.option)
    ]


def _bends(world: World, character: Character, rolled: OpenRoll | None, struck: Sequence[Blow]) -> Iterator[Ability]:
    dealt = next((blow for blow in struck if blow.faces or not blow.by_character), None)
    for ability in abilities.abilities(world, character) if abilities.can_amend(world, character) else ():
        bend = next((action for action in ability.option.then if isinstance(action, Amend)), None)
        if bend is None or ability.obstacle:
            continue
        if bend.how == "reroll_damage":
            if dealt:
                yield _aimed(ability, Aim(entry=dealt.entry, target=character.id))
        elif rolled and (bend.target != "self" or rolled.holder == character.id):
            full = rolling.reading(rolled).outcome == "full"
            if bend.how == "reroll" or full == (bend.how == "fail"):
                yield _aimed(ability, Aim(entry=rolled.entry, target=rolled.holder))
