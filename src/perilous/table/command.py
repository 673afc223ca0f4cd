"""What every command is."""

from typing import ClassVar

from perilous.content.words import Model
from perilous.table.turn import Turn


class Command(Model):
    """A subclass in `table.commands` with a `type` literal is a command: in the API, on the pages and in the library.

    `run` checks who may, calls the rules, and says what happened.
    """

    gm_only: ClassVar[bool] = False
    undoable: ClassVar[bool] = True
    anonymous: ClassVar[bool] = False
    """Nothing that is stored or sent may say which seat gave it."""

    type: str

    def run(self, turn: Turn) -> None:
        raise NotImplementedError
