"""Print: choosing what to put on paper, and the PDF itself."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import BoundedSemaphore
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from perilous.content.words import Line, Model, slug
from perilous.errors import NotFound, TooFast
from perilous.printing import press
from perilous.printing.blocks import Handout, Paper
from perilous.printing.character import character_sheet
from perilous.printing.playbook import blank_playbook
from perilous.printing.references import gm_sheet, moves_sheet
from perilous.rules.state import Character, Seat
from perilous.rules.world import World
from perilous.web.api_shapes import valid
from perilous.web.auth import seated
from perilous.web.pages.frame import Page, Shown, fragment, read_fields, region, sheet

router = APIRouter()

# One PDF is made at a time and only a few may wait, so printing never takes more than one core from the game.
_PRESS = ThreadPoolExecutor(1, "press")
_QUEUE = BoundedSemaphore(8)
_LATELY: deque[tuple[str, press.Printed]] = deque(maxlen=4)


class Order(Model):
    what: Line
    paper: Paper = "a4"


class Offer(NamedTuple):
    group: str
    name: str
    handouts: list[Callable[[], Handout]]


def offers(world: World, seat: Seat) -> dict[str, Offer]:
    """All that a seat can print, by the name that an order gives it."""
    played = [each for each in world.all(Character) if seat.gm or each.seat == seat.id]
    found = {each.id: Offer("Characters", each.name, [partial(character_sheet, world, each)]) for each in played}
    if len(party := [found[each.id].handouts[0] for each in played if each.in_play]) > 1:
        found["party"] = Offer("Characters", "The whole party" if seat.gm else "All my characters", party)
    found["moves"] = Offer("For the table", "Moves sheet", [partial(moves_sheet, world)])
    if seat.gm:
        found["gm"] = Offer("For the table", "GM sheet", [partial(gm_sheet, world)])
    blanks = {
        f"playbook:{each.id}": Offer("Blank playbooks", f"{each.name} playbook", [partial(blank_playbook, world, each)])
        for each in world.content.playbooks
    }
    found["playbooks"] = Offer("Blank playbooks", "Every playbook", [each.handouts[0] for each in blanks.values()])
    return found | blanks


menu_button = region("print-menu", "printing/menu.html", slots=["menu"], order=70)


@region("print-own", "printing/own.html", slots=["self"], order=90)
def own_button(page: Page) -> Shown:
    return {"character": page.character}


@sheet("print", "printing/print.html")
def choose(page: Page) -> Shown:
    groups: dict[str, dict[str, str]] = {}
    for what, offer in offers(page.world, page.seat).items():
        groups.setdefault(offer.group, {})[what] = offer.name
    return {"groups": groups, "chosen": character.id if (character := page.find_character) else ""}


@router.post("/table/{id}/print")
async def prepare(request: Request) -> Response:
    """Makes the PDF first, so that a refusal or a warning is shown on the page. The download then finds it ready."""
    live, seat, _ = await seated(request, request.path_params["id"])
    order = await read_fields(request, Order)
    offer, printed = await _printed(live.table.seen_by(seat.id), seat, order, afresh=True)
    address = f"/table/{live.id}/print/pdf?{urlencode(order.model_dump())}"
    if printed.warning:
        shown = {"name": offer.name, "warning": printed.warning, "address": address}
        return fragment(request, live, seat, "printing/warning.html", **shown)
    return JSONResponse({"location": address})


@router.get("/table/{id}/print/pdf")
async def download(request: Request) -> Response:
    live, seat, _ = await seated(request, request.path_params["id"])
    offer, printed = await _printed(live.table.seen_by(seat.id), seat, valid(Order, dict(request.query_params)))
    disposition = f'attachment; filename="{slug(offer.name)[:60] or "character"}.pdf"'
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return Response(printed.pdf, media_type="application/pdf", headers=headers)


async def _printed(world: World, seat: Seat, order: Order, afresh: bool = False) -> tuple[Offer, press.Printed]:
    """`afresh` ignores what was made lately, in case a font has been installed since."""
    if not (offer := offers(world, seat).get(order.what)):
        raise NotFound("That is not among the things that you can print.")
    if not _QUEUE.acquire(blocking=False):
        raise TooFast("Several PDFs are being made already. Try again in a moment.")
    try:
        # The table is read here, between commands. Only the finished text leaves the event loop.
        job = press.job([handout() for handout in offer.handouts], order.paper)
        if afresh or not (printed := dict(_LATELY).get(job)):
            printed = await asyncio.wrap_future(_PRESS.submit(press.typeset_apart, job))
            _LATELY.append((job, printed))
        return offer, printed
    finally:
        _QUEUE.release()
