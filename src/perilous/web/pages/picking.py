"""Picks on a page: reading them from a live form, and laying them out."""

from collections.abc import Mapping, Sequence
from typing import Any

from perilous.content.moves import Move, Source, Spell
from perilous.rules import picks
from perilous.rules.picks import Picking
from perilous.rules.world import World
from perilous.web.pages.frame import Page, Shown, sheet


def text(value: object) -> str:
    return value[:1_000] if isinstance(value, str) else ""


def mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _texts(value: object) -> list[str]:
    return list(dict.fromkeys(filter(None, map(text, value)))) if isinstance(value, list) else []


class Ticks:
    """The groups of tick boxes under one name in a live form, which keeps how they last stood in `_was`."""

    def __init__(self, form: Mapping[str, Any], name: str) -> None:
        self.now, self.was = mapping(form.get(name)), mapping(mapping(form.get("_was")).get(name))

    def of(self, key: str, ids: Sequence[str] | None, count: int, *, first: bool = False) -> list[str]:
        """One tick too many pushes out the oldest. With `first`, a group that is new starts with its first options."""
        if first and key not in self.now and key not in self.was:
            return list(ids or ())[:count]
        ticked = [id for id in _texts(self.now.get(key)) if ids is None or id in ids]
        older = [id for id in _texts(self.was.get(key)) if id in ticked]
        return [*older, *(id for id in ticked if id not in older)][-count:] if count else []

    def picked(self, picking: Picking, *, first: bool = False) -> list[str]:
        """What the form adds to a pick."""
        left = [id for id in picking.candidates if id not in picking.picked]
        free = picking.pick.of == "text" and picking.key in self.now
        ticked = self.of(picking.key, None if free else left, picking.owed, first=first)
        return [id for id in ticked if id not in picking.picked and id.strip()]


def rows(world: World, pickings: Sequence[Picking]) -> list[dict[str, Any]]:
    return [{"picking": each, "groups": _groups(world, each)} for each in pickings if each.count]


def _groups(world: World, picking: Picking) -> dict[str, list[tuple[str, str, str]]]:
    """Candidates with their text. Long lists of moves and spells fold up by playbook or level."""
    groups: dict[str, list[tuple[str, str, str]]] = {}
    for id, name in picking.candidates.items():
        source = None if picking.pick.of in ("options", "text") else world.content.source(id)
        heading = _heading(world, source) if len(picking.candidates) > 12 else ""
        words = f"{getattr(source, 'trigger', '')} {source.text}".strip() if source else ""
        groups.setdefault(heading, []).append((id, name, words))
    return groups


def _heading(world: World, source: Source | None) -> str:
    if isinstance(source, Spell):
        return f"{source.list.title()}, level {source.level}"
    playbook = world.content.playbooks.find(source.playbook) if isinstance(source, Move) else None
    return playbook.name if playbook else ""


@sheet("picks", "growing/picks.html")
def picks_sheet(page: Page) -> Shown:
    """Those of one `move`, or else all, with any that are owed first."""
    character = page.character
    found = [
        each
        for each in picks.pickings(page.world, character)
        if page.args.get("move", each.source.id) == each.source.id
    ]
    return {"character": character, "pickings": rows(page.world, sorted(found, key=lambda each: not each.owed))}
