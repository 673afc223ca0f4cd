"""Undo appends the reverse of an entry."""

from typing import Literal

from perilous.errors import Forbidden, Illegal
from perilous.rules import health, homebrew
from perilous.rules.state import Change, Character, Homebrew
from perilous.rules.wording import veiled
from perilous.table.command import Command
from perilous.table.log import Entry
from perilous.table.turn import Turn


class Undo(Command):
    """Takes back an entry, unless a later one was built on it. It stays in the log, struck out."""

    undoable = False
    type: Literal["undo"]
    entry: int

    def run(self, turn: Turn) -> None:
        entry = turn.logged(self.entry)
        _check_right(turn, entry)
        later = [each for each in turn.log if each.id > entry.id and not each.undone and each.undoes is None]
        changes = list(entry.changes)
        for each in reversed(later):
            if _built_on(each, entry, changes):
                wording = each.wording(turn.seat)
                named = f"entry {each.id}, “{wording.lines[0]}”" if wording else "which is the GM's to undo."
                raise Illegal(f"Something later was built on that. First undo {named}")
        turn.take_back(_still_wanted(turn, entry, later))
        if any(change.kind == Homebrew.kind for change in changes):
            turn.content = homebrew.content_of(turn)
        health.fit_hp(turn, *turn.all(Character))
        turn.undoes = entry.id
        public = f"{turn.seat.name} undoes: {entry.players.lines[0]}" if entry.players else ""
        turn.say(veiled(f"{turn.seat.name} undoes: {entry.gm.lines[0]}", public))


def _check_right(turn: Turn, entry: Entry) -> None:
    if not entry.is_for(turn.seat):
        whose = "Last Breath" if entry.seat == turn.seat.id else "what someone else did"
        raise Forbidden(f"Only the GM can undo {whose}.")
    if entry.undone:
        raise Illegal("That has already been undone.")
    if not entry.undoable:
        raise Illegal("That cannot be undone." + (" Do the thing again instead." if entry.undoes else ""))


def _built_on(later: Entry, entry: Entry, changes: list[Change]) -> bool:
    if {later.thread, later.amends} & ({entry.thread, entry.amends} - {None}):
        return True
    since = list(later.changes)
    if homebrew.rests_on(since, changes):
        return True
    changed = {change.entity: change for change in changes if not change.fleeting}
    if any(id in changed and changed[id].before is None for id in later.needs):
        return True
    # Taking back the blow alone would leave them at the Black Gates with all their HP.
    if later.fateful and later.character in changed and "hp" in changed[later.character].paths:
        return True
    # Nothing can be handed back to a follower or a stash that has since gone.
    holders = {change.before.get("holder") for change in changed.values() if change.before}
    if any(change.after is None and change.entity in holders for change in since):
        return True
    return any(change.entity in changed and _overlap(change, changed[change.entity]) for change in since)


def _overlap(one: Change, other: Change) -> bool:
    whole = any(each.before is None or each.after is None for each in (one, other))
    return whole or bool(one.paths & other.paths)


def _still_wanted(turn: Turn, entry: Entry, later: list[Entry]) -> list[Change]:
    """All of an entry's changes, but that an earlier roll is not reopened once play has moved past it."""
    opened = {change.entity for change in entry.changes if change.fleeting}
    moved_on = any(change.entity in opened for each in later for change in each.changes)
    undone = {each.id for each in turn.log if each.undone}

    def stale(change: Change) -> bool:
        reopens = change.fleeting and change.before is not None and change.after is None
        return reopens and (moved_on or (change.before or {})["entry"] in undone)

    return [change for change in entry.changes if not stale(change)]
