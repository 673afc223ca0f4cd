"""The database as this release expects it. A change here needs a migration, and a test holds the two together."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()


def _of_table() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id"), primary_key=True)


tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    # Raised by every change to anything of the table's, which is what orders writers.
    Column("version", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("invite", Text, nullable=False),
    Column("weight", BigInteger, nullable=False),
    Column("played", BigInteger, nullable=False),
    Column("deleted", Boolean, nullable=False),
)

entities = Table(
    "entities",
    metadata,
    _of_table(),
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("data", Text, nullable=False),
    sqlite_with_rowid=False,
)

entries = Table(
    "entries",
    metadata,
    _of_table(),
    Column("id", BigInteger, primary_key=True),
    Column("session", Integer, nullable=False),
    Column("secret", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("data", Text, nullable=False),
    Index("entries_by_session", "table_id", "session", "id"),
)

tokens = Table(
    "tokens",
    metadata,
    _of_table(),
    Column("digest", Text, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("version", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

receipts = Table(
    "receipts",
    metadata,
    _of_table(),
    Column("key", Text, primary_key=True),
    Column("command", Text, nullable=False),
    Column("entry", BigInteger, nullable=False),
    Column("written", BigInteger, nullable=False),
    Index("receipts_by_age", "written"),
    sqlite_with_rowid=False,
)

pictures = Table(
    "pictures",
    metadata,
    _of_table(),
    Column("id", Text, primary_key=True),
    Column("media_type", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

memos = Table(
    "memos",
    metadata,
    _of_table(),
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
