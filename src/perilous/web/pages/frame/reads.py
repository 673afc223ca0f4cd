"""What a region read and what has changed since, so that a push renders only what it must."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from perilous.rules.state import Character, Entity, Fleeting, Held, Seat, State
from perilous.rules.world import Creature, F, T, World
from perilous.table.log import Entry
from perilous.table.table import Table

Reads = set[int]
"""The hashes of entity ids, of `(kind, holder or entry)`, `(character, field)` and `(THREAD, id)` pairs, and of
`LOG` and `STATE`. A server holds thousands of tabs, and a collision costs only a needless rendering."""

LOG, THREAD, STATE = object(), object(), object()

RESTLESS = frozenset({"hp", "xp", "hold", "preparation", "debilities", "stances", "forgotten", "notes"})
"""Nearly every region looks at every character, if only for an ally's aura, and nearly every command changes one.
So these fields are watched one by one: a miss redraws only what shows that character's XP."""

_reads: ContextVar[Reads] = ContextVar("reads")


@contextmanager
def watching() -> Iterator[Reads]:
    """Collects all that is read from a `WatchedWorld` meanwhile."""
    reads: Reads = set()
    token = _reads.set(reads)
    try:
        yield reads
    finally:
        _reads.reset(token)


def note(read: Hashable) -> None:
    _reads.get().add(hash(read))


class _WatchedField:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, character: Character | None, owner: type) -> Any:
        if character is None:
            return self
        note((character.id, self.name))
        return character.__dict__[self.name]

    def __set__(self, character: Character, value: object) -> None:
        """Without this, the instance's own value would be found first."""
        character.__dict__[self.name] = value


class _WatchedCharacter(Character):
    pass


for _name in RESTLESS:
    setattr(_WatchedCharacter, _name, _WatchedField(_name))


def _watched(character: Character) -> Character:
    """A second face for the same fields."""
    watched = object.__new__(_WatchedCharacter)
    watched.__setstate__(character.__getstate__())
    return watched


Question = tuple[Callable[..., object], *tuple[str, ...]]
"""A `recalled` function, and the ids of the creatures that it was asked about."""


class Memory:
    """What one tab has worked out, kept from one push to the next."""

    def __init__(self) -> None:
        self._known: dict[Question, tuple[Any, Sequence[int]]] = {}
        self._characters: dict[str, tuple[Character, Character]] = {}

    def watched(self, character: Character) -> Character:
        if (known := self._characters.get(character.id)) is None or known[0] is not character:
            known = self._characters[character.id] = character, _watched(character)
        return known[1]

    def recall(self, world: World, work_out: Callable[..., T], *creatures: Creature) -> T:
        """Whoever asks has read the answer, and not what it was worked out from."""
        question: Question = (work_out, *[each.id for each in creatures])
        if question not in self._known:
            try:
                with watching() as reads:
                    reads.update(map(hash, question[1:]))
                    self._known[question] = work_out(world, *creatures), array("q", reads)
            except Exception:
                _reads.get().update(reads)  # With no answer to watch, the asker watches whatever kept it from one.
                raise
        note(question)
        answer: T = self._known[question][0]
        return answer

    def revise(self, world: World, changed: Reads | None) -> None:
        """Works out again whatever was read from something that changed, and adds the answers that differ to `changed`.

        Few do: an ally's new hold seldom alters their aura, and so redraws nobody else's moves.
        """
        if changed is None:
            self._known, self._characters = {}, {}
            return
        news = changed
        while stale := {key: answer for key, (answer, reads) in self._known.items() if not news.isdisjoint(reads)}:
            for question in stale:
                del self._known[question]
            with watching():
                news = {hash(question) for question, was in stale.items() if self._differs(world, question, was)}
            changed |= news

    def _differs(self, world: World, question: Question, was: object) -> bool:
        try:
            return self.recall(world, question[0], *map(world.creature, question[1:])) != was
        except Exception:  # Whoever asked will ask again, and meet it for themselves.
            return True


class WatchedWorld(World):
    """A seat's world, which notes each thing that is looked up in it."""

    def __init__(self, world: World, memory: Memory) -> None:
        self._world, self._memory = world, memory
        self.content = world.content

    def recall(self, work_out: Callable[..., T], *creatures: Creature) -> T:
        return self._memory.recall(self, work_out, *creatures)

    def on_thread(self, kind: type[F], entry: int | None) -> list[F]:
        note((kind.kind, entry))
        return self._world.on_thread(kind, entry)

    @property
    def state(self) -> State:  # type: ignore[override]
        note(STATE)
        return self._world.state

    def _entity(self, id: str) -> Entity | None:
        note(id)
        entity = self._world._entity(id)
        return self._memory.watched(entity) if type(entity) is Character else entity

    def _entities(self, kind: str, holder: str | None) -> Iterable[Any]:
        note((kind, holder))
        entities = self._world._entities(kind, holder)
        return map(self._memory.watched, entities) if kind == Character.kind else entities


class Lookout:
    """Compares what a seat sees now with what it saw last. A secret changes neither, so it leaves no trace."""

    def __init__(self, table: Table, seat: Seat) -> None:
        self._entities = dict(table.seen_by(seat.id).state.by_id)
        self._table, self._content = table, table.content
        self._last_entry = table.log[-1].id if table.log else 0

    def look(self, table: Table, seat: Seat) -> tuple[Reads | None, list[Entry]]:
        """What changed, or None if anything may have; and the new entries that the seat may read."""
        entries = self._new_entries(table, seat)
        changed = set(self._changes(table.seen_by(seat.id).state))
        for entry in entries:
            changed |= {LOG, (THREAD, entry.thread), (THREAD, entry.amends)}
        replaced = table is not self._table or table.content is not self._content
        sweeping = replaced or any(entry.undoes for entry in entries)
        self._table, self._content = table, table.content
        return None if sweeping else set(map(hash, changed)), entries

    def _new_entries(self, table: Table, seat: Seat) -> list[Entry]:
        start = len(table.log)
        while start and table.log[start - 1].id > self._last_entry:
            start -= 1
        if table.log:
            self._last_entry = table.log[-1].id
        return [entry for entry in table.log[start:] if entry.wording(seat)]

    def _changes(self, state: State) -> Iterator[Hashable]:
        before, self._entities = self._entities, dict(state.by_id)
        for entity in [each for id, each in self._entities.items() if before.get(id) is not each]:
            if (old := before.get(entity.id)) is None:
                yield from _ways_to(entity)
            elif old.__dict__ != entity.__dict__:
                yield from _differences(old, entity)
        for id in before.keys() - self._entities.keys():
            yield from _ways_to(before[id])


def _differences(old: Entity, new: Entity) -> list[Hashable]:
    fields = {name for name, value in new.__dict__.items() if value != old.__dict__[name]}
    if isinstance(new, Character) and fields <= RESTLESS:
        return [STATE, *((new.id, name) for name in fields)]
    return [*_ways_to(old), *_ways_to(new)]


def _ways_to(entity: Entity) -> list[Hashable]:
    """Every read that would find it."""
    holder = entity.holder if isinstance(entity, Held) else None
    entry = entity.entry if isinstance(entity, Fleeting) else None
    return [STATE, entity.id, *((entity.kind, each) for each in (None, holder, entry))]
