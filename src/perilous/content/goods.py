"""What can be bought, found and carried."""

from typing import Literal

from perilous.content.moves import Source
from perilous.content.words import Count, Price, Tag


class Goods(Source):
    """An item as the catalogue lists it. One on a sheet is a `rules.state.Item`."""

    kind: Literal["weapon", "armor", "gear", "poison", "magic", "service", "transport", "property"] = "gear"
    price: Price | None = None
    """Without one it is never on sale."""
    weight: Count = 0
    tags: tuple[Tag, ...] = ()
