"""Sets handouts as a PDF. Run as a module, it does one job from standard input, for `typeset_apart`."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import typst

from perilous.errors import TooLarge, Unavailable
from perilous.printing import markdown
from perilous.printing.blocks import Handout, Paper, stack

TEMPLATES = Path(__file__).parent / "templates"
LARGEST_JOB = 1_500_000
"""In characters of JSON: several times all the core playbooks together."""
PATIENCE = 120
"""Seconds that a job in another process may take."""
_MOST_NAMED = 12


@dataclass(frozen=True)
class Printed:
    pdf: bytes
    warning: str
    """Empty, unless some characters came out as boxes."""


def job(handouts: Sequence[Handout], paper: Paper) -> str:
    text = json.dumps({"paper": paper, "handouts": [vars(each) for each in handouts]}, ensure_ascii=False)
    if len(text) > LARGEST_JOB:
        raise TooLarge("That is too much text for one PDF. Print one sheet at a time, or shorten the longest texts.")
    return text


def typeset(job: str) -> Printed:
    data = json.dumps(json.loads(job, object_hook=_with_markdown_parsed), ensure_ascii=False)
    pdf = typst.compile(str(TEMPLATES / "handouts.typ"), font_paths=_fonts(), sys_inputs={"job": data})
    return Printed(pdf, _warning(data))


def typeset_apart(job: str) -> Printed:
    """In a process of its own, which can be stopped, and whose memory is given back."""
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(command, input=job.encode(), stdout=subprocess.PIPE, timeout=PATIENCE, check=True)
    except subprocess.TimeoutExpired:
        raise TooLarge("That took too long to print. Print one sheet at a time, or try again later.") from None
    except subprocess.CalledProcessError:
        raise Unavailable("The PDF could not be made. The server's log says why.") from None
    warning, _, pdf = done.stdout.partition(b"\n")
    return Printed(pdf, json.loads(warning))


def _with_markdown_parsed(node: dict[str, Any]) -> dict[str, Any]:
    return stack(markdown.parsed(node["text"])) if node.get("is") == "markdown" else node


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _warning(text: str) -> str:
    letters = [each for each in dict.fromkeys(text) if not each.isascii() and not each.isspace()]
    missing = list(islice(_undrawable(letters), _MOST_NAMED + 1))
    if not missing:
        return ""
    named = " ".join(each if each.isprintable() else f"U+{ord(each):04X}" for each in missing[:_MOST_NAMED])
    if len(missing) > _MOST_NAMED:
        named += " and more"
    return (
        f"No font on the computer that runs Perilous can draw {named}, "
        "so the PDF has boxes there. Install a font that can, such as one of the Noto family, and print again."
    )


def _undrawable(letters: list[str]) -> Iterator[str]:
    """PDF/A forbids the missing-glyph box, so typst itself says whether its fonts will do. Halving finds the rest."""
    try:
        inputs = {"letters": " ".join(letters)}
        typst.compile(b"#sys.inputs.letters", font_paths=_fonts(), sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError:
        if len(letters) <= 1:
            yield from letters
        else:
            yield from _undrawable(letters[: len(letters) // 2])
            yield from _undrawable(letters[len(letters) // 2 :])


if __name__ == "__main__":
    printed = typeset(sys.stdin.buffer.read().decode())
    sys.stdout.buffer.write(f"{json.dumps(printed.warning)}\n".encode() + printed.pdf)
