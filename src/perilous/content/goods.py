"""What can be bought, found, carried and hired."""

from typing import Literal, Self

from pydantic import model_validator

from perilous.content.moves import Source
from perilous.content.words import Count, Line, Model, Offset, Price, Tag

Kind = Literal["weapon", "armor", "gear", "poison", "magic", "service", "transport", "property", "treasure"]


class Work(Model):
    """A service that is done on other goods, and priced by them."""

    steps: Offset = 0
    """How many tags dearer than those goods it is. The service's own price comes on top."""
    result: Literal["made", "mended"] | None = None
    """The buyer gets those goods, or has the armor that their own has lost put back."""


class Goods(Source):
    """An item as the catalogue lists it. One on a sheet is a `rules.state.Item`."""

    kind: Kind = "gear"
    """A service leaves nothing on the sheet. Treasure is found, never bought, and is worth its `price`."""
    shelf: Line = ""
    """Its heading in the shop, where its kind would not do."""
    price: Price | None = None
    """Without one it is never on sale."""
    weight: Count = 0
    tags: tuple[Tag, ...] = ()
    load: Count | None = None
    """What it can carry. With this it is a mount or a vehicle, and joins its owner's followers."""
    work: Work | None = None

    @model_validator(mode="after")
    def _worth_something(self) -> Self:
        if self.kind == "treasure" and self.price in (None, "common"):
            raise ValueError("treasure needs a price of shiny or more")
        return self


class Skill(Source):
    """A hireling's skill. Its effects and actions are their employer's.

    In them, `{skill}` is the hireling's rank, and in an `ask` or a label `{name}` is the hireling.
    """
