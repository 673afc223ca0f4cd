"""The ways in. Each link carries a secret in its fragment, which its page trades for a cookie."""

from contextlib import suppress

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from perilous.content.words import Model, Name
from perilous.errors import Unauthorized
from perilous.web.auth import host_of, seat_cookie, seated, set_cookie
from perilous.web.pages.frame import document, read_fields

router = APIRouter()


class Secret(Model):
    secret: str = ""


class Joining(Secret):
    name: Name


def sit_down(request: Request, table: str, token: str) -> Response:
    """Gives this browser a seat, and sends it there."""
    response = JSONResponse({"location": f"/table/{table}"})
    set_cookie(response, request, seat_cookie(table), token)
    return response


@router.get("/join/{id}")
async def invitation(request: Request, id: str) -> Response:
    await host_of(request).open(id)
    with suppress(Unauthorized):
        _, seat, _ = await seated(request, id)
        if seat.gm:
            return document("door/join.html", table_id=id, gm=True)
        # The empty fragment stops the browser from carrying the invite over.
        return RedirectResponse(f"/table/{id}#", 303)
    return document("door/join.html", table_id=id, gm=False)


@router.post("/join/{id}")
async def join(request: Request, id: str) -> Response:
    asked = await read_fields(request, Joining)
    if not asked.secret:
        raise Unauthorized("This link has lost its end, the part after “#”. Scan the code or open the invite again.")
    live = await host_of(request).open(id)
    return sit_down(request, id, await live.join(asked.secret, asked.name))


@router.get("/seat/{id}")
async def seat_link(id: str) -> Response:
    return document("door/seat.html", table_id=id)


@router.post("/seat/{id}")
async def take_seat(request: Request, id: str) -> Response:
    token = (await read_fields(request, Secret)).secret
    await (await host_of(request).open(id)).seat_for(token)
    return sit_down(request, id, token)
