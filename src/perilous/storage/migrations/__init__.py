"""Brings a database up to this release. Each file in `versions` is named after its revision: `0002_what.py`."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from perilous.errors import Illegal

FOLDER = Path(__file__).parent


def revisions() -> list[str]:
    return sorted(path.name[:4] for path in (FOLDER / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    """Nothing for an empty database. One that this release cannot read is refused."""
    names = inspect(connection).get_table_names()
    if "alembic_version" not in names:
        if names:
            raise Illegal("That database holds something other than Perilous tables. Give Perilous one of its own.")
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in revisions():
        raise Illegal(
            f"That data was written by a newer Perilous (revision {revision}), and has been left untouched. "
            "Upgrade Perilous to open it."
        )
    return revision


def upgrade(connection: Connection) -> None:
    """Within the caller's transaction, so that a migration happens whole or not at all."""
    # Alembic is slow to import, and most starts have no use for it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
