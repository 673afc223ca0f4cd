"""All that a command prints goes through here, so that no one's text can drive the terminal."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from typing import NamedTuple

import typer

# Whole escape sequences, then any other control character but tab and newline, then the overrides that reverse text.
_CONTROL = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
)
_LOOKALIKES = str.maketrans("−–—‘’“”·•×█→", "---''\"\"-*x#>")


class Styled(NamedTuple):
    """Text with a look, which is shown only where colour is welcome."""

    text: str
    colour: str | None = None
    bold: bool = False
    dim: bool = False


def plain(text: str) -> str:
    """The text without terminal control codes."""
    return _CONTROL.sub("", text)


def say(*parts: str | Styled, err: bool = False) -> None:
    """Print the parts as one line, to standard output unless `err`."""
    stream = sys.stderr if err else sys.stdout
    colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    typer.echo("".join(_written(part) for part in parts), err=err, color=colour)


def warn(message: str) -> None:
    """Print a message on standard error, as one line."""
    say(" ".join(message.splitlines()), err=True)


def say_json(data: object) -> None:
    """Print JSON in pure ASCII, which reads the same in every encoding and holds no control code."""
    typer.echo(json.dumps(data, indent=2))


def survive_any_encoding() -> None:
    """Where the console or pipe lacks a character, as on Windows, print its nearest ASCII rather than fail."""
    codecs.register_error("nearest-ascii", _nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest-ascii")


def _written(part: str | Styled) -> str:
    if isinstance(part, str):
        return plain(part)
    return typer.style(plain(part.text), fg=part.colour, bold=part.bold or None, dim=part.dim or None)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_LOOKALIKES))
    return "".join(c if c.isascii() else "?" for c in letters if not unicodedata.combining(c)), error.end
