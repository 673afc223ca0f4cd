"""For a page's own routes: reading what a form posted, and answering with HTML."""

from typing import Any, TypeVar

from pydantic import BaseModel
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse

from perilous.errors import Refusal
from perilous.files import read_json
from perilous.hosting import LiveTable
from perilous.rules.state import Seat
from perilous.web.api_shapes import valid
from perilous.web.auth import options_of
from perilous.web.guards import LARGEST_BODY
from perilous.web.pages.frame.page import Visit
from perilous.web.pages.frame.templates import render
from perilous.web.pages.frame.viewer import render_once

M = TypeVar("M", bound=BaseModel)

PREFERENCES = frozenset({"hide-odds", "real-dice"})


def visit_of(connection: HTTPConnection, live: LiveTable, seat: Seat, prefs: frozenset[str] | None = None) -> Visit:
    options = options_of(connection)
    if prefs is None:
        prefs = frozenset(connection.cookies.get("perilous_prefs", "").split("."))
    invite_url = options.invite_url(live.id, live.invite) if seat.gm else ""
    return Visit(live.id, seat.id, prefs & PREFERENCES, invite_url, options.reach)


async def read_fields(request: Request, shape: type[M]) -> M:
    return valid(shape, read_json(await request.body(), "The form", limit=LARGEST_BODY))


def document(template: str, /, status: int = 200, **variables: Any) -> HTMLResponse:
    """A page outside any table. Its template extends `frame/document.html`."""
    return HTMLResponse(render(template, **variables), status)


def shut(refusal: Refusal) -> HTMLResponse:
    return document("door/shut.html", refusal.status, refusal=refusal)


def fragment(request: Request, live: LiveTable, seat: Seat, template: str, /, **variables: Any) -> HTMLResponse:
    """A template rendered once for a seat, with the query as `page.args`."""
    visit = visit_of(request, live, seat)
    return HTMLResponse(render_once(live.table, visit, template, variables, dict(request.query_params)))
