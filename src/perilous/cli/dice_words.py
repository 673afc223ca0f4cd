"""What `roll` and `odds` share: reading EXPR [adv|dis], and how an outcome looks."""

from typing import Annotated

import typer

from perilous.dice import Expression, Mode, parse
from perilous.dice.compare import Outcome
from perilous.errors import Malformed

_MODES = {
    "adv": Mode.ADVANTAGE,
    "advantage": Mode.ADVANTAGE,
    "dis": Mode.DISADVANTAGE,
    "disadvantage": Mode.DISADVANTAGE,
}
COLOURS: dict[Outcome, str] = {"miss": "red", "partial": "yellow", "full": "green"}


def _complete_mode(incomplete: str) -> list[str]:
    return [word for word in ("adv", "dis") if word.startswith(incomplete)]


Words = Annotated[
    list[str],
    typer.Argument(
        metavar="EXPR [adv|dis]",
        help="Dice, such as 2d6+1, d6+d8, 3d6kh2 or 'b[2d10]+2 bite'; then adv or dis, if either applies.",
        autocompletion=_complete_mode,
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def read(words: list[str]) -> tuple[Expression, Mode]:
    """The roll in its mode. Notation that the shell split at its spaces is put together again."""
    if unknown := next((word for word in words if word.startswith("--")), None):
        raise Malformed(f"There is no option {unknown}. --help lists them.")
    modes = {_MODES[word.lower()] for word in words[1:] if word.lower() in _MODES}
    # With both, they cancel.
    mode = modes.pop() if len(modes) == 1 else Mode.NORMAL
    notation = words[:1] + [word for word in words[1:] if word.lower() not in _MODES]
    expression = parse(" ".join(notation))
    # A mistyped "adv" must not pass for a label.
    if expression.label and expression.label not in words[0]:
        whole = " ".join(notation)
        raise Malformed(f'Expected adv or dis, not {notation[-1]!r}. For a label, quote the whole roll: "{whole}".')
    return expression.with_mode(mode), mode


def title(expression: Expression, mode: Mode) -> str:
    """The roll as it is said at the table: "2d6+1 with advantage"."""
    text = f"{expression.with_mode(Mode.NORMAL)} {expression.label}".rstrip()
    if mode is Mode.NORMAL:
        return text
    return f"{text} with {mode}" if expression.takes_mode else f"{text}, which {mode} does not change"
