"""Bringing a character in from a file."""

from typing import Literal

from perilous.rules import sessions
from perilous.table import character_file
from perilous.table.character_format import CharacterFile
from perilous.table.command import Command
from perilous.table.turn import Turn


class ImportCharacter(Command):
    """Brings a character to this seat, with any homebrew that the table lacks. Bonds are linked by name."""

    type: Literal["import_character"]
    file: CharacterFile
    """A character file, as a sheet's download and `perilous import -o` write it."""

    def run(self, turn: Turn) -> None:
        character, _ = character_file.settle(turn, self.file, None if turn.seat.gm else turn.seat.id)
        playbook = turn.content.playbooks[character.playbook]
        turn.say(f"{character.name} the {playbook.name} joins the party, at level {character.level}.")
        if character.in_play:
            sessions.arrive(turn, character)
        turn.character = turn.created = character.id
