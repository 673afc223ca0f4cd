"""One action in progress: a draft of the state, the dice, and what will be told."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from random import Random
from typing import Any, cast

from perilous.content.pack import Content
from perilous.rules.state import Change, Entity, Held, Roll, State, revive
from perilous.rules.wording import veiled
from perilous.rules.world import E, T, World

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
        """The blow that a guard is meant for."""
        self.depth = 0

    def _entity(self, id: str) -> Entity | None:
        if id not in self.draft and (stored := self.state.by_id.get(id)):
            self.draft[id] = stored.twin()
        return self.draft.get(id)

    def _entities(self, kind: str, holder: str | None) -> Iterable[Entity]:
        for stored in super()._entities(kind, holder):
            self._entity(stored.id)
        return [
            each
            for each in self.draft.values()
            if each is not None and each.kind == kind and (holder is None or cast(Held, each).holder == holder)
        ]

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        return work_out()

    def add(self, entity: E) -> E:
        # Random, so that ids tell a player nothing of what the GM has made in between.
        entity.id = entity.id or f"{self.rng.getrandbits(48):012x}"
        entity.order = self._order = self._order + 1
        self.draft[entity.id] = entity
        return entity

    def remove(self, *entities: Entity) -> None:
        for entity in entities:
            self.draft[entity.id] = None

    def say(self, line: str) -> None:
        """Tells the table. An entry with nothing for the players is not in their log at all."""
        self.lines.append(line)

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
        return {id: entity and entity.twin() for id, entity in self.draft.items()}

    def changes(self, since: Draft | None = None) -> tuple[Change, ...]:
        since = since or {}
        found = (
            Change.between(since[id] if id in since else self.state.by_id.get(id), entity)
            for id, entity in self.draft.items()
        )
        return tuple(change for change in found if change)

    def take_back(self, changes: Iterable[Change]) -> None:
        """Reverses changes. A number that has moved since is moved back by as much; anything else is left."""
        for change in changes:
            entity = self._entity(change.entity)
            if change.before is None:
                self.draft[change.entity] = None
            elif change.after is None:
                self.draft[change.entity] = entity or revive(change.kind, change.before)
            elif entity is not None:
                fields = entity.fields()
                for path in change.paths:
                    _reverse(fields, path, change.before.get(path), change.after.get(path))
                entity.__dict__.update(revive(change.kind, fields).__dict__)


def _reverse(fields: dict[str, Any], path: str, before: Any, after: Any) -> None:
    now = fields.get(path)
    if now == after and before is None:
        fields.pop(path, None)
    elif now == after:
        fields[path] = before
    elif all(type(each) in (int, type(None)) for each in (now, before, after)):
        fields[path] = max(0, (now or 0) + (before or 0) - (after or 0))
