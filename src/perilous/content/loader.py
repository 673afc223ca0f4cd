"""Reads packs from TOML."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from perilous.content.pack import Content, Pack
from perilous.files import read_toml

CORE = Path(__file__).parent / "packs" / "core"
FILE_LIMIT = 2_000_000


def read_pack(files: Mapping[str, bytes]) -> Pack:
    """Makes one pack of several files, by name. Their lists are joined in order."""
    merged: dict[str, Any] = {}
    for name, raw in files.items():
        for key, value in read_toml(raw, name, limit=FILE_LIMIT).items():
            merged[key] = merged.get(key, []) + value if isinstance(value, list) else value
    return Pack.model_validate(merged)


def load_pack(path: Path) -> Pack:
    """Loads a pack from one file, or from every TOML file under a folder."""
    paths = sorted(path.rglob("*.toml")) if path.is_dir() else [path]
    return read_pack({each.relative_to(path.parent).as_posix(): each.read_bytes() for each in paths})


@cache
def core() -> Content:
    return Content(load_pack(CORE))
