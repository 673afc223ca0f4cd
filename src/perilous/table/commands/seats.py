"""The table, its settings and its seats."""

from typing import Literal

from perilous.content.words import Name
from perilous.errors import Illegal
from perilous.rules.state import CAMPAIGN, Campaign, Character, Seat, Settings
from perilous.rules.wording import listed
from perilous.table.command import Command
from perilous.table.turn import Turn


class OpenTable(Command):
    """The first entry of every log. It has no literal `type`, so no seat can give it."""

    undoable = False
    type: str = "open_table"
    name: Name

    def run(self, turn: Turn) -> None:
        turn.add(Campaign(id=CAMPAIGN, name=self.name))
        turn.add(turn.seat)
        turn.say(f"The table is set for {self.name}.")


class Join(Command):
    """Given for someone who has shown the invite. As with `OpenTable`, no seat can give it."""

    undoable = False
    type: str = "join"
    name: Name

    def run(self, turn: Turn) -> None:
        turn.created = turn.add(Seat(name=self.name)).id
        turn.say(f"{self.name} takes a seat.")


class RemoveSeat(Command):
    """Takes a player's seat away. Their characters stay, in the GM's hands."""

    gm_only = True
    type: Literal["remove_seat"]
    seat: str

    def run(self, turn: Turn) -> None:
        seat = turn.see(Seat, self.seat)
        if seat.gm:
            raise Illegal("The GM's seat cannot be removed.")
        for character in turn.all(Character):
            if character.seat == seat.id:
                character.seat = None
        turn.remove(seat)
        turn.say(f"{seat.name} leaves the table.")


class AssignCharacter(Command):
    """Hands a character to a seat, or with no seat to the GM. A player can claim one that nobody plays."""

    type: Literal["assign_character"]
    character: str
    seat: str | None = None

    def run(self, turn: Turn) -> None:
        character = turn.see(Character, self.character)
        if character.seat is not None or self.seat != turn.seat.id:
            turn.require_gm("hand a character to someone")
        seat = turn.see(Seat, self.seat) if self.seat else None
        character.seat = seat.id if seat and not seat.gm else None
        turn.say(f"{seat.name if seat else 'The GM'} now plays {character.name}.")


class SetSettings(Command, Settings):
    """Changes the table settings that are given, and the table's name."""

    gm_only = True
    type: Literal["set_settings"]
    name: Name | None = None

    def run(self, turn: Turn) -> None:
        campaign = turn.campaign
        given = {name: getattr(self, name) for name in Settings.model_fields if name in self.model_fields_set}
        changed = {name: value for name, value in given.items() if value != getattr(campaign.settings, name)}
        campaign.settings = campaign.settings.model_copy(update=changed)
        if self.name and self.name != campaign.name:
            campaign.name = changed["the name"] = self.name
        words = {name: ("on" if value else "off") if name == "heritage" else value for name, value in changed.items()}
        told = listed(f"{name.replace('_', ' ')} to {value}" for name, value in words.items())
        turn.say(f"The GM sets {told}." if changed else "The GM leaves the settings as they are.")
