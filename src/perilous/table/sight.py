"""The one filter of the state: what a player may know of it."""

from collections.abc import Iterable

from perilous.rules.state import Entity, State


class Sight:
    """One player's copy of the state, which follows each change so that none costs a pass over the whole table."""

    def __init__(self, seat: str, entities: Iterable[Entity]) -> None:
        self.seat, self.state = seat, State()
        self._tied: dict[str, Entity] = {}
        """Those that are shown only along with others."""
        self.apply(entities, ())

    def apply(self, put: Iterable[Entity], removed: Iterable[str]) -> None:
        seen = {entity.id: entity.seen_by(self.seat) for entity in put} | dict.fromkeys(removed)
        for id, entity in seen.items():
            self._tied.pop(id, None)
            if entity and entity.shown_with:
                self._tied[id] = entity
        self._show({id: entity for id, entity in seen.items() if id not in self._tied})
        shown = self.state.by_id
        tied = {
            id: entity if all(other in shown or other in self._tied for other in entity.shown_with) else None
            for id, entity in self._tied.items()
        }
        self._show({id: entity for id, entity in tied.items() if shown.get(id) is not entity})

    def _show(self, seen: dict[str, Entity | None]) -> None:
        hidden = [id for id, entity in seen.items() if entity is None and id in self.state.by_id]
        self.state.apply(filter(None, seen.values()), hidden)
