"""Gear and treasure."""

from typing import Annotated

from pydantic import Field

from perilous.content.words import Count, Id, Name, Price, Prose, Tag, Value
from perilous.rules.state.entity import Held


class Item(Held, kind="item"):
    name: Name
    source: Id | None = None
    """The goods in the content that give it its effects."""
    text: Prose = ""
    quantity: Annotated[int, Field(ge=1, le=9_999)] = 1
    weight: Count = 0
    """Of each one."""
    tags: tuple[Tag, ...] = ()
    uses: Count | None = None
    """Uses or ammo left in the one that is open. The rest of the quantity is full."""
    worn: bool = True
    price: Price | None = None
    treasure: Value | None = None
    """Set on treasure, which pays for things, and not on gear."""
    coin: bool = False
