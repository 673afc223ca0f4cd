"""The JSON API. `OPERATIONS` is the one list from which both the routes and the OpenAPI document are made."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from perilous.content.words import slug
from perilous.errors import Forbidden, Malformed, Unauthorized
from perilous.files import read_json
from perilous.hosting import NewTable
from perilous.table import commands
from perilous.table.command import Command
from perilous.table.export import TableFile
from perilous.table.log import EntryView
from perilous.table.view import TableView, view
from perilous.web import api_shapes as shapes
from perilous.web.auth import host_of, is_host, options_of, seated
from perilous.web.guards import IMPORT_PATH, LARGEST_BODY, MB, bounded
from perilous.web.pictures import add_picture, read_picture
from perilous.web.recaps import read_recap

LARGEST_OPEN_IMPORT = 32 * MB
"""For someone without the host key."""


async def health(request: Request) -> Response:
    """Answers once the server can serve. It touches no storage."""
    return _json(b'{"ok":true}')


async def create_table(request: Request) -> Response:
    """Sets a new table."""
    _check_may_create(request)
    asked = shapes.valid(shapes.TableRequest, await _body(request))
    return _made(request, await host_of(request).create_table(asked.name))


async def import_table(request: Request) -> Response:
    """Makes a new table from an exported one. Its seats are kept, but only the GM's has a token."""
    _check_may_create(request)
    if not is_host(request):
        request = Request(request.scope, bounded(request.receive, LARGEST_OPEN_IMPORT))
    return _made(request, await host_of(request).import_table(await request.body()))


async def take_seat(request: Request) -> Response:
    """Trades the invite for a player's seat."""
    asked = shapes.valid(shapes.SeatRequest, await _body(request))
    live = await host_of(request).open(request.path_params["id"])
    return _json(shapes.SeatMade(token=await live.join(asked.invite, asked.name)).model_dump_json(), 201)


async def read_table(request: Request) -> Response:
    """The table as this seat may see it."""
    live, seat, _ = await seated(request, request.path_params["id"])
    return _json(view(live.table.seen_by(seat.id), seat).model_dump_json())


async def give_command(request: Request) -> Response:
    """Does one thing at the table, and answers with its log entry once that is on disk."""
    # The body comes first, so that a token cannot be revoked between its check and its use.
    await request.body()
    live, seat, token = await seated(request, request.path_params["id"])
    command = commands.read(await _body(request))
    key = request.headers.get("idempotency-key")
    if key and len(key) > shapes.LONGEST_KEY:
        raise Malformed(f"An Idempotency-Key has at most {shapes.LONGEST_KEY} characters.")
    if key and command.anonymous:
        key = f"{token} {key}"  # Tokens are not stored, so this keeps seats apart and still names none.
    return _json(shapes.entry_json(await live.run(seat.id, command, key)))


async def read_log(request: Request) -> Response:
    """The entries that this seat may read, oldest first."""
    live, seat, _ = await seated(request, request.path_params["id"])
    asked = shapes.valid(shapes.LogQuery, dict(request.query_params))
    after = 0 if asked.after is None and asked.before is None else asked.after
    entries = await live.log(seat, after=after, before=asked.before, session=asked.session, limit=asked.limit)
    return _json(f'{{"entries":[{",".join(map(shapes.entry_json, entries))}]}}')


async def export_table(request: Request) -> Response:
    """The whole table as one file: state, log, seats and pictures, but no tokens."""
    live, seat, _ = await seated(request, request.path_params["id"])
    if not seat.gm:
        raise Forbidden("Only the GM can export the table, since the file holds their secrets.")
    name = slug(live.head.name)[:60] or "table"
    return _json(await live.export(), headers={"Content-Disposition": f'attachment; filename="{name}.perilous.json"'})


@dataclass(frozen=True)
class Operation:
    method: Literal["GET", "POST"]
    path: str
    handler: Callable[[Request], Awaitable[Response]]
    token: Literal["host", "seat"] | None
    answer: type[BaseModel] | str
    """A shape of JSON, or the media type of a file. So is `body`."""
    body: type[BaseModel] | str | None = None
    query: type[BaseModel] | None = None
    status: int = 200


OPERATIONS = (
    Operation("GET", "/healthz", health, None, shapes.Health),
    Operation("POST", "/api/tables/{id}/commands", give_command, "seat", EntryView, Command),
    Operation("POST", "/api/tables", create_table, "host", shapes.TableMade, shapes.TableRequest, status=201),
    Operation("POST", IMPORT_PATH, import_table, "host", shapes.TableMade, TableFile, status=201),
    Operation("POST", "/api/tables/{id}/seats", take_seat, None, shapes.SeatMade, shapes.SeatRequest, status=201),
    Operation("GET", "/api/tables/{id}", read_table, "seat", TableView),
    Operation("GET", "/api/tables/{id}/log", read_log, "seat", shapes.LogPage, query=shapes.LogQuery),
    Operation("GET", "/api/tables/{id}/export", export_table, "seat", TableFile),
    Operation("GET", "/api/tables/{id}/recap", read_recap, "seat", "text/markdown", query=shapes.RecapQuery),
    Operation("POST", "/api/tables/{id}/pictures", add_picture, "seat", EntryView, "image/*", shapes.PictureQuery),
    Operation("GET", "/api/tables/{id}/pictures/{picture}", read_picture, "seat", "image/*"),
)


def _check_may_create(request: Request) -> None:
    if is_host(request):
        return
    if not options_of(request).open_tables:
        raise Unauthorized("Only this server's host can set a new table. That needs the host key.")
    request.app.state.new_tables.check(request.client.host if request.client else "")


async def _body(request: Request) -> object:
    return read_json(await request.body(), "The request", limit=LARGEST_BODY)


def _json(content: str | bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(content, status, headers, "application/json")


def _made(request: Request, new: NewTable) -> Response:
    made = shapes.TableMade(**new._asdict(), invite_url=options_of(request).invite_url(new.id, new.invite))
    return _json(made.model_dump_json(), 201)
