"""Uploaded pictures. Only their pixels are kept: whatever else the file held, such as where it was taken, is not."""

import asyncio
import warnings
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from perilous.errors import Malformed, NotFound, TooLarge
from perilous.rules.state import Picture
from perilous.table.commands.pictures import AddPicture
from perilous.web import api_shapes as shapes
from perilous.web.auth import seated, upload

FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
MOST_PIXELS = 50_000_000
HANDOUT_SIDE, PORTRAIT_SIDE = 2_000, 512
"""The longest side that is kept."""

# One at a time, since a picture takes many times its size in memory.
_DARKROOM = ThreadPoolExecutor(1)


class Encoded(NamedTuple):
    webp: bytes
    width: int
    height: int


def reencode(raw: bytes, side: int) -> Encoded:
    """The picture upright, shrunk to fit a square of that side, and written afresh. An animation stands still."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # Slow to import, and seldom needed.

    too_large = TooLarge(f"A picture can have at most {MOST_PIXELS // 10**6} million pixels. Shrink it first.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            opened = Image.open(BytesIO(raw), formats=FORMATS)
        if opened.width * opened.height > MOST_PIXELS:
            raise too_large
        opened.draft("RGB", (side, side))
        ImageOps.exif_transpose(opened, in_place=True)
        # Sixteen-bit greys would be clipped to white.
        scaled = opened.point(lambda grey: grey / 257) if opened.mode.startswith("I") else opened
        picture = scaled.convert("RGBA" if opened.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Malformed("That is not a picture that Perilous reads. Send a PNG, JPEG, GIF or WebP file.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Malformed("That picture is damaged or cut short. Save it again, and send the new file.") from None
    picture.thumbnail((side, side))
    picture.info.clear()
    picture.save(webp := BytesIO(), "WEBP", quality=85)
    return Encoded(webp.getvalue(), *picture.size)


async def add_picture(request: Request) -> Response:
    """Adds a handout or a portrait. The body is the file: PNG, JPEG, GIF or WebP, up to 16 MB and 50 million pixels."""
    raw = await upload(request)
    live, seat, _ = await seated(request, request.path_params["id"])
    asked = shapes.valid(shapes.PictureQuery, dict(request.query_params))
    command = AddPicture(blob="", width=0, height=0, caption=asked.caption, of=asked.of, shared=asked.shared)
    live.table.decide(seat.id, command)  # A seat that may not add it gets nothing decoded or stored.
    request.app.state.uploads.check(f"{live.id} {seat.id}")
    side = PORTRAIT_SIDE if asked.of else HANDOUT_SIDE
    webp, width, height = await asyncio.get_running_loop().run_in_executor(_DARKROOM, reencode, raw, side)
    stored = {"blob": await live.put_picture(webp, "image/webp"), "width": width, "height": height}
    entry = await live.run(seat.id, command.model_copy(update=stored))
    return Response(shapes.entry_json(entry), media_type="application/json")


async def read_picture(request: Request) -> Response:
    """A handout or a portrait, by the id that its upload created. One that is hidden from this seat is not found."""
    live, seat, _ = await seated(request, request.path_params["id"])
    if not (picture := live.table.seen_by(seat.id).find(Picture, request.path_params["picture"])):
        raise NotFound("There is no such picture at this table.")
    stored = await live.picture(picture.blob)
    headers = {"Cache-Control": "private, max-age=86400", "Vary": "Cookie, Authorization"}
    return Response(stored.data, media_type=stored.media_type, headers=headers)
