"""A session's recap, read from the whole stored log."""

from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import Response

from perilous.errors import Forbidden, NotFound
from perilous.rules.state import Seat
from perilous.table.log import EntryView
from perilous.table.recap import Recap, recap
from perilous.web import api_shapes as shapes
from perilous.web.auth import seated

_ANY_PLAYER = Seat(name="A player")


async def asked_for(request: Request) -> tuple[Recap, Seat]:
    """The recap that a request's query names, and the seat that asked."""
    live, seat, _ = await seated(request, request.path_params["id"])
    asked = shapes.valid(shapes.RecapQuery, dict(request.query_params))
    if asked.version == "gm" and not seat.gm:
        raise Forbidden("The GM's recap holds their secrets. Ask for the players' one.")
    campaign = live.table.seen_by(seat.id).campaign
    session = campaign.session if asked.session is None else asked.session
    if session > campaign.session:
        raise NotFound(f"Session {session} has not been played.")
    reader = _ANY_PLAYER if asked.version == "players" else seat
    entries: list[EntryView] = []
    while more := await live.log(reader, after=entries[-1].id if entries else 0, session=session, limit=500):
        entries += more
    return recap(campaign.name, session, entries, for_gm=reader.gm), seat


async def read_recap(request: Request) -> Response:
    """One session's log as a Markdown file, without what was undone."""
    found, _ = await asked_for(request)
    plain = found.file_name if found.file_name.isascii() else f"session-{found.session}.md"
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(found.file_name)}"
    return Response(found.markdown(), media_type="text/markdown", headers={"Content-Disposition": disposition})
