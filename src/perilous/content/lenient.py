"""Reads our own formats as people type them: keys, ids and fixed words in any letter case."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)

_ROUNDS = 12
"""A fault inside an effect shows only once the effect's own `do` is mended."""


def lower_keys(data: dict[str, Any]) -> dict[str, Any]:
    """Two keys that differ only by case stay two, so that neither is lost in silence."""
    lowered = {key.lower(): value for key, value in data.items()}
    return lowered if len(lowered) == len(data) else data


def read_as(shape: type[M], data: Any) -> M:
    """As `model_validate`. Only what is refused as it stands is tried in lower case, so users' text never changes."""
    for _ in range(_ROUNDS):
        try:
            return shape.model_validate(data)
        except ValidationError as error:
            mended = _mended(data, "", _refused_words(error))
            if mended == data:
                raise
            data = mended
    return shape.model_validate(data)


def _refused_words(error: ValidationError) -> set[tuple[object, str]]:
    """Each with the name of its field."""
    words: set[tuple[object, str]] = set()
    for fault in error.errors(include_url=False):
        if fault["type"] == "union_tag_invalid":
            words.add((fault["ctx"]["discriminator"].strip("'"), fault["ctx"]["tag"]))
        elif fault["type"] in ("literal_error", "enum", "string_pattern_mismatch") and isinstance(fault["input"], str):
            fields = [step for step in fault["loc"] if isinstance(step, str) and step.isidentifier()]
            words.update((field, fault["input"]) for field in fields[-1:])
    return words


def _mended(data: Any, field: str, words: set[tuple[object, str]]) -> Any:
    if isinstance(data, dict):
        return {key: _mended(value, key, words) for key, value in lower_keys(data).items()}
    if isinstance(data, list):
        return [_mended(each, field, words) for each in data]
    if isinstance(data, str) and (field, data) in words:
        return 1 if (field, data) == ("format", "1") else data.strip().lower()
    return data
