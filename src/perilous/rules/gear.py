"""What is carried: its tags, its weight, its uses, and how it is gained and used up."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from perilous.content.goods import Goods
from perilous.content.playbooks import Kit
from perilous.content.words import slug
from perilous.errors import Illegal
from perilous.rules.play import Play
from perilous.rules.state import Entity, Item, Stash
from perilous.rules.wording import counted
from perilous.rules.world import World

MELEE = ("hand", "close", "reach")
RANGED = ("near", "far")
RATION = "ration"

_NUMBERED = re.compile(r"(\+|[-‐‑‒–—−])?\s*([0-9]{1,4})\s*(\S.*)")


class NumberedTag(NamedTuple):
    """Such as "+1 damage" or "2 armor"."""

    signed: bool
    number: int
    word: str


@lru_cache(maxsize=4_096)
def read_tag(tag: str) -> NumberedTag | None:
    if not (match := _NUMBERED.fullmatch(tag.lower())):
        return None
    sign, digits, word = match.groups()
    return NumberedTag(bool(sign), int(digits) if sign in (None, "+") else -int(digits), word)


def tag_term(tag: str) -> str:
    """The id of the term that explains a tag."""
    if not (read := read_tag(tag)):
        return "requires" if tag.startswith("requires ") else slug(tag)
    signed, _, word = read
    return {"armor": "extra-armor" if signed else "worn-armor", "damage": "extra-damage", "use": "uses"}.get(word, word)


def _numbers(tags: Iterable[str], *words: str, signed: bool | None = None) -> list[int]:
    read = (each for tag in tags if (each := read_tag(tag)))
    return [number for has_sign, number, word in read if word in words and signed in (None, has_sign)]


def tag_number(tags: Iterable[str], word: str) -> int:
    """The sum of the tags such as "2 piercing" and "−1 damage" that end in this word."""
    return sum(_numbers(tags, word))


def suit_armor(tags: Iterable[str]) -> int:
    return max(_numbers(tags, "armor", signed=False), default=0)


def added_armor(tags: Iterable[str]) -> int:
    return sum(_numbers(tags, "armor", signed=True))


def is_armor(item: Item | Goods) -> bool:
    return bool(_numbers(item.tags, "armor"))


def is_melee(tags: Iterable[str]) -> bool:
    return any(tag in MELEE for tag in tags)


def is_ranged(tags: Iterable[str]) -> bool:
    return any(tag in RANGED for tag in tags)


def is_ammo(item: Item | Goods) -> bool:
    return bool(_numbers(item.tags, "ammo"))


def is_weapon(item: Item | Goods) -> bool:
    if is_melee(item.tags) or is_ranged(item.tags) or "weapon" in item.tags:
        return True
    return bool(_numbers(item.tags, "damage", "piercing")) and not is_ammo(item)


def carried(world: World, holder: Entity) -> list[Item]:
    """Gear, without treasure."""
    return [item for item in world.held(Item, holder) if not item.value]


def stashes(world: World, carrier: Entity) -> list[Stash]:
    return [stash for stash in world.all(Stash) if stash.carrier == carrier.id]


def load(world: World, holder: Entity) -> int:
    """The weight of their gear, their treasure, and any stash that they carry."""
    holders = (holder, *stashes(world, holder))
    return sum(item.weight * item.quantity for each in holders for item in world.held(Item, each))


def label(item: Item | Goods, quantity: int) -> str:
    """Some of an item, for the log."""
    if isinstance(item, Item) and item.value:
        return f"{quantity} {item.value}" + ("" if item.coin else f" ({item.name})")
    return item.name if quantity == 1 else f"{item.name} ×{quantity}"


def full_uses(item: Item | Goods) -> int | None:
    """The uses or ammo in one that has not been opened."""
    return max(_numbers(item.tags, "use", "uses", "ammo", signed=False), default=None)


def uses_left(item: Item) -> int | None:
    """Over the whole quantity, or None for an item that has no uses."""
    each = full_uses(item)
    if item.uses is None:
        return None if each is None else each * item.quantity
    return item.uses + (each or 1) * (item.quantity - 1)


def supply(item: Item) -> int:
    """How many times it can be used: its uses, or else its quantity."""
    left = uses_left(item)
    return item.quantity if left is None else left


def set_uses(item: Item, total: int) -> None:
    """Repacks an item so that it has this many uses in all, in as few of it as will hold them."""
    if each := full_uses(item):
        item.quantity = max(1, -(-total // each))
        total -= each * (item.quantity - 1)
    else:
        item.quantity = min(item.quantity, max(1, total))
        total -= item.quantity - 1
    item.uses = None if total == each else total


def spend_uses(play: Play, item: Item, n: int) -> None:
    """An item without uses is used up, one of its quantity at a time. What is gone leaves the sheet."""
    left = supply(item) - n
    if left < 0:
        raise Illegal(f"{item.name} has {counted(supply(item), 'use')} left, and that takes {n}.")
    if n == 0:
        return
    if left == 0:
        play.remove(item)
    elif uses_left(item) is None:
        item.quantity = left
    elif item.uses is not None and item.uses > n:
        item.uses -= n
    else:
        set_uses(item, left)


def add_uses(item: Item, n: int) -> None:
    """Adds to the one that is open, which may then hold more than its tag says."""
    each = full_uses(item)
    uses = max(0, n + ((each or 0) if item.uses is None else item.uses))
    item.uses = None if uses == each else uses


def _likeness(item: Item) -> dict[str, object]:
    return {name: value for name, value in item if name not in ("id", "order", "quantity", "uses")}


def stow(play: Play, item: Item) -> Item:
    """Puts a new item among its holder's things, stacked with an identical one unless both are open."""
    for other in play.held(Item, play.get(Entity, item.holder)):
        if _likeness(other) == _likeness(item) and None in (item.uses, other.uses):
            other.quantity += item.quantity
            other.uses = other.uses if item.uses is None else item.uses
            return other
    return play.add(item)


def take(play: Play, item: Item, quantity: int | None = None) -> Item:
    """Takes some of an item off its holder, and returns them as a new item. The open one is the last to go."""
    quantity = quantity or item.quantity
    if quantity > item.quantity:
        raise Illegal(f"There is only {label(item, item.quantity)}, not {quantity}.")
    taken = item.model_copy(update={"id": "", "quantity": quantity})
    if quantity == item.quantity:
        play.remove(item)
    else:
        item.quantity -= quantity
        taken.uses = None
    return taken


def item_of(holder: Entity, goods: Goods, quantity: int = 1) -> Item:
    """The goods as an item that is not yet on any sheet."""
    own: dict[str, object] = {"name": goods.name, "weight": goods.weight, "tags": goods.tags}
    own["value" if goods.kind == "treasure" else "price"] = goods.price
    return Item.model_validate({"holder": holder.id, "source": goods.id, "quantity": quantity, **own})


COIN = "Coin"
COIN_WEIGHT = {"shiny": 0, "valuable": 1, "precious": 3, "priceless": 0}


def give_kit(play: Play, holder: Entity, kit: Kit) -> Item:
    return stow(play, from_kit(play, holder, kit))


def from_kit(world: World, holder: Entity, kit: Kit) -> Item:
    """What the kit writes out takes the place of what its goods, or coin, would have."""
    if kit.item:
        item = item_of(holder, world.content.items[kit.item], kit.quantity)
    elif kit.treasure:
        coin = kit.name is None and kit.treasure != "priceless"
        name = COIN if coin else "Something priceless"
        item = Item(holder=holder.id, name=name, value=kit.treasure, coin=coin, weight=COIN_WEIGHT[kit.treasure])
    elif kit.name:
        item = Item(holder=holder.id, name=kit.name)
    else:
        raise Illegal("A piece of gear needs an item, a treasure or a name.")
    written = kit.model_dump(include={"name", "weight", "tags", "quantity"}, exclude_none=True)
    return item.model_copy(update=written)


def wear_down(play: Play, item: Item) -> None:
    """One suit or shield loses 1 armor, and is destroyed at 0."""
    if item.quantity > 1:
        item = play.add(take(play, item, 1))
    for at, tag in enumerate(item.tags):
        if (read := read_tag(tag)) and read.word == "armor" and read.number > 0:
            lowered = [f"{'+' if read.signed else ''}{read.number - 1} armor"] if read.number > 1 else []
            item.tags = (*item.tags[:at], *lowered, *item.tags[at + 1 :])
            break
    if suit_armor(item.tags) + added_armor(item.tags) > 0:
        play.say(f"{item.name} loses 1 armor.")
    else:
        play.remove(item)
        play.say(f"{item.name} is destroyed.")


def _use_up(play: Play, items: Iterable[Item], n: int) -> int:
    """Spends from what is open first, then from what is cheapest to replace. Returns how many were short."""
    for item in sorted(items, key=lambda each: (each.uses is None, each.price != "common")):
        spent = min(n, supply(item))
        spend_uses(play, item, spent)
        n -= spent
    return n


def _food(world: World, holder: Entity) -> list[Item]:
    return [item for item in carried(world, holder) if RATION in item.tags]


def rations(world: World, holder: Entity) -> int:
    return sum(map(supply, _food(world, holder)))


def eat(play: Play, holder: Entity, n: int) -> int:
    """Returns how many rations they were short."""
    return _use_up(play, _food(play, holder), n)


def add_rations(play: Play, holder: Entity, n: int) -> None:
    """Tops up the food that they carry, or else gives them the first food in the catalogue."""
    if n <= 0:
        eat(play, holder, -n)
        return
    food = [item for item in _food(play, holder) if item.uses is not None]
    if food:
        set_uses(food[0], supply(food[0]) + n)
        return
    goods = next((each for each in play.content.items if each.kind == "gear" and RATION in each.tags), None)
    item = item_of(holder, goods) if goods else Item(holder=holder.id, name="Food", tags=(RATION,))
    set_uses(item, n)
    stow(play, item)


def _quivers(world: World, holder: Entity) -> list[Item]:
    return [item for item in carried(world, holder) if is_ammo(item)]


def ammo(world: World, holder: Entity) -> int:
    return sum(map(supply, _quivers(world, holder)))


def spend_ammo(play: Play, holder: Entity, n: int) -> None:
    if (left := ammo(play, holder)) < n:
        raise Illegal(f"That takes {n} ammo, and there is {left or 'none'} left.")
    _use_up(play, _quivers(play, holder), n)
