"""`perilous roll`."""

import random
import re
from typing import Annotated

import typer

from perilous.cli.dice_words import COLOURS, AsJson, Words, read, title
from perilous.cli.output import Styled, say, say_json
from perilous.dice import Result
from perilous.dice.compare import Outcome, has_outcome, outcome_of
from perilous.errors import Malformed

_VERDICTS: dict[Outcome, str] = {"miss": "miss", "partial": "partial success", "full": "full success"}


def roll(
    words: Words,
    dice: Annotated[
        str | None, typer.Option(metavar="3,8", help="The faces of real dice: base dice, the extra die, bonus dice.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Roll the same way each time.")] = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice. A dropped die is shown in brackets.

    \b
    Examples:
      perilous roll 2d6+1
      perilous roll d6+d8 adv
      perilous roll "b[2d10]+2 bite"
      perilous roll 2d6 dis --dice 6,4,1 --json
    """
    expression, mode = read(words)
    if dice is None:
        result = expression.roll(None if seed is None else random.Random(seed))
    elif seed is None:
        result = expression.resolve(_faces(dice))
    else:
        raise Malformed("Give --dice or --seed, not both: real dice need no seed.")
    outcome = outcome_of(result.total) if has_outcome(expression) else None
    if as_json:
        rolled = {"total": result.total, "dice": result.dice, "kept": result.kept}
        say_json(rolled | {"outcome": outcome} if outcome else rolled)
        return
    verdict = Styled(f", {_VERDICTS[outcome]}", COLOURS[outcome]) if outcome else ""
    say(f"{title(expression, mode)}:", *_shown(result), " ", Styled(str(result.total), bold=True), verdict)


def _faces(text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if not all(re.fullmatch(r"[0-9]{1,9}", face) for face in faces):
        raise Malformed(f"--dice takes the faces as whole numbers, such as 3,8, not {text[:40]!r}.")
    return [int(face) for face in faces]


def _shown(result: Result) -> list[str | Styled]:
    faces: list[str | Styled] = [
        Styled(f" ({face})", dim=True) if index in result.dropped else f" {face}"
        for index, face in enumerate(result.dice)
    ]
    return [*faces, f" {result.modifier:+} =" if result.modifier else " ="] if faces else []
