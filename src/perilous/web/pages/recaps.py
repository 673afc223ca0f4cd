"""Recaps: the list of sessions, and each one as a page to read or print."""

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from perilous.table.recap import session_title
from perilous.web.pages.frame import Page, Shown, document, screen
from perilous.web.recaps import asked_for

router = APIRouter()


@screen("recaps", "recaps/screen.html", title="Recaps", bars=["gm-more", "player-more"], order=45, icon="scroll")
def recaps(page: Page) -> Shown:
    return {"sessions": [(each, session_title(each)) for each in range(page.world.campaign.session, -1, -1)]}


@router.get("/table/{id}/recaps/read")
async def read(request: Request) -> Response:
    recap, seat = await asked_for(request)
    return document("recaps/recap.html", recap=recap, seat=seat, table_id=request.path_params["id"])
