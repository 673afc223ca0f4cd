"""SQLite: one file, and one server at a time."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine
from sqlalchemy.exc import DBAPIError

from perilous.errors import Illegal, Unavailable
from perilous.storage import backups, migrations
from perilous.storage.database import CONNECTIONS, Database, cause_of
from perilous.storage.sqlite_files import claim, connect


class Sqlite(Database):
    shared = False

    def __init__(self, path: Path) -> None:
        self.path = path
        self._claim = claim(path)
        if not path.exists():
            path.touch(0o600)
        self._file = path.stat().st_ino
        engine = create_engine(
            "sqlite://", creator=self._connect, poolclass=QueuePool, pool_size=CONNECTIONS, hide_parameters=True
        )
        try:
            self._migrate(engine)
        except BaseException:
            engine.dispose()
            self._claim.close()
            raise
        super().__init__(engine)

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self.path)
        connection.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA foreign_keys=ON")
        return connection

    def _migrate(self, engine: Engine) -> None:
        try:
            with engine.connect() as connection:
                revision = migrations.revision_of(connection)
                connection.exec_driver_sql("PRAGMA journal_mode=WAL").close()
                if revision != migrations.revisions()[-1]:
                    if revision:
                        backups.back_up(self.path, backups.place(self.path, f"before-migration-{revision}"))
                    self.begin(connection, writing=True)
                    migrations.upgrade(connection)
                    connection.commit()
        except DBAPIError as error:
            advice = "`perilous restore` puts a backup in its place."
            raise Illegal(f"{self.path} cannot be opened: {cause_of(error)}. {advice}") from None

    def begin(self, connection: Connection, *, writing: bool) -> None:
        # SQLite would go on writing to a deleted file, and all of it would be gone at the next start.
        try:
            there = self.path.stat().st_ino == self._file
        except OSError:
            there = False
        if not there:
            raise Unavailable("The server's database file has been moved or deleted. Play resumes when it is back.")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    def announce(self, connection: Connection, table: str, version: int) -> None:
        """There is no other server to tell."""

    def watch(self, changed: Callable[[str, int], object]) -> None:
        """There is no other server to hear."""

    def hold(self, lease: str) -> bool:
        return True

    def keep_safe(self) -> None:
        backups.rotate(self.path)

    def close(self) -> None:
        super().close()
        self._claim.close()
