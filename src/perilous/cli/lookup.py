"""`perilous show` and `perilous list`."""

import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from perilous.cli.dice_words import AsJson
from perilous.cli.output import Styled, say, say_json
from perilous.cli.pack import content_with
from perilous.errors import NotFound

if TYPE_CHECKING:
    from perilous.rules.lookup import Article

Packs = Annotated[list[Path] | None, typer.Option("--pack", metavar="PATH", help="A pack to include. Repeat for more.")]
KINDS = ("playbooks", "moves", "spells", "items", "monsters", "heritages", "backgrounds", "skills", "terms")
WIDEST = 100


def show(
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="A name, or an id.")], packs: Packs = None
) -> None:
    """Show a move, spell, item, playbook, monster or term.

    \b
    Examples:
      perilous show hack and slash
      perilous show fighter/merciless
      perilous show kindle --pack my-pack
    """
    from perilous.rules import lookup
    from perilous.rules.wording import listed

    query, among = " ".join(name), lookup.articles(content_with(packs or []), monsters=True)
    if not (found := lookup.named(among, query)):
        near = list(dict.fromkeys(f"“{each.name}”" for each in lookup.search(among, query, limit=4)))
        hint = f"Did you mean {listed(near, 'or')}?" if near else "Try `perilous list moves`."
        raise NotFound(f"Nothing is called “{query[:60]}”. {hint}")
    for number, article in enumerate(found):
        if number:
            say()
        _print(article)


def _print(article: "Article") -> None:
    width = min(WIDEST, shutil.get_terminal_size().columns)
    say(Styled(article.name, "yellow", bold=True), Styled(f"  {article.entry.id}", dim=True))
    say(Styled(article.heading, "cyan"))
    bold = False
    for line in f"\n{article.text}".replace("**\n\n- ", "**\n- ").rstrip().splitlines():
        hanging = "  " if line.startswith("- ") else ""
        for row in textwrap.wrap(line, max(20, width), subsequent_indent=hanging) or [""]:
            pieces = row.split("**")
            say(*(Styled(piece, bold=True) if (index % 2) != bold else piece for index, piece in enumerate(pieces)))
            bold ^= len(pieces) % 2 == 0


def list_(
    kind: Annotated[
        str, typer.Argument(metavar="KIND", help=f"One of: {', '.join(KINDS)}.", autocompletion=lambda: KINDS)
    ],
    as_json: AsJson = False,
    packs: Packs = None,
) -> None:
    """List the content of one kind.

    \b
    Examples:
      perilous list playbooks
      perilous list monsters --json
      perilous list moves --pack my-pack
    """
    from perilous.content.faults import did_you_mean, quoted
    from perilous.rules import lookup

    if kind.lower() not in KINDS:
        raise NotFound(f"There is no kind {quoted(kind)}." + did_you_mean(kind, KINDS))
    found = [each for each in lookup.articles(content_with(packs or []), monsters=True) if each.kind == kind.lower()]
    if as_json:
        say_json([_record(each) for each in found])
        return
    names, ids = (max((len(getattr(each.entry, field)) for each in found), default=0) for field in ("name", "id"))
    for each in found:
        say(Styled(each.name.ljust(names), bold=True), Styled(f"  {each.entry.id:{ids}}  ", dim=True), each.heading)


def _record(article: "Article") -> dict[str, object]:
    from perilous.content.monsters import StatBlock

    entry = article.entry
    own = {
        "playbooks": {"base_hp", "base_load", "damage"},
        "moves": {"playbook"},
        "backgrounds": {"playbook"},
        "spells": {"list", "level"},
        "items": {"price", "weight", "tags"},
        "monsters": {"hp", "armor"},
    }
    # Some plain gear has nothing to say beyond its tags.
    record = {"id": entry.id, "name": entry.name, "text": article.text.replace("**", "") or article.heading}
    more = entry.model_dump(mode="json", include=own.get(article.kind, set()))
    if isinstance(entry, StatBlock):
        more["damage"] = entry.attacks[0].damage if entry.attacks else None
    return {**record, **more}
