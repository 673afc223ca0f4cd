"""The places that the party knows of."""

from perilous.content.words import Name
from perilous.rules.state.entity import Entity


class Place(Entity, kind="place"):
    name: Name
