"""The front page: the host's tables, or those at which this browser has a seat."""

from contextlib import suppress
from datetime import UTC, datetime

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from perilous.errors import NotFound, Unauthorized
from perilous.hosting import LiveTable
from perilous.rules.state import Seat
from perilous.rules.wording import counted
from perilous.table.table import GM
from perilous.web.auth import HOST_COOKIE, host_of, is_host, options_of, seat_cookie, seated, set_cookie
from perilous.web.pages.door import Secret, sit_down
from perilous.web.pages.frame import document, read_fields

router = APIRouter()

MOST_SEATS_LISTED = 50


@router.get("/")
async def front_page(request: Request) -> Response:
    if is_host(request):
        return document("door/host.html", tables=await host_of(request).tables(), ago=_ago)
    return document("door/front.html", seats=await _seats(request), open_tables=options_of(request).open_tables)


@router.get("/host")
async def host_link(request: Request) -> Response:
    return document("door/key.html", known=is_host(request))


@router.post("/host")
async def show_key(request: Request) -> Response:
    key = (await read_fields(request, Secret)).secret.strip().rpartition("#")[2]
    if not host_of(request).is_host_key(key):
        raise Unauthorized("That is not this server's host key. Use the link that `perilous serve` printed.")
    response = JSONResponse({"location": "/"})
    set_cookie(response, request, HOST_COOKIE, key)
    return response


@router.post("/host/tables/{id}/open")
async def open_as_gm(request: Request, id: str) -> Response:
    _require_host(request)
    with suppress(Unauthorized):
        _, seat, token = await seated(request, id)
        if seat.gm:
            return sit_down(request, id, token)
    return sit_down(request, id, await (await host_of(request).open(id)).issue_token(GM))


@router.post("/host/tables/{id}/delete")
async def put_away(request: Request, id: str) -> Response:
    _require_host(request)
    await host_of(request).delete_table(id)
    return JSONResponse({"location": "/"})


@router.post("/host/tables/{id}/restore")
async def bring_back(request: Request, id: str) -> Response:
    _require_host(request)
    await host_of(request).restore_table(id)
    return JSONResponse({"location": "/"})


def _require_host(request: Request) -> None:
    if not is_host(request):
        raise Unauthorized("Only this server's host can do that. Open the link that `perilous serve` printed.")


async def _seats(request: Request) -> list[tuple[LiveTable, Seat]]:
    prefix = seat_cookie("")
    ids = [name.removeprefix(prefix) for name in request.cookies if name.startswith(prefix)]
    found = []
    for id in ids[:MOST_SEATS_LISTED]:
        with suppress(Unauthorized, NotFound):
            found.append((await seated(request, id))[:2])
    return sorted(found, key=lambda each: -each[0].head.played)


def _ago(then: datetime) -> str:
    minutes = int((datetime.now(UTC) - then).total_seconds() // 60)
    for unit, size in (("year", 525_600), ("month", 43_200), ("day", 1_440), ("hour", 60), ("minute", 1)):
        if minutes >= size:
            return f"{counted(minutes // size, unit)} ago"
    return "just now"
