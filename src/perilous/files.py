"""The one place where users' files become data. What comes out is safe to validate, store and send as JSON."""

import codecs
import json
import math
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from perilous.errors import Malformed, TooLarge

MAX_DEPTH = 64
MAX_INTEGER = 2**63 - 1

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_NOT_BLANK = re.compile(r"[^\s\ufeff]")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_TOKEN = re.compile(rf"{_STRING}|#.*|[\[\]{{}}]|[-+\w.]+")
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"\.(?:{_KEY_PART}\.){{{MAX_DEPTH}}}")
_TOO_DEEP = f"is nested too deeply (the most is {MAX_DEPTH} levels)"


def decode(raw: bytes, name: str) -> str:
    """The text of a file, whichever editor saved it, with LF line ends."""
    encoding = _encoding(raw)
    try:
        text = raw.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise Malformed(f"{name} is damaged or cut off: byte {error.start} is not {encoding.upper()}.") from None
        text = raw.decode("cp1252", errors="replace")
    if _BINARY.search(text):
        raise Malformed(f"{name} is not a text file: it holds binary data.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_json(raw: bytes, name: str, *, limit: int) -> Any:
    """The data in a JSON file of at most `limit` bytes."""
    text = _text(raw, name, limit)
    with _parsing_json(text, name):
        return _checked(json.loads(text))


def read_json_series(raw: bytes, name: str, *, limit: int) -> list[Any]:
    """The values in a file that has one or more of them, such as one to a line."""
    text, decoder, values, end = _text(raw, name, limit), json.JSONDecoder(), [], 0
    with _parsing_json(text, name):
        while start := _NOT_BLANK.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(_checked(value))
    return values


@contextmanager
def _parsing_json(text: str, name: str) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Malformed(f"{name} is cut off: its JSON stops short at line {error.lineno}.") from None
        cause = error.msg.removesuffix(" at")
        raise Malformed(f"{name} is not valid JSON: {cause} at line {error.lineno}, column {error.colno}.") from None
    except (RecursionError, ValueError) as error:
        raise _unusable(name, text, error) from None


def read_toml(raw: bytes, name: str, *, limit: int) -> dict[str, Any]:
    """The data in a TOML file of at most `limit` bytes."""
    text = _text(raw, name, limit)
    # tomllib's time and memory grow with the square of a dotted key's length, so this one cannot wait for it.
    if deep := _DEEP_KEY.search(text):
        raise Malformed(f"{name} {_TOO_DEEP}, at line {_line(text, deep.start())}.")
    try:
        data: dict[str, Any] = _checked(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        if "end of document" in str(error):
            line = _line(text, len(text.rstrip()))
            raise Malformed(f"{name} is cut off, or leaves something open, at line {line}: {error}.") from None
        raise Malformed(f"{name} is not valid TOML: {error}.") from None
    except (RecursionError, ValueError) as error:
        raise _unusable(name, text, error) from None
    return data


def _encoding(raw: bytes) -> str | None:
    """The encoding that a file declares with a mark, or gives away by where its zero bytes fall."""
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    head = raw[:4096]
    if 0 not in head:
        return None
    zeros = [head[offset::4].count(0) * 4 / len(head) for offset in range(4)]
    if min(zeros[2:]) > 0.8:
        return "utf-32-le"
    if min(zeros[:2]) > 0.8:
        return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if max(even, odd) > 0.2 + 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _text(raw: bytes, name: str, limit: int) -> str:
    if len(raw) > limit:
        raise TooLarge(f"{name} is too large: the most is {limit:,} bytes.")
    text = decode(raw, name)
    if not text.strip():
        raise Malformed(f"{name} is empty.")
    return text


class _Unusable(ValueError):
    """A value that parses, but that a database or a browser would choke on. `clue` finds it in the file."""

    def __init__(self, cause: str, clue: str) -> None:
        self.cause, self.clue = cause, clue


_HUGE = ("holds a number that is too large", r"[-+]?(?:[0-9_]{19,}|0[xob]\w{16,})$")
_NOT_A_NUMBER = ("holds NaN or infinity, where a number should be", r"[-+]?(?:nan|inf|infinity|[0-9.]+e\+?[0-9]{3,})$")
_BROKEN_TEXT = (
    "holds a broken character (a NUL or a lone surrogate)",
    r'"(?:[^\\]|\\ud[89ab]..\\ud[c-f]..|\\(?!u0000|ud[89a-f]).)*+\\',
)


def _checked(data: Any) -> Any:
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        below: list[Any] = []
        for value in level:
            if isinstance(value, str):
                if not value.isprintable() and _UNSTORABLE.search(value):
                    raise _Unusable(*_BROKEN_TEXT)
            elif isinstance(value, dict):
                below += value
                below += value.values()
            elif isinstance(value, list):
                below += value
            elif isinstance(value, int) and abs(value) > MAX_INTEGER:
                raise _Unusable(*_HUGE)
            elif isinstance(value, float) and not math.isfinite(value):
                raise _Unusable(*_NOT_A_NUMBER)
        if not below:
            return data
        level = below
    raise RecursionError


def _unusable(name: str, text: str, error: Exception) -> Malformed:
    """Parsed data has no line numbers, so the fault is looked for again in the text."""
    if isinstance(error, RecursionError):
        cause, position = _TOO_DEEP, _too_deep(text)
    else:
        # The parsers' own ValueError is for an integer of thousands of digits.
        cause, clue = (error.cause, error.clue) if isinstance(error, _Unusable) else _HUGE
        matches = re.compile(clue, re.IGNORECASE).match
        position = next((token.start() for token in _TOKEN.finditer(text) if matches(token[0])), None)
    return Malformed(f"{name} {cause}." if position is None else f"{name} {cause}, at line {_line(text, position)}.")


def _too_deep(text: str) -> int | None:
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth >= MAX_DEPTH:
            return token.start()
    return None


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
