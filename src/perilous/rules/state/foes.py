"""Monsters in play, and what the GM keeps ready for them."""

from typing import Annotated, Self

from pydantic import Field

from perilous.content.monsters import Attack, Instinct, StatBlock
from perilous.content.words import Count, Id, Line, Name, Prose, Sentence, Tag, Value
from perilous.rules.state.entity import Entity, Held
from perilous.rules.state.items import Quantity

Headcount = Annotated[int, Field(ge=1, le=50)]


class Monster(Entity, kind="monster", noun="foe"):
    name: Name
    kin: Line = ""
    """Its name without its number: "Goblin" for Goblin 2."""
    source: Id | None = None
    scene: str | None = None
    """The prepared scene that brought it into play."""
    hp: Count = 0
    max_hp: Count = 0
    armor: Count = 0
    attacks: tuple[Attack, ...] = ()
    tags: tuple[Tag, ...] = ()
    qualities: tuple[Sentence, ...] = ()
    instinct: Instinct = ""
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


class SavedMonster(Entity, kind="saved_monster", noun="saved monster"):
    """A monster in the table's own bestiary. Its block has the same id."""

    block: StatBlock

    def seen_by(self, seat: str) -> None:
        return None


class Scene(Entity, kind="scene"):
    """Foes that are prepared ahead."""

    name: Name
    text: Prose = ""
    played: bool = False

    def seen_by(self, seat: str) -> None:
        return None


class SceneGroup(Held, kind="scene_group", noun="group"):
    """So many of one monster in a scene. It has its own copy of the block, so no change of packs can break it."""

    block: StatBlock
    count: Headcount = 1

    def seen_by(self, seat: str) -> None:
        return None


class Find(Entity, kind="find", noun="treasure"):
    """Treasure that has been rolled, and that the GM has yet to deal."""

    name: Name
    hint: Prose = ""
    owner: Line = ""
    """The monster that had it."""
    value: Value | None = None
    coin: bool = False
    quantity: Quantity = 1
    weight: Count = 0
    tags: tuple[Tag, ...] = ()

    def seen_by(self, seat: str) -> None:
        return None
