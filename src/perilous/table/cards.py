"""A thread of the log as one card: each roll as it now stands, and only the outcome that holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from perilous.rules.advantage import spelled
from perilous.rules.state import Roll
from perilous.table.log import EntryView


@dataclass(slots=True)
class Beat:
    """One thing that happened: a roll with what came of it, or just words."""

    entry: int
    lines: tuple[str, ...]
    roll: Roll | None = None
    caption: str = ""
    """What the roll was for, where the card's title does not say."""
    undone: bool = False


@dataclass(slots=True)
class Card:
    thread: int
    title: str
    beats: list[Beat] = field(default_factory=list)
    undo: int | None = None
    """The entry that Undo takes back, if it is this seat's to undo: the last that still stands."""

    @property
    def undone(self) -> bool:
        return all(beat.undone for beat in self.beats)

    @property
    def heading(self) -> str:
        """The title, unless the card's first words would only repeat it."""
        first = self.beats[0] if self.beats else None
        who = self.title.partition(" · ")[0]
        return "" if first and not first.roll and "".join(first.lines).startswith(who) else self.title

    @property
    def roll(self) -> Roll | None:
        return next((beat.roll for beat in self.beats if beat.roll), None)


def card_of(thread: int, entries: Sequence[EntryView]) -> Card:
    """`entries` are those of the thread and those that amend it, oldest first, as one seat reads them."""
    own = [entry for entry in entries if entry.thread == thread]
    card = Card(thread, own[0].title if own else "")
    for entry in entries:
        if entry.thread == thread:
            _follow(card, entry)
        elif not entry.undone and not (entry.amended and _amend(card, entry, entry.amended)):
            card.beats.append(Beat(entry.id, entry.lines))
    standing = [entry for entry in own if not entry.undone]
    card.undo = standing[-1].id if standing and standing[-1].can_undo else None
    return card


def _follow(card: Card, entry: EntryView) -> None:
    roll, lines = entry.roll, _own_lines(entry)
    if roll and roll.dice and (told := f": {spelled(roll)}") in lines[0]:
        caption = _caption(card, lines[0].rpartition(told)[0])
        card.beats.append(Beat(entry.id, lines[1:], roll, caption, entry.undone))
    elif roll and not roll.dice and lines[1:] and lines[0].endswith(f": {spelled(roll)}."):
        # A flat amount has no dice to show, and the next line gives the number again.
        card.beats.append(Beat(entry.id, (f"{lines[0].rpartition(':')[0]}.", *lines[1:]), undone=entry.undone))
    elif entry.undone or not roll or not _amend(card, entry, roll):
        card.beats.append(Beat(entry.id, lines, undone=entry.undone))


def _caption(card: Card, opening: str) -> str:
    """What a roll's opening words add to the card's title."""
    who, _, what = card.title.partition(" · ")
    caption = opening.removeprefix(f"{who} rolls {what.partition(' · ')[0]}").strip()
    if (aimed := caption.removeprefix(f"{who} deals damage")) != caption:
        return aimed.strip() if what == "Damage" else f"Damage{aimed}"
    return re.sub(r"^\((.*?)\)", r"\1", caption)


def _own_lines(entry: EntryView) -> tuple[str, ...]:
    """Of a change to another card's roll, only the new total: the dice and the outcome are on that card."""
    changed = entry.amended if entry.amends != entry.thread else None
    for index, line in enumerate(entry.lines):
        if changed and changed.outcome and f"is now {spelled(changed)}" in line:
            return (*entry.lines[:index], line.replace(spelled(changed), str(changed.total)))
    return entry.lines


def _amend(card: Card, entry: EntryView, roll: Roll) -> bool:
    """Puts a changed roll in the place of what it was. Whatever the entry says after naming it is its new outcome."""
    told = [index for index, line in enumerate(entry.lines) if f"is now {spelled(roll)}" in line]
    for beat in reversed(card.beats):
        was = beat.roll
        if told and was and not beat.undone and (was.outcome is None) == (roll.outcome is None):
            if roll.outcome is None or (was.outcome, was.total >= 12) != (roll.outcome, roll.total >= 12):
                beat.lines = entry.lines[told[-1] + 1 :]
            elif entry.thread != card.thread:
                beat.lines += entry.lines[told[-1] + 1 :]
            explained = (was.advantage, was.disadvantage) != (roll.advantage, roll.disadvantage)
            if entry.thread != card.thread and not explained:
                beat.lines += (f"Changed by {entry.title.replace(' · ', '’s ', 1)}.",)
            beat.roll = roll
            return True
    return False


def cards_of(entries: Sequence[EntryView]) -> list[Card]:
    """A stretch of the log, given oldest first, as cards with the newest first."""
    threads = dict.fromkeys(entry.thread for entry in reversed(entries))
    return [card_of(id, [each for each in entries if id in (each.thread, each.amends)]) for id in threads]
