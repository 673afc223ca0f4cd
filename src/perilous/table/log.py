"""Log entries: what happened, worded once for the GM and once for the players."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from datetime import datetime

from pydantic import GetCoreSchemaHandler, TypeAdapter, ValidationInfo, field_validator
from pydantic_core import core_schema, from_json

from perilous.content.words import Model, Outcome
from perilous.rules.state import Change, Roll, Seat
from perilous.rules.state.entity import lighten

STRIDE = 10_000
"""Entries that players see have ids this far apart. Secret ones go between, so no gap gives them away."""

TAIL, LONGEST_TAIL = 40, 1_000
"""The tail of a log, which is kept in memory, goes back as far as the players' last 40 entries. Were secret ones
counted too, a player would see their log shrink."""


class Wording(Model):
    title: str = ""
    lines: tuple[str, ...]
    roll: Roll | None = None
    amended: Roll | None = None
    created: str | None = None

    @property
    def text(self) -> str:
        return " ".join(self.lines)


class EntryView(Model):
    """An entry as one seat reads it."""

    id: int
    type: str
    text: str
    title: str
    lines: tuple[str, ...]
    """The sentences of `text`. Where there is a roll, the first says only what `roll` holds."""
    roll: Roll | None
    created: str | None
    character: str | None
    thread: int
    """The entry that began this: itself, or the roll that it follows."""
    amends: int | None
    """Another thread that this changed, whose roll is now `amended`."""
    amended: Roll | None
    undoes: int | None
    undone: bool
    can_undo: bool
    """Whether it is this seat's to undo. A later entry may still stand in the way."""
    session: int
    at: datetime


_CHANGES = TypeAdapter(tuple[Change, ...])


class Changes:
    """An entry's changes, kept as JSON. Only undo reads them, and as objects they would be half of a table's memory."""

    __slots__ = ("_json",)

    def __init__(self, changes: tuple[Change, ...] = ()) -> None:
        self._json = _CHANGES.dump_json(changes, exclude_defaults=True)

    def __iter__(self) -> Iterator[Change]:
        return iter(_CHANGES.validate_json(self._json))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Changes) and self._json == other._json

    def __hash__(self) -> int:
        return hash(self._json)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: type, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        spelled = core_schema.plain_serializer_function_ser_schema(lambda changes: from_json(changes._json))
        listed = handler.generate_schema(tuple[Change, ...])
        return core_schema.no_info_after_validator_function(cls, listed, serialization=spelled)


class Entry(Model):
    id: int
    type: str
    at: datetime
    session: int = 0
    seat: str | None = None
    character: str | None = None
    thread: int
    amends: int | None = None
    gm: Wording
    players: Wording | None = None
    changes: Changes = Changes()
    needs: tuple[str, ...] = ()
    """The entities that its command named."""
    undoable: bool = True
    fateful: bool = False
    undoes: int | None = None
    undone: bool = False

    @field_validator("players")
    @classmethod
    def _kept_once(cls, players: Wording | None, info: ValidationInfo) -> Wording | None:
        """Most entries read the same to everyone."""
        gm: Wording | None = info.data.get("gm")
        return gm if gm == players else players

    def model_post_init(self, _: object) -> None:
        for model in (self, self.gm, self.gm.roll):
            if model:
                lighten(model)

    def wording(self, seat: Seat) -> Wording | None:
        return self.gm if seat.gm else self.players

    def is_for(self, seat: Seat) -> bool:
        """Whether this seat has the right to undo it."""
        return seat.gm or (self.seat == seat.id and not self.fateful)

    def answer_to(self, seat: Seat) -> EntryView:
        """For the seat that gave the command, even if only the GM was told, as of a player's private note."""
        # Its real id would count the secrets before it, so it gets the last one before the players' next.
        id = next_id(self.id, secret=False) - 1
        blank = {"id": id, "thread": id, "undoable": False, "players": Wording(lines=("Noted, in private.",))}
        view = self.seen_by(seat) or self.model_copy(update=blank).seen_by(seat)
        assert view
        return view

    def seen_by(self, seat: Seat) -> EntryView | None:
        if (wording := self.wording(seat)) is None:
            return None
        return EntryView(
            **vars(wording),
            **{name: getattr(self, name) for name in _SHARED},
            text=wording.text,
            can_undo=self.undoable and not self.undone and self.is_for(seat),
        )


_SHARED = ("id", "type", "character", "thread", "amends", "undoes", "undone", "session", "at")


def outcomes(entries: Iterable[EntryView]) -> dict[int, Outcome]:
    """By thread, how each move roll among these entries, oldest first, stands after any late Preparation or Aid."""
    found = {}
    for entry in entries:
        for thread, roll in ((entry.thread, entry.roll), (entry.amends, entry.amended)):
            if thread and roll and roll.outcome and not entry.undone:
                found[thread] = roll.outcome
    return found


def tail_from(last: int) -> int:
    """The lowest id in the tail of a log."""
    return (last // STRIDE - TAIL + 1) * STRIDE


def keep_tail(log: list[Entry]) -> None:
    first = bisect_left(log, tail_from(log[-1].id), key=lambda entry: entry.id)
    del log[: max(first, len(log) - LONGEST_TAIL)]


def next_id(last: int, *, secret: bool) -> int:
    return last + 1 if secret else (last // STRIDE + 1) * STRIDE
