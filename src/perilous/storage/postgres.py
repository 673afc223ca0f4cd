"""PostgreSQL: many servers, with row locks to order their writes and LISTEN/NOTIFY to carry the news."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, create_engine, text
from sqlalchemy.exc import DBAPIError

from perilous.errors import Malformed, Unavailable
from perilous.storage import migrations
from perilous.storage.database import CONNECTIONS, Database, cause_of

CHANNEL = "perilous"

# A database that has gone silent is noticed in seconds. The URL can say otherwise.
_DEFAULTS = {
    "application_name": "perilous",
    "client_encoding": "utf8",
    "connect_timeout": 5,
    "tcp_user_timeout": 15_000,
    "keepalives_idle": 5,
    "keepalives_interval": 3,
    "keepalives_count": 3,
}
# Nor can a server that has gone silent keep its rows and leases for long.
_SESSION = """
    SET lock_timeout = '10s'; SET idle_in_transaction_session_timeout = '60s';
    SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
_NOTIFY = text("SELECT pg_notify(:channel, :notice)")


class Postgres(Database):
    shared = True

    def __init__(self, url: str) -> None:
        try:
            self._parameters: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
        except psycopg.Error:
            raise Malformed("--database is not a URL like postgresql://user:password@host/name.") from None
        self._closing = threading.Event()
        self._leases: set[str] = set()
        self._lessor: psycopg.Connection[Any] | None = None
        self._leasing = threading.Lock()
        engine = create_engine(
            "postgresql+psycopg://", creator=self._pooled, pool_size=CONNECTIONS, hide_parameters=True
        )
        try:
            with engine.begin() as connection:
                # Servers that start together migrate one after the other.
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('perilous migration'))")
                if migrations.revision_of(connection) != migrations.revisions()[-1]:
                    migrations.upgrade(connection)
        except DBAPIError as error:
            raise Unavailable(f"Cannot use the PostgreSQL database: {cause_of(error)}") from None
        finally:
            engine.dispose()
        super().__init__(engine)

    def _connect(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(**self._parameters, autocommit=True)
        connection.execute(_SESSION)
        return connection

    def _pooled(self) -> psycopg.Connection[Any]:
        connection = self._connect()
        connection.autocommit = False
        return connection

    def begin(self, connection: Connection, *, writing: bool) -> None:
        level = "READ COMMITTED" if writing else "REPEATABLE READ, READ ONLY"
        connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL {level}")

    def announce(self, connection: Connection, table: str, version: int) -> None:
        connection.execute(_NOTIFY, {"channel": CHANNEL, "notice": f"{table} {version}"})

    def watch(self, changed: Callable[[str, int], object]) -> None:
        threading.Thread(target=self._listen, args=(changed,), name="perilous-listen", daemon=True).start()

    def _listen(self, changed: Callable[[str, int], object]) -> None:
        while not self._closing.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                while not self._closing.is_set():
                    for notice in connection.notifies(timeout=1):
                        table, _, version = notice.payload.partition(" ")
                        if version.isdecimal() and not self._closing.is_set():
                            changed(table, int(version))
            self._closing.wait(1)

    def hold(self, lease: str) -> bool:
        with self._leasing:
            try:
                self._lessor = self._lessor or self._connect()
                if lease in self._leases:
                    self._lessor.execute("SELECT 1")  # The lock lasts as long as the connection does.
                elif self._lessor.execute("SELECT pg_try_advisory_lock(hashtext(%s))", [lease]).fetchone() == (True,):
                    self._leases.add(lease)
            except psycopg.Error:
                self._let_go()
            return lease in self._leases

    def _let_go(self) -> None:
        if self._lessor:
            self._lessor.close()
        self._lessor = None
        self._leases.clear()

    def keep_safe(self) -> None:
        """Backups are `pg_dump`'s job."""

    def close(self) -> None:
        self._closing.set()
        super().close()
        with self._leasing:
            self._let_go()
