"""What is written on a character's sheet. Whatever can be worked out from it is not here."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.effects import AnyStanding, Until
from perilous.content.words import Count, Debility, Id, Line, Model, Name, Offset, Prose, Sentence, Stat
from perilous.rules.state.entity import Entity, Held

Score = Annotated[int, Field(ge=1, le=18)]
Level = Annotated[int, Field(ge=1, le=10)]
Fate = Literal["alive", "stable", "bargaining", "marked", "dead"]


class OwnDrive(Model):
    name: Name
    deed: Sentence


class OwnBackground(Model):
    name: Name
    move: Id | None = None
    """The Background in the content, unless the player wrote their own."""
    text: Prose = ""
    """What the player wrote: their own Background, or their answer to its question."""


class OwnHeritage(Model):
    name: Name
    moves: Annotated[tuple[Sentence, ...], Field(max_length=3)]
    boxes: Annotated[int, Field(ge=2, le=3)] = 2
    marked: Annotated[int, Field(ge=0, le=3)] = 0


class Character(Entity, kind="character"):
    name: Name
    playbook: Id
    seat: str | None = None
    look: Line = ""
    level: Level = 1
    xp: Count = 0
    hp: Count
    scores: dict[Stat, Score]
    debilities: tuple[Debility, ...] = ()
    preparation: Count = 0
    drive: OwnDrive
    background: OwnBackground
    heritage: OwnHeritage | None = None
    moves: dict[Id, Level] = Field(default={})
    """Each move, with the level at which it was taken."""
    picks: dict[str, tuple[Sentence, ...]] = Field(default={})
    """By `move#pick`."""
    hold: dict[Id, Count] = Field(default={})
    prepared: tuple[Id, ...] = ()
    forgotten: tuple[Id, ...] = ()
    stances: tuple[str, ...] = ()
    """The sources whose question, such as "Outnumbered?", stands answered with yes."""
    adjust: dict[Literal["armor", "max_hp", "max_load"], Offset] = Field(default={})
    notes: Prose = ""
    fate: Fate = "alive"
    bargain: Line = ""
    absent: bool = False
    last_session: Count = 0
    """The last one that they came to."""
    retired: bool = False

    @property
    def dying(self) -> bool:
        """At 0 HP, with Last Breath still to be rolled."""
        return self.hp == 0 and self.fate == "alive"

    @property
    def in_play(self) -> bool:
        return self.fate != "dead" and not self.retired


class Bond(Held, kind="bond"):
    target: str | None = None
    """Nobody, for a bond with someone who is not at this table."""
    text: Sentence


class Flag(Held, kind="flag"):
    text: Sentence


class FlagHit(Held, kind="flag_hit"):
    """Its holder hit a flag this session."""

    flag: str
    owner: str


class Lasting(Held, kind="lasting", noun="effect"):
    """Standing effects that a character or foe has for a while."""

    source: str
    move: Id | None = None
    """The move that was being made."""
    label: str
    effects: tuple[AnyStanding, ...] = ()
    next: bool = False
    until: tuple[Until, ...] = ()
    against: Literal["target", "others"] | None = None
    foe: str | None = None
    partner: str | None = None
    """Whoever it ties its holder to."""
    spell: str | None = None
    """The ongoing spell that keeps it up."""


class OngoingSpell(Held, kind="ongoing_spell", noun="ongoing spell"):
    spell: Id
    target: str | None = None
    keeps: Id | None = None
    """A spell that it holds ready."""
