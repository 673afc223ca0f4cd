"""Preparation: +1 to a roll, once, before or after the dice fall."""

from perilous.errors import Illegal
from perilous.rules.state import Character


def obstacle(character: Character) -> str | None:
    return None if character.preparation else f"{character.name} has no Preparation to spend."


def spend(character: Character) -> None:
    if why := obstacle(character):
        raise Illegal(why)
    character.preparation -= 1
