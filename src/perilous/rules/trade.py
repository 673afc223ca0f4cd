"""Buying, selling, exchanging and splitting. None of them makes anyone richer than they were."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from perilous.content.goods import Goods
from perilous.content.words import PRICES, VALUES, Price, Value
from perilous.errors import Illegal
from perilous.rules import followers, gear, steadings, wealth
from perilous.rules.play import Play
from perilous.rules.stashes import Holder
from perilous.rules.state import Character, Follower, Item, Visit
from perilous.rules.wording import listed
from perilous.rules.world import World

COMMON_TO_A_SHINY = 5


@dataclass(frozen=True)
class Lot:
    """So many of one thing in a basket. `of` is what a service such as repair is done on."""

    goods: Goods
    quantity: int = 1
    of: Goods | None = None

    @property
    def label(self) -> str:
        return gear.label(self.goods, self.quantity) + (f" ({self.of.name})" if self.of else "")


def visit(world: World) -> Visit:
    return world.find(Visit, Visit.kind) or Visit(id=Visit.kind)


def note_visit(play: Play) -> Visit:
    return play.find(Visit, Visit.kind) or play.add(visit(play))


def prices(world: World, lot: Lot) -> list[Price]:
    """What one of a lot costs here: its own price, and for work that of what is worked on. Empty if it has none."""
    own = [] if lot.goods.kind == "treasure" else [steadings.price_here(world, lot.goods)]
    if work := lot.goods.work:
        if not lot.of or not (base := steadings.price_here(world, lot.of)):
            return []
        own.append(wealth.shifted(base, work.steps))
    return [price for price in own if price]


def bill(priced: Iterable[tuple[Price, int]]) -> Counter[Value]:
    """What so many things of each price come to. One shiny buys up to five common things, in any mix."""
    total: Counter[Value] = Counter()
    common = 0
    for price, quantity in priced:
        if price == "common":
            common += quantity
        else:
            total[price] += quantity
    total["shiny"] += ceil(common / COMMON_TO_A_SHINY)
    return +total


def bill_for(world: World, basket: Iterable[Lot]) -> Counter[Value]:
    return bill((price, lot.quantity) for lot in basket for price in prices(world, lot))


def dearest(world: World, lot: Lot) -> Price | None:
    return max(prices(world, lot), key=PRICES.index, default=None)


def needs_supply(world: World, price: Price) -> bool:
    return PRICES.index(price) > PRICES.index(steadings.on_open_sale(world))


def check_priced(world: World, lot: Lot) -> Price:
    price = dearest(world, lot)
    if price is None:
        raise Illegal(f"{lot.goods.name} has no price. The GM can name one, or hand it over.")
    if price == "priceless":
        raise Illegal(f"{lot.goods.name} is priceless. Bargain for it at the table, and the GM hands it over.")
    return price


def check_on_sale(world: World, lot: Lot) -> None:
    if needs_supply(world, price := check_priced(world, lot)):
        best = steadings.on_open_sale(world)
        raise Illegal(f"{lot.goods.name} is {price}, and only {best} things are on open sale here. Roll Supply.")


def deliver(play: Play, buyer: Character, lot: Lot, paid: Price | None) -> str | None:
    """Hands over what was bought, and returns its id. `paid` is what one cost, or None if that was its price."""
    goods, result = lot.goods, lot.goods.work and lot.goods.work.result
    if lot.of and result == "mended":
        return _mend(play, buyer, lot.of)
    if lot.of and result == "made":
        goods = lot.of
    if goods.kind == "service":
        return None
    if goods.load is not None:
        return followers.add_mounts(play, buyer, goods, lot.quantity, _bargain(goods, paid)).id
    item = gear.item_of(buyer, goods, lot.quantity)
    item.paid = _bargain(goods, paid)
    return gear.stow(play, item).id


def _bargain(goods: Goods, paid: Price | None) -> Price | None:
    return paid if paid and goods.price and PRICES.index(paid) < PRICES.index(goods.price) else None


def _mend(play: Play, owner: Character, goods: Goods) -> str | None:
    whole = tuple(tag for tag in goods.tags if gear.suit_armor([tag]) or gear.added_armor([tag]))
    for item in gear.carried(play, owner):
        if item.source == goods.id and _armor(item.tags) < _armor(whole):
            item.tags = (*whole, *(tag for tag in item.tags if not _armor([tag])))
            return item.id
    return None


def _armor(tags: Sequence[str]) -> int:
    return gear.suit_armor(tags) + gear.added_armor(tags)


def pay(play: Play, buyer: Holder, price: wealth.Pieces, picked: Sequence[Item] = ()) -> str:
    """Settles a price on the terms of this place. Nobody overpays without having picked the piece."""
    change = not visit(play).no_change
    if not change and not picked and wealth.can_afford(play, buyer, price):
        offered = wealth.tally(wealth.offer(play, buyer, price))
        if wealth.worth(play, offered) > wealth.worth(play, price):
            raise Illegal(
                f"That costs {wealth.told(price)}, and nobody here can make change for {wealth.told(offered)}. "
                "Buy more, or pick the piece and lose the difference."
            )
    return wealth.settle(play, buyer, price, picked, change=change)


def buy(
    play: Play, buyer: Character, basket: Sequence[Lot], picked: Sequence[Item] = (), *, more: int = 0
) -> str | None:
    """Pays for a basket at the prices here, with `more` pieces of its dearest tag on top."""
    top = max((check_priced(play, lot) for lot in basket), key=PRICES.index)
    price = bill_for(play, basket) + bill([(top, more)])
    paid = pay(play, buyer, price, picked)
    play.say(f"{buyer.name} buys {listed(lot.label for lot in basket)}, {'' if ' and ' in paid else 'and '}{paid}.")
    costs = [steadings.price_here(play, lot.of or lot.goods) for lot in basket]
    for lot, cost in zip(basket, costs, strict=True):
        last = deliver(play, buyer, lot, cost)
    return last


def barter(play: Play, buyer: Character, basket: Sequence[Lot], named: Sequence[Item]) -> str | None:
    """The GM's own terms: the basket for exactly these pieces, or for none."""
    tally = wealth.tally(named)
    share = wealth.worth(play, tally) // sum(lot.quantity for lot in basket)
    each: Price = "priceless" if tally["priceless"] else "common"
    each = max([each, *wealth.in_coin(share, play.settings.exchange_rate)], key=PRICES.index)
    terms = f"for {wealth.hand_over(play, named)}, the GM’s price" if named else "for nothing"
    play.say(f"{buyer.name} gets {listed(lot.label for lot in basket)} {terms}.")
    for lot in basket:
        last = deliver(play, buyer, lot, each)
    return last


def sell_mount(play: Play, owner: Character, mount: Follower) -> None:
    if (price := mount_fetches(play, mount)) == "common":
        raise Illegal(f"Nobody will pay for {mount.name}.")
    coin = bill([(price, 1)])
    wealth.gain_coin(play, owner, coin)
    play.say(f"{owner.name} sells {mount.name} for {wealth.told(coin)}.")
    followers.leave(play, mount)


def mount_fetches(world: World, mount: Follower) -> Price:
    goods = world.content.items.find(mount.source) if mount.role == "mount" else None
    return resale(goods.price if goods else None, mount.paid)


def resale(price: Price | None, paid: Price | None, *, needed: bool = False) -> Price:
    """Used gear sells one tag below its price, or at it where there is a Need, and never above what was paid."""
    if price is None:
        return "common"
    fetched = price if needed and price != "priceless" else wealth.shifted(price, -1)
    return min(fetched, paid or fetched, key=PRICES.index)


def is_needed(world: World, item: Item) -> bool:
    goods = world.content.items.find(item.source)
    kinds = (goods.kind,) if goods else ()
    return not visit(world).need_met and steadings.needed_here(world, item.name, (*kinds, *item.tags))


def fetches(world: World, item: Item) -> Price:
    """What one of an item sells for here, where `common` is nothing."""
    if item.value:
        return wealth.shifted(item.value, int(is_needed(world, item) and not item.coin))
    return resale(item.price, item.paid, needed=is_needed(world, item))


def why_unsold(world: World, item: Item) -> str:
    """Why it cannot be sold, or nothing if it can."""
    if item.coin:
        return "That is coin already."
    price = fetches(world, item)
    if price == "priceless":
        return f"{item.name} is priceless. Bargain at the table, and the GM hands over what it brings."
    if price != "common":
        return ""
    if item.price is None:
        return f"{item.name} has no price. Give it one with the pencil, or ask the GM what it brings."
    if resale(item.price, None) != "common":
        return f"{item.name} cost nothing, and nothing sells above what was paid for it."
    return f"Used {item.price} gear fetches nothing."


def sell(play: Play, seller: Holder, item: Item, quantity: int | None = None) -> None:
    if reason := why_unsold(play, item):
        raise Illegal(reason)
    price = fetches(play, item)
    if price != (item.value or resale(item.price, item.paid)):
        note_visit(play).need_met = True
    sold = gear.take(play, item, quantity)
    coin = bill([(price, sold.quantity)])
    wealth.gain_coin(play, seller, coin)
    what = sold.name if sold.quantity == 1 else f"{sold.name} ×{sold.quantity}"
    play.say(f"{seller.name} sells {what} for {wealth.told(coin)}.")


def _coin(world: World, holder: Holder) -> list[Item]:
    return [item for item in wealth.treasure(world, holder) if item.coin and item.value in wealth.EXCHANGED]


def coin_of(world: World, holder: Holder) -> Counter[Value]:
    return wealth.tally(item for item in _coin(world, holder) for _ in range(item.quantity))


def exchange(play: Play, holder: Holder, value: Value, into: Value, quantity: int) -> None:
    """Changes so many coin pieces of one tag for as much in another. What will not go evenly stays as it is."""
    if "priceless" in (value, into):
        raise Illegal("Priceless things are never made or broken by exchange.")
    if value == into:
        raise Illegal(f"That is {value} already.")
    if visit(play).no_change:
        raise Illegal("Nobody here can make change.")
    held = [item for item in _coin(play, holder) if item.value == value for _ in range(item.quantity)]
    if len(held) < quantity:
        raise Illegal(f"{holder.name} has {len(held) or 'no'} {value} in coin. A gem or an idol must be sold first.")
    unit, other = wealth.worth(play, {value: 1}), wealth.worth(play, {into: 1})
    made = quantity * unit // other
    if not made:
        raise Illegal(f"It takes {other // unit} {value} to make 1 {into}.")
    given = wealth.hand_over(play, held[: made * other // unit])
    wealth.gain(play, holder, into, made)
    play.say(f"{holder.name} changes {given} for {made} {into}.")


def split(play: Play, holder: Holder, among: Sequence[Character]) -> None:
    """Shares all of a holder's coin evenly, breaking pieces as needed. What will not divide stays with them."""
    coin = _coin(play, holder)
    if not coin:
        raise Illegal(f"{holder.name} has no coin to split. A gem or an idol must be sold first.")
    held = coin_of(play, holder)
    breaks = not visit(play).no_change
    share: dict[Value, int] = {}
    for value in reversed(wealth.EXCHANGED):
        share[value], held[value] = divmod(held[value], len(among))
        if breaks and value != VALUES[0]:
            held[VALUES[VALUES.index(value) - 1]] += held.pop(value) * play.settings.exchange_rate
    if not any(share.values()):
        raise Illegal(f"That is too little to split {len(among)} ways{'' if breaks else ' without change'}.")
    play.remove(*coin)
    for each in among:
        wealth.gain_coin(play, each, share)
    wealth.gain_coin(play, holder, held)
    play.say(f"Coin is split: {wealth.told(share)} each for {listed(each.name for each in among)}.")
    if any(held.values()):
        play.say(f"{holder.name} keeps the odd {wealth.told(held)}.")
