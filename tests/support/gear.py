"""Reading packs and purses in tests."""

from perilous.rules.state import Follower, Item


def purse(game, character):
    """Only the Value Tags that they have."""
    return {value: count for value, count in dict(game[character].wealth).items() if count}


def pack(game, holder):
    """Gear by name, with its quantity."""
    found = {}
    for item in game.world().all(Item):
        if item.holder == holder and not item.value:
            found[item.name] = found.get(item.name, 0) + item.quantity
    return found


def fund(game, holder, **pieces):
    """Gives coin, and returns the id of the last."""
    return [game.do("add_treasure", character=holder, value=v, quantity=n).created for v, n in pieces.items()][-1]


def add(game, holder, goods, quantity=1):
    return game.do("add_item", character=holder, item=goods, quantity=quantity).created


def follower(game, id):
    return game.world().get(Follower, id)
