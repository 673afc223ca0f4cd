"""All that a screen, sheet or region may know."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from perilous.errors import NotFound
from perilous.rules.state import Character, Seat
from perilous.rules.world import World
from perilous.table.log import Entry, EntryView
from perilous.table.table import Table
from perilous.web.options import Reach
from perilous.web.pages.frame.reads import LOG, THREAD, Memory, WatchedWorld, note


@dataclass(frozen=True)
class Visit:
    """Who is looking, and from where."""

    table_id: str
    seat: str
    prefs: frozenset[str] = frozenset()
    invite_url: str = ""
    """For the GM alone."""
    reach: Reach = "computer"


class Page:
    """One seat's view, for one rendering. Whatever is read through it is watched for changes."""

    def __init__(
        self, table: Table, visit: Visit, args: Mapping[str, str], form: Mapping[str, Any], memory: Memory
    ) -> None:
        self.visit = visit
        self._table = table
        self.table_id = visit.table_id
        self.prefs = visit.prefs
        """What this device has switched on: `hide-odds`, `real-dice`."""
        self.seat: Seat = table.seat(visit.seat)
        self.world: World = WatchedWorld(table.seen_by(visit.seat), memory)
        self.args = args
        """The query, then the sheet's parameters, then those given to `slot` or `region`. Anyone can type these."""
        self.form = form
        """The values of this part's live form, once one has changed. Anyone can type these too."""

    def plays(self, character: Character) -> bool:
        return self.seat.gm or character.seat == self.seat.id

    @property
    def find_character(self) -> Character | None:
        """The character that this seat is acting for here, if any."""
        character = self.world.find(Character, self.args.get("character"))
        return character if character and self.plays(character) else None

    @property
    def character(self) -> Character:
        if character := self.find_character:
            return character
        raise NotFound("Choose a character first.")

    def number(self, name: str, default: int = 0) -> int:
        """One of `args`, as a whole number."""
        text = self.args.get(name, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else default

    def _newest(self) -> Iterator[Entry]:
        return (entry for entry in reversed(self._table.log) if entry.wording(self.seat))

    def log(self, limit: int) -> Iterator[EntryView]:
        """The latest entries that this seat may read, newest first. Read no more of them than you need."""
        note(LOG)
        return (view for entry in islice(self._newest(), limit) if (view := entry.seen_by(self.seat)))

    def threads(self, limit: int) -> list[int]:
        """The ids of the threads that were last added to, newest first. It costs far less than `log`."""
        note(LOG)
        ids: dict[int, None] = {}
        for entry in self._newest():
            if len(ids) == limit:
                break
            ids[entry.thread] = None
        return list(ids)

    def thread(self, id: int) -> list[EntryView]:
        """An entry with those that follow or amend it, oldest first."""
        note((THREAD, id))
        views = []
        for entry in reversed(self._table.log):
            if entry.id < id:
                break
            if id in (entry.thread, entry.amends) and (view := entry.seen_by(self.seat)):
                views.append(view)
        return views[::-1]
