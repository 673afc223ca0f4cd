"""A sum of dice and numbers, and what comes of rolling it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import groupby
from math import prod
from typing import NamedTuple

_SECURE = random.SystemRandom()


class Mode(StrEnum):
    """Advantage adds a die and drops the lowest; disadvantage adds one and drops the highest."""

    NORMAL = "normal"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class FacesError(ValueError):
    """The faces given are not those of the dice to be rolled."""


class Result(NamedTuple):
    """A roll. `dice`, `kept` and `sides` are in rolled order, and `dropped` holds indices into `dice`."""

    total: int
    dice: tuple[int, ...]
    kept: tuple[int, ...]
    dropped: tuple[int, ...]
    sides: tuple[int, ...]
    modifier: int


class Pool(NamedTuple):
    """Dice that are rolled together, of which the `low` lowest and `high` highest are dropped."""

    sides: tuple[int, ...]
    sign: int = 1
    low: int = 0
    high: int = 0
    bracket: str = ""  # "b" or "w" when written as best or worst

    @property
    def keeps(self) -> int:
        return len(self.sides) - self.low - self.high

    def kept(self, faces: Sequence[int]) -> list[int]:
        """The faces that count, lowest first."""
        return sorted(faces)[self.low : len(faces) - self.high]

    def dropped(self, faces: Sequence[int]) -> list[int]:
        """Which faces do not count. Of equal faces the later goes, so an extra die that changes nothing is it."""
        wanted = self.kept(faces)
        dropped = []
        for index, face in enumerate(faces):
            if face in wanted:
                wanted.remove(face)
            else:
                dropped.append(index)
        return dropped

    def __str__(self) -> str:
        runs = [f"{count if count > 1 else ''}d{sides}" for count, sides in _runs(self.sides)]
        dice = runs[0] if len(runs) == 1 else f"({'+'.join(runs)})"
        if self.bracket:
            return f"{self.bracket}[{dice}]"
        if self.low and self.high:
            return f"{dice}dl{self.low}dh{self.high}"
        if self.low or self.high:
            return f"{dice}{'kh' if self.low else 'kl'}{self.keeps}"
        return dice


@dataclass(frozen=True, slots=True)
class Expression:
    """Something to roll, as made by `parse`. `str()` writes it for people, with its mode and without its label."""

    _written: tuple[Pool, ...]
    modifier: int = 0
    label: str = ""
    _paired: bool = False  # it starts with d6+d8, and those two are its base
    _mode: Mode = Mode.NORMAL
    _pools: tuple[Pool, ...] = field(init=False, compare=False, repr=False)  # as rolled, with the mode's extra die
    sides: tuple[int, ...] = field(init=False, compare=False, repr=False)
    """The dice in rolled order: base dice, the extra die, then bonus dice."""

    def __post_init__(self) -> None:
        pools = self._written if self._mode is Mode.NORMAL else self._with_extra_die()
        object.__setattr__(self, "_pools", pools)
        object.__setattr__(self, "sides", tuple([sides for pool in pools for sides in pool.sides]))

    def _with_extra_die(self) -> tuple[Pool, ...]:
        base, *bonus = self._written
        if self._paired:
            base = Pool(base.sides + bonus.pop(0).sides)
        # Advantage always helps, so a base that is subtracted loses its highest die instead.
        low = (self._mode is Mode.ADVANTAGE) == (base.sign > 0)
        return (Pool((*base.sides, base.sides[0]), base.sign, base.low + low, base.high + (not low)), *bonus)

    @property
    def takes_mode(self) -> bool:
        """Whether advantage and disadvantage change it. Best and worst dice ignore them, as plain numbers do."""
        return bool(self._written) and not self._written[0].bracket

    @property
    def highest(self) -> int:
        """The greatest possible total."""
        return self.modifier + sum(sum(pool.kept(pool.sides)) if pool.sign > 0 else -pool.keeps for pool in self._pools)

    def with_mode(self, mode: Mode) -> "Expression":
        """The same roll in another mode. Modes replace one another, and never stack."""
        return replace(self, _mode=Mode(mode)) if self.takes_mode else self

    def plus(self, other: "Expression | int") -> "Expression":
        """The same roll with bonus dice or a number added afterwards."""
        if isinstance(other, int):
            return replace(self, modifier=self.modifier + other)
        return replace(self, _written=self._written + other._pools, modifier=self.modifier + other.modifier)

    def roll(self, rng: random.Random | None = None) -> Result:
        """Roll with `rng`, or with the system's secure source."""
        # One fair draw among all the ways to fall, since each call on the secure source is a system call.
        draw = (rng or _SECURE).randrange(prod(self.sides))
        faces = []
        for die in self.sides:
            faces.append(draw % die + 1)
            draw //= die
        return self._add_up(tuple(faces))

    def resolve(self, faces: Sequence[int]) -> Result:
        """Read real dice, given in the order of `sides`."""
        sides = self.sides
        if len(faces) != len(sides):
            wanted = "1 die" if len(sides) == 1 else f"{len(sides)} dice"
            raise FacesError(f"Roll {_to_roll(sides)}: {wanted}, not {len(faces)}.")
        for face, die in zip(faces, sides, strict=True):
            if type(face) is not int or not 1 <= face <= die:
                raise FacesError(f"Roll {_to_roll(sides)}: a d{die} cannot show {face!r}.")
        return self._add_up(tuple(faces))

    def _add_up(self, dice: tuple[int, ...]) -> Result:
        total, start = self.modifier, 0
        kept: list[int] = []
        dropped: list[int] = []
        for pool in self._pools:
            faces: Sequence[int] = dice[start : start + len(pool.sides)]
            if pool.low or pool.high:
                lost = pool.dropped(faces)
                dropped += [start + index for index in lost]
                faces = [face for index, face in enumerate(faces) if index not in lost]
            kept += faces
            total += pool.sign * sum(faces)
            start += len(pool.sides)
        return Result(total, dice, tuple(kept), tuple(dropped), self.sides, self.modifier)

    def __str__(self) -> str:
        terms = [f"{'+' if pool.sign > 0 else '-'}{pool}" for pool in self._pools]
        if self.modifier or not terms:
            terms.append(f"{self.modifier:+}")
        return "".join(terms).removeprefix("+")


def _runs(dice: tuple[int, ...]) -> list[tuple[int, int]]:
    return [(len(list(run)), sides) for sides, run in groupby(dice)]


def _to_roll(dice: tuple[int, ...]) -> str:
    return ", then ".join(f"{count}d{sides}" for count, sides in _runs(dice)) or "nothing"
