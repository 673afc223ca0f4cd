"""The table as a program plays it: the API's commands and shapes, with no server."""

from __future__ import annotations

from random import Random
from typing import Any

from pydantic import ValidationError

from perilous.errors import Malformed
from perilous.table import export, table
from perilous.table.command import Command
from perilous.table.commands import explain, read
from perilous.table.commands.seats import Join
from perilous.table.log import EntryView
from perilous.table.table import GM
from perilous.table.view import TableView, view


class Table:
    """A whole table in memory. `by` is the seat that acts or looks: the GM's, unless it is one from `join`.

    With a `seed`, the same commands give the same dice and ids. A `Refusal` changes nothing.
    """

    def __init__(self, name: str = "Our Table", *, seed: int | None = None) -> None:
        self._table = table.Table(rng=None if seed is None else Random(seed))
        self._pictures: list[export.Picture] = []
        try:
            self._table.apply(self._table.opening(name))
        except ValidationError as error:
            raise Malformed(explain(error)) from None

    @classmethod
    def load(cls, exported: bytes) -> Table:
        """Opens a table export, from `export` or from a server."""
        loaded = cls()
        loaded._table, loaded._pictures = export.read(exported)
        return loaded

    def export(self) -> bytes:
        return export.write(self._table.state.by_id.values(), self._table.log, self._pictures)

    def join(self, name: str) -> str:
        """Seats a player, and returns their seat."""
        try:
            return self._run(GM, Join(name=name)).created or ""
        except ValidationError as error:
            raise Malformed(explain(error)) from None

    def do(self, type: str, *, by: str = GM, **fields: Any) -> EntryView:
        """Gives a command, and returns its log entry."""
        return self._run(by, read({"type": type, **fields}))

    def view(self, by: str = GM) -> TableView:
        return view(self._table.seen_by(by), self._table.seat(by))

    def log(self, by: str = GM) -> list[EntryView]:
        """Oldest first."""
        seat = self._table.seat(by)
        return [seen for entry in self._table.log if (seen := entry.seen_by(seat))]

    def _run(self, by: str, command: Command) -> EntryView:
        decision = self._table.decide(by, command)
        self._table.apply(decision)
        return decision.entry.answer_to(self._table.seat(by))
