"""Monsters in play."""

from typing import Self

from perilous.content.monsters import Attack
from perilous.content.words import Count, Id, Line, Name, Prose, Sentence, Tag
from perilous.rules.state.entity import Entity


class Monster(Entity, kind="monster", noun="foe"):
    name: Name
    kin: Line = ""
    """Its name without its number: "Goblin" for Goblin 2."""
    source: Id | None = None
    hp: Count = 0
    max_hp: Count = 0
    armor: Count = 0
    attacks: tuple[Attack, ...] = ()
    tags: tuple[Tag, ...] = ()
    qualities: tuple[Sentence, ...] = ()
    instinct: Line = ""
    moves: tuple[Sentence, ...] = ()
    text: Prose = ""
    revealed: bool = False

    @property
    def down(self) -> bool:
        return self.hp == 0 < self.max_hp

    def seen_by(self, seat: str) -> Self | None:
        """Players know a revealed foe's name, and whether it still stands."""
        if not self.revealed:
            return None
        return type(self)(id=self.id, order=self.order, name=self.name, revealed=True, hp=int(not self.down), max_hp=1)
