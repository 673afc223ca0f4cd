"""Advantage and disadvantage, and the throwing of a pool."""

from collections.abc import Iterable, Sequence
from random import Random

from perilous import dice
from perilous.content.effects import Edge
from perilous.dice import Mode
from perilous.rules.sources import Active
from perilous.rules.state import Pool, Roll
from perilous.rules.wording import signed


def roll_mode(advantage: Sequence[str], disadvantage: Sequence[str]) -> Mode:
    """Sources never stack, and any of one kind cancels all of the other."""
    if bool(advantage) == bool(disadvantage):
        return Mode.NORMAL
    return Mode.ADVANTAGE if advantage else Mode.DISADVANTAGE


def from_fiction(given: bool) -> tuple[str, ...]:
    """The reason for advantage or disadvantage that the table gave, and no rule."""
    return ("The situation",) if given else ()


def reasons(edges: Iterable[Active[Edge]], which: str) -> list[str]:
    return [each.origin.name for each in edges if each.effect.do == which]


def mode_of(pool: Pool) -> Mode:
    """Best and worst dice ignore advantage and disadvantage."""
    return roll_mode(pool.advantage, pool.disadvantage) if dice.parse(pool.base).takes_mode else Mode.NORMAL


def expression_of(pool: Pool) -> dice.Expression:
    """Only the base gains a die. Extras are added once, afterwards."""
    expression = dice.parse(pool.base).with_mode(mode_of(pool))
    for extra in pool.extras:
        expression = expression.plus(dice.parse(extra))
    return expression.plus(pool.modifier + pool.prepared)


def throw(pool: Pool, rng: Random, faces: Sequence[int] | None) -> tuple[int, ...]:
    """The faces of real dice, checked, or else those of a fresh roll."""
    expression = expression_of(pool)
    return (expression.roll(rng) if faces is None else expression.resolve(faces)).dice


def rethrow(pool: Pool, faces: Sequence[int], rng: Random, face: int | None) -> tuple[int, ...]:
    """The faces for a pool that has gained dice at its end, or lost one. `face` is a real die's, for the first."""
    sides = expression_of(pool).sides
    known = (*faces, *(() if face is None else (face,)))[: len(sides)]
    return (*known, *(rng.randint(1, each) for each in sides[len(known) :]))


def roll(pool: Pool, rng: Random, faces: Sequence[int] | None) -> Roll:
    """Throws and reads at once, for a roll whose dice will not be changed."""
    return read(pool, throw(pool, rng, faces), by_hand=faces is not None)


def read(pool: Pool, faces: Sequence[int], *, by_hand: bool) -> Roll:
    result = expression_of(pool).resolve(faces)
    return Roll(
        dice=result.dice,
        kept=result.kept,
        modifier=result.modifier,
        total=result.total,
        outcome=None,
        mode=mode_of(pool),
        advantage=pool.advantage,
        disadvantage=pool.disadvantage,
        sides=result.sides,
        dropped=result.dropped,
        adds=pool.adds,
        by_hand=by_hand,
        prepared=pool.prepared,
    )


def spelled(roll: Roll) -> str:
    """A roll in words, such as "9 (3, 4, dropping 1; +2 DEX; advantage from Aid)"."""
    dropped = ", ".join(str(roll.dice[index]) for index in roll.dropped)
    parts = [
        ", ".join(map(str, roll.kept)) + (f", dropping {dropped}" if dropped else ""),
        f"{signed(roll.modifier)} {roll.adds}".strip() if roll.modifier or roll.adds else "",
        "with Preparation" if roll.prepared else "",
        f"advantage from {', '.join(roll.advantage)}" if roll.advantage else "",
        f"disadvantage from {', '.join(roll.disadvantage)}" if roll.disadvantage else "",
        "real dice" if roll.by_hand else "",
    ]
    how = "; ".join(filter(None, parts))
    return f"{roll.total} ({how})" if roll.dice and how != str(roll.total) else str(roll.total)
