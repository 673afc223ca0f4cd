"""Queries. Each takes a connection that is already in a transaction."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from pydantic import ValidationError
from sqlalchemy import Connection, Select, bindparam, func, select

from perilous.errors import Illegal, NotFound
from perilous.rules.state import KINDS, Entity
from perilous.storage.schema import entities, entries, memos, pictures, receipts, tables, tokens
from perilous.table import export
from perilous.table.export import Picture
from perilous.table.log import LONGEST_TAIL, Entry, tail_from


class Head(NamedTuple):
    """A table's own row."""

    id: str
    version: int
    name: str
    invite: str
    weight: int
    played: int
    deleted: bool

    @property
    def last_played(self) -> datetime:
        return datetime.fromtimestamp(self.played, UTC)


@dataclass(frozen=True)
class Snapshot:
    head: Head
    entities: list[Entity]
    log: list[Entry]
    tokens: dict[str, str]
    """Each token's digest with its seat, oldest first."""


_VERSION = select(tables.c.version).where(tables.c.id == bindparam("id"))


def no_such_table() -> NotFound:
    return NotFound("There is no such table on this server. If it was deleted, the host can bring it back.")


def heads(connection: Connection) -> list[Head]:
    return [Head(*row) for row in connection.execute(select(tables).order_by(tables.c.played.desc(), tables.c.id))]


def count_tables(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(~tables.c.deleted)).scalar_one()


def version(connection: Connection, table: str) -> int | None:
    found: int | None = connection.scalar(_VERSION, {"id": table})
    return found


def versions(connection: Connection, ids: list[str]) -> dict[str, int]:
    query = select(tables.c.id, tables.c.version).where(tables.c.id.in_(ids))
    return {row.id: row.version for row in connection.execute(query)}


def snapshot(connection: Connection, table: str) -> Snapshot:
    """The state, with the end of the log. It takes no longer for a long campaign."""
    head = _head(connection, table)
    last = connection.scalar(select(func.max(entries.c.id)).where(entries.c.table_id == table)) or 0
    latest = _log_of(table).where(entries.c.id >= tail_from(last)).order_by(entries.c.id.desc()).limit(LONGEST_TAIL)
    return Snapshot(
        head, _entities(connection, table), list(_entries(connection, latest))[::-1], _tokens(connection, table)
    )


def since(connection: Connection, table: str, entry: int) -> Snapshot:
    """The entries after that one, and those of the entities that they changed which still exist."""
    head = _head(connection, table)
    later = list(_entries(connection, _log_of(table).where(entries.c.id > entry).order_by(entries.c.id)))
    changed = {change.entity for each in later for change in each.changes}
    return Snapshot(head, _entities(connection, table, changed), later, _tokens(connection, table))


def log(
    connection: Connection,
    table: str,
    *,
    limit: int,
    secrets: bool = True,
    after: int | None = None,
    before: int | None = None,
    session: int | None = None,
) -> list[Entry]:
    """Oldest first: the first `limit` that follow `after`, or without it the last `limit`."""
    query = _log_of(table).order_by(entries.c.id.desc() if after is None else entries.c.id).limit(limit)
    if not secrets:
        query = query.where(~entries.c.secret)
    if after is not None:
        query = query.where(entries.c.id > after)
    if before is not None:
        query = query.where(entries.c.id < before)
    if session is not None:
        query = query.where(entries.c.session == session)
    return sorted(_entries(connection, query), key=lambda entry: entry.id)


def count_entries(connection: Connection, table: str, first: int, most: int) -> int:
    """How many there are from `first` on, counting no further than `most`."""
    ids = select(entries.c.id).where(entries.c.table_id == table, entries.c.id >= first).limit(most)
    return connection.execute(select(func.count()).select_from(ids.subquery())).scalar_one()


def receipt(connection: Connection, table: str, key: str) -> tuple[str, Entry] | None:
    """The digest of the command that was given with this key, and its entry."""
    row = connection.execute(select(receipts).where(receipts.c.table_id == table, receipts.c.key == key)).first()
    return (row.command, log(connection, table, after=row.entry - 1, limit=1)[0]) if row else None


def picture(connection: Connection, table: str, id: str) -> Picture | None:
    row = connection.execute(select(pictures).where(pictures.c.table_id == table, pictures.c.id == id)).first()
    return Picture(row.media_type, row.data) if row else None


def memos_of(connection: Connection, table: str | None, prefix: str) -> dict[str, dict[str, str]]:
    """By table and then by key, for one table or for all that are not deleted."""
    query = select(memos).join(tables).where(~tables.c.deleted, func.substr(memos.c.key, 1, len(prefix)) == prefix)
    found: dict[str, dict[str, str]] = {}
    for row in connection.execute(query if table is None else query.where(memos.c.table_id == table)):
        found.setdefault(row.table_id, {})[row.key] = row.value
    return found


def exported(connection: Connection, table: str) -> bytes:
    stored = connection.execute(select(pictures).where(pictures.c.table_id == table).order_by(pictures.c.id)).all()
    return export.write(
        _entities(connection, table),
        _entries(connection, _log_of(table).order_by(entries.c.id)),
        (Picture(row.media_type, row.data) for row in stored),
    )


def _head(connection: Connection, table: str) -> Head:
    if row := connection.execute(select(tables).where(tables.c.id == table)).first():
        return Head(*row)
    raise no_such_table()


def _tokens(connection: Connection, table: str) -> dict[str, str]:
    rows = connection.execute(select(tokens).where(tokens.c.table_id == table).order_by(tokens.c.version))
    return {row.digest: row.seat for row in rows}


def _entities(connection: Connection, table: str, ids: Iterable[str] | None = None) -> list[Entity]:
    query = select(entities.c.kind, entities.c.data).where(entities.c.table_id == table)
    rows = connection.execute(query if ids is None else query.where(entities.c.id.in_(ids))).all()
    try:
        return sorted((KINDS[kind].model_validate_json(data) for kind, data in rows), key=lambda each: each.order)
    except (KeyError, ValidationError) as error:
        raise _unreadable() from error


def _log_of(table: str) -> Select[Any, Any]:
    return select(entries.c.data, entries.c.undone).where(entries.c.table_id == table)


def _entries(connection: Connection, query: Select[Any, Any]) -> Iterator[Entry]:
    for data, undone in connection.execute(query):
        try:
            entry = Entry.model_validate_json(data)
        except ValidationError as error:
            raise _unreadable() from error
        yield entry.model_copy(update={"undone": True}) if undone else entry


def _unreadable() -> Illegal:
    return Illegal("This table holds something from a newer Perilous, and has been left untouched. Upgrade to open it.")
