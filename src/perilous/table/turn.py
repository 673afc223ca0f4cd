"""A command in progress, with the seat that gave it."""

from collections.abc import Sequence
from random import Random

from perilous.content.pack import Content
from perilous.errors import Forbidden, Illegal, NotFound
from perilous.rules.play import Play
from perilous.rules.state import Character, Entity, Seat, State
from perilous.rules.world import Creature, E
from perilous.table.log import Entry


class Turn(Play):
    """Commands look up the ids that they are given through `see` and `own`, which keep secrets and ownership."""

    def __init__(self, state: State, content: Content, rng: Random, entry: int, seat: Seat, log: Sequence[Entry]):
        super().__init__(state, content, rng, entry)
        self.seat, self.log = seat, log
        self.needs: set[str] = set()
        self.undoes: int | None = None

    def _sees(self, entity: Entity) -> bool:
        self.needs.add(entity.id)
        needed = (entity, *(self.find(Entity, id) for id in entity.shown_with))
        return self.seat.gm or all(each and each.seen_by(self.seat.id) for each in needed)

    def see(self, kind: type[E], id: str) -> E:
        """What is hidden from this seat is refused exactly as if it did not exist."""
        entity = self.find(kind, id)
        return entity if entity and self._sees(entity) else self.get(kind, "")

    def see_creature(self, id: str) -> Creature:
        creature = self.find_creature(id)
        return creature if creature and self._sees(creature) else self.creature("")

    def plays(self, character: Character) -> bool:
        return self.seat.gm or character.seat == self.seat.id

    def own(self, id: str) -> Character:
        """A character that this seat may act for. The entry is about the first one asked for."""
        character = self.see(Character, id)
        if not self.plays(character):
            raise Forbidden(f"{character.name} is not your character. Ask their player or the GM.")
        self.character = self.character or character.id
        return character

    def actor(self, id: str) -> Character:
        """As `own`, for something that only the living can do."""
        character = self.own(id)
        if not character.in_play:
            raise Illegal(f"{character.name} is {'retired' if character.retired else 'dead'}.")
        return character

    def require_gm(self, what: str = "do that") -> None:
        if not self.seat.gm:
            raise Forbidden(f"Only the GM can {what}.")

    def logged(self, id: int) -> Entry:
        for entry in reversed(self.log):
            if entry.id == id and entry.wording(self.seat):
                return entry
        if self.log and 0 < self.log[0].id > id and self.log[0].type != "open_table":
            raise Illegal("That entry is too far back in the log to be changed. Use the pencil.")
        raise NotFound("There is no such entry in the log.")

    def follow(self, id: int) -> int:
        """Joins the thread that an entry belongs to."""
        self.entry = self.logged(id).thread
        return self.entry
