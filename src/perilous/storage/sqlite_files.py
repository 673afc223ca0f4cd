"""Opening and claiming an SQLite file."""

import re
import sqlite3
from pathlib import Path

from perilous.errors import Illegal


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Never makes the file, and never begins a transaction unasked."""
    # SQLite takes no host name there, so a Windows network share goes in the path.
    uri = re.sub("^file://(?!/)", "file:////", f"{path.resolve().as_uri()}?mode={mode}")
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, timeout=10)


def claim(path: Path) -> sqlite3.Connection:
    """Keeps other processes off a database until the result is closed, or this process dies.

    The lock is SQLite's own, on a file beside it, because that works the same on every system.
    """
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{path}.lock", isolation_level=None, check_same_thread=False, timeout=0)
    except (OSError, sqlite3.Error) as error:
        raise Illegal(f"Cannot keep data in {path.parent}: {error}.") from None
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Illegal(f"A Perilous server is running on {path}. Stop it first.") from None
        raise Illegal(f"Cannot keep data in {path.parent}: {error}.") from None
    return lock
