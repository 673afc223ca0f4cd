"""Playbooks, and what a new character chooses from."""

from typing import Annotated

from pydantic import Field

from perilous.content.moves import Definition, Source
from perilous.content.words import Count, Dice, Id, Model, Name, Sentence, Tag, Value


class Kit(Model):
    """A piece of starting gear: an item by id, one written out, or a piece of treasure."""

    item: Id | None = None
    treasure: Value | None = None
    name: Name | None = None
    weight: Count | None = None
    tags: tuple[Tag, ...] | None = None
    quantity: Annotated[int, Field(ge=1, le=99)] = 1


class GearOption(Model):
    id: Id
    text: Sentence
    kit: tuple[Kit, ...]


class GearChoice(Model):
    id: Id
    prompt: Sentence
    count: Annotated[int, Field(ge=1, le=10)] = 1
    options: Annotated[tuple[GearOption, ...], Field(min_length=1)]


class Playbook(Source):
    base_hp: Annotated[int, Field(ge=0, le=99)]
    base_load: Annotated[int, Field(ge=0, le=99)]
    damage: Dice
    scores: tuple[int, int, int, int, int, int] = (16, 15, 13, 12, 9, 8)
    """The suggested scores, from Strength to Charisma."""
    names: tuple[Name, ...] = ()
    looks: tuple[tuple[Name, ...], ...] = ()
    """A look takes one from each row."""
    bonds: tuple[Sentence, ...] = ()
    """Suggestions, with `{name}` where the other character goes."""
    flags: tuple[Sentence, ...] = ()
    kit: tuple[Kit, ...] = ()
    gear: tuple[GearChoice, ...] = ()


class Drive(Definition):
    """Its `text` is the deed. Without a playbook it is on offer to everyone."""

    playbook: Id | None = None


class Heritage(Definition):
    moves: Annotated[tuple[Sentence, ...], Field(min_length=2)]
