"""Value Tags: treasure, and paying with it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from perilous.content.playbooks import Kit
from perilous.content.words import PRICES, VALUES, Price, Value
from perilous.errors import Illegal
from perilous.rules import gear
from perilous.rules.play import Play
from perilous.rules.state import Entity, Item
from perilous.rules.wording import listed
from perilous.rules.world import World

Pieces = Mapping[Value, int]

EXCHANGED: tuple[Value, ...] = VALUES[:-1]
"""Priceless things are never made, broken or bought by exchange."""

COINS_TO_A_SHINY = 20
_BANDS: tuple[tuple[int, Price], ...] = ((2_000, "priceless"), (250, "precious"), (40, "valuable"), (5, "shiny"))


def price_of(coins: int) -> Price:
    """The tag of a base-game price."""
    return next((price for least, price in _BANDS if coins >= least), "common")


def from_coins(coins: int) -> dict[Value, int]:
    """A purse of the base game's coins, to the nearest shiny, in the fewest pieces at 5 to 1."""
    return in_coin(max(1, (coins + COINS_TO_A_SHINY // 2) // COINS_TO_A_SHINY) if coins > 0 else 0, 5)


def in_coin(shinies: int, rate: int) -> dict[Value, int]:
    """The fewest pieces that are worth this much, dearest first."""
    found = {}
    for value in reversed(EXCHANGED):
        found[value], shinies = divmod(shinies, rate ** VALUES.index(value))
    return {value: count for value, count in found.items() if count}


def worth(world: World, pieces: Pieces) -> int:
    """In shinies. What is priceless has no such worth."""
    return sum(pieces.get(value, 0) * int(world.settings.exchange_rate**step) for step, value in enumerate(EXCHANGED))


def shifted(price: Price, steps: int) -> Price:
    """So many tags dearer or cheaper. Nothing becomes priceless this way."""
    dearest = len(PRICES) - (1 if price == "priceless" else 2)
    return PRICES[max(0, min(dearest, PRICES.index(price) + steps))]


def told(pieces: Pieces) -> str:
    """As in "2 valuable and 3 shiny"."""
    return listed(f"{pieces[value]} {value}" for value in reversed(VALUES) if pieces.get(value)) or "nothing"


def purse(world: World, holder: Entity) -> str:
    return told(pieces(world, holder)).replace("nothing", "no treasure")


def name_of(holder: Entity) -> str:
    return str(getattr(holder, "name", "The party"))


def treasure(world: World, holder: Entity) -> list[Item]:
    return [item for item in world.held(Item, holder) if item.value]


def pieces(world: World, holder: Entity) -> dict[Value, int]:
    held = treasure(world, holder)
    return {value: sum(item.quantity for item in held if item.value == value) for value in VALUES}


def gain(
    play: Play, holder: Entity, value: Value, quantity: int = 1, name: str | None = None, weight: int | None = None
) -> Item:
    """Without a name it is coin, and without a weight it weighs as coin."""
    kit = Kit(treasure=value, name=name, weight=weight).model_copy(update={"quantity": quantity})
    return gear.give_kit(play, holder, kit)


def gain_coin(play: Play, holder: Entity, coin: Pieces) -> None:
    for value, count in coin.items():
        if count:
            gain(play, holder, value, count)


def can_pay(world: World, holder: Entity, value: Value, count: int = 1) -> bool:
    return can_afford(world, holder, {value: count})


def can_afford(world: World, holder: Entity, price: Pieces) -> bool:
    return _covers(world, pieces(world, holder), price)


def _covers(world: World, offered: Pieces, price: Pieces) -> bool:
    return worth(world, offered) >= worth(world, price) and offered.get("priceless", 0) >= price.get("priceless", 0)


def tally(items: Iterable[Item]) -> Counter[Value]:
    return Counter(item.value for item in items if item.value)


def offer(world: World, holder: Entity, price: Pieces) -> list[Item]:
    """What they would pay with, an entry a piece: nothing dearer than is needed, and coin before objects."""
    held, due = pieces(world, holder), worth(world, price)
    counts: dict[Value, int] = {"priceless": price.get("priceless", 0)}
    for step, value in reversed(list(enumerate(EXCHANGED))):
        unit = worth(world, {value: 1})
        lesser = worth(world, {each: held[each] for each in EXCHANGED[:step]})
        fitting = due // unit if any(price.get(each) for each in EXCHANGED[step:]) else 0
        counts[value] = min(held[value], max(0, fitting, -((lesser - due) // unit)))
        due -= counts[value] * unit
    purse = sorted(treasure(world, holder), key=lambda item: not item.coin)
    offered: list[Item] = []
    for value, count in counts.items():
        for item in (each for each in purse if each.value == value):
            offered += [item] * min(count, item.quantity)
            count -= min(count, item.quantity)
    return offered


def hand_over(play: Play, offered: Sequence[Item]) -> str:
    """Takes these pieces, an entry each, off their holder, and names them."""
    items = {item.id: item for item in offered}
    counts = Counter(item.id for item in offered)
    return listed(gear.label(gear.take(play, items[id], count), count) for id, count in counts.items())


def settle(play: Play, holder: Entity, price: Pieces, picked: Sequence[Item] = (), *, change: bool = True) -> str:
    """Pays a price with the picked pieces, or else with the fittest. Returns the end of a sentence that says so."""
    if not can_afford(play, holder, price):
        has = purse(play, holder)
        raise Illegal(f"That costs {told(price)}, and {name_of(holder)} has {has}.")
    offered = picked or offer(play, holder, price)
    given = tally(offered)
    if given["priceless"] > price.get("priceless", 0):
        raise Illegal("Nobody makes change for something priceless. Bargain, and the GM can name it as the price.")
    if not _covers(play, given, price):
        raise Illegal(f"That costs {told(price)}, and the pieces picked come to {told(given)}.")
    over = in_coin(worth(play, given) - worth(play, price), play.settings.exchange_rate)
    paid = f"pays {hand_over(play, offered) or 'nothing'}"
    if over and not change:
        return f"{paid}, and nobody here can make change"
    gain_coin(play, holder, over)
    return f"{paid} and takes {told(over)} in change" if over else paid


def pay(play: Play, holder: Entity, value: Value, count: int = 1) -> None:
    play.say(f"{name_of(holder)} {settle(play, holder, {value: count})}.")
