"""Exact odds, by counting in whole numbers the ways to reach each total.

A list of ways starts at the lowest total and has an entry for each total up to the highest.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import comb, prod
from operator import sub
from types import MappingProxyType

from perilous.dice.expression import Expression, Pool
from perilous.dice.notation import NotationError

# In steps of about one addition. Odds can be asked for from a page, so the dearest must take a fraction of a second.
MAX_STEPS = 2_500_000


@lru_cache(maxsize=128)
def distribution(expression: Expression) -> Mapping[int, Fraction]:
    if steps_for(expression) > MAX_STEPS:
        raise NotationError(f"{expression} has too many outcomes for exact odds. Try fewer dice, or smaller ones.")
    ways = [1]
    for pool in _in_order(expression):
        if pool.low or pool.high:
            ways = _combine(ways, _kept_ways(pool)[:: pool.sign])
        else:
            for sides in pool.sides:
                ways = _add_die(ways, sides)
    outcomes, lowest = sum(ways), expression.highest - len(ways) + 1
    return MappingProxyType({total: Fraction(count, outcomes) for total, count in enumerate(ways, lowest)})


def _in_order(expression: Expression) -> list[Pool]:
    """Pools that drop dice go first, while the list that they are multiplied into is short."""
    return sorted(expression._pools, key=lambda pool: not (pool.low or pool.high))


def steps_for(expression: Expression) -> float:
    """An estimate of the work, made without doing any of it."""
    steps, totals, bits = 0.0, 1, 0
    for pool in _in_order(expression):
        spread = sum(pool.kept(pool.sides)) - pool.keeps
        pool_bits = prod(pool.sides).bit_length()
        bits += pool_bits
        if pool.low or pool.high:
            moves = pool.sides[0] * (pool.keeps + min(pool.low, pool.high) + 1) ** 2 / 2
            steps += moves * (10 + pool_bits / 15 + spread * (pool_bits + 8) / 1000)
            steps += totals * spread * (1 + bits / 100)
        else:
            steps += len(pool.sides) * (totals + spread / 2) * (1 + bits / 1000)
        totals += spread
    return steps + totals * (25 + bits / 8)


def _add_die(ways: list[int], sides: int) -> list[int]:
    """Each new total is reached from a window of the old ones, as wide as the die."""
    sums = list(accumulate(ways + [0] * (sides - 1)))
    return list(map(sub, sums, [0] * sides + sums))


def _combine(first: list[int], second: list[int]) -> list[int]:
    ways = [0] * (len(first) + len(second) - 1)
    for offset, left in enumerate(first):
        for total, right in enumerate(second, offset):
            ways[total] += left * right
    return ways


def _kept_ways(pool: Pool) -> list[int]:
    if len(set(pool.sides)) > 1:
        # Only d6+d8 with its extra die mixes sizes, and that is few enough to list.
        ways = [0] * (sum(pool.kept(pool.sides)) - pool.keeps + 1)
        for faces in product(*(range(sides) for sides in pool.sides)):
            ways[sum(pool.kept(faces))] += 1
        return ways
    if pool.low > pool.high:
        # Keeping high dice mirrors keeping low ones, which can be counted with less work.
        return _like_dice_ways(len(pool.sides), pool.sides[0], pool.high, pool.low)[::-1]
    return _like_dice_ways(len(pool.sides), pool.sides[0], pool.low, pool.high)


def _like_dice_ways(count: int, sides: int, low: int, high: int) -> list[int]:
    """Deal the dice out face by face, lowest first, until all that will be kept have a face.

    A list of ways is packed into one integer, `size` bytes to a total, so adding to every total is one shift.
    """
    size = (sides**count).bit_length() // 8 + 1
    enough = count - high
    dealt, finished = [1] + [0] * (enough - 1), 0
    for face in range(sides):
        higher, shift = sides - face - 1, face * size * 8
        # From the top down, so that dice dealt this face are not dealt it again.
        for before in reversed(range(enough)):
            if not (packed := dealt[before]):
                continue
            left, first_kept = count - before, max(before, low)
            finishing = (higher + 1) ** left - higher**left
            for after in range(before + 1, enough):
                choices = comb(left, after - before)
                dealt[after] += packed * choices << shift * max(0, after - first_kept)
                finishing -= choices * higher ** (count - after)
            finished += packed * finishing << shift * (enough - first_kept)
    raw = finished.to_bytes(size * ((enough - low) * (sides - 1) + 1), "little")
    return [int.from_bytes(raw[start : start + size], "little") for start in range(0, len(raw), size)]
