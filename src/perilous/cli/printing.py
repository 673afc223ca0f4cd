"""`perilous sheet` and `perilous print`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from perilous.cli.output import say, warn
from perilous.cli.pack import content_with
from perilous.errors import Illegal, NotFound

if TYPE_CHECKING:
    from perilous.printing.blocks import Handout
    from perilous.rules.world import World


class Size(StrEnum):
    a4 = "a4"
    letter = "letter"


Out = Annotated[Path, typer.Option("--output", "-o", metavar="OUT.pdf", help="Where to write the PDF.")]
PaperSize = Annotated[Size, typer.Option(case_sensitive=False, help="The size of the paper.")]
Packs = Annotated[
    list[Path] | None, typer.Option("--pack", metavar="PATH", help="A homebrew pack, as a file or folder. Repeatable.")
]

blanks = typer.Typer(
    help="Make a PDF of blank playbooks, the moves sheet or the GM sheet.", no_args_is_help=True, rich_markup_mode=None
)


def sheet(
    file: Annotated[Path, typer.Argument(help="A character file.")], out: Out, paper: PaperSize = Size.a4
) -> None:
    """Make a PDF of a character file.

    \b
    Example:
      perilous sheet thief.json -o thief.pdf --paper letter
    """
    from perilous.printing.character import character_sheet
    from perilous.table import character_file

    try:
        with file.open("rb") as opened:
            raw = opened.read(character_file.LARGEST_FILE + 1)
    except OSError as error:
        raise NotFound(f"{file} cannot be read: {error.strerror}.") from None
    if out.exists() and out.samefile(file):
        raise Illegal(f"That would write the PDF over {file}. Give -o another name.")
    _write([character_sheet(*character_file.open_alone(character_file.read(raw, file.name)))], out, paper)


@blanks.command()
def playbooks(
    out: Out,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="By default all of them, or all of those in --pack.")
    ] = None,
    paper: PaperSize = Size.a4,
    packs: Packs = None,
) -> None:
    """Blank playbooks, to fill in with a pencil."""
    from perilous.printing.playbook import blank_playbook

    world = _table(packs)
    own = [each.id for pack in world.content.packs[1:] for each in pack.playbooks]
    wanted = [id.strip().lower() for id in ids or own or world.content.playbooks.by_id]
    _write([blank_playbook(world, world.content.playbooks[id]) for id in dict.fromkeys(wanted)], out, paper)


@blanks.command()
def moves(out: Out, paper: PaperSize = Size.a4, packs: Packs = None) -> None:
    """The basic and special moves, with the rules that every player needs."""
    from perilous.printing.references import moves_sheet

    _write([moves_sheet(_table(packs))], out, paper)


@blanks.command()
def gm(out: Out, paper: PaperSize = Size.a4, packs: Packs = None) -> None:
    """The GM's agenda, principles and moves, with damage, tags and prices."""
    from perilous.printing.references import gm_sheet

    _write([gm_sheet(_table(packs))], out, paper)


def _table(paths: list[Path] | None) -> "World":
    from perilous.table.character_file import empty_table

    return empty_table(content_with(paths or ()))


def _write(handouts: "list[Handout]", out: Path, paper: Size) -> None:
    from perilous.printing import press

    printed = press.typeset(press.job(handouts, paper.value))
    try:
        out.write_bytes(printed.pdf)
    except OSError as error:
        raise Illegal(f"{out} cannot be written: {error.strerror}.") from None
    if printed.warning:
        warn(printed.warning)
    say(str(out))
