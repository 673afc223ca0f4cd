"""What a GM wants in the corner of their eye: who has been quiet, which flags are waiting, and what to do on a miss.

A `log` here is the latest entries, newest first.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from random import Random

from perilous.rules import fronts
from perilous.rules.state import Character, Danger, Flag, FlagHit, Monster
from perilous.rules.world import World
from perilous.table.log import EntryView, outcomes


@dataclass(frozen=True)
class Waiting:
    character: Character
    rolls_since: int | None
    """How many rolls others have made since their last. None if they have not rolled this session."""


def spotlight(world: World, log: Iterable[EntryView]) -> list[Waiting]:
    """The party, starting with whoever has gone longest without a roll."""
    party, since = world.party(), dict[str | None, int]()
    for count, entry in enumerate(filter(_is_move_roll, _this_session(world, log))):
        since.setdefault(entry.character, count)
        if all(each.id in since for each in party):
            break
    waiting = [Waiting(each, since.get(each.id)) for each in party]
    return sorted(waiting, key=lambda each: (each.rolls_since is not None, -(each.rolls_since or 0)))


def unhit_flags(world: World) -> list[tuple[Character, Flag]]:
    """The flags of those who are here that nobody has hit this session."""
    hit = {each.flag for each in world.all(FlagHit)}
    return [(each, flag) for each in world.party() for flag in world.held(Flag, each) if flag.id not in hit]


def just_missed(world: World, log: Iterable[EntryView]) -> EntryView | None:
    """The latest move roll, if it stands as a miss after any Preparation or Aid."""
    since: list[EntryView] = []
    for entry in _this_session(world, log):
        since.insert(0, entry)
        if _is_move_roll(entry):
            return entry if outcomes(since)[entry.thread] == "miss" else None
    return None


def ideas(world: World, seed: int) -> list[tuple[str, str]]:
    """A few moves to make, each with whose it is: from the foes in sight, the dangers under way, and the GM's own.

    They stay the same for one seed, so that a miss keeps its ideas for as long as it stands.
    """
    in_sight = [foe for foe in world.all(Monster) if foe.revealed and not foe.down]
    foes = {move: foe.name for foe in reversed(in_sight) for move in foe.moves}
    dangers = {
        move: danger.name
        for front in fronts.active(world)
        for danger in world.held(Danger, front)
        if not danger.averted
        for move in fronts.moves_of(world.content, danger)
    }
    own = dict.fromkeys(world.content.prompts["gm-moves"].entries, "")
    rng = Random(seed)
    shares = ((own, 3), (foes, 2), (dangers, 1))
    return [(moves[move], move) for moves, most in shares for move in rng.sample(list(moves), min(most, len(moves)))]


def _this_session(world: World, log: Iterable[EntryView]) -> Iterator[EntryView]:
    session = world.campaign.session
    return takewhile(lambda entry: entry.session == session, log)


def _is_move_roll(entry: EntryView) -> bool:
    """Damage, and entries that only amend a roll, do not count."""
    return bool(entry.roll and entry.roll.outcome and entry.character and not entry.undone and entry.thread == entry.id)
