"""Reads packs from TOML: a folder, a file, several files or a zip."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import ValidationError

from perilous.content.faults import MOST_SHOWN, Fault, complaints, did_you_mean, quoted, refuse
from perilous.content.lenient import lower_keys, read_as
from perilous.content.moves import Definition
from perilous.content.pack import FORMAT, SHELVES, Content, Pack
from perilous.errors import Malformed, NotFound, Refusal, TooLarge
from perilous.files import read_toml

CORE = Path(__file__).parent / "packs" / "core"
LARGEST_PACK = 1_000_000
MOST_FILES = 200

_TOO_LARGE = f"A pack is at most {LARGEST_PACK:,} bytes, in at most {MOST_FILES} files. Split it into several packs."


@dataclass
class Draft:
    """A pack as far as it could be read, so that all of its faults can be told at once."""

    head: dict[str, Any] = field(default_factory=dict)
    entries: list[tuple[str, str, Definition]] = field(default_factory=list)
    """Each with its file and its shelf."""
    unread: set[str] = field(default_factory=set)
    """The ids of entries with faults. To name one of these is no further fault."""
    faults: list[Fault] = field(default_factory=list)
    whole: bool = True
    """Every file was TOML, so whatever seems to be missing really is."""

    @classmethod
    def of(cls, pack: Pack) -> "Draft":
        head = {"id": pack.id, "name": pack.name, "text": pack.text}
        return cls(head, [("", shelf, each) for shelf, each in pack.entries()])

    @property
    def pack(self) -> Pack:
        head: dict[str, Any] = {"id": "unnamed", "name": "Unnamed"} | self.head
        return Pack(**head).holding((shelf, each) for _, shelf, each in self.entries)


def entry_name(shelf: str, id: object) -> str:
    return f"[[{shelf}]] {quoted(id)}"


def read_files(files: Mapping[str, bytes]) -> Draft:
    """Makes one pack of several files, by name. Their lists are joined in order."""
    unpacked: dict[str, bytes] = {}
    for name, raw in files.items():
        room = LARGEST_PACK - sum(map(len, unpacked.values()))
        unpacked.update(_unzipped(name, raw, room) if raw.startswith((b"PK\x03\x04", b"PK\x05\x06")) else {name: raw})
    if len(unpacked) > MOST_FILES or sum(map(len, unpacked.values())) > LARGEST_PACK:
        raise TooLarge(_TOO_LARGE)
    if not unpacked:
        raise Malformed("There is no .toml file here, and a pack is made of those.")
    draft, read = Draft(), {}
    for name, raw in unpacked.items():
        try:
            read[name] = lower_keys(read_toml(raw, name, limit=LARGEST_PACK))
        except Refusal as refusal:
            draft.faults.append(Fault("", "", "", str(refusal)))
            draft.whole = False
    _read_head(draft, read)
    for name, data in read.items():
        for shelf in (key for key in data if key in SHELVES):
            _read_shelf(draft, name, shelf, data[shelf])
    return draft


def _belongs(path: PurePosixPath | Path) -> bool:
    """Editors and archivers leave hidden files behind."""
    return path.suffix.lower() == ".toml" and not any(part.startswith((".", "__MACOSX")) for part in path.parts)


def _unzipped(name: str, raw: bytes, room: int) -> Iterator[tuple[str, bytes]]:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            members = [each for each in archive.infolist() if _belongs(PurePosixPath(each.filename))]
            if len(members) > MOST_FILES or sum(each.file_size for each in members) > room:
                raise TooLarge(_TOO_LARGE)
            for member in sorted(members, key=lambda each: PurePosixPath(each.filename)):
                # Python puts no bound on what the other methods unpack at a time.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError
                with archive.open(member) as opened:
                    yield member.filename, opened.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OverflowError, OSError):
        raise Malformed(f"{name} cannot be opened: it is damaged, locked, or not an ordinary zip.") from None


def _read_head(draft: Draft, read: Mapping[str, dict[str, Any]]) -> None:
    given: dict[str, Any] = {}
    homes: dict[str, str] = {}
    for name, data in read.items():
        if type(format := data.get("format")) is int and format > FORMAT:
            raise Malformed(f"{name} is in format {format}, and this Perilous reads format {FORMAT}. Upgrade Perilous.")
        for key in (key for key in data if key not in SHELVES):
            if key not in Pack.model_fields:
                if len(draft.faults) <= MOST_SHOWN:
                    problem = "A pack has no such part." + did_you_mean(key, Pack.model_fields, list_up_to=30)
                    draft.faults.append(Fault(name, "", key[:60], problem))
                draft.whole = False
            elif given.setdefault(key, data[key]) != data[key]:
                draft.faults.append(Fault(name, "", key, f"{homes[key]} gives another. Add one pack at a time."))
            homes.setdefault(key, name)
    try:
        given = read_as(Pack, given).model_dump(include=set(given))
    except ValidationError as error:
        for key, problem in complaints(Pack, error):
            if key in given:
                draft.faults.append(Fault(homes[key], "", key, problem))
                del given[key]
            elif draft.whole:
                fix = f'The pack needs one. Write {key} = "…" at the top of one file, above any [[list]].'
                draft.faults.append(Fault(next(iter(read)), "", key, fix))
    draft.head = given


def _read_shelf(draft: Draft, file: str, shelf: str, entries: object) -> None:
    if not isinstance(entries, list):
        draft.faults.append(Fault(file, "", shelf, f"This is a list. Begin each entry with [[{shelf}]]."))
        draft.whole = False
        return
    for number, entry in enumerate(entries, 1):
        try:
            draft.entries.append((file, shelf, read_as(SHELVES[shelf], entry)))
        except ValidationError as error:
            id = entry.get("id") if isinstance(entry, dict) else None
            draft.unread.add(str(id))
            name = entry_name(shelf, id) if id else f"[[{shelf}]] number {number}"
            if len(draft.faults) <= MOST_SHOWN:
                draft.faults += [Fault(file, name, *each) for each in complaints(SHELVES[shelf], error)]


def read_path(path: Path) -> Draft:
    """Reads one file, or every TOML file under a folder."""
    try:
        if not path.is_dir():
            return read_files({path.name: _bytes(path)})
        paths = sorted(each for each in path.rglob("*") if _belongs(each.relative_to(path)) and each.is_file())
        if len(paths) > MOST_FILES:
            raise TooLarge(_TOO_LARGE)
        return read_files({each.relative_to(path).as_posix(): _bytes(each) for each in paths})
    except OSError as error:
        raise NotFound(f"{error.filename or path} cannot be read: {error.strerror}.") from None


def _bytes(path: Path) -> bytes:
    with path.open("rb") as opened:
        raw = opened.read(LARGEST_PACK + 1)
    if len(raw) > LARGEST_PACK:
        raise TooLarge(_TOO_LARGE)
    return raw


@cache
def core() -> Content:
    """Its cross-references are checked by the tests, and not at every start."""
    draft = read_path(CORE)
    refuse(draft.faults)
    return Content(draft.pack)
