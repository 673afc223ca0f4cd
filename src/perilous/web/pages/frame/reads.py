"""What a region read and what has changed since, so that a push renders only what it must."""

from collections.abc import Hashable, Iterable, Iterator

from perilous.rules.state import Entity, Held, Seat, State
from perilous.rules.world import World
from perilous.table.log import EntryView
from perilous.table.table import Table

Reads = set[Hashable]
"""Entity ids, `(kind, holder)` pairs, `(THREAD, id)` pairs, `LOG` and `STATE`."""

LOG, THREAD, STATE = object(), object(), object()


class WatchedWorld(World):
    """A seat's world, which notes each thing that is looked up in it."""

    def __init__(self, world: World, reads: Reads) -> None:
        self._world, self._reads = world, reads
        self.content = world.content
        self._known = {}

    @property
    def state(self) -> State:  # type: ignore[override]
        self._reads.add(STATE)
        return self._world.state

    def _entity(self, id: str) -> Entity | None:
        self._reads.add(id)
        return self._world._entity(id)

    def _entities(self, kind: str, holder: str | None) -> Iterable[Entity]:
        self._reads.add((kind, holder))
        return self._world._entities(kind, holder)


class Lookout:
    """Compares what a seat sees now with what it saw last. A secret changes neither, so it leaves no trace."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self._entities = dict(table.seen_by(seat.id).state.by_id)
        self._table, self._content = table, table.content
        self._last_entry = table.log[-1].id if table.log else 0

    def look(self, table: Table, seat: Seat) -> tuple[Reads | None, list[EntryView]]:
        """What changed, or None if anything may have; and the new entries."""
        entries = self._new_entries(table, seat)
        changed: Reads = set()
        for entity in self._changed_entities(table.seen_by(seat.id).state):
            changed |= {STATE, entity.id, (entity.kind, None)}
            if isinstance(entity, Held):
                changed.add((entity.kind, entity.holder))
        for entry in entries:
            changed |= {LOG, (THREAD, entry.thread), (THREAD, entry.amends)}
        replaced = table is not self._table or table.content is not self._content
        sweeping = replaced or any(entry.undoes for entry in entries)
        self._table, self._content = table, table.content
        return None if sweeping else changed, entries

    def _new_entries(self, table: Table, seat: Seat) -> list[EntryView]:
        start = len(table.log)
        while start and table.log[start - 1].id > self._last_entry:
            start -= 1
        if table.log:
            self._last_entry = table.log[-1].id
        return [view for entry in table.log[start:] if (view := entry.seen_by(seat))]

    def _changed_entities(self, state: State) -> Iterator[Entity]:
        before, self._entities = self._entities, dict(state.by_id)
        for id, entity in self._entities.items():
            old = before.pop(id, None)
            if old is None:
                yield entity
            elif old is not entity and old.__dict__ != entity.__dict__:
                yield from (old, entity)
        yield from before.values()
