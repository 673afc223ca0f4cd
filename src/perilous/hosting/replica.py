"""This server's copy of a stored table, and how the two are kept in step."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from perilous.errors import Refusal, TooLarge, Unauthorized, Unavailable
from perilous.hosting.listening import Listener
from perilous.rules.state import Campaign, Entity
from perilous.storage import reading, writing
from perilous.storage.database import Database
from perilous.storage.reading import Head, Snapshot, no_such_table
from perilous.storage.writing import Commit, Conflict
from perilous.table.export import LARGEST_TABLE, written
from perilous.table.log import Entry, keep_tail
from perilous.table.table import Decision, Table

T = TypeVar("T")

_ATTEMPTS = 100


def no_such_token() -> Unauthorized:
    return Unauthorized("No seat at this table answers to that token. Ask the GM for a new link.")


def check_weight(weight: int) -> None:
    if weight > LARGEST_TABLE:
        raise TooLarge(f"A table holds at most {LARGEST_TABLE // 2**20} MB of state, log and pictures.")


class Replica:
    """One change is in flight at a time, and memory changes only after its commit."""

    def __init__(self, database: Database, snapshot: Snapshot) -> None:
        self.id = snapshot.head.id
        self._database = database
        self._lock = asyncio.Lock()
        self._listeners: set[Listener] = set()
        self.unsure = False
        """Whether the last commit's outcome is unknown."""
        self._take(snapshot)

    def _take(self, snapshot: Snapshot) -> None:
        self.table = Table(snapshot.entities, snapshot.log)
        self.head, self._tokens = snapshot.head, snapshot.tokens

    async def refresh(self) -> None:
        """Catches up with storage, if storage can be ahead."""
        if self._database.shared or self.unsure:
            stored = await self._database.read(partial(reading.version, table=self.id))
            if self.unsure or stored != self.head.version:
                async with self._lock:
                    if self.unsure or stored != self.head.version:
                        await self._catch_up()

    async def _catch_up(self) -> bool:
        """Says whether there was anything new."""
        news = await self._database.read(partial(reading.since, table=self.id, entry=self.table.log[-1].id))
        if news.head.version < self.head.version:  # The database was put back to an earlier day.
            self._take(await self._database.read(partial(reading.snapshot, table=self.id)))
            self._tell((), missed=True)
        elif news.head.version > self.head.version:
            changed = {change.entity for entry in news.log for change in entry.changes}
            removed = (changed & self.table.state.by_id.keys()) - {each.id for each in news.entities}
            self._apply(news.head, news.log, news.entities, removed, news.tokens)
        else:
            self.unsure = False
            return False
        self.unsure = False
        return True

    async def _change(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Makes an attempt against the newest state. It finishes even if the asker stops waiting."""
        return await asyncio.shield(self._in_turn(attempt))

    async def _in_turn(self, attempt: Callable[[], Awaitable[T]]) -> T:
        async with self._lock:
            for _ in range(_ATTEMPTS):
                try:
                    return await attempt()
                except Conflict:
                    await self._catch_up()
                except Unavailable:
                    raise
                except Refusal:
                    # A refusal is only good if it was made of the state as it stands.
                    if not ((self._database.shared or self.unsure) and await self._catch_up()):
                        raise
        raise Unavailable("The table is too busy to take that just now. Try again.")

    async def _commit(self, commit: Commit, *, invite: str | None = None, deleted: bool | None = None) -> None:
        was = self.head
        if was.deleted and deleted is None:
            raise no_such_table()
        state = self.table.state.by_id
        replaced = (state[id] for id in (*commit.removed, *(each.id for each in commit.put)) if id in state)
        head = Head(
            id=self.id,
            version=was.version + 1,
            name=next((each.name for each in commit.put if isinstance(each, Campaign)), was.name),
            invite=invite or was.invite,
            weight=was.weight + commit.weight - sum(len(written(each).encode()) for each in replaced),
            played=int(time.time()) if commit.log else was.played,
            deleted=bool(deleted),
        )
        check_weight(head.weight)

        def store(connection: Connection) -> None:
            writing.advance(connection, head, commit)
            self._database.announce(connection, head.id, head.version)

        try:
            await self._database.write(self.id, store)
        except Unavailable:
            self.unsure = True
            raise
        self.unsure = False
        tokens = self._tokens
        if commit.granted or commit.revoked:
            tokens = {key: seat for key, seat in tokens.items() if key not in commit.revoked} | dict(commit.granted)
        self._apply(head, commit.log, commit.put, commit.removed, tokens)

    def _apply(
        self, head: Head, log: Sequence[Entry], put: Iterable[Entity], removed: Iterable[str], tokens: dict[str, str]
    ) -> None:
        for entry in log:
            # The state goes to where the last entry left it, along with the first.
            self.table.apply(Decision(entry, tuple(put), tuple(removed)))
            put = removed = ()
        keep_tail(self.table.log)
        self.head, self._tokens = head, tokens
        self._tell(log)

    def _tell(self, log: Sequence[Entry], *, missed: bool = False) -> None:
        for listener in self._listeners:
            if self.head.deleted:
                listener.end(no_such_table())
            elif listener.digest and listener.digest not in self._tokens:
                listener.end(no_such_token())
            else:
                listener.tell(log, missed=missed)
