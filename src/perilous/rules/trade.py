"""Buying, selling, exchanging and splitting."""

from collections import Counter
from collections.abc import Iterable

from perilous.content.words import Price, Value

COMMON_TO_A_SHINY = 5


def bill(prices: Iterable[tuple[Price, int]]) -> Counter[Value]:
    """What so many things of each price come to. One shiny buys up to five common things, in any mix."""
    total: Counter[Value] = Counter()
    common = 0
    for price, quantity in prices:
        if price == "common":
            common += quantity
        else:
            total[price] += quantity
    total["shiny"] += -(-common // COMMON_TO_A_SHINY)
    return +total
