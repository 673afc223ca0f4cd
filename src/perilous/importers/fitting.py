"""Makes a file's values fit our limits, with a note for each that had to change."""

import re
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from perilous import dice
from perilous.content.checking import is_modest
from perilous.errors import Malformed
from perilous.importers.loose import quoted
from perilous.table.commands import explain

M = TypeVar("M", bound=BaseModel)

_KEPT = re.compile(r"2d([0-9]+)k([hl])1?(?![0-9])")
_LOST_ITS_D = re.compile(r"(?:4|6|8|10|12)[+-][0-9]+")


def fitted(shape: type[M], data: dict[str, Any], notes: list[str]) -> M:
    """The model, with what is too long cut short and what is out of range brought within it."""
    name = str(data.get("name") or data.get("text", ""))[:60]
    while True:
        try:
            return shape.model_validate(data)
        except ValidationError as error:
            # The deepest first, since cutting a list short can remove the place of another fault.
            faults = sorted(error.errors(), key=lambda fault: -len(fault["loc"]))
            mended = [change for fault in faults if (change := _mend(data, fault["loc"], fault.get("ctx", {})))]
            if not mended:
                raise Malformed(f"{quoted(name)} cannot be used. {explain(error)}") from None
            notes += [f"{name}: {change}." for change in mended]


def _mend(data: Any, place: tuple[int | str, ...], limits: dict[str, Any]) -> str | None:
    if not place or not limits.keys() & {"max_length", "ge", "le"}:
        return None
    for step in place[:-1]:
        data = data[step]
    value, field = data[place[-1]], " ".join(step for step in place if isinstance(step, str)).replace("_", " ")
    if (most := limits.get("max_length")) is None:
        data[place[-1]] = limits.get("ge", limits.get("le"))
        return f"{field} is {data[place[-1]]:,}, since {value:,} is out of range"
    if len(value) <= most:
        return None
    data[place[-1]] = value[:most]
    unit = "characters" if isinstance(value, str) else "entries"
    return f"{field} is cut to its first {most:,} {unit}, of {len(value):,}"


def damage_dice(written: str, name: str, notes: list[str]) -> str | None:
    """Damage in the notation of the game's own stat blocks, such as `b[2d10]+2`."""
    notation = re.sub(r"\s|damage", "", written.lower()).replace("+-", "-").replace("[[", "").replace("]]", "")
    notation = _KEPT.sub(lambda kept: f"{'b' if kept[2] == 'h' else 'w'}[2d{kept[1]}]", notation)
    notation = re.sub(r"(?<![0-9])1d", "d", notation)
    if _LOST_ITS_D.fullmatch(notation):
        notation = f"d{notation}"
        notes.append(
            f"{name[:120]}: the damage {quoted(written)} has no die. It is read as {notation}, which is a guess."
        )
    try:
        if len(notation) <= 60 and not dice.parse(notation).label and is_modest(notation):
            return notation
    except dice.NotationError:
        pass
    if written:
        notes.append(f"{name[:120]}: the damage {quoted(written)} is not understood, and is left out.")
    return None
