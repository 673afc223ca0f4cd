"""A session's log as a story to read afterwards. It is made of entries as one seat sees them, so it keeps secrets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from perilous.content.words import Outcome
from perilous.rules.wording import counted
from perilous.table.log import EntryView, outcomes

HOUSEKEEPING = frozenset(
    {"undo", "move_place", "set_settings", "dismiss_call", "edit_note", "remove_note"}
    | {"set_pause", "add_boundary", "remove_boundary"}
)
"""Entries that are about the table rather than the game."""

# Markdown's own marks, and those by which some renderers find bare links, emoji and formulas.
_MARKUP = re.compile(r"[\\`*_{}\[\]<>#|~&$@]|(?<=\w):(?=\S)|(?<=www)\.|^[-+=]", re.I)
_NUMBERED = re.compile(r"^(\d+)([.)])")


@dataclass(frozen=True)
class Beat:
    """Something that happened, and the choices and blows that followed from it."""

    entry: EntryView
    then: tuple[EntryView, ...]
    outcome: Outcome | None
    """Of its roll, as that stood in the end."""


@dataclass(frozen=True)
class Recap:
    table: str
    session: int
    for_gm: bool
    beats: tuple[Beat, ...]

    @property
    def title(self) -> str:
        return session_title(self.session)

    @property
    def day(self) -> date | None:
        return self.beats[0].entry.at.date() if self.beats else None

    @property
    def tally(self) -> str:
        """How the dice fell."""
        fell = [beat.outcome for beat in self.beats if beat.outcome]
        full, partial, miss = (fell.count(each) for each in ("full", "partial", "miss"))
        parts = counted(full, "success", "successes"), f"{partial} at a cost", counted(miss, "miss", "misses")
        return f"{counted(len(fell), 'roll')}: {', '.join(parts)}." if fell else ""

    @property
    def file_name(self) -> str:
        """Letters, digits and hyphens only, whatever the table is called."""
        words = re.findall(r"[^\W_]+", self.table.lower())
        stem = "-".join(words)[:60].strip("-") or "table"
        return f"{stem}-session-{self.session}{'-gm' if self.for_gm else ''}.md"

    def markdown(self) -> str:
        about = [f"{self.day}." if self.day else "Nothing has happened yet.", self.tally]
        about += ["This is the GM’s version, with secrets."] if self.for_gm else []
        lines = [f"# {escaped(self.table)}: {self.title}", "", " ".join(filter(None, about)), ""]
        for beat in self.beats:
            lines += [f"- {escaped(beat.entry.text)}", *(f"  - {escaped(each.text)}" for each in beat.then)]
        return "\n".join(lines).rstrip() + "\n"


def session_title(session: int) -> str:
    return f"Session {session}" if session else "Before the first session"


def recap(table: str, session: int, entries: Sequence[EntryView], *, for_gm: bool) -> Recap:
    """Leaves out what was undone, and gathers each thread under the entry that began it."""
    threads: dict[int, list[EntryView]] = {}
    for entry in entries:
        if entry.session == session and not entry.undone and entry.type not in HOUSEKEEPING:
            threads.setdefault(entry.thread, []).append(entry)
    stood = outcomes(entries)
    beats = (Beat(first, tuple(rest), stood.get(first.id)) for first, *rest in threads.values())
    return Recap(table, session, for_gm, tuple(beats))


def escaped(text: str) -> str:
    """Text that Markdown shows as it is, on one line."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
