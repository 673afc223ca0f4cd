"""Reads dice notation. It is read in full or refused at a place, and never ignored in part."""

import re
from functools import lru_cache

from perilous.dice.expression import Expression, Pool

MAX_LENGTH = 200
MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_NUMBER = 1_000_000

_DASH = "[-\u2010-\u2015\u2212\u2e3a\u2e3b\ufe58\ufe63\uff0d]"
_SIGN = re.compile(rf"\s*(?:(?P<minus>(?:\+\s*)?{_DASH})|\+)\s*")
_NUMBER = re.compile(r"[0-9]+")
_DICE = re.compile(r"(?P<count>[0-9]*)\s*[dD]\s*(?P<sides>[0-9]+)")
_KEEP = re.compile(r"\s*(?P<rule>[kKdD][hHlL])(?![^\W\d])(?:\s*(?P<count>[0-9]+))?")
_OPEN = re.compile(r"([bBwW])\s*\[\s*")
_CLOSE = re.compile(r"\s*\]")
_NO_SIDES = re.compile(r"[0-9]*[dD](?![^\W\d])")
# What someone meant as notation must not pass for a label: a bare operator (k2, x 2), dice, or a signed number.
_STRAY = re.compile(
    rf"^(?:[^\W\d]{{1,2}}\d|[dkrx]\b|[kd][hl]\b)|\b\d*d\d|(?:\+|{_DASH})\s*\d|\+|[\x00-\x1f\x7f-\x9f\ud800-\udfff]",
    re.IGNORECASE,
)
_MODE_WORD = re.compile(r"(?:adv|dis|advantage|disadvantage)\b", re.IGNORECASE)
_PAIR = [Pool((6,)), Pool((8,))]


class NotationError(ValueError):
    """Notation that cannot be read, or is past a limit. `position` is the index of the character at fault."""

    def __init__(self, message: str, position: int = 0) -> None:
        super().__init__(message)
        self.position = position


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read notation such as `2d6+1`, `b[2d10]+2` or `3d6kh2 perception`."""
    if len(text) > MAX_LENGTH:
        raise NotationError(f"That roll is too long: the most is {MAX_LENGTH} characters.", MAX_LENGTH)
    return _Reader(text.rstrip()).expression()


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = len(text) - len(text.lstrip())
        self.pools: list[Pool] = []
        self.modifier = 0
        self.dice_count = 0

    def expression(self) -> Expression:
        self.term(self.sign() or 1)
        terms, paired = 1, False
        while sign := self.sign():
            self.term(sign)
            terms += 1
            if terms == 2:
                paired = self.pools == _PAIR
        return Expression(tuple(self.pools), self.modifier, self.label(), paired)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def refuse(self, why: str, position: int) -> NotationError:
        rest = self.text[position:]
        place = f"character {position + 1} ({rest[:12]!r})" if rest else "its end"
        return NotationError(f"Cannot read that roll at {place}: {why}.", position)

    def sign(self) -> int:
        """1 or -1, or 0 if no sign comes next."""
        match = self.take(_SIGN)
        return 0 if match is None else -1 if match["minus"] else 1

    def term(self, sign: int) -> None:
        if dice := self.dice():
            self.pools.append(Pool(dice, sign, *self.drops(len(dice))))
        elif opened := self.take(_OPEN):
            self.bracket(opened[1].lower(), sign)
        elif self.take(_NO_SIDES):
            raise self.refuse("a die needs a number of sides, as in d6", self.at)
        else:
            self.add_number(sign, "expected dice or a number, as in 2d6+1")

    def add_number(self, sign: int, otherwise: str) -> None:
        start = self.at
        self.modifier += sign * self.number(otherwise)
        if abs(self.modifier) > MAX_NUMBER:
            raise self.refuse(f"its numbers can add up to {MAX_NUMBER:,} at most", start)

    def number(self, otherwise: str) -> int:
        if not (match := self.take(_NUMBER)):
            raise self.refuse(otherwise, self.at)
        if (number := int(match[0])) > MAX_NUMBER:
            raise self.refuse(f"the largest number is {MAX_NUMBER:,}", match.start())
        return number

    def dice(self) -> tuple[int, ...]:
        """The sides of each die in NdM, or nothing if that does not come next."""
        if not (match := self.take(_DICE)):
            return ()
        count, sides = int(match["count"] or 1), int(match["sides"])
        self.dice_count += count
        if count < 1:
            raise self.refuse("roll at least one die", match.start())
        if self.dice_count > MAX_DICE:
            raise self.refuse(f"too many dice, the most is {MAX_DICE:,}", match.start())
        if not 1 <= sides <= MAX_SIDES:
            raise self.refuse(f"a die has from 1 to {MAX_SIDES:,} sides", match.start("sides"))
        return (sides,) * count

    def drops(self, rolled: int) -> tuple[int, int]:
        """How many of the lowest, and how many of the highest, are dropped."""
        if not (match := self.take(_KEEP)):
            return 0, 0
        rule, count = match["rule"].lower(), int(match["count"] or 1)
        verb, lost = ("keep", rolled - count) if rule[0] == "k" else ("drop", count)
        if count > rolled:
            raise self.refuse(f"you cannot {verb} {count} dice out of {rolled}", match.start("rule"))
        if lost == rolled:
            raise self.refuse("keep at least one die", match.start("rule"))
        return (lost, 0) if rule in ("kh", "dl") else (0, lost)

    def bracket(self, kind: str, sign: int) -> None:
        if not (dice := self.dice()):
            raise self.refuse(f"expected dice, as in {kind}[2d8]", self.at)
        lost = len(dice) - 1
        self.pools.append(Pool(dice, sign, lost, 0, kind) if kind == "b" else Pool(dice, sign, 0, lost, kind))
        # Some stat blocks put the number inside: w[2d8-2].
        while inner := self.sign():
            self.add_number(sign * inner, "expected a number")
        if not self.take(_CLOSE):
            raise self.refuse("expected ]", self.at)

    def label(self) -> str:
        label = self.text[self.at :].lstrip()
        if not label:
            return ""
        start = len(self.text) - len(label)
        if start == self.at or not label[0].isalpha():
            raise self.refuse("expected + or -, or a space and a label in words", start)
        if _MODE_WORD.match(label):
            raise self.refuse("choose advantage or disadvantage beside the roll, not inside it", start)
        if stray := _STRAY.search(label):
            raise self.refuse("join dice and numbers with + or -, and put a label in words last", start + stray.start())
        return label
