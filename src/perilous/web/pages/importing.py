"""Importing a file or a paper sheet, with a preview before anything is saved, and a character's own download."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from perilous.content.pack import Content
from perilous.content.words import CONTROL
from perilous.importers import paper, reading
from perilous.importers.classic import DEBILITIES
from perilous.importers.names import id_for
from perilous.importers.reading import Imported
from perilous.rules.state import Character
from perilous.rules.stats import STAT_NAMES
from perilous.table import character_file
from perilous.table.view import character_view
from perilous.web.auth import seated, upload
from perilous.web.pages.frame import Page, Shown, fragment, read_fields, region, screen

router = APIRouter()

# One file at a time, and off the loop that serves the rolls.
_READER = ThreadPoolExecutor(1)

from_file = screen(
    "import", "importing/file.html", title="Import", bars=["gm-more", "player-more"], order=85, icon="upload"
)
invitation = region("import-invitation", "importing/invitation.html", slots=["builder.more"])


@screen("paper", "importing/paper.html", title="A character on paper")
def from_paper(page: Page) -> Shown:
    return {"stats": STAT_NAMES, "debilities": DEBILITIES}


@region("character-file", "importing/download.html", slots=["self"], order=90)
def download(page: Page) -> Shown:
    return {"character": page.character}


@router.get("/table/{id}/characters/{character}/file")
async def save(request: Request) -> Response:
    live, seat, _ = await seated(request, request.path_params["id"])
    world = live.table.seen_by(seat.id)
    character = world.get(Character, request.path_params["character"])
    headers = {"Content-Disposition": f'attachment; filename="{id_for(character.name)}.json"'}
    return Response(character_file.write(world, character), media_type="application/json", headers=headers)


@router.post("/table/{id}/import/file")
async def preview_file(request: Request) -> Response:
    raw = await upload(request)
    name = CONTROL.sub("", request.query_params.get("filename", ""))[:120] or "That file"
    return await _preview(request, lambda content: reading.read(raw, name, content))


@router.post("/table/{id}/import/paper")
async def preview_paper(request: Request) -> Response:
    sheet = await read_fields(request, paper.Paper)
    return await _preview(request, lambda content: reading.convert(paper.read(sheet), sheet.name, content))


async def _preview(request: Request, convert: Callable[[Content], Imported]) -> Response:
    """Its buttons carry the commands that save what it shows."""
    live, seat, _ = await seated(request, request.path_params["id"])
    request.app.state.uploads.check(f"{live.id} {seat.id}")
    imported = await asyncio.get_running_loop().run_in_executor(_READER, convert, live.table.seen_by(seat.id).content)
    world, arrived = reading.rehearse(live.table.seen_by(seat.id), imported.characters)
    characters = [
        {
            "sheet": character_view(world, character),
            "playbook": world.content.playbooks[character.playbook].name,
            "notes": notes,
            "file": arrival.file.model_dump(mode="json", exclude_none=True),
        }
        for arrival, (character, notes) in zip(imported.characters, arrived, strict=True)
    ]
    return fragment(request, live, seat, "importing/preview.html", imported=imported, characters=characters)
