"""The small types that everything else is spelled in: text, ids, stats and Value Tags."""

import re
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from perilous import dice
from perilous.dice import compare


class Model(BaseModel):
    """Immutable, and strict about unknown fields, so that a typing slip is an error and not a silent nothing."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


# A terminal's colour code goes whole, and not only its first character.
CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _printable(text: object) -> object:
    return CONTROL.sub("", text).strip() if isinstance(text, str) else text


def _one_line(text: object) -> object:
    return " ".join(CONTROL.sub("", text).split()) if isinstance(text, str) else text


Name = Annotated[str, StringConstraints(min_length=1, max_length=120), BeforeValidator(_one_line)]
Line = Annotated[str, StringConstraints(max_length=1_000), BeforeValidator(_one_line)]
Sentence = Annotated[str, StringConstraints(min_length=1, max_length=1_000), BeforeValidator(_one_line)]
Prose = Annotated[str, StringConstraints(max_length=20_000), BeforeValidator(_printable)]
Tag = Annotated[Name, AfterValidator(str.lower)]
Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_/-]*$", max_length=120)]
Count = Annotated[int, Field(ge=0, le=9_999)]
Offset = Annotated[int, Field(ge=-999, le=999)]

Stat = Literal["str", "dex", "con", "int", "wis", "cha"]
Debility = Literal["weak", "shaky", "sick", "muddled", "tired", "stressed"]
Value = Literal["shiny", "valuable", "precious", "priceless"]
Price = Literal["common", "shiny", "valuable", "precious", "priceless"]
Outcome = compare.Outcome

STATS: tuple[Stat, ...] = get_args(Stat)
DEBILITIES: dict[Stat, Debility] = dict(zip(STATS, get_args(Debility), strict=True))
VALUES: tuple[Value, ...] = get_args(Value)
PRICES: tuple[Price, ...] = get_args(Price)

VARIABLE = re.compile(r"\{([a-z_]+)\}")


def _as_text(amount: object) -> object:
    return str(amount) if isinstance(amount, int) and not isinstance(amount, bool) else amount


def _readable(notation: str) -> str:
    if label := dice.parse(notation).label:
        raise ValueError(f"“{label}” is not dice notation")
    return notation


def _readable_amount(amount: str) -> str:
    _readable(VARIABLE.sub("1", amount))
    return amount


Dice = Annotated[str, StringConstraints(max_length=60), AfterValidator(_readable)]
"""Dice notation, such as `d8+1` or `b[2d10]`."""

Amount = Annotated[
    str,
    StringConstraints(max_length=60),
    AfterValidator(_readable_amount),
    BeforeValidator(_as_text, json_schema_input_type=str | int),
]
"""A number or dice notation, which may hold variables in braces: `1d8+{level}`."""


def slug(name: str) -> str:
    """A name as an id. "Serpent’s Tears" is `serpents-tears`."""
    return re.sub(r"[^a-z0-9]+", "-", re.sub("['’]", "", name.lower())).strip("-")
