"""The targets for dice, against the packages that do the same work. Each row gives its least favourable case."""

import random
import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter
from unittest.mock import patch

import d20
import icepool

from perilous.dice import parse, roll
from perilous.dice.counting import distribution
from tools.bench.report import Row, faster, ms

ROLLS = ("2d6+1", "3d6kh2+1", "1d10+1d4+2")
ODDS: dict[str, Callable[[], icepool.Die]] = {
    "2d6+1": lambda: 2 @ _die(6) + 1,
    "3d6kh2": lambda: _die(6).highest(3, 2),
    "b[2d10]+2": lambda: _die(10).highest(2, 1) + 2,
    "20d6": lambda: 20 @ _die(6),
    "10d10kh5": lambda: _die(10).highest(10, 5),
}


def _die(sides: int) -> icepool.Die:
    """A new one each time, since a die remembers its sums."""
    return icepool.Die(range(1, sides + 1))


def _side_by_side(ours: Callable[[], object], theirs: Callable[[], object], calls: int) -> tuple[float, float]:
    """Seconds for one call of each, from the best of some alternating runs."""
    runs = [(timeit.timeit(ours, number=calls), timeit.timeit(theirs, number=calls)) for _ in range(7)]
    return min(each for each, _ in runs) / calls, min(each for _, each in runs) / calls


def _worst(cases: dict[str, tuple[float, float]]) -> tuple[str, float, float]:
    case = max(cases, key=lambda each: cases[each][0] / cases[each][1])
    return case, *cases[case]


async def rolling(data: Path, quick: bool) -> list[Row]:
    """Both draw from the system's secure source, as a table does."""
    source, roller, calls = random.SystemRandom(), d20.Roller(), 100 if quick else 1_000

    def afresh(text: str) -> tuple[float, float]:
        def theirs() -> int:
            roller._parse_cache.clear()
            return roller.roll(text).total

        return _side_by_side(lambda: parse.__wrapped__(text).roll(source).total, theirs, calls)

    def again(text: str) -> tuple[float, float]:
        return _side_by_side(lambda: roll(text, rng=source).total, lambda: roller.roll(text).total, calls)

    rows = []
    with patch("d20.expression.random", source):
        for how, compare in (("parsed afresh", afresh), ("parse cached by both", again)):
            case, ours, theirs = _worst({text: compare(text) for text in ROLLS})
            rows.append(faster(f"Parse and roll, against `d20`: `{case}`, {how}", ours, theirs, 3))
    return rows


async def odds(data: Path, quick: bool) -> list[Row]:
    def compare(text: str) -> tuple[float, float]:
        def ours() -> list[object]:
            return list(distribution.__wrapped__(parse.__wrapped__(text)).values())

        def theirs() -> list[object]:
            vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
            return list(ODDS[text]().probabilities())

        if ours() != theirs():
            raise RuntimeError(f"The odds of {text} differ from icepool's.")
        return _side_by_side(ours, theirs, 5 if quick else 30)

    case, ours, theirs = _worst({text: compare(text) for text in ODDS})
    return [faster(f"Exact odds, uncached, against icepool: `{case}`", ours, theirs, 2)]


async def start(data: Path, quick: bool) -> list[Row]:
    def timed(*command: object) -> float:
        began = perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return perf_counter() - began

    perilous = Path(sys.executable).with_name("perilous")
    runs = [
        (timed(perilous, "roll", "2d6"), timed(sys.executable, "-c", "import d20")) for _ in range(5 if quick else 21)
    ]
    ours, theirs = (median(each) for each in zip(*runs, strict=True))
    what = '`perilous roll 2d6`, against `python -c "import d20"`'
    return [Row(what, ms(ours), ms(theirs), f"{ours / theirs:.2f}×", "no slower", ours <= theirs)]
