"""Entities, the state that they make up, and the changes between one state and the next."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from perilous.content.words import Model

KINDS: dict[str, type[Entity]] = {}


class Entity(BaseModel):
    """One stored row of a table. Rules change their own copy of it, handed out by `Play`.

    A field holds something immutable, or a dict of immutable values. Defaults are not stored, so they are part of
    the format.
    """

    model_config = ConfigDict(extra="forbid")

    kind: ClassVar[str]
    noun: ClassVar[str]

    id: str = ""
    order: int = 0

    def __init_subclass__(cls, kind: str = "", noun: str = "") -> None:
        super().__init_subclass__()
        if kind:
            cls.kind, cls.noun = kind, noun or kind
            KINDS[kind] = cls

    def seen_by(self, seat: str) -> Self | None:
        """This entity as a player may know it: itself, a copy without its secrets, or nothing."""
        return self

    @property
    def shown_with(self) -> tuple[str, ...]:
        """Other entities that a player must know of before they may know of this one."""
        return ()

    def twin(self) -> Self:
        twin = self.model_copy()
        for name, value in twin.__dict__.items():
            if isinstance(value, dict):
                twin.__dict__[name] = dict(value)
        return twin

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def fields(self) -> dict[str, Any]:
        """As `stored`, with each key of a dict as a field of its own, so that two holds never collide."""
        fields = {}
        for name, value in self.stored().items():
            if isinstance(self.__dict__[name], dict):
                fields.update({f"{name}:{key}": each for key, each in value.items()})
            else:
                fields[name] = value
        return fields


class Held(Entity):
    """Something that belongs to another entity."""

    holder: str


class Fleeting(Held):
    """Part of a roll or blow that is still open. It lapses as play moves on, which never stands in undo's way."""

    entry: int


def revive(kind: str, fields: Mapping[str, Any]) -> Entity:
    """The entity that `stored` or `fields` wrote down."""
    data: dict[str, Any] = {}
    for path, value in fields.items():
        name, colon, key = path.partition(":")
        if colon:
            data.setdefault(name, {})[key] = value
        else:
            data[name] = value
    return KINDS[kind].model_validate(data)


class Change(Model):
    """The fields of one entity that differ. No `before` means that it was made; no `after`, that it was removed."""

    kind: str
    entity: str
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None

    @classmethod
    def between(cls, old: Entity | None, new: Entity | None) -> Change | None:
        either = old or new
        if either is None or (old and new and old.__dict__ == new.__dict__):
            return None
        before, after = old.fields() if old else None, new.fields() if new else None
        if before is not None and after is not None:
            same = {path for path in before if path in after and before[path] == after[path]}
            before = {path: value for path, value in before.items() if path not in same}
            after = {path: value for path, value in after.items() if path not in same}
        return cls(kind=either.kind, entity=either.id, before=before, after=after)

    @property
    def paths(self) -> set[str]:
        return {*(self.before or ()), *(self.after or ())}

    @property
    def fleeting(self) -> bool:
        return issubclass(KINDS[self.kind], Fleeting)


_NONE_GIVEN: set[str] = set()


def lighten(model: BaseModel) -> None:
    """Drops pydantic's note of which fields were given. Nothing that a table keeps needs it, and it is often the
    larger half of the model."""
    object.__setattr__(model, "__pydantic_fields_set__", _NONE_GIVEN)


class State:
    """The entities of one table as they stand. Only `apply` changes it."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self.by_id: dict[str, Entity] = {}
        self.by_kind: dict[str, dict[str, Entity]] = {}
        self._by_holder: dict[tuple[str, str], dict[str, Entity]] = {}
        self.last_order = 0
        self.apply(entities, ())

    def of(self, kind: str, holder: str | None) -> Collection[Entity]:
        """Those of a kind that one entity holds, or with no holder all of them. They are in no order."""
        return (self.by_kind.get(kind, {}) if holder is None else self._by_holder.get((kind, holder), {})).values()

    def apply(self, put: Iterable[Entity], removed: Iterable[str]) -> None:
        for entity in put:
            lighten(entity)
            self._let_go(entity.id)
            self.by_id[entity.id] = self.by_kind.setdefault(entity.kind, {})[entity.id] = entity
            if isinstance(entity, Held):
                self._by_holder.setdefault((entity.kind, entity.holder), {})[entity.id] = entity
            self.last_order = max(self.last_order, entity.order)
        for id in removed:
            self._let_go(id)
            del self.by_kind[self.by_id.pop(id).kind][id]

    def _let_go(self, id: str) -> None:
        if isinstance(old := self.by_id.get(id), Held):
            del self._by_holder[old.kind, old.holder][id]
            if not self._by_holder[old.kind, old.holder]:
                del self._by_holder[old.kind, old.holder]
