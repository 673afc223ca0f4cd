"""The first schema."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def _create(name: str, key: str, columns: dict[str, type], *, rowid: bool = True) -> None:
    op.create_table(
        name,
        *([] if name == "tables" else [Column("table_id", Text, ForeignKey("tables.id"), primary_key=True)]),
        *(Column(column, kind, primary_key=column == key, nullable=False) for column, kind in columns.items()),
        sqlite_with_rowid=rowid,
    )


def upgrade() -> None:
    head = {"id": Text, "version": BigInteger, "name": Text, "invite": Text}
    _create("tables", "id", {**head, "weight": BigInteger, "played": BigInteger, "deleted": Boolean})
    _create("entities", "id", {"id": Text, "kind": Text, "data": Text}, rowid=False)
    _create("entries", "id", {"id": BigInteger, "session": Integer, "secret": Boolean, "undone": Boolean, "data": Text})
    op.create_index("entries_by_session", "entries", ["table_id", "session", "id"])
    _create("tokens", "digest", {"digest": Text, "seat": Text, "version": BigInteger}, rowid=False)
    _create("receipts", "key", {"key": Text, "command": Text, "entry": BigInteger, "written": BigInteger}, rowid=False)
    op.create_index("receipts_by_age", "receipts", ["written"])
    _create("pictures", "id", {"id": Text, "media_type": Text, "data": LargeBinary})
    _create("memos", "key", {"key": Text, "value": Text})
