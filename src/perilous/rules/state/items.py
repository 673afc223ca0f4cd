"""Gear and treasure, and the stashes that hold what is nobody's in particular."""

from typing import Annotated

from pydantic import Field

from perilous.content.words import Count, Id, Line, Name, Price, Prose, Tag, Value
from perilous.rules.state.entity import Entity, Held

Quantity = Annotated[int, Field(ge=1, le=9_999)]


class Item(Held, kind="item"):
    name: Name
    source: Id | None = None
    """The goods in the content that give it its effects."""
    text: Prose = ""
    quantity: Quantity = 1
    weight: Count = 0
    """Of each one."""
    tags: tuple[Tag, ...] = ()
    uses: Count | None = None
    """Uses or ammo left in the one that is open. The rest of the quantity is full."""
    worn: bool = True
    price: Price | None = None
    paid: Price | None = None
    """What it cost, where that was below its price. `common` is nothing."""
    value: Value | None = None
    """Set on treasure, which pays for things, and not on gear."""
    coin: bool = False


class Stash(Entity, kind="stash"):
    """Items that belong to the party. Someone carries it, or it is left somewhere."""

    name: Name
    carrier: str | None = None
    place: Line = ""


class Visit(Entity, kind="visit"):
    """How trade stands where the party is. There is one at most, and it ends when they move on."""

    no_change: bool = False
    need_met: bool = False
    """The one lot that a steading's Need pays extra for has been sold."""
