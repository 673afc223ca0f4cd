"""What one browser tab shows, and what it must be sent to stay up to date."""

import logging
import re
from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2s
from typing import Any, get_args

from markupsafe import Markup, escape
from pydantic import BaseModel

from perilous.errors import Refusal
from perilous.rules.state import Character, Seat
from perilous.rules.world import World
from perilous.table.table import Table
from perilous.web.pages.frame.page import Page, Visit
from perilous.web.pages.frame.parts import Bar, Part, catalogue
from perilous.web.pages.frame.reads import Lookout, Memory, Reads, WatchedWorld, watching
from perilous.web.pages.frame.templates import render_for

logger = logging.getLogger(__name__)

FRAME, SHEET = "frame", "sheet-body"
"""The ids of the two regions that the document itself holds."""

_NO_FORM: Mapping[str, Any] = {}
_PLACEHOLDER = re.compile(r'<div id="([\w.-]+)" data-region></div>')
_BROKEN = '<p class="refusal" data-broken>This part could not be shown. The rest of the table still works.</p>'


class Place(BaseModel):
    """Where a tab is, as it tells the server."""

    screen: str = ""
    query: dict[str, str] = {}
    sheet: str = ""
    sheet_query: dict[str, str] = {}
    forms: dict[str, dict[str, Any]] = {}
    """The values of live forms, by the id of the region that holds each."""
    prefs: frozenset[str] = frozenset()
    asked: int = 0
    """Counts the tab's requests, so that it can tell an answer that is out of date."""


Children = dict[str, tuple[Part, Mapping[str, str]]]


@dataclass(frozen=True, slots=True)
class Drawn:
    """A region as it was last sent. There are thousands of tabs, so it keeps hashes and not the things hashed."""

    args: Mapping[str, str]
    form: Mapping[str, Any]
    html: int
    reads: Sequence[int]
    children: Children

    def stands(self, args: Mapping[str, str], form: Mapping[str, Any], changed: Reads | None) -> bool:
        return changed is not None and self.args == args and self.form == form and changed.isdisjoint(self.reads)


@dataclass(frozen=True)
class Update:
    regions: dict[str, str]
    """The HTML that changed, by region. A region inside another is an empty placeholder there."""
    news: list[str]
    """New log entries, to be read aloud."""


def assembled(regions: Mapping[str, str], id: str) -> Markup:
    """A region with those inside it filled in."""

    def filled(placeholder: re.Match[str]) -> str:
        return f'<div id="{placeholder[1]}" data-region>{assembled(regions, placeholder[1])}</div>'

    return Markup(_PLACEHOLDER.sub(filled, regions[id]))


class Viewer:
    def __init__(self, visit: Visit, *, forgiving: bool = True) -> None:
        """A forgiving viewer logs a fault in one region and shows the rest."""
        self._visit, self._forgiving = visit, forgiving
        self._drawn: dict[str, Drawn] = {}
        self._lookout: Lookout | None = None
        self._memory = Memory()

    def update(self, table: Table, place: Place, visit: Visit | None = None) -> Update:
        """Raises `Unauthorized` once the seat is gone."""
        seat = table.seat(self._visit.seat)
        self._lookout = self._lookout or Lookout(table, seat)
        changed, entries = self._lookout.look(table, seat)
        if visit and visit != self._visit:
            self._visit, changed = visit, None
        self._memory.revise(WatchedWorld(table.seen_by(seat.id), self._memory), changed)
        before, self._drawn = self._drawn, {}
        regions = {}
        waiting = _roots(table.seen_by(seat.id), seat, place)
        while waiting:
            id, (part, args) = waiting.popitem()
            form = place.forms.get(id, _NO_FORM)
            drawn = before.get(id)
            if not drawn or not drawn.stands(args, form, changed):
                with watching() as reads:
                    html, children = self._draw(Page(table, self._visit, args, form, self._memory), id, part)
                if not drawn or drawn.html != hash(html):
                    regions[id] = html
                drawn = Drawn(args, form, hash(html), array("q", reads), children)
            self._drawn[id] = drawn
            waiting.update(drawn.children)
        return Update(regions, [told.text for entry in entries if (told := entry.wording(seat))])

    def _draw(self, page: Page, id: str, part: Part) -> tuple[str, Children]:
        children: Children = {}

        def place(child: Part, args: Mapping[str, str]) -> Markup:
            digest = blake2s(repr((id, child.kind, args)).encode(), digest_size=5).hexdigest()
            children[f"{child.name}-{digest}"] = (child, {**page.args, **args} if args else page.args)
            return Markup(f'<div id="{child.name}-{digest}" data-region></div>')

        try:
            variables = part.prepare(page) if part.prepare else {}
            if variables is None:
                return "", {}
            extra = {"place": place} if id in (FRAME, SHEET) else {}
            return render_for(page, part.template, {**variables, **extra}, place), children
        except Refusal as refusal:
            return f'<p class="refusal">{escape(refusal)}</p>', {}
        except Exception:
            if not self._forgiving:
                raise
            logger.exception("The %s %r could not be rendered.", part.kind, part.name)
            return _BROKEN, {}


def render_once(
    table: Table, visit: Visit, template: str, variables: Mapping[str, Any], args: Mapping[str, str]
) -> str:
    """A template rendered once, for a route. It has all that a region has, but no regions inside it."""
    with watching():
        return render_for(Page(table, visit, args, {}, Memory()), template, variables, lambda *_: Markup())


def _roots(world: World, seat: Seat, place: Place) -> Children:
    args = {name: value for name, value in place.query.items() if name != "character"}
    if character := _current_character(world, seat, place.query.get("character")):
        args["character"] = character.id
    sheet = {**place.sheet_query, "sheet": place.sheet}
    if character:
        sheet.setdefault("character", character.id)
    screen = _screen(place.screen, seat, character)
    return {SHEET: (_SHEET, sheet), FRAME: (_FRAME, {**args, "screen": screen.name})}


def _current_character(world: World, seat: Seat, asked: str | None) -> Character | None:
    character = world.find(Character, asked)
    if seat.gm or (character and character.seat == seat.id):
        return character
    own = [each for each in world.all(Character) if each.seat == seat.id]
    return next((each for each in own if each.in_play), own[-1] if own else None)


def _screen(asked: str, seat: Seat, character: Character | None) -> Part:
    """The screen that was asked for, or the first that makes sense in its place."""
    names = (asked, "scene") if seat.gm else (asked, "moves", "builder" if character is None else "", "party")
    found = (catalogue().find("screen", name, seat) for name in names)
    return next(part for part in found if part and (character or not part.needs_character))


def _frame(page: Page) -> Mapping[str, Any]:
    return {
        "screen": catalogue().find("screen", page.args["screen"], page.seat),
        "bars": {bar: catalogue().in_bar(bar, page.seat) for bar in get_args(Bar)},
    }


def _sheet(page: Page) -> Mapping[str, Any] | None:
    return {"sheet": catalogue().find("sheet", page.args["sheet"], page.seat)} if page.args["sheet"] else None


_FRAME = Part("region", FRAME, "frame/frame.html", prepare=_frame)
_SHEET = Part("region", SHEET, "frame/sheet.html", prepare=_sheet)
