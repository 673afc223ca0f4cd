"""Notes: the GM's secrets, a player's own, those shared with the table, and those passed to one seat."""

from textwrap import shorten
from typing import Literal

from perilous.content.words import Line, Model, Prose
from perilous.errors import Forbidden, Illegal, Malformed
from perilous.rules.state import Note, Seat
from perilous.table.command import Command
from perilous.table.edits import write
from perilous.table.turn import Turn


class NoteFields(Model):
    title: Line | None = None
    text: Prose | None = None
    shared: bool | None = None
    """Everyone reads a shared note. Otherwise only its author does, and the GM."""


class AddNote(Command, NoteFields):
    """Writes a note."""

    type: Literal["add_note"]
    to: str | None = None
    """GM: the one seat to pass it to. It comes to that player's screen, and only the GM's log mentions it."""

    def run(self, turn: Turn) -> None:
        note = turn.add(Note(author=turn.seat.id))
        _write(note, self)
        turn.created = note.id
        if not self.to:
            _tell(turn, note, "shares" if note.shared else "writes")
            return
        turn.require_gm("pass a note to one seat")
        seat = turn.see(Seat, self.to)
        if note.shared or seat.gm:
            raise Illegal("A private note goes to one player, and is not shared with the table.")
        note.to, note.unread = seat.id, True
        turn.confide(f"A private note to {seat.name}: {_heading(note)}")


class EditNote(Command, NoteFields):
    """Changes what is given of a note. Anyone can add to a shared one; only its author or the GM can unshare it."""

    type: Literal["edit_note"]
    note: str
    was: Prose | None = None
    """The text that this edit began from. If someone has changed it since, the edit is refused, and theirs is kept."""
    read: bool | None = None
    """Puts a private note away among the reader's notes."""

    def run(self, turn: Turn) -> None:
        note = turn.see(Note, self.note)
        was_shared = note.shared
        rewrites = self.title is not None or self.text is not None
        if (rewrites and not was_shared) or self.shared not in (None, was_shared):
            _check_author(turn, note, "change it")
        if self.was not in (None, note.text):
            raise Illegal("Someone changed this note while you wrote. Copy your words, open it again, and add them.")
        _write(note, self)
        if note.to and self.read is not None and (turn.seat.gm or turn.seat.id == note.to):
            note.unread = not self.read
        elif note.to and rewrites:
            note.unread = not note.shared
        _tell(turn, note, "shares" if note.shared and not was_shared else "edits")


class RemoveNote(Command):
    """Throws a note away. That is for its author, the seat that it was passed to, or the GM."""

    type: Literal["remove_note"]
    note: str

    def run(self, turn: Turn) -> None:
        note = turn.see(Note, self.note)
        if note.shared or note.to != turn.seat.id:
            _check_author(turn, note, "throw it away")
        turn.remove(note)
        _tell(turn, note, "throws away")


def _write(note: Note, given: NoteFields) -> None:
    write(note, given, NoteFields)
    if not note.title and not note.text:
        raise Malformed("A note needs a title or some text.")


def _check_author(turn: Turn, note: Note, what: str) -> None:
    if not turn.seat.gm and note.author != turn.seat.id:
        raise Forbidden(f"Only the GM or whoever wrote a note can {what}.")


def _heading(note: Note) -> str:
    words = note.title or note.text
    return f"“{shorten(words, 80, placeholder='…').removeprefix('…') or words[:80]}”"


def _tell(turn: Turn, note: Note, verb: str) -> None:
    if note.shared or turn.seat.gm:
        (turn.say if note.shared else turn.confide)(f"{turn.seat.name} {verb} a note: {_heading(note)}")
    else:
        # A player needs an entry to undo. It is the same whatever they did, so it gives no private note away.
        turn.say(f"{turn.seat.name} tends to their notes.")
