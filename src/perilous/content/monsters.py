"""Stat blocks."""

from perilous.content.moves import Definition
from perilous.content.words import Count, Dice, Line, Model, Name, Sentence, Tag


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
