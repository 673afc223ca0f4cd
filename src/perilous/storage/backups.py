"""Copies of an SQLite database, and putting one back."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from perilous.errors import Illegal, Malformed, NotFound
from perilous.storage import migrations
from perilous.storage.database import cause_of
from perilous.storage.sqlite_files import claim, connect

EVERY = 3600
KEEP_LATEST = 6
KEEP_DAYS = 14


def place(database: Path, why: str) -> Path:
    """A new name in the `backups` folder. Names of one kind sort by age."""
    return database.parent / "backups" / f"{database.stem}-{why}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"


def back_up(database: Path, target: Path) -> None:
    """Safe while a server writes. The copy appears whole or not at all."""
    if not database.is_file():
        raise NotFound(f"There is no database at {database}. Give the server's folder with --data.")
    if target.exists():
        raise Illegal(f"{target} is already there. Choose another name.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(0o700, parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        try:
            with closing(connect(database)) as source, closing(connect(partial)) as copy:
                # In one step: a stepped backup starts again at every write.
                source.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise Illegal(f"Could not back up to {target}: {error}.") from None


def rotate(database: Path) -> None:
    """Makes an automatic backup if the last is an hour old and there has been play since, and thins the old ones."""
    folder = place(database, "auto").parent
    for abandoned in folder.glob(f"{database.stem}-auto-*.partial*"):
        abandoned.unlink()
    made = sorted(folder.glob(f"{database.stem}-auto-*.sqlite3"))
    if made and 0 <= time.time() - made[-1].stat().st_mtime < EVERY:
        return
    if _play_in(database) in (_play_in(made[-1]) if made else None, (0, 0)):
        return
    made.append(place(database, "auto"))
    back_up(database, made[-1])
    last_of_day = {path.name.rsplit("-", 3)[1]: path for path in made}
    for path in set(made) - {*made[-KEEP_LATEST:], *list(last_of_day.values())[-KEEP_DAYS:]}:
        path.unlink()


def _play_in(database: Path) -> tuple[int, int] | None:
    try:
        with closing(connect(database)) as connection:
            count, versions = connection.execute("SELECT count(*), coalesce(sum(version), 0) FROM tables").fetchone()
    except sqlite3.Error:
        return None
    return count, versions


def restore(database: Path, backup: Path) -> Path | None:
    """Puts a backup in the database's place, and says where the one that it replaced is kept."""
    _check(backup)
    if backup.resolve() == database.resolve():
        raise Illegal("That is the database itself. Give a backup of it.")
    with closing(claim(database)):
        incoming = place(database, "incoming")
        back_up(backup, incoming)
        try:
            kept = _set_aside(database) if database.exists() else None
            for suffix in ("-wal", "-shm"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            incoming.replace(database)
        except OSError as error:
            raise Illegal(f"Could not restore to {database}: {error}.") from None
        finally:
            incoming.unlink(missing_ok=True)
    return kept


def _set_aside(database: Path) -> Path:
    kept = place(database, "replaced")
    try:
        back_up(database, kept)
    except Illegal:
        # It is damaged, which may be why it is being replaced. Its bytes are kept all the same.
        for suffix in ("", "-wal"):
            if Path(f"{database}{suffix}").exists():
                with Path(shutil.copy2(f"{database}{suffix}", f"{kept}{suffix}")).open("rb+") as copy:
                    os.fsync(copy.fileno())
    return kept


def _check(backup: Path) -> None:
    if not backup.is_file():
        raise NotFound(f"There is no file {backup}.")
    try:
        with create_engine("sqlite://", creator=lambda: connect(backup, "ro"), poolclass=NullPool).connect() as opened:
            if migrations.revision_of(opened) is None:
                raise Malformed(f"{backup} is empty.")
            if opened.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise Malformed(f"{backup} is damaged. Try an earlier backup.")
    except DBAPIError as error:
        raise Malformed(f"{backup} is not a whole Perilous backup: {cause_of(error)}.") from None
