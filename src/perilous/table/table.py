"""A whole table in memory: the one path that every action takes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random, SystemRandom

from pydantic import ValidationError

from perilous.content.loader import core
from perilous.dice import FacesError, NotationError
from perilous.errors import Illegal, Malformed, Refusal, Unauthorized
from perilous.rules.homebrew import content_of, ids_in
from perilous.rules.state import Entity, Homebrew, Seat, State
from perilous.rules.wording import unveil
from perilous.rules.world import World
from perilous.rules.writing import spring
from perilous.table.command import Command
from perilous.table.commands import explain
from perilous.table.commands.seats import OpenTable
from perilous.table.limits import check_room
from perilous.table.log import Entry, Wording, next_id
from perilous.table.sight import Sight
from perilous.table.turn import Turn

GM = "gm"
"""The id of the GM's seat at every table."""

ONLOOKER = Seat(id="onlooker", name="An onlooker")
"""Sees what every player sees, and nothing that is one player's alone. No table has it, so it can give no command."""


@dataclass(frozen=True)
class Decision:
    """What a command would do. Nothing has changed until `Table.apply` is given it."""

    entry: Entry
    put: tuple[Entity, ...]
    removed: tuple[str, ...]


class Table:
    """`log` may be only the end of the log. Undo and follow-ups reach as far back as it does."""

    def __init__(self, entities: Iterable[Entity] = (), log: Sequence[Entry] = (), rng: Random | None = None) -> None:
        self.state = State(entities)
        self.log = list(log)
        self.rng = rng or SystemRandom()
        self._read_content()
        self._sights: dict[str, Sight] = {}
        self._worlds: dict[str, World] = {}

    def opening(self, name: str) -> Decision:
        """The first decision of a new table."""
        return self._decide(Seat(id=GM, name="The GM", gm=True), OpenTable(name=name))

    def seat(self, id: str) -> Seat:
        seat = self.state.by_id.get(id)
        if not isinstance(seat, Seat):
            raise Unauthorized("That seat is no longer at this table. Ask the GM for an invite.")
        return seat

    def decide(self, seat: str, command: Command) -> Decision:
        """Runs a command without changing anything, or raises a `Refusal` worded for that seat."""
        return self._decide(self.seat(seat), command)

    def apply(self, decision: Decision) -> None:
        entry = decision.entry
        touched = (*decision.put, *(self.state.by_id[id] for id in decision.removed))
        self.state.apply(decision.put, decision.removed)
        for id in decision.removed:
            self._sights.pop(id, None)
        for sight in self._sights.values():
            sight.apply(decision.put, decision.removed)
        if entry.undoes:
            struck = {"undone": True}
            self.log = [each.model_copy(update=struck) if each.id == entry.undoes else each for each in self.log]
        self.log.append(entry)
        if any(each.kind == Homebrew.kind for each in touched):
            self._read_content()
        self._worlds.clear()

    def seen_by(self, seat: str) -> World:
        """The one filter of the state. Its twin for the log is `Entry.seen_by`."""
        if seat not in self._worlds:
            if seat != ONLOOKER.id and self.seat(seat).gm:
                self._worlds[seat] = World(self.state, self.content)
            else:
                sight = self._sights[seat] = self._sights.get(seat) or Sight(seat, self.state.by_id.values())
                self._worlds[seat] = World(sight.state, self._open_content)
        return self._worlds[seat]

    def _read_content(self) -> None:
        world = World(self.state, core())
        self.content = content_of(world)
        self._has_secret_moves = any(each.secret for each in world.all(Homebrew))
        self._open_content = (content_of(world, secrets=False) if self._has_secret_moves else self.content).for_players

    def _decide(self, seat: Seat, command: Command) -> Decision:
        last = self.log[-1].id if self.log else 0
        content = self.content if seat.gm else self._open_content
        turn = Turn(self.state, content, self.rng, next_id(last, secret=False), seat, self.log)
        began = turn.entry
        _run(command, turn)
        gm, players = _wording(turn, gm=True), _wording(turn, gm=False)
        if self._has_secret_moves and seat.gm and players.lines:
            spring(turn, set(ids_in(command.model_dump(mode="json", exclude_defaults=True))))
        changes = turn.changes()
        id = next_id(last, secret=not players.lines)
        entry = Entry(
            id=id,
            type=command.type,
            at=datetime.now(UTC).replace(microsecond=0),
            session=turn.campaign.session,
            seat=None if command.anonymous else seat.id,
            character=turn.character,
            thread=id if turn.entry == began else turn.entry,
            amends=turn.amends,
            gm=gm,
            players=players if players.lines else None,
            changes=changes,
            needs=tuple(sorted(turn.needs)),
            undoable=command.undoable,
            fateful=turn.fateful,
            undoes=turn.undoes,
        )
        # Checked again as stored, so that no rule can write a row that would not load.
        put = tuple(_checked(entity) for change in changes if (entity := turn.draft[change.entity]))
        check_room(self.state, put)
        return Decision(entry, put, tuple(change.entity for change in changes if change.after is None))


def _run(command: Command, turn: Turn) -> None:
    try:
        if command.gm_only:
            turn.require_gm()
        command.run(turn)
    except FacesError as error:
        raise Illegal(str(error)) from None
    except NotationError as error:
        raise Malformed(str(error)) from None
    except ValidationError as error:
        raise Illegal(f"That does not fit on the sheet. {explain(error)}") from None
    except Refusal as refusal:
        raise type(refusal)(unveil(str(refusal), gm=turn.seat.gm)) from None


def _checked(entity: Entity) -> Entity:
    try:
        return type(entity).model_validate(entity.__dict__)
    except ValidationError as error:
        raise Illegal(f"That does not fit on the sheet. {explain(error)}") from None


def _wording(turn: Turn, *, gm: bool) -> Wording:
    made = turn.find(Entity, turn.created)
    return Wording(
        title=unveil(turn.title, gm=gm),
        lines=tuple(text for line in turn.lines if (text := unveil(line, gm=gm).strip())),
        roll=turn.roll if gm or not turn.secret_dice else None,
        amended=turn.amended,
        created=turn.created if gm or made is None or made.seen_by(turn.seat.id) else None,
    )
