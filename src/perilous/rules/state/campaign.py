"""The table itself, and those who sit at it."""

from typing import Annotated, Literal, Self

from pydantic import Field

from perilous.content.pack import Pack
from perilous.content.recipes import Recipe
from perilous.content.words import Count, Id, Model, Name
from perilous.rules.state.entity import Entity

CAMPAIGN = "table"


class Settings(Model):
    exchange_rate: Annotated[int, Field(ge=3, le=5)] = 5
    """How many pieces of one Value Tag make one of the next."""
    flag_xp: Literal["hitter", "owner", "both"] = "hitter"
    """Who marks XP for a flag that was hit."""
    bond_cap: Annotated[int, Field(ge=0, le=10)] = 3
    """The most that bonds add to Aid or Interfere."""
    damage_bonuses: Literal["add", "advantage"] = "add"
    """Whether extra damage is added, or gives advantage on the damage roll."""
    level_cost: Annotated[int, Field(ge=0, le=30)] = 7
    """A level costs this much XP plus the current level."""
    heritage: bool = True
    """Whether characters can have a Heritage."""


class Campaign(Entity, kind="campaign"):
    """There is one at every table, with the id `CAMPAIGN`."""

    name: Name
    settings: Settings = Settings()
    session: Count = 0
    in_session: bool = False


class Seat(Entity, kind="seat"):
    name: Name
    gm: bool = False


class Homebrew(Entity, kind="pack"):
    """A pack that this table plays with, on top of the core and of earlier ones."""

    pack: Pack
    recipe: Recipe | None = None
    """What was written at the table, if that is where the pack came from."""
    author: str | None = None
    """The player who wrote it, unless the GM did."""
    removed: bool = False
    """It holds only what was in use when it was removed."""
    secret: Id | None = None
    """The move that it holds, while that is the GM's to spring."""

    def seen_by(self, seat: str) -> Self | None:
        if self.secret:
            return None
        return self.model_copy(update={"pack": self.pack.model_copy(update={"monsters": ()})})
