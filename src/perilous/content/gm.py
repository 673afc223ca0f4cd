"""What the GM builds a world from: steadings, their tags, and the kinds of danger."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from perilous.content.effects import AnyStanding
from perilous.content.moves import Definition
from perilous.content.words import Id, Line, Model, Name, Sentence

Prosperity = Literal["dirt", "poor", "moderate", "wealthy", "rich"]
Population = Literal["exodus", "shrinking", "steady", "growing", "booming"]
Defenses = Literal["none", "militia", "watch", "guard", "garrison", "battalion", "legion"]
Points = Annotated[int, Field(ge=1, le=20)]
Steps = Annotated[int, Field(ge=-6, le=6)]

LADDERS: dict[str, tuple[str, ...]] = {
    "prosperity": get_args(Prosperity),
    "population": get_args(Population),
    "defenses": get_args(Defenses),
}


class SteadingTag(Definition):
    """Something unusual about a steading, and what it does while the party is there."""

    asks: Line = ""
    """What is written in its brackets, such as "Which deity?"."""
    effects: tuple[AnyStanding, ...] = ()
    """For everyone in the steading. In an `ask`, `{detail}` is what the brackets hold."""
    trade: Literal["market", "cheaper", "dearer"] | None = None
    """Puts one more Value Tag on open sale, or moves the price of what its brackets name by one tag."""


class Tagged(Model):
    """A tag as one steading has it: Resource (fish)."""

    tag: Id
    detail: Line = ""


class Circumstance(Model):
    """An option or a problem, chosen when a steading is made."""

    id: Id
    text: Sentence
    prosperity: Steps = 0
    population: Steps = 0
    defenses: Steps = 0
    tags: tuple[Tagged, ...] = ()
    without: tuple[Id, ...] = ()


class SteadingSize(Definition):
    """A village, town, keep or city: how it starts, and what can set one apart."""

    prosperity: Prosperity
    population: Population
    defenses: Defenses
    tags: tuple[Tagged, ...] = ()
    hireling_points: tuple[Points, Points] = (2, 5)
    """The least and the most that a hireling found here has, in skills and loyalty together."""
    option_if: Line = ""
    """When a steading of this size gets one of the `options`."""
    options: tuple[Circumstance, ...] = ()
    problems: tuple[Circumstance, ...] = ()


class Threat(Model):
    name: Name
    impulse: Sentence


class DangerType(Definition):
    """A family of dangers, with the GM moves that they share."""

    threats: tuple[Threat, ...] = ()
    moves: tuple[Sentence, ...] = ()
