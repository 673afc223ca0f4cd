"""What the API takes and gives, besides commands, views and table files."""

from typing import Annotated

from pydantic import Field

from perilous.content.words import Model, Name
from perilous.files import MAX_INTEGER
from perilous.table.log import EntryView

LONGEST_PAGE = 1_000
LONGEST_KEY = 255

EntryId = Annotated[int, Field(ge=0, le=MAX_INTEGER)]


class TableRequest(Model):
    name: Name


class TableMade(Model):
    id: str
    gm_token: str
    invite: str
    invite_url: str


class SeatRequest(Model):
    invite: str
    name: Name


class SeatMade(Model):
    token: str


class LogQuery(Model):
    after: EntryId | None = None
    """Start after this entry. With neither this nor `before`, start at the beginning."""
    before: EntryId | None = None
    """Stop before this entry. Without `after`, give those just before it."""
    session: Annotated[int, Field(ge=0, le=9_999)] | None = None
    """Only this session's entries."""
    limit: Annotated[int, Field(ge=1, le=LONGEST_PAGE)] = LONGEST_PAGE
    """The most entries to give."""


class LogPage(Model):
    entries: list[EntryView]


class Problem(Model):
    code: str
    message: str
    """Written for the people at the table. Its wording may change."""


class Refused(Model):
    error: Problem


class Health(Model):
    ok: bool
