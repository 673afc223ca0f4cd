"""The routes of a table's page: the document, its socket and its assets."""

import asyncio
import json
from contextlib import suppress

from fastapi import APIRouter
from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect

from perilous.errors import NotFound, Refusal, Unauthorized
from perilous.hosting import Listener, LiveTable
from perilous.rules.state import Seat
from perilous.web.auth import seated
from perilous.web.pages.frame.answers import document, visit_of
from perilous.web.pages.frame.assets import asset_url, assets, edition
from perilous.web.pages.frame.viewer import FRAME, Place, Viewer, assembled

router = APIRouter()

SEAT_GONE, UNREADABLE, TRY_LATER = 4401, 1003, 1013
PATIENCE = 30
"""Seconds for which a tab may fail to take what it is sent."""
PAUSE = 0.02
"""Seconds between two answers to one tab's own requests. Those that come sooner are answered together."""


@router.get("/static/{version}/{name:path}")
async def static(request: Request, version: str, name: str) -> Response:
    if (asset := assets().get(name)) is None:
        raise NotFound("There is no such file.")
    headers = {"Vary": "Accept-Encoding"}
    if version == edition():
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(asset.gzipped, headers=headers | {"Content-Encoding": "gzip"}, media_type=asset.media_type)
    return Response(asset.body, headers=headers, media_type=asset.media_type)


@router.get("/table/{id}/app/manifest.json")
async def manifest(id: str) -> Response:
    """It names no table, since a browser fetches it without cookies."""
    described = {
        "name": "Perilous",
        "start_url": f"/table/{id}",
        "scope": "/",
        "display": "standalone",
        "background_color": "#261f1a",
        "theme_color": "#261f1a",
        "icons": [{"src": asset_url("icon.png"), "sizes": "512x512"}, {"src": asset_url("icon.svg"), "sizes": "any"}],
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/table/{id}")
@router.get("/table/{id}/{screen}")
async def table_page(request: Request, id: str) -> Response:
    live, seat, _ = await seated(request, id)
    visit = visit_of(request, live, seat)
    place = Place(screen=request.path_params.get("screen", ""), query=dict(request.query_params))
    frame = assembled(Viewer(visit).update(live.table, place).regions, FRAME)
    return document("frame/table.html", visit=visit, edition=edition(), name=live.head.name, frame=frame)


@router.websocket("/table/{id}/socket")
async def table_socket(socket: WebSocket, id: str) -> None:
    await socket.accept()
    code = 1000
    try:
        live, seat, token = await seated(socket, id)
        with live.listen(token) as listener:
            await _Tab(socket, live, seat, listener).run()
    except* (Unauthorized, NotFound):
        code = SEAT_GONE
    except* (Refusal, TimeoutError):
        code = TRY_LATER
    except* ValidationError:
        code = UNREADABLE
    except* WebSocketDisconnect:
        pass
    with suppress(RuntimeError, WebSocketDisconnect):  # It may be closed already.
        await socket.close(code)


class _Tab:
    """Nothing is queued for a tab. When it can take more, it is sent what differs by then."""

    def __init__(self, socket: WebSocket, live: LiveTable, seat: Seat, listener: Listener) -> None:
        self._socket, self._live, self._seat, self._listener = socket, live, seat, listener
        self._viewer = Viewer(visit_of(socket, live, seat))
        self._place: Place | None = None

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._hear())
            await self._push()

    async def _hear(self) -> None:
        while True:
            message = await self._socket.receive()
            if message["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            self._place = Place.model_validate_json(message.get("text") or "")
            self._listener.tell(())
            await asyncio.sleep(PAUSE)

    async def _push(self) -> None:
        answered = None
        async for _ in self._listener:
            if (place := self._place) is not None:
                await self._send(place, asked=place is not answered)
                answered = place

    async def _send(self, place: Place, *, asked: bool) -> None:
        """Apart from the loop, so that a tab which is waiting does not keep the last HTML that it was sent."""
        visit = visit_of(self._socket, self._live, self._seat, place.prefs)
        update = self._viewer.update(self._live.table, place, visit)
        if update.regions or update.news or asked:
            frame = {"asked": place.asked, "regions": update.regions, "news": update.news, "edition": edition()}
            async with asyncio.timeout(PATIENCE):
                await self._socket.send_text(json.dumps(frame, separators=(",", ":")))
