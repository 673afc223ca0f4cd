"""The invite, the seats and the table's settings."""

import segno
from fastapi import APIRouter
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from perilous.content.words import Model
from perilous.errors import Forbidden
from perilous.rules.state import Character, Seat
from perilous.web.auth import options_of, seated
from perilous.web.pages.frame import Page, Shown, fragment, read_fields, region, sheet

router = APIRouter()

menu_items = region("table-menu", "seats/menu.html", slots=["menu"], order=70)
invite_button = region("invite-button", "seats/invite_button.html", slots=["gm.actions"], order=20, who="gm")
settings = sheet("settings", "seats/settings.html", who="gm")
second_device = sheet("second-device", "seats/second_device.html")


def qr_code(link: str) -> Markup:
    drawn = segno.make(link, error="l").svg_inline(omitsize=True, border=3, svgclass="qr", light="#fff")
    return Markup(drawn.replace("<svg ", '<svg role="img" aria-label="The link as a QR code" ', 1))


def players(page: Page) -> list[Seat]:
    return [each for each in page.world.all(Seat) if not each.gm]


@sheet("invite", "seats/invite.html", who="gm")
def invite(page: Page) -> Shown:
    link = page.visit.invite_url
    return {"link": link, "code": qr_code(link), "reach": page.visit.reach, "players": players(page)}


@sheet("seats", "seats/seats.html", who="gm")
def seats(page: Page) -> Shown:
    return {"players": players(page), "characters": page.world.all(Character)}


@router.post("/table/{id}/invite/renew")
async def renew_invite(request: Request, id: str) -> Response:
    live, seat, _ = await seated(request, id)
    if not seat.gm:
        raise Forbidden("Only the GM can renew the invite.")
    await live.renew_invite()
    return JSONResponse({"text": "The invite is renewed. The old link no longer works."})


class LinkWanted(Model):
    seat: str
    lost: bool = False
    """Shuts out every device that has the seat now."""


@router.post("/table/{id}/seats/link")
async def seat_link(request: Request, id: str) -> Response:
    wanted = await read_fields(request, LinkWanted)
    live, seat, _ = await seated(request, id)
    if not seat.gm and (wanted.lost or wanted.seat != seat.id):
        raise Forbidden("Only the GM can give a seat back.")
    token = await live.issue_token(wanted.seat, revoke_others=wanted.lost)
    link = f"{options_of(request).base_url}/seat/{id}#{token}"
    whose = live.table.seat(wanted.seat)
    return fragment(request, live, seat, "seats/link.html", link=link, code=qr_code(link), whose=whose, wanted=wanted)
