"""Work on a database, off the event loop: reads on a few threads, and writes on one, committed in groups."""

import asyncio
import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from queue import SimpleQueue
from typing import Any, ClassVar, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, InterfaceError, InternalError, OperationalError

from perilous.errors import Unavailable

T = TypeVar("T")
Work = Callable[[Connection], T]

READERS = 4
CONNECTIONS = READERS + 2
_LARGEST_GROUP = 64  # PostgreSQL slows down past 64 savepoints in a transaction.

logger = logging.getLogger(__name__)


@dataclass
class _Job:
    table: str
    work: Work[Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Database(ABC):
    """Making one checks and migrates the data. Whatever goes wrong with it afterwards is `Unavailable`."""

    shared: ClassVar[bool]
    """Whether other servers may be writing to it."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._readers = ThreadPoolExecutor(READERS, "perilous-read")
        self._slow_reader = ThreadPoolExecutor(1, "perilous-read-slowly")
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._connection: Connection | None = None
        self._writer = threading.Thread(target=self._write_groups, name="perilous-write", daemon=True)
        self._writer.start()

    @abstractmethod
    def begin(self, connection: Connection, *, writing: bool) -> None:
        """Starts a transaction. One for reading sees the database as it was at one moment."""

    @abstractmethod
    def announce(self, connection: Connection, table: str, version: int) -> None:
        """Tells the other servers, if the transaction commits."""

    @abstractmethod
    def watch(self, changed: Callable[[str, int], object]) -> None:
        """Calls back, from another thread, with what is announced. A notice can be lost."""

    @abstractmethod
    def hold(self, lease: str) -> bool:
        """Takes the lease if it is free, and says whether this server has it. Blocks."""

    @abstractmethod
    def keep_safe(self) -> None:
        """Makes the automatic backup, if one is due. Blocks."""

    async def read(self, work: Work[T], *, slow: bool = False) -> T:
        """Slow work has a queue of its own, so that it never keeps a table from opening."""
        threads = self._slow_reader if slow else self._readers
        return await asyncio.get_running_loop().run_in_executor(threads, self._read, work)

    async def write(self, table: str, work: Work[T]) -> T:
        """Answers once the work is on disk. If it raises, it alone is rolled back."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put(_Job(table, work, answer))
        return await answer

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join()
        self._readers.shutdown()
        self._slow_reader.shutdown()
        self.engine.dispose()

    def _read(self, work: Work[T], *, again: bool = True) -> T:
        try:
            with self.engine.connect() as connection:
                self.begin(connection, writing=False)
                return work(connection)
        except DBAPIError as error:
            if again and error.connection_invalidated:
                return self._read(work, again=False)
            raise unavailable(error) from None

    def _write_groups(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while len(waiting) < _LARGEST_GROUP and not self._jobs.empty():
                waiting.append(self._jobs.get())
            # In id order, so that two servers never wait for each other's rows.
            if group := sorted(filter(None, waiting), key=attrgetter("table")):
                self._write_group(group)
                with suppress(RuntimeError):  # The loop has closed, and nobody is waiting.
                    group[0].answer.get_loop().call_soon_threadsafe(_answer, group)
            if len(group) < len(waiting):
                return self._hang_up()

    def _write_group(self, group: list[_Job], *, again: bool = True) -> None:
        try:
            connection = self._connection = self._connection or self.engine.connect()
            self.begin(connection, writing=True)
            again = False
            for job in group:
                _attempt(job, connection, alone=len(group) == 1)
            connection.commit()
        except Exception as error:
            self._hang_up()
            # A connection that died while idle has lost nothing.
            if again and isinstance(error, DBAPIError) and error.connection_invalidated:
                return self._write_group(group, again=False)
            failure = unavailable(error) if isinstance(error, DBAPIError) else error
            for job in group:
                job.error = failure

    def _hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.invalidate()
            connection.close()


def _attempt(job: _Job, connection: Connection, *, alone: bool) -> None:
    if not alone:
        connection.exec_driver_sql("SAVEPOINT job")
    try:
        job.result = job.work(connection)
    except (OperationalError, InterfaceError, InternalError):
        raise  # The database's fault and not the job's, so the whole group fails.
    except Exception as error:
        job.error = unavailable(error) if isinstance(error, DBAPIError) else error
        if alone:
            connection.rollback()
        else:
            connection.exec_driver_sql("ROLLBACK TO SAVEPOINT job")
    if not alone:
        connection.exec_driver_sql("RELEASE SAVEPOINT job")


def _answer(group: list[_Job]) -> None:
    for job in group:
        if job.answer.cancelled():
            continue
        if job.error:
            job.answer.set_exception(job.error)
        else:
            job.answer.set_result(job.result)


def cause_of(error: DBAPIError) -> str:
    """The driver's first line. The rest may quote what was being written."""
    return str(error.orig).strip().partition("\n")[0]


def unavailable(error: DBAPIError) -> Unavailable:
    cause = cause_of(error)
    logger.error("The database failed: %s", cause)
    if "disk is full" in cause or getattr(error.orig, "sqlstate", None) == "53100":
        return Unavailable("The server's disk is full, so that could not be saved. Free some space, and try again.")
    return Unavailable("The server cannot use its database just now. Nothing answered is lost. Try again shortly.")
