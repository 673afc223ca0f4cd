"""A table's state and content, to be read."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from operator import attrgetter
from typing import Any, TypeVar, cast

from perilous.content.pack import Content
from perilous.errors import NotFound
from perilous.rules.state import CAMPAIGN, Campaign, Character, Entity, Fleeting, Held, Monster, Settings, State

E = TypeVar("E", bound=Entity)
F = TypeVar("F", bound=Fleeting)
H = TypeVar("H", bound=Held)
T = TypeVar("T")
Answering = TypeVar("Answering", bound=Callable[..., Any])

Creature = Character | Monster

_ORDER = attrgetter("order")


class World:
    """What rules read. A world is good until the next command, and its entities are not to be changed."""

    def __init__(self, state: State, content: Content) -> None:
        self.state, self.content = state, content
        self._known: dict[Hashable, Any] = {}

    def _entity(self, id: str) -> Entity | None:
        return self.state.by_id.get(id)

    def _entities(self, kind: str, holder: str | None) -> Iterable[Any]:
        return self.state.of(kind, holder)

    def find(self, kind: type[E], id: str | None) -> E | None:
        entity = self._entity(id) if id else None
        return entity if isinstance(entity, kind) else None

    def get(self, kind: type[E], id: str) -> E:
        if entity := self.find(kind, id):
            return entity
        raise NotFound(f"There is no such {kind.noun} at this table.")

    def creature(self, id: str) -> Creature:
        if creature := self.find_creature(id):
            return creature
        raise NotFound("There is no such character or foe at this table.")

    def find_creature(self, id: str | None) -> Creature | None:
        return self.find(Character, id) or self.find(Monster, id)

    def all(self, kind: type[E]) -> list[E]:
        """In the order in which they were made."""
        return sorted(self._entities(kind.kind, None), key=_ORDER)

    def held(self, kind: type[H], holder: Entity) -> list[H]:
        return sorted(self._entities(kind.kind, holder.id), key=_ORDER)

    def on_thread(self, kind: type[F], entry: int | None) -> list[F]:
        """What is still open on one thread of the log, or with no entry on any."""
        return [each for each in self.all(kind) if entry in (None, each.entry)]

    def recall(self, work_out: Callable[..., T], *creatures: Creature) -> T:
        """Works something out once, since a world does not change. See `recalled`."""
        question = work_out, *[each.id for each in creatures]
        if question not in self._known:
            self._known[question] = work_out(self, *creatures)
        answer: T = self._known[question]
        return answer

    @property
    def campaign(self) -> Campaign:
        return self.get(Campaign, CAMPAIGN)

    @property
    def settings(self) -> Settings:
        return self.campaign.settings

    def party(self) -> list[Character]:
        """The living characters who are here tonight."""
        return [each for each in self.all(Character) if each.in_play and not each.absent]


def recalled(work_out: Answering) -> Answering:
    """Keeps what a function of a world and some creatures gives, for as long as it is true.

    The answer must not hold a character. It is shared, so a rule that changes an entity in it asks `Play` for its own
    copy. `Play` does not watch what is fleeting, so no rule may use an answer that depends on that.
    """
    return cast(Answering, wraps(work_out)(lambda world, *creatures: world.recall(work_out, *creatures)))
