"""One action in progress: a draft of the state, the dice, and what will be told."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from perilous.content.pack import Content
from perilous.rules.state import KINDS, Change, Entity, Fleeting, Roll, State, revive
from perilous.rules.wording import veiled
from perilous.rules.world import Creature, E, T, World

Draft = dict[str, Entity | None]


class Play(World):
    """What rules write. Each entity that it hands out is a private copy: change it, and the change is noticed.

    The state underneath is never touched, so a rule can refuse at any point.
    """

    def __init__(self, state: State, content: Content, rng: Random, entry: int) -> None:
        super().__init__(state, content)
        self.rng = rng
        self.draft: Draft = {}
        self._order = state.last_order
        self._drafted: dict[str, dict[str, Any]] = {}
        """The draft's entities by kind."""
        self._fields_now: dict[str, dict[str, Any]] = {}
        self._fields_then: dict[str, dict[str, Any]] = {}
        """The draft, but for what is fleeting: as it is, and as it was when `recall` last looked."""
        self._glance = _Glance(self)

        self.entry = entry
        """The log entry that began this thread of play: this one, or the roll that this one follows."""
        self.amends: int | None = None
        """Another thread, whose roll or blow this one changed."""
        self.title = ""
        self.lines: list[str] = []
        self.roll: Roll | None = None
        self.amended: Roll | None = None
        self.secret_dice = False
        self.character: str | None = None
        self.created: str | None = None
        self.fateful = False
        """Only the GM can undo it."""
        self.answering: str | None = None
        """The blow that a guard, or a late choice, is meant for."""
        self.depth = self.deeds = 0

    def _entity(self, id: str) -> Entity | None:
        if id not in self.draft and (stored := self.state.by_id.get(id)):
            self._put(stored.twin(), stored.__dict__)
        return self.draft.get(id)

    def _entities(self, kind: str, holder: str | None) -> Iterable[Any]:
        for stored in self.state.of(kind, holder):
            if stored.id not in self.draft:
                self._put(stored.twin(), stored.__dict__)
        drafted = self._drafted.get(kind, {}).values()
        return drafted if holder is None or not drafted else [each for each in drafted if each.holder == holder]

    def _put(self, entity: Entity, was: dict[str, Any]) -> None:
        self.draft[entity.id] = self._drafted.setdefault(entity.kind, {})[entity.id] = entity
        if not isinstance(entity, Fleeting):
            self._fields_now[entity.id], self._fields_then[entity.id] = entity.__dict__, was

    def _drop(self, kind: str, id: str) -> None:
        self.draft[id] = None
        self._drafted.setdefault(kind, {}).pop(id, None)
        if not issubclass(KINDS[kind], Fleeting):
            self._fields_now.pop(id, None)
            self._fields_then[id] = {}

    def recall(self, work_out: Callable[..., T], *creatures: Creature) -> T:
        """What was worked out is kept until a rule changes something."""
        for each in creatures:
            if self.draft.get(each.id) is not each:  # It is only being imagined, so no change would be noticed.
                return work_out(self, *creatures)
        if self._fields_now != self._fields_then:
            self._glance = _Glance(self)
            self._fields_then = {id: self.get(Entity, id).twin().__dict__ for id in self._fields_now}
        return self._glance.recall(work_out, *creatures)

    def add(self, entity: E) -> E:
        # Random, so that ids tell a player nothing of what the GM has made in between.
        entity.id = entity.id or f"{self.rng.getrandbits(48):012x}"
        entity.order = self._order = self._order + 1
        self._put(entity, {})
        return entity

    def remove(self, *entities: Entity) -> None:
        for entity in entities:
            self._drop(entity.kind, entity.id)

    def say(self, line: str) -> None:
        """Tells the table. An entry with nothing for the players is not in their log at all."""
        self.lines.append(line)

    def open_with(self, line: str) -> None:
        """Puts first a line that could only be written last, such as the total of a roll."""
        self.lines.insert(0, line)

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """For steps that the table need not hear about one by one."""
        told, title = len(self.lines), self.title
        yield
        self.lines[told:], self.title = [], title

    def confide(self, line: str) -> None:
        """Tells the GM alone."""
        self.lines.append(veiled(line))

    def report(self, entry: int, roll: Roll) -> None:
        """Shows how the roll of this thread, or of another, now stands."""
        if entry == self.entry:
            self.roll = roll
        else:
            self.amends, self.amended = entry, roll

    def snapshot(self) -> Draft:
        """What is changed so far, for `changes` to start from."""
        return {id: entity and entity.twin() for id, entity in self._changed({})}

    def changes(self, since: Draft | None = None) -> tuple[Change, ...]:
        start = since or {}
        found = (Change.between(start.get(id, self.state.by_id.get(id)), new) for id, new in self._changed(start))
        return tuple(change for change in found if change)

    def _changed(self, since: Draft) -> Iterator[tuple[str, Entity | None]]:
        stored = self.state.by_id
        for id, entity in self.draft.items():
            if id in since or entity is None or id not in stored or entity.__dict__ != stored[id].__dict__:
                yield id, entity

    def take_back(self, changes: Iterable[Change]) -> None:
        """Reverses changes. A number that has moved since is moved back by as much; anything else is left."""
        for change in changes:
            entity = self._entity(change.entity)
            if change.before is None:
                self._drop(change.kind, change.entity)
            elif change.after is None:
                self._put(entity or revive(change.kind, change.before), {})
            elif entity is not None:
                fields = entity.fields()
                for path in change.paths:
                    _reverse(fields, path, change.before.get(path), change.after.get(path))
                entity.__dict__.update(revive(change.kind, fields).__dict__)


class _Glance(World):
    """A draft as it stands, only to be read, so that nothing needs copying."""

    def __init__(self, play: Play) -> None:
        super().__init__(play.state, play.content)
        self._draft, self._drafted = play.draft, play._drafted

    def _entity(self, id: str) -> Entity | None:
        return self._draft.get(id, self.state.by_id.get(id))

    def _entities(self, kind: str, holder: str | None) -> Iterable[Any]:
        stored = self.state.of(kind, holder)
        if kind not in self._drafted:
            return stored
        drafted = [each for each in self._drafted[kind].values() if holder is None or each.holder == holder]
        return drafted + [each for each in stored if each.id not in self._draft]


def _reverse(fields: dict[str, Any], path: str, before: Any, after: Any) -> None:
    now = fields.get(path)
    if now == after and before is None:
        fields.pop(path, None)
    elif now == after:
        fields[path] = before
    elif all(type(each) in (int, type(None)) for each in (now, before, after)):
        fields[path] = max(0, (now or 0) + (before or 0) - (after or 0))
