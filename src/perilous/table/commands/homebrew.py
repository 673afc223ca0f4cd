"""Packs, and the custom moves, items and spells that are written at the table."""

import base64
from typing import Annotated, Literal

from pydantic import Field

from perilous.content.loader import MOST_FILES, Draft, read_files
from perilous.content.pack import Entry, Pack
from perilous.content.recipes import Recipe
from perilous.content.words import Model, Sentence
from perilous.errors import Forbidden, Illegal, Malformed
from perilous.rules import homebrew, writing
from perilous.rules.state import Character, Front, Homebrew
from perilous.rules.wording import counted, listed
from perilous.table.command import Command
from perilous.table.turn import Turn


class PackFile(Model):
    name: Sentence
    text: str = ""
    """Its TOML."""
    base64: str = ""
    """Or its bytes, which may be a zip."""

    @property
    def raw(self) -> bytes:
        try:
            return base64.b64decode(self.base64, validate=True) if self.base64 else self.text.encode()
        except ValueError:
            raise Malformed(f"{self.name} was not sent as text, nor as base64.") from None


class AddPack(Command):
    """Checks a pack and adds it to this table, or updates the one with its id. A refusal has a line for each fault."""

    gm_only = True
    type: Literal["add_pack"]
    files: Annotated[tuple[PackFile, ...], Field(max_length=MOST_FILES)] = ()
    pack: Pack | None = None
    """In place of `files`: the pack as JSON."""

    def run(self, turn: Turn) -> None:
        if bool(self.files) == bool(self.pack):
            raise Malformed("Choose the pack's files: one TOML file, several, or a zip.")
        if len(files := {each.name: each.raw for each in self.files}) < len(self.files):
            raise Malformed("Two of those files have one name. Rename one, or zip the folder.")
        had = {each.id for each in turn.all(Homebrew) if not each.removed}
        added, kept = homebrew.add_pack(turn, Draft.of(self.pack) if self.pack else read_files(files))
        turn.created = added.id
        turn.say(f"The GM {'updates' if added.id in had else 'adds'} the pack {added.pack.name}.")
        _tell_kept(turn, kept)


class RemovePack(Command):
    """Takes a pack from this table. What is in use stays for those who have it, and is offered to nobody else."""

    gm_only = True
    type: Literal["remove_pack"]
    pack: str
    """What `add_pack` created, or the pack's own id."""

    def run(self, turn: Turn) -> None:
        named = (each.id for each in turn.all(Homebrew) if each.pack.id == self.pack and not each.recipe)
        found = turn.see(Homebrew, next(named, self.pack))
        if found.recipe:
            raise Illegal(f"{found.recipe.name} is no pack. Use erase_homebrew.")
        turn.say(f"The GM removes the pack {found.pack.name}.")
        _tell_kept(turn, homebrew.remove(turn, found))


class WriteHomebrew(Command):
    """Writes a custom move, item or spell. A move that the GM gives to nobody is a secret until called for."""

    type: Literal["write_homebrew"]
    recipe: Recipe
    character: str | None = None
    """Who gets it."""
    homebrew: str | None = None
    """What an earlier `write_homebrew` created, to rewrite it. Only its author and the GM can."""
    front: str | None = None
    """The front that a move belongs to."""

    def run(self, turn: Turn) -> None:
        character = turn.own(self.character) if self.character else None
        if self.homebrew:
            piece = _own_piece(turn, self.homebrew)
            writing.rewrite(turn, piece, self.recipe)
        else:
            piece = writing.write(turn, self.recipe, None if turn.seat.gm else turn.seat.id)
        if character:
            writing.give(turn, piece, character)
        if self.front:
            writing.link(piece, turn.see(Front, self.front))
        given, turn.lines = turn.lines, []
        turn.created = piece.id
        line = (
            f"{turn.seat.name} {'rewrites' if self.homebrew else 'writes'} the {self.recipe.what} {self.recipe.name}."
        )
        (turn.confide if piece.secret else turn.say)(line)
        if piece.secret:
            turn.confide("The players do not see it yet.")
        turn.lines += given


class EraseHomebrew(Command):
    """Erases a custom move, item or spell. Sheets that this seat does not play keep it, as does whoever carries one."""

    type: Literal["erase_homebrew"]
    homebrew: str

    def run(self, turn: Turn) -> None:
        piece = _own_piece(turn, self.homebrew)
        assert piece.recipe
        line = f"{turn.seat.name} erases the {piece.recipe.what} {piece.recipe.name}."
        (turn.confide if piece.secret else turn.say)(line)
        sheets = [each for each in turn.all(Character) if turn.plays(each)]
        _tell_kept(turn, writing.erase(turn, piece, sheets, turn.all(Front) if turn.seat.gm else []))


def _own_piece(turn: Turn, id: str) -> Homebrew:
    piece = turn.see(Homebrew, id)
    if not (turn.seat.gm or piece.author == turn.seat.id):
        raise Forbidden("Only the GM can change what someone else wrote.")
    if piece.recipe is None or piece.removed:
        raise Illegal(
            "That has been erased." if piece.recipe else "That is a pack. Change its files, and add it again."
        )
    return piece


def _tell_kept(turn: Turn, kept: list[Entry]) -> None:
    if names := list(dict.fromkeys(each.name for _, each in kept if each.withdrawn)):
        more = [counted(len(names) - 5, "other")] if len(names) > 5 else []
        turn.confide(f"Still in use, and so kept: {listed([*names[:5], *more])}.")
