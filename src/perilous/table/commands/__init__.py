"""The commands, a file for each part of the game."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import get_args

from pydantic import BaseModel, ValidationError

from perilous.content.faults import did_you_mean
from perilous.errors import Malformed
from perilous.table.command import Command


@cache
def known() -> Mapping[str, type[Command]]:
    """Every command, by its `type`."""
    modules = [importlib.import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__)]
    classes = [each for module in modules for each in vars(module).values() if isinstance(each, type)]
    commands = [each for each in classes if issubclass(each, Command)]
    return {name: each for each in commands for name in get_args(each.model_fields["type"].annotation)}


def read(body: object) -> Command:
    """The command that a JSON object spells, or `Malformed` naming each field that is wrong."""
    if not isinstance(body, Mapping) or not isinstance(name := body.get("type"), str):
        raise Malformed('A command is an object with a "type", such as {"type": "start_session"}.')
    if name not in known():
        raise Malformed(f"There is no command {name[:100]!r}.{did_you_mean(name, known())}")
    try:
        command = known()[name].model_validate(body)
    except ValidationError as error:
        raise Malformed(explain(error)) from None
    _check_as_given(body, command, "")
    return command


def _check_as_given(given: object, taken: object, field: str) -> None:
    """Pydantic reads `true` and "3" as numbers, and its strict mode would refuse a list for a tuple."""
    if isinstance(taken, bool):
        if not isinstance(given, bool):
            raise Malformed(f"{field.strip().capitalize()} should be true or false.")
    elif isinstance(taken, int):
        if isinstance(given, bool | str):
            raise Malformed(f"{field.strip().capitalize()} should be a whole number, not text, true or false.")
    elif isinstance(given, Mapping) and isinstance(taken, BaseModel | dict):
        parts = taken if isinstance(taken, dict) else taken.__dict__
        for name, each in given.items():
            _check_as_given(each, parts.get(name), f"{field} {str(name)[:60].replace('_', ' ')}")
    elif isinstance(given, list | tuple) and isinstance(taken, list | tuple):
        for each, part in zip(given, taken, strict=False):
            _check_as_given(each, part, field)


def explain(error: ValidationError) -> str:
    """Pydantic's complaints as sentences."""
    sentences = []
    for each in error.errors()[:5]:
        field = " ".join(str(part)[:60].replace("_", " ") for part in each["loc"] if not isinstance(part, int))
        field = field[:1].upper() + field[1:] or "That"
        if each["type"] == "missing" or (each["type"] == "string_too_short" and each["ctx"]["min_length"] == 1):
            sentences.append(f"{field} is needed.")
        elif each["type"] == "extra_forbidden":
            sentences.append(f"There is no field “{str(each['loc'][-1])[:60]}” here.")
        else:
            message = each["msg"].removeprefix("Value error, ").removesuffix(".")
            subject, _, rest = message.partition(" ")
            sentences.append(f"{field} {rest}." if subject in ("Input", "String", "Tuple") else f"{field}: {message}.")
    return " ".join(sentences)
