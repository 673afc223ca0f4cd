"""Files to import. All are synthetic: written for these tests, in the shapes of the tools' schemas."""

import json
from pathlib import Path

from perilous.content.loader import core
from perilous.importers import reading, summary

SYNTHETIC = Path(__file__).parents[1] / "importing" / "synthetic"
FILES = sorted(each.name for each in SYNTHETIC.iterdir())


def raw(name):
    return (SYNTHETIC / name).read_bytes()


def data(name):
    return json.loads(raw(name))


def imported(file, content=None):
    """`file` is a synthetic file's name, bytes, or data to be written as JSON."""
    if not isinstance(file, bytes):
        file = raw(file) if isinstance(file, str) else json.dumps(file).encode()
    return reading.read(file, "brought.json", content or core())


def converted(file):
    """What `perilous import --json` prints."""
    return summary.as_data(imported(file))


def noted(result, *words):
    return any(all(word in note for word in words) for note in result["notes"])


def bring(game, file, **fields):
    """Imports a file's first character, and returns their id."""
    arrival = imported(file, game.table.content).characters[0]
    return game.do("import_character", file=arrival.file.model_dump(mode="json"), **fields).created
