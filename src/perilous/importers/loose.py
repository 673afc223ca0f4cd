"""Reads other tools' JSON forgivingly, and remembers what was never read, so that nothing is dropped in silence."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import Any

from perilous.content.words import CONTROL

_NUMBER = re.compile(r"[-+]?(?:[0-9]{1,18}(?:\.[0-9]*)?|\.[0-9]+)")
_GROUPING = re.compile(r"(?<=[0-9])[, \xa0\u202f'](?=[0-9]{3}(?![0-9]))")
_DASHES = str.maketrans("−–—‐", "----")
_YES, _NO = ("1", "true", "yes", "on", "y", "x"), ("", "0", "false", "no", "off", "n")
_MOST_SHOWN = 40


def number_in(text: str) -> float | None:
    """The number that a text is, as in "16", "−1", "1,200" or "0,5"."""
    plain = _GROUPING.sub("", text.strip().translate(_DASHES)).replace(",", ".")
    return float(plain) if _NUMBER.fullmatch(plain) else None


def nearest(number: float) -> int:
    return math.floor(number + 0.5)


def quoted(text: str, most: int = 80) -> str:
    words = " ".join(text[: most * 4].split())
    return f"“{words if len(words) <= most else words[: most - 1] + '…'}”"


def as_word(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().rstrip(".")


def _folded(key: str) -> str:
    return re.sub(r"[\s_-]", "", key.casefold())


class Loose:
    """A place in a JSON document, which may hold nothing. Keys match in any case, and numbers may be strings.

    A value that is not of the kind asked for counts as unread.
    """

    def __init__(self, raw: Any = None) -> None:
        self.raw, self._read = raw, False

    @cached_property
    def _parts(self) -> dict[str, Loose]:
        if isinstance(self.raw, list):
            return {str(at): Loose(each) for at, each in enumerate(self.raw, 1)}
        return {key: Loose(each) for key, each in self.raw.items()} if isinstance(self.raw, dict) else {}

    @cached_property
    def _by_key(self) -> dict[str, Loose]:
        return {_folded(key): part for key, part in reversed(self._parts.items())}

    def __getitem__(self, path: str) -> Loose:
        """By a dotted path. Of several with `|` between them, the first that holds something."""
        for each in path.split("|"):
            found = self
            for key in each.split("."):
                found = found._by_key.get(_folded(key), _NOTHING)
            if found:
                return found
        return _NOTHING

    def __bool__(self) -> bool:
        return self.raw not in (None, "", [], {})

    def __contains__(self, key: str) -> bool:
        return _folded(key) in self._by_key

    def __iter__(self) -> Iterator[Loose]:
        """The members of a list, or of an object that stands for one."""
        return (part for part in self._parts.values() if part)

    def named(self) -> Iterator[tuple[str, Loose]]:
        return iter(self._parts.items())

    def skip(self, *paths: str) -> None:
        """Marks what follows from other fields, or matters only to the tool that wrote it."""
        for path in paths:
            self[path]._read = True

    def _scalar(self) -> tuple[Loose, str]:
        place = self["value"] if isinstance(self.raw, dict) else self
        if place.raw is None or isinstance(place.raw, dict | list):
            return _NOTHING, ""
        text = f"{place.raw:.15g}" if isinstance(place.raw, float) else str(place.raw)
        return place, unicodedata.normalize("NFC", CONTROL.sub("", text)).strip()

    def text(self) -> str:
        """Its text, or that of its `value`."""
        place, text = self._scalar()
        place._read = True
        return text

    def word(self) -> str:
        """For one of a format's fixed words, such as a type."""
        return as_word(self.text())

    def amount(self) -> float | None:
        place, text = self._scalar()
        number = number_in(text)
        place._read |= number is not None
        return number

    def number(self) -> int | None:
        return None if (amount := self.amount()) is None else nearest(amount)

    def flag(self) -> bool | None:
        place, text = self._scalar()
        if not text or text.lower() not in (*_YES, *_NO):
            return None
        place._read = True
        return text.lower() in _YES

    def unread(self, ignored: Collection[str]) -> str:
        """What holds something and was never read, in words. Keys that are `ignored` are passed over at any depth."""
        found = list(self._unread("", {_folded(key) for key in ignored}))
        more = [f"and {len(found) - _MOST_SHOWN} more"] if len(found) > _MOST_SHOWN else []
        return ", ".join([*found[:_MOST_SHOWN], *more])

    def _unread(self, path: str, ignored: set[str]) -> Iterator[str]:
        if self._read:
            return
        if not isinstance(self.raw, dict | list) and (text := self._scalar()[1]).lower() not in _NO:
            yield f"{path[1:120]} {quoted(text, 60)}".strip()
        for key, part in self._parts.items():
            if _folded(key) not in ignored:
                yield from part._unread(f"{path}.{CONTROL.sub('', key)}", ignored)


_NOTHING = Loose()
