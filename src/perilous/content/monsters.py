"""Stat blocks."""

import re
from collections.abc import Iterable

from perilous.content.moves import Definition
from perilous.content.words import Count, Dice, Line, Model, Name, Sentence, Tag

_WEAPON_TAG = re.compile(
    r"hand|close|reach|near|far|forceful|messy|precise|reload|stun|thrown|ignores armou?r"
    r"|(?:\+?\d+ )?piercing|[+-]\d+ damage"
)


def sort_tags(tags: Iterable[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Splits one list of tags into those of an attack and those of the monster itself."""
    unique = dict.fromkeys(tags)
    weapon = tuple(tag for tag in unique if _WEAPON_TAG.fullmatch(tag))
    return weapon, tuple(tag for tag in unique if tag not in weapon)


class Attack(Model):
    """Its tags are its own: a piercing bite lends nothing to the tail."""

    name: Name = "Attack"
    damage: Dice
    tags: tuple[Tag, ...] = ()


class StatBlock(Definition):
    """A monster as the bestiary lists it. One in play is a `rules.state.Monster`."""

    setting: Line = ""
    hp: Count | None = None
    armor: Count | None = None
    attacks: tuple[Attack, ...] = ()
    tags: tuple[Tag, ...] = ()
    qualities: tuple[Sentence, ...] = ()
    instinct: Line = ""
    moves: tuple[Sentence, ...] = ()
