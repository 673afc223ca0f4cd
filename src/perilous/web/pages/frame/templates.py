"""The Jinja environment, and the functions that every template can call."""

import json
import re
from collections.abc import Callable, Mapping, MutableMapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from time import thread_time
from typing import Any
from urllib.parse import quote_plus

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape

from perilous.content.loader import core
from perilous.rules.gear import tag_term
from perilous.rules.wording import counted, listed, signed
from perilous.web.pages.frame.assets import asset_url
from perilous.web.pages.frame.page import Page
from perilous.web.pages.frame.parts import Part, catalogue

TEMPLATES = Path(__file__).parents[2] / "templates"
MARKDOWN_TIME = 1.0
"""Seconds of work on one part, after which its texts go as they were typed. Other tables are waiting."""
_compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode
_PLAIN = re.compile(r"[\w-]*", re.ASCII).fullmatch
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")


@dataclass(frozen=True)
class Rendering:
    """The part that is being rendered. It is ambient so that imported macros can use `slot` and `term` too."""

    page: Page
    place: Callable[[Part, Mapping[str, str]], Markup]
    began: float


rendering: ContextVar[Rendering] = ContextVar("rendering")


def _texts(args: Mapping[str, object]) -> dict[str, str]:
    return {name: str(value) for name, value in args.items() if value is not None}


def _address(name: str, args: Mapping[str, object]) -> str:
    query = "&".join([f"{_quoted(key)}={_quoted(value)}" for key, value in _texts(args).items()])
    return f"{name}?{query}" if query else name


def _quoted(text: str) -> str:
    return text if _PLAIN(text) else quote_plus(text)


def slot(name: str, /, **args: object) -> Markup:
    now = rendering.get()
    return Markup().join(now.place(part, _texts(args)) for part in catalogue().in_slot(name, now.page.seat))


def region(name: str, /, **args: object) -> Markup:
    now = rendering.get()
    part = catalogue().find("region", name, now.page.seat)
    return now.place(part, _texts(args)) if part else Markup()


def href(screen: str, /, **args: object) -> str:
    """The address of a screen, for the same character unless another is given."""
    page = rendering.get().page
    return f"/table/{page.table_id}/{_address(screen, {'character': page.args.get('character'), **args})}"


def goes(screen: str, /, **args: object) -> Markup:
    return Markup('data-go="{}"').format(href(screen, **args))


def opens(sheet: str, /, **args: object) -> Markup:
    """Opens a sheet, for the same character unless another is given."""
    character = rendering.get().page.args.get("character")
    return Markup(f'data-sheet="{escape(_address(sheet, {"character": character, **args}))}"')


def _json(attribute: str, values: Mapping[str, object]) -> Markup:
    return Markup(f'{attribute}="{escape(_compact(values))}"')


def fields(**values: object) -> Markup:
    return _json("data-fields", values)


def sets(**values: object) -> Markup:
    return _json("data-set", values)


def command(type: str, /, **values: object) -> Markup:
    return Markup(f'data-command="{escape(type)}" {fields(**values) if values else ""}')


def term(id: str, text: str | None = None) -> Markup:
    """A word of the game that explains itself on a tap, or plain text where the content has no such term."""
    now = rendering.get(None)
    found = (now.page.world.content if now else core()).terms.find(id)
    if found is None:
        return Markup.escape(text or id.replace("-", " "))
    button = Markup('<button type="button" class="term" data-term="{}" data-tip="{}">{}</button>')
    return button.format(found.name, markdown(found.text).striptags(), text or found.name)


def markdown(text: str) -> Markup:
    return _marked_up(text, inline=False) if _in_time() else Markup("<p>{}</p>").format(text)


def inline_markdown(text: str) -> Markup:
    return _marked_up(text, inline=True) if _in_time() else escape(text)


@lru_cache(maxsize=2048)
def _marked_up(text: str, *, inline: bool) -> Markup:
    return Markup(_MARKDOWN.renderInline(text) if inline else _MARKDOWN.render(text))


def _in_time() -> bool:
    now = rendering.get(None)
    return now is None or thread_time() - now.began < MARKDOWN_TIME


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has globals of its own, and copying Jinja's chain of them costs more than a small rendering."""
        return self.globals


@cache
def environment() -> Environment:
    jinja = _Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    functions: list[Any] = [asset_url, command, fields, goes, href, opens, region, sets, slot, term]
    jinja.globals.update({each.__name__: each for each in functions})
    filters: list[Any] = [counted, inline_markdown, listed, markdown, percent, signed, tag_term]
    jinja.filters.update({each.__name__: each for each in filters})
    kit: Any = jinja.get_template("kit.html").module
    # The commonest macros by far, and a macro is slow to call.
    kit.odds = lru_cache(maxsize=1024)(kit.odds.__call__)
    kit.icon = cache(kit.icon.__call__)
    jinja.globals["kit"] = kit
    return jinja


def render(template: str, /, **variables: Any) -> str:
    """A template that is not live, such as a whole document."""
    return environment().get_template(template).render(variables)


def render_for(page: Page, template: str, variables: Mapping[str, Any], place: Callable[..., Markup]) -> str:
    token = rendering.set(Rendering(page, place, thread_time()))
    try:
        return render(template, **{"page": page, "world": page.world, "seat": page.seat, **variables})
    finally:
        rendering.reset(token)
