"""Fronts and their dangers, which players never see."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.words import Count, Id, Line, Name, Prose, Sentence
from perilous.rules.state.entity import Entity, Held

Scope = Literal["adventure", "campaign"]
Lines = Annotated[tuple[Sentence, ...], Field(max_length=40)]


class Front(Entity, kind="front"):
    name: Name
    scope: Scope = "adventure"
    text: Prose = ""
    stakes: Lines = ()
    cast: Lines = ()
    moves: Lines = ()
    """Custom moves, as words for the GM to read."""
    rolls: Annotated[tuple[Id, ...], Field(max_length=40)] = ()
    """Custom moves in the table's content, which can be rolled."""
    resolved: bool = False

    def seen_by(self, seat: str) -> None:
        return None


class Danger(Held, kind="danger"):
    """Its holder is a front."""

    name: Name
    threat: Line = ""
    """Its type, such as Cult. One that the content knows brings GM moves with it."""
    impulse: Line = ""
    text: Prose = ""
    portents: Lines = ()
    passed: Count = 0
    """How many of the grim portents have come to pass."""
    doom: Line = ""
    averted: bool = False

    @property
    def doomed(self) -> bool:
        """Every grim portent has come to pass, so the impending doom has set in."""
        return 0 < len(self.portents) == self.passed

    def seen_by(self, seat: str) -> None:
        return None
