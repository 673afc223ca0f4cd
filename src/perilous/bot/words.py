"""The table's words as Discord shows them: escaped, and within its limits, which discord.py does not check."""

import re
from collections.abc import Iterable

import discord

from perilous.table.log import EntryView

MOST_CHOICES = 25
LONGEST_CHOICE = 100
LONGEST_LABEL = 80
_TITLE, _DESCRIPTION = 256, 4_096

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=//)|^[-+]", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)\.", re.MULTILINE)
_OUTCOMES = {"miss": ("Miss", 0xBB3A41), "partial": ("Hit, at a cost", 0xD9A032), "full": ("Full success", 0x3C8A56)}


def escaped(text: str) -> str:
    """Text that Discord shows as it was typed: no markup, link, list or mention."""
    flush = "\n".join(line.strip() for line in text.splitlines())
    return _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", flush)).replace("@", "@\u200b")


def prose(markdown: str) -> str:
    """Rules text, which a homebrew pack may have written. Emphasis and bullets are all that it keeps."""
    headed = re.sub(r"(?m)^#+ +(.+)$", r"**\1**", markdown)
    return re.sub(r"\\(\*|-(?= ))", r"\1", escaped(headed))


def clipped(text: str, most: int) -> str:
    """Counts as the strictest reader would, with an emoji as two."""
    units = text.encode("utf-16-le", "replace")
    if len(units) <= most * 2:
        return text
    return units[: (most - 1) * 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def card(title: str, lines: Iterable[str], colour: int | None = None) -> discord.Embed:
    """`title` is plain text. `lines` are Markdown, in which users' text has been escaped."""
    description = clipped("\n".join(lines), _DESCRIPTION)
    return discord.Embed(title=clipped(escaped(title), _TITLE) or None, description=description, colour=colour)


def note(text: str) -> discord.Embed:
    return card("", [escaped(text)])


def result(title: str, total: int, outcome: str | None, lines: Iterable[str]) -> discord.Embed:
    verdict, colour = _OUTCOMES.get(outcome or "", ("", None))
    return card(title, [f"## {total} · {verdict}" if verdict else f"## {total}", *map(escaped, lines)], colour)


def entry_card(entry: EntryView) -> discord.Embed:
    if entry.roll and entry.roll.dice:
        embed = result(entry.title, entry.roll.total, entry.roll.outcome, entry.lines)
    else:
        embed = card(entry.title, map(escaped, entry.lines))
    return embed.set_footer(text="Undone") if entry.undone else embed
