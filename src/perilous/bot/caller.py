"""Who is asking, at which table, and what they typed."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import discord

from perilous.bot.controls import Control, token
from perilous.errors import Illegal, Malformed, NotFound, Unauthorized
from perilous.hosting import LiveTable
from perilous.hosting.links import Links
from perilous.rules.state import Character, Seat
from perilous.rules.wording import listed
from perilous.rules.world import World
from perilous.table.command import Command
from perilous.table.steps import played_by

Options = Iterable[tuple[str | int, str]]
"""Each answer, with its words."""


@dataclass(frozen=True, slots=True)
class Reply:
    embed: discord.Embed
    public: bool = False
    controls: tuple[Control, ...] = ()


Plan = Reply | Command | Callable[[], Awaitable[Reply]]
"""What comes of a slash command or a press. Making a plan changes nothing; the last two kinds are then carried out."""


class Suggestions(Exception):
    """Ends a plan at the field that is being typed in, so one function serves a command and its autocomplete."""

    def __init__(self, options: Options, *, narrowed: bool = False) -> None:
        self.options, self.narrowed = list(options), narrowed


@dataclass(frozen=True, slots=True)
class Caller:
    links: Links
    interaction: discord.Interaction
    table_here: LiveTable | None
    seat_here: Seat | None
    typed: Mapping[str, Any]
    focused: str | None = None

    @property
    def live(self) -> LiveTable:
        if self.table_here is None:
            raise NotFound("This channel has no table. Its GM can link one: see Discord, in the table’s menu.")
        return self.table_here

    @property
    def seat(self) -> Seat:
        name = self.live.head.name
        if self.seat_here is None:
            raise Unauthorized(f"You have no seat at {name} yet. Get a code under Discord in its menu, then /link.")
        return self.seat_here

    @property
    def world(self) -> World:
        return self.live.table.seen_by(self.seat.id)

    def pick(self, field: str, options: Options) -> str | None:
        """The answer that was chosen from the suggestions, or typed in whole or in part."""
        if field == self.focused:
            raise Suggestions(options)
        if not (typed := str(self.typed.get(field, "")).strip()):
            return None
        offered = {str(value): words for value, words in options}
        found = [value for value in offered if typed in (value, token(value))] or matching(offered, typed)
        if len(found) == 1 or (found and offered[found[0]].casefold() == typed.casefold()):
            return found[0]
        if self.focused:
            return None
        what = field.removeprefix("also_").removeprefix("using") or "offer"
        if not offered:
            raise Illegal(f"There is no {what} to choose here. Leave it out.")
        some = listed([offered[value] for value in found or offered][:8], "or")
        raise Malformed(f"“{typed}” fits {'more than one' if found else 'no'} {what} here. Try {some}.")

    def need(self, field: str, options: Options) -> str:
        """As `pick`, but it can be left out only where there is one answer. Suggestions make do with the first."""
        options = list(options)
        if found := self.pick(field, options):
            return found
        if len(options) == 1 or (options and self.focused):
            return str(options[0][0])
        raise Illegal(f"Say which {field}." if options else f"You have no {field} for that yet.")

    @property
    def character(self) -> Character:
        played = played_by(self.world, self.seat)
        return self.world.get(Character, self.need("character", ((each.id, each.name) for each in played)))

    @property
    def throw(self) -> dict[str, object]:
        """The fields that every roll has."""
        edge = self.typed.get("edge")
        return {
            "advantage": edge in ("advantage", "both"),
            "disadvantage": edge in ("disadvantage", "both"),
            "preparation": bool(self.typed.get("preparation")),
            "dice": self.faces,
        }

    @property
    def faces(self) -> tuple[int, ...] | None:
        faces = str(self.typed.get("dice", "")).replace(",", " ").split()
        if self.focused or not faces:
            return None
        if not all(face.isascii() and face.isdigit() and len(face) < 10 for face in faces):
            raise Malformed("Give real dice as whole numbers, such as 6 4 1.")
        return tuple(map(int, faces))


def matching(offered: Mapping[str, str], typed: str) -> list[str]:
    """The answers whose words hold what was typed: the very words first, then those that start so."""
    typed = typed.strip().casefold()
    found = {value: words.casefold() for value, words in offered.items() if typed in words.casefold()}
    return sorted(found, key=lambda value: (found[value] != typed, not found[value].startswith(typed)))
