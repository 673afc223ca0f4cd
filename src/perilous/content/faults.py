"""What is wrong with a pack, said so that its author can mend it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from rapidfuzz import process, utils

from perilous.errors import Malformed

MOST_SHOWN = 60

_SHAPES = {
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list in [square brackets]",
    "model_type": "a table in {braces}",
    "model_attributes_type": "a table in {braces}",
    "string_pattern_mismatch": "an id, of lower-case letters, digits and hyphens",
}


class Fault(NamedTuple):
    file: str
    entry: str
    field: str
    problem: str

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.file, self.entry, self.field) if part)
        return f"{place}: {self.problem}" if place else self.problem


class FaultyPack(Malformed):
    """Its message has a line for each fault."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.lines = message.splitlines()


def refuse(faults: Sequence[Fault]) -> None:
    if faults:
        more = ["There are more. Mend these, and check it again."] if len(faults) > MOST_SHOWN else []
        raise FaultyPack("\n".join([*(" ".join(str(each).split()) for each in faults[:MOST_SHOWN]), *more]))


def quoted(value: object) -> str:
    text = str(value)
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def did_you_mean(wrong: object, known: Iterable[str], *, list_up_to: int = 12) -> str:
    """A sentence to add to a complaint: the nearest spelling, or else the few that there are."""
    choices = list(dict.fromkeys(known))
    if near := process.extract(str(wrong)[:120], choices, processor=utils.default_process, score_cutoff=72, limit=2):
        return f" Did you mean {' or '.join(f'“{each}”' for each, score, _ in near if score == near[0][1])}?"
    return f" It can be: {', '.join(choices)}." if 0 < len(choices) <= list_up_to else ""


def field_path(parts: Iterable[str | int]) -> str:
    """As in `full.then[1].amount`. People count from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in parts).removeprefix(".")


def complaints(model: type[BaseModel], error: ValidationError) -> Iterator[tuple[str, str]]:
    """Each field that pydantic refused, with the problem in an author's words."""
    by_field: dict[str, list[ErrorDetails]] = {}
    owners: dict[str, list[str]] = {}
    for each in error.errors()[: 2 * MOST_SHOWN]:
        parts, fields = _located(model, each["loc"])
        field = field_path([*parts, "do"] if each["type"].startswith("union_tag") else parts)
        by_field.setdefault(field, []).append(each)
        owners[field] = fields
    for field, details in by_field.items():
        # A list whose entries were refused is also reported as too short.
        if details[0]["type"] != "too_short" or not any(other.startswith(f"{field}[") for other in by_field):
            yield field, _problem(details, owners[field])


def _models(annotation: Any) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for each in get_args(annotation) for model in _models(each)]


def _located(model: type[BaseModel], loc: Iterable[str | int]) -> tuple[list[str | int], list[str]]:
    """The path without pydantic's labels for the arms of a union, and the fields that its last step could be."""
    parts: list[str | int] = []
    models, fields = [model], list[str]()
    for part in loc:
        if isinstance(part, int):
            parts.append(part)
        elif len(models) > 1:
            models = [each for each in models if part in get_args(each.model_fields["do"].annotation)]
        elif models:
            parts.append(part)
            fields, field = list(models[0].model_fields), models[0].model_fields.get(part)
            models = _models(field.annotation) if field else []
    return parts, fields


def _problem(details: list[ErrorDetails], fields: list[str]) -> str:
    first = details[0]
    kind, given, context = first["type"], first["input"], first.get("ctx", {})
    if kind in ("missing", "union_tag_not_found"):
        return "This is needed."
    if kind == "extra_forbidden":
        return "There is no such field." + did_you_mean(first["loc"][-1], fields)
    if kind == "union_tag_invalid":
        effects = context["expected_tags"].replace("'", "").split(", ")
        return f"{quoted(context['tag'])} cannot be done here." + did_you_mean(context["tag"], effects, list_up_to=60)
    if kind == "literal_error":
        expected = ", ".join(each["ctx"]["expected"] for each in details if each["type"] == kind)
        words = expected.replace(" or ", ", ").replace("'", "").split(", ")
        return f"It cannot be {quoted(given)}." + did_you_mean(given, words, list_up_to=30)
    if kind in _SHAPES:
        return f"This should be {_SHAPES[kind]}, not {quoted(given)}."
    message = first["msg"].removeprefix("Value error, ").removesuffix(".").replace(" after validation", "")
    subject, _, rest = message.partition(" ")
    return f"This {rest}." if subject in ("Input", "String", "Tuple") else f"{message[:1].upper()}{message[1:]}."
