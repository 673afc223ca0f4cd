"""Tells a file's format from its content, and converts it for one table."""

import re
from dataclasses import dataclass, field
from pathlib import PurePath
from random import Random
from typing import Any

from perilous.content.loader import read_files
from perilous.content.pack import Content, Pack
from perilous.errors import Malformed, TooLarge
from perilous.files import decode, read_json_series
from perilous.importers import characters, dungeon_paper, foundry, roll20
from perilous.importers.classic import Found
from perilous.importers.loose import Loose
from perilous.importers.names import Names
from perilous.importers.packs import Packer
from perilous.rules import homebrew
from perilous.rules.play import Play
from perilous.rules.state import Character
from perilous.rules.world import World
from perilous.table import character_file
from perilous.table.character_file import LARGEST_FILE
from perilous.table.character_format import FORMAT, CharacterFile

MOST_CHARACTERS, MOST_ENTRIES, MOST_VALUES = 30, 3_000, 300_000
_READS = "It reads Foundry VTT, Dungeon Paper and Roll20 exports, and its own character files and packs."
_SIGNATURES = {
    b"%PDF": "is a PDF, which cannot be read. Type the character into the form for a paper sheet.",
    b"PK\x03\x04": "is a zip archive. Unpack it, and import the files inside.",
    b"\x89PNG": "is a picture. Type the character into the form for a paper sheet.",
    b"\xff\xd8\xff": "is a picture. Type the character into the form for a paper sheet.",
}
_LEVELDB = bytes.fromhex("57fb808b247547db")
_TOML = re.compile(r"^[ \t]*[\"']?(?:id|name)[\"']?[ \t]*=", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class Arrival:
    file: CharacterFile
    notes: list[str]


@dataclass(frozen=True)
class Imported:
    source: str
    characters: list[Arrival] = field(default_factory=list)
    pack: Pack | None = None
    """What the table lacks, of all that is on no character's sheet."""
    entries: dict[str, list[Any]] = field(default_factory=dict)
    """By shelf, what each of those entries became, whether it is in the pack or was here already."""
    notes: list[str] = field(default_factory=list)


def read(raw: bytes, name: str, content: Content) -> Imported:
    """Nothing is saved. A file that cannot be used is refused, with the cause."""
    if len(raw) > LARGEST_FILE:
        raise TooLarge(f"{name} is too large to import: the most is {LARGEST_FILE // 2**20} MB.")
    if raw.startswith(b"PK") and b".toml" in raw:
        return _own_pack(raw, name, content)
    if cause := next((cause for mark, cause in _SIGNATURES.items() if raw.startswith(mark)), None):
        raise Malformed(f"{name} {cause}")
    if raw.endswith(_LEVELDB):
        raise Malformed(f"{name} is part of a Foundry 11 pack. In Foundry, use Export Data on each entry instead.")
    text = decode(raw, name).strip()
    if text and text[0] not in "{[":
        if not _TOML.search(text):
            raise Malformed(f"{name} is not JSON, so Perilous cannot import it. {_READS}")
        return _own_pack(raw, name, content)
    values = read_json_series(raw, name, limit=LARGEST_FILE)
    if _count(values) > MOST_VALUES:
        raise TooLarge(f"{name} holds more than {MOST_VALUES:,} values, which is too many for one import.")
    documents = [Loose(each) for value in values for each in (value if isinstance(value, list) else [value])]
    if len(documents) == 1 and (format := documents[0]["format"].word()).startswith("perilous-"):
        if format != FORMAT:
            raise Malformed(f"{name} is a whole table. Import it on the host's page, where tables are made.")
        return Imported("Perilous", [Arrival(character_file.from_data(documents[0].raw, name), [])])
    return convert(_found(documents, name), PurePath(name).stem, content)


def _count(values: list[Any]) -> int:
    count = 0
    while values:
        count += len(values)
        inner = (each.values() if isinstance(each, dict) else each for each in values if isinstance(each, dict | list))
        values = [value for each in inner for value in each]
    return count


def _own_pack(raw: bytes, name: str, content: Content) -> Imported:
    draft = read_files({name: raw})
    pack = homebrew.checked(
        draft, Content(*content.packs[:1], *(each for each in content.packs[1:] if each.id != draft.pack.id))
    )
    shelves = {shelf: list(value) for shelf, value in pack if isinstance(value, tuple) and value}
    return Imported("Perilous", pack=pack, entries=shelves)


def _found(documents: list[Loose], name: str) -> Found:
    if len(documents) == 1 and roll20.recognises(documents[0]):
        return roll20.read(documents[0])
    if any(map(foundry.recognises, documents)):
        return foundry.read(documents, name)
    if len(documents) == 1 and dungeon_paper.recognises(documents[0]):
        return dungeon_paper.read(documents[0])
    raise Malformed(f"{name} is JSON, but of no kind that Perilous knows. {_READS}")


def convert(found: Found, title: str, content: Content) -> Imported:
    if len(found.characters) > MOST_CHARACTERS or len(found.entries) > MOST_ENTRIES:
        raise TooLarge(f"One import takes at most {MOST_CHARACTERS} characters and {MOST_ENTRIES:,} other entries.")
    if not found.characters and not found.entries:
        raise Malformed(" ".join([f"There is nothing to import in this {found.source} file.", *found.notes[:5]]))
    packer = Packer(found.entries, content, title)
    pack = packer.pack
    names = Names(Content(*content.packs, pack) if pack else content)
    arrivals = [Arrival(characters.convert(each, names), each.notes) for each in found.characters]
    entries = {shelf: made for shelf, made in packer.every.items() if made}
    return Imported(found.source, arrivals, pack, entries, [*packer.notes, *found.notes])


def rehearse(world: World, arrivals: list[Arrival]) -> tuple[World, list[tuple[Character, list[str]]]]:
    """The table as it would be with these characters, and all the notes on each. The table itself is unchanged."""
    play = Play(world.state, world.content, Random(0), 0)
    settled = [character_file.settle(play, each.file, None) for each in arrivals]
    return play, [
        (character, [*arrival.notes, *character_file.tell_of_bonds(play, character), *notes])
        for arrival, (character, notes) in zip(arrivals, settled, strict=True)
    ]
