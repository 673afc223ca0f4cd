"""`perilous import`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from perilous.cli.output import Styled, say, say_json, warn
from perilous.errors import Malformed

if TYPE_CHECKING:
    from perilous.importers.reading import Imported


def import_file(
    file: Annotated[Path, typer.Argument(help="From Foundry VTT, Dungeon Paper, Roll20 or Perilous.")],
    json: Annotated[bool, typer.Option("--json", help="Print what it converts to, as JSON.")] = False,
    out: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write the character file or the pack here. For several, name a folder."),
    ] = None,
) -> None:
    """Convert another tool's file, and list every change and guess.

    \b
    Examples:
      perilous import fvtt-Actor-mara.json -o mara.json
      perilous import monsters.db -o monsters.toml
    """
    from perilous.content.loader import core
    from perilous.importers import reading, summary
    from perilous.table.character_file import LARGEST_FILE

    try:
        with file.open("rb") as opened:
            raw = opened.read(LARGEST_FILE + 1)
    except OSError as error:
        hint = " For a Foundry 11 pack, use Export Data on each entry in Foundry." if file.is_dir() else ""
        raise Malformed(f"Could not read {file}: {error.strerror}.{hint}") from None
    imported = reading.read(raw, file.name, core())
    shown = summary.as_data(imported)
    if out:
        _write(imported, out, file)
    if json:
        say_json(shown)
        return
    say(Styled(f"From {imported.source}", bold=True))
    for kind, entries in shown.items():
        if entries and kind != "notes":
            say(Styled(f"{kind.title()} ({len(entries)}): ", bold=True), "; ".join(each["name"] for each in entries))
    for note in shown["notes"]:
        say(f"- {' '.join(note.split())}")
    if not out:
        warn("Nothing is saved. Add -o to write a file, or drop this one on a table's page.")


def _write(imported: Imported, out: Path, source: Path) -> None:
    import tomli_w

    from perilous.importers.names import id_for

    files = {}
    if pack := imported.pack:
        data = pack.model_dump(mode="json", exclude_defaults=True)
        files[f"{id_for(pack.name)}.toml"] = tomli_w.dumps(data, multiline_strings=True)
    for number, each in enumerate(imported.characters, 1):
        name = id_for(each.file.name)
        files[f"{name}-{number}.json" if f"{name}.json" in files else f"{name}.json"] = each.file.as_json()
    if not files:
        warn("Perilous has all of this already, so there is nothing to write.")
    elif len(files) > 1 and out.suffix and not out.is_dir():
        raise Malformed(f"This converts to {len(files)} files. Give -o a folder for them.")
    for name, text in files.items():
        path = out / name if len(files) > 1 or out.is_dir() else out
        try:
            if path.exists() and path.samefile(source):
                raise Malformed(f"{path} is the file being imported. Give -o another name.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
        except OSError as error:
            raise Malformed(f"Could not write {path}: {error.strerror}.") from None
        warn(f"Wrote {path}.")
