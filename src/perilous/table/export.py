"""A whole table as one JSON file: state, log and pictures. Seats are in it; their tokens are not."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar, cast

from pydantic import BaseModel, TypeAdapter, ValidationError

from perilous.content.lenient import lower_keys, read_as
from perilous.content.words import Model
from perilous.errors import Malformed, Refusal, TooLarge
from perilous.files import read_json
from perilous.rules.state import CAMPAIGN, KINDS, Campaign, Change, Character, Entity, Held, Seat, State
from perilous.table.commands import explain
from perilous.table.limits import check_room
from perilous.table.log import Changes, Entry
from perilous.table.table import GM, Table
from perilous.table.view import character_view

M = TypeVar("M", bound=BaseModel)

VERSION = 1
LARGEST_TABLE = 256 * 2**20
"""What a table's state, log and pictures may weigh together, as they are written in this file."""
LARGEST_FILE = LARGEST_TABLE + 8 * 2**20
LARGEST_PICTURE = 8 * 2**20

# Entry ids stay exact in a browser, with room to play on.
_LAST_ID = 2**52
_SIGNATURES = {"image/png": b"\x89PNG", "image/jpeg": b"\xff\xd8\xff", "image/gif": b"GIF8", "image/webp": b"RIFF"}


@dataclass(frozen=True)
class Picture:
    media_type: str
    data: bytes

    def __post_init__(self) -> None:
        if len(self.data) > LARGEST_PICTURE:
            raise TooLarge(f"A picture can be at most {LARGEST_PICTURE // 2**20} MB.")
        if self.media_type not in _SIGNATURES or not self.data.startswith(_SIGNATURES[self.media_type]):
            raise Malformed("A picture must be a PNG, JPEG, GIF or WebP file.")

    @property
    def id(self) -> str:
        return hashlib.sha256(self.data).hexdigest()[:32]

    @property
    def weight(self) -> int:
        return len(self.data) * 4 // 3 + 100


class SavedEntity(Model):
    kind: str
    fields: dict[str, Any]


class SavedPicture(Model):
    media_type: str
    base64: str


class TableFile(Model):
    """A whole table. Import it as it was exported."""

    format: Literal["perilous-table"]
    version: int
    entities: list[SavedEntity]
    log: list[dict[str, Any]]
    pictures: tuple[SavedPicture, ...] = ()


def written(model: Entity | Entry) -> str:
    """How an entity or an entry is spelled, in this file and in storage."""
    return model.model_dump_json(exclude_defaults=True)


def write(entities: Iterable[Entity], log: Iterable[Entry], pictures: Iterable[Picture] = ()) -> bytes:
    """The file, with a line for each thing. A long log is taken an entry at a time."""
    parts = {
        "entities": (f'{{"kind":"{each.kind}","fields":{written(each)}}}' for each in entities),
        "log": map(written, log),
        "pictures": (
            SavedPicture(media_type=each.media_type, base64=base64.b64encode(each.data).decode()).model_dump_json()
            for each in pictures
        ),
    }
    arrays = (b',\n"%b":[\n%b\n]' % (name.encode(), b",\n".join(map(str.encode, rows))) for name, rows in parts.items())
    return b'{"format":"perilous-table","version":%d%b}\n' % (VERSION, b"".join(arrays))


def read(raw: bytes) -> tuple[Table, list[Picture]]:
    """The table in a file, with its whole log, or a refusal that says where the file is wrong."""
    data = read_json(raw, "The table file", limit=LARGEST_FILE)
    data = lower_keys(data) if isinstance(data, dict) else {}
    if str(data.get("format")).lower() != "perilous-table":
        raise Malformed('That is not an exported table: it lacks "format": "perilous-table".')
    if str(version := data.get("version"))[:18].isdecimal() and int(str(version)[:18]) > VERSION:
        raise Malformed(f"That table was exported by a newer Perilous (file version {version}). Upgrade to import it.")
    with _reading("its outline"):
        file = read_as(TableFile, data)
    check_room(State(), entities := list(_entities(file)))
    log = list(_log(file))
    if isinstance(version, str):
        # Something has written every number as text, and a change's values have no type to turn them back.
        with _reading("the changes in its log"):
            entities, log = [_retyped(each) for each in entities], [_retyped(each) for each in log]
    with _reading("its packs"):
        table = Table(entities, log)
    with _reading("its state"):
        _check_whole(table)
    _check_sheets(table)
    return table, list(_pictures(file))


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, Refusal) as error:
        cause = explain(error) if isinstance(error, ValidationError) else error
        raise Malformed(f"The table file is damaged, in {place}. {cause}") from None


def _retyped(model: M) -> M:
    return model.model_copy(update={name: _with_typed_changes(value) for name, value in model})


def _with_typed_changes(value: Any) -> Any:
    if isinstance(value, Changes):
        return Changes(_with_typed_changes(tuple(value)))
    if not (isinstance(value, tuple) and value and isinstance(value[0], Change)):
        return value
    return tuple(each.model_copy(update={side: _typed(each, side) for side in ("before", "after")}) for each in value)


def _typed(change: Change, side: str) -> dict[str, Any] | None:
    _check_kind(change.kind)
    fields = getattr(change, side) and dict(getattr(change, side))
    for path, value in (fields or {}).items():
        name, colon, key = path.partition(":")
        if name in KINDS[change.kind].model_fields:
            adapter = _adapter(change.kind, name)
            read = adapter.validate_python({key: value} if colon else value)
            stored = adapter.dump_python(_with_typed_changes(read), mode="json", exclude_defaults=True)
            fields[path] = stored[key] if colon else stored
    return cast(dict[str, Any] | None, fields)


@cache
def _adapter(kind: str, field: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[kind].model_fields[field].rebuild_annotation())


def _check_kind(kind: str) -> None:
    if kind not in KINDS:
        raise ValueError(f"There is no kind of thing called {kind[:60]!r}.")


def _entities(file: TableFile) -> Iterator[Entity]:
    seen = {""}
    for number, saved in enumerate(file.entities, 1):
        with _reading(f"entity {number}"):
            _check_kind(kind := saved.kind.lower())
            entity = read_as(KINDS[kind], saved.fields)
            if entity.id in seen or len(entity.id) > 200:
                raise ValueError("Each needs a short id of its own.")
        seen.add(entity.id)
        yield entity


def _log(file: TableFile) -> Iterator[Entry]:
    last = 0
    for number, saved in enumerate(file.log, 1):
        with _reading(f"log entry {number}"):
            entry = read_as(Entry, saved)
            if not last < entry.id < _LAST_ID or not 0 <= entry.session < 2**31:
                raise ValueError("Its id must be above the one before, and its id and session within range.")
            if not entry.gm.lines or (entry.players and not entry.players.lines) or entry.at.tzinfo is None:
                raise ValueError("It must say something, and its time needs a zone.")
            for change in entry.changes:
                _check_kind(change.kind)
        last = entry.id
        yield entry


def _pictures(file: TableFile) -> Iterator[Picture]:
    for number, saved in enumerate(file.pictures, 1):
        with _reading(f"picture {number}"):
            picture = Picture(saved.media_type, base64.b64decode(saved.base64, validate=True))
        yield picture


def _check_whole(table: Table) -> None:
    found = table.state.by_id
    if not isinstance(found.get(CAMPAIGN), Campaign):
        raise ValueError("The campaign is missing.")
    if [each.id for each in found.values() if isinstance(each, Seat) and each.gm] != [GM]:
        raise ValueError(f"There must be one GM's seat, with the id {GM!r}.")
    if not table.log:
        raise ValueError("The log is empty.")
    removed = {change.entity for entry in table.log for change in entry.changes if change.after is None}
    for each in found.values():
        owner = each.holder if isinstance(each, Held) else each.seat if isinstance(each, Character) else None
        if owner is not None and owner not in found and owner not in removed:
            raise ValueError(f"The {each.noun} {each.id!r} belongs to {owner[:60]!r}, which is not in the file.")


def _check_sheets(table: Table) -> None:
    """A sheet that cannot be worked out, for want of its playbook or a score, would shut the whole table."""
    world = table.seen_by(GM)
    for character in world.all(Character):
        with _reading(f"the sheet of {character.name}"):
            try:
                character_view(world, character)
            except LookupError as error:
                raise ValueError(f"It lacks {error}.") from None
