"""The shop: shelves, a basket, and what it would cost."""

from collections.abc import Mapping
from typing import Any

from perilous.content.goods import Goods
from perilous.rules import gear, places, steadings, trade, wealth
from perilous.rules.state import Character, Item
from perilous.rules.wording import listed
from perilous.rules.world import World
from perilous.web.pages.frame import Page, Shown, screen
from perilous.web.pages.gear import things

MOST_OF_ONE = 99
GM_TERMS = {
    "market": "The usual price",
    "found": "The usual price, without a Supply roll",
    "named": "Exactly the pieces picked",
    "waived": "Free",
}


def _group(page: Page, name: str) -> Mapping[str, Any]:
    """A group of the form's fields, by id. Ids are given a first letter, since a group of numbers would be a list."""
    group = page.form.get(name)
    return {key[1:]: value for key, value in group.items()} if isinstance(group, dict) else {}


def _counts(page: Page, name: str) -> dict[str, int]:
    return {id: min(n, MOST_OF_ONE) for id, n in _group(page, name).items() if type(n) is int and n > 0}


def _workable(world: World, work: Goods) -> list[Goods]:
    """Work on the Property shelf is done on property, and any other on things that can be held or ridden."""
    priced = [each for each in world.content.items if each.price and each.kind not in ("service", "treasure")]
    alike = [each for each in priced if things.shelf_of(each) == things.shelf_of(work)]
    return alike or [each for each in priced if each.kind != "property"]


def _basket(page: Page) -> list[trade.Lot]:
    items, basket = page.world.content.items, []
    for id, quantity in _counts(page, "_cart").items():
        if goods := items.find(id):
            of = items.find(str(_group(page, "_of").get(id))) or next(iter(_workable(page.world, goods)), None)
            basket.append(trade.Lot(goods, quantity, of if goods.work else None))
    return basket


def _obstacle(world: World, basket: list[trade.Lot], terms: str) -> str:
    """Why the basket cannot be had on these terms, whatever is in the purse."""
    for lot in basket if terms in ("market", "found") else ():
        price = trade.dearest(world, lot)
        if price in (None, "priceless"):
            return f"{lot.goods.name} is not bought with coin. Bargain for it, and the GM sets the terms."
        if price and terms == "market" and trade.needs_supply(world, price):
            return f"{lot.goods.name} is not on open sale here. It takes a Supply roll."
    return ""


def _quote(world: World, buyer: Character, price: wealth.Pieces, picked: list[Item], terms: str) -> tuple[str, str]:
    """What paying would take, and why it cannot be done."""
    offered = picked or wealth.offer(world, buyer, price)
    counts = {item.id: (item, offered.count(item)) for item in offered}
    paying = listed(gear.label(item, count) for item, count in counts.values())
    if terms == "waived":
        return "The GM waives the price.", ""
    if terms == "named":
        return (f"Pays {paying}, with no change.", "") if picked else ("", "Pick the pieces that are to be paid.")
    over = wealth.worth(world, wealth.tally(offered)) - wealth.worth(world, price)
    if over < 0:
        return "", "The pieces picked do not cover it." if picked else f"{buyer.name} cannot afford that."
    change = wealth.told(wealth.in_coin(over, world.settings.exchange_rate))
    if over and trade.visit(world).no_change:
        lost = f"Nobody here can make change, so paying {paying} loses {change}."
        return (lost, "") if picked else ("", f"{lost} Pick the piece to pay anyway.")
    return f"Pays {paying}" + (f", and takes {change} in change." if over else "."), ""


def _checkout(page: Page, buyer: Character, basket: list[trade.Lot]) -> dict[str, Any]:
    world = page.world
    terms = things.typed(page, "_terms") if page.seat.gm else ""
    terms = terms if terms in GM_TERMS else "market"
    purse, picks = wealth.treasure(world, buyer), _counts(page, "_pick")
    picked = [item for item in purse for _ in range(min(item.quantity, picks.get(item.id, 0)))]
    price = trade.bill_for(world, basket)
    quote, short = _quote(world, buyer, price, picked, terms)
    common = sum(lot.quantity for lot in basket if "common" in trade.prices(world, lot))
    lots = [{"item": lot.goods.id, "quantity": lot.quantity, "of": lot.of and lot.of.id} for lot in basket]
    return {
        "terms": terms,
        "gm_terms": list(GM_TERMS.items()),
        "purse": purse,
        "picks": picks,
        "total": wealth.told(price),
        "quote": quote,
        "reason": _obstacle(world, basket, terms) or short,
        "room": -common % trade.COMMON_TO_A_SHINY,
        "order": {"character": buyer.id, "basket": lots, "pay_with": [item.id for item in picked], "terms": terms},
    }


@screen("shop", "gear/shop.html", title="Shop", bars=["player-more", "gm-more"], order=30, icon="gem")
def shop(page: Page) -> Shown:
    world = page.world
    buyers = [each for each in world.party() if page.plays(each)]
    own = page.find_character
    buyer = own if own and own.in_play else next(iter(buyers), None)
    catalogue = [each for each in world.content.items if (each.price or each.work) and each.kind != "treasure"]
    shelves, basket = things.shelves(catalogue), _basket(page)
    query, shelf = things.typed(page, "_q"), things.typed(page, "_shelf", shelves[0])
    wares = []
    for goods in things.browse(catalogue, query, shelf):
        price = steadings.price_here(world, goods)
        scarce = price is not None and price != "priceless" and trade.needs_supply(world, price)
        wares.append({"goods": goods, "price": price, "scarce": scarce, "tags": things.explained(goods.tags)})
    return {
        "buyer": buyer,
        "buyers": buyers,
        "has": wealth.purse(world, buyer) if buyer else "",
        "place": places.here(world),
        "on_sale": steadings.on_open_sale(world),
        "no_change": trade.visit(world).no_change,
        "supply": world.content.move_for("supply"),
        "query": query,
        "shelf": shelf,
        "shelves": shelves,
        "wares": wares,
        "basket": [(lot, _workable(world, lot.goods) if lot.of else ()) for lot in basket],
        "counts": {lot.goods.id: lot.quantity for lot in basket},
        **(_checkout(page, buyer, basket) if buyer and basket else {}),
    }
