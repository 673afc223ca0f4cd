"""The passing of time: sessions, the end of a fight, camp and recovery."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.words import Debility
from perilous.errors import Illegal
from perilous.rules import rest, sessions
from perilous.rules.state import Character
from perilous.table.command import Command
from perilous.table.turn import Turn

Ids = Annotated[tuple[str, ...], Field(max_length=100)]
Using = Annotated[dict[str, Ids], Field(max_length=100)]


class StartSession(Command):
    """Opens the evening with whoever is `present`: by default, everyone. The absent earn no XP and eat no rations."""

    gm_only = True
    type: Literal["start_session"]
    present: Ids | None = None

    def run(self, turn: Turn) -> None:
        named = turn.all(Character) if self.present is None else [turn.see(Character, id) for id in self.present]
        sessions.start_session(turn, [each for each in turn.all(Character) if each.in_play and each in named])


class SetPresence(Command):
    """For someone who comes late or leaves early."""

    type: Literal["set_presence"]
    character: str
    present: bool

    def run(self, turn: Turn) -> None:
        character = turn.actor(self.character)
        turn.say(f"{character.name} is {'here' if self.present else 'away'}.")
        character.absent = not self.present
        if self.present:
            sessions.arrive(turn, character)


class EndSession(Command):
    """Marks XP for `drives` met, for flags hit, and for each yes to the group's three questions."""

    gm_only = True
    type: Literal["end_session"]
    drives: Ids = ()
    learned: bool = False
    overcame: bool = False
    looted: bool = False
    using: Using = Field(default={})
    """By character: the moves whose own question is answered with yes."""

    def run(self, turn: Turn) -> None:
        drives = [turn.see(Character, id) for id in self.drives]
        sessions.end_session(turn, drives, self.learned + self.overcame + self.looted, self.using)


class EndBattle(Command):
    """Ends whatever lasts for a fight, such as Defend's hold."""

    gm_only = True
    type: Literal["end_battle"]

    def run(self, turn: Turn) -> None:
        turn.say("The fight is over.")
        rest.end_battle(turn, turn.party())


class MakeCamp(Command):
    """Each eats a ration and, after sleep, heals half their HP. By default it is everyone here that this seat plays."""

    type: Literal["make_camp"]
    characters: Ids | None = None
    eat: bool = True
    """False on a journey, whose camps are already paid for."""
    sleep: bool = True
    using: Using = Field(default={})
    """By character: the offers that they take."""

    def run(self, turn: Turn) -> None:
        own = [each.id for each in turn.party() if turn.plays(each)]
        party = [turn.actor(id) for id in dict.fromkeys(own if self.characters is None else self.characters)]
        if not party:
            raise Illegal("Nobody is here to make camp.")
        rest.make_camp(turn, party, self.using, eat=self.eat, sleep=self.sleep)


class Recover(Command):
    """Days of rest in comfort: all HP, and one of `debilities` for every three days, or two with a healer."""

    type: Literal["recover"]
    character: str
    days: Annotated[int, Field(ge=1, le=365)]
    healer: bool = False
    debilities: Annotated[tuple[Debility, ...], Field(max_length=6)] | None = None

    def run(self, turn: Turn) -> None:
        rest.recover(turn, turn.actor(self.character), self.days, self.debilities, healer=self.healer)
