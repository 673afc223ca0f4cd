"""Handouts and portraits."""

from typing import Literal

from perilous.content.words import Line
from perilous.errors import Illegal
from perilous.rules.state import Character, Person, Picture
from perilous.rules.wording import sentence
from perilous.table.command import Command
from perilous.table.turn import Turn


class AddPicture(Command):
    """Given once an upload has been checked. It has no literal `type`, so no seat can claim bytes by naming them."""

    type: str = "add_picture"
    blob: str
    width: int
    height: int
    caption: Line = ""
    of: str | None = None
    shared: bool = False

    def run(self, turn: Turn) -> None:
        picture = Picture(**self.model_dump(exclude={"type"}))
        if self.of:
            sitter = _sitter(turn, self.of)
            turn.remove(*(each for each in turn.all(Picture) if each.of == sitter.id))
            picture.shared = True
            (turn.say if isinstance(sitter, Character) else turn.confide)(f"{sitter.name} has a new portrait.")
        else:
            turn.require_gm("add a handout")
            _tell(turn, picture, "is shown to the table" if picture.shared else "is ready, in secret")
        turn.created = turn.add(picture).id


class EditPicture(Command):
    """Shows a handout to the table, hides it again, or changes its caption."""

    gm_only = True
    type: Literal["edit_picture"]
    picture: str
    caption: Line | None = None
    shared: bool | None = None
    held_up: bool | None = None
    """Shares it and puts it at the top of everyone's screen, in place of any other. False puts it down."""

    def run(self, turn: Turn) -> None:
        picture = turn.see(Picture, self.picture)
        if picture.of:
            raise Illegal("A portrait is seen by whoever knows its subject. Replace it or remove it instead.")
        if self.caption is not None:
            picture.caption = self.caption
        if self.held_up:
            for each in turn.all(Picture):
                each.held_up = False
            picture.shared = picture.held_up = True
            _tell(turn, picture, "is held up for the table")
        elif self.shared is not None and self.shared != picture.shared:
            picture.shared, picture.held_up = self.shared, False
            _tell(turn, picture, "is shown to the table" if picture.shared else "is hidden again")
        elif self.held_up is not None:
            picture.held_up = False
            turn.confide("The handout is put down.")
        else:
            _tell(turn, picture, "has a new caption")


class RemovePicture(Command):
    """Removes a handout or a portrait. A player can remove their own character's."""

    type: Literal["remove_picture"]
    picture: str

    def run(self, turn: Turn) -> None:
        picture = turn.see(Picture, self.picture)
        if character := turn.find(Character, picture.of):
            turn.say(f"{turn.own(character.id).name}’s portrait is removed.")
        elif picture.of:
            turn.require_gm("remove that portrait")
            turn.confide("A portrait is removed.")
        else:
            turn.require_gm("remove a handout")
            _tell(turn, picture, "is removed")
        turn.remove(picture)


def _sitter(turn: Turn, id: str) -> Character | Person:
    return turn.see(Person, id) if turn.seat.gm and turn.find(Person, id) else turn.own(id)


def _tell(turn: Turn, handout: Picture, what: str) -> None:
    line = sentence(f"A handout {what}: {handout.caption}" if handout.caption else f"A handout {what}")
    (turn.say if handout.shared else turn.confide)(line)
