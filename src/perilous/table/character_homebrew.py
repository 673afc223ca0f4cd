"""The homebrew that travels with a character."""

from collections.abc import Iterator
from typing import Any

from perilous.content.loader import core
from perilous.content.moves import Definition, Move
from perilous.content.pack import Content, Pack
from perilous.content.words import slug
from perilous.rules import homebrew
from perilous.rules.play import Play
from perilous.rules.wording import listed

SHELVES = ("playbooks", "moves", "backgrounds", "spells", "items", "skills", "drives")


def _words(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict):
        yield from _words([*data, *data.values()])
    elif isinstance(data, list):
        for each in data:
            yield from _words(each)


def pack_for(name: str, definitions: list[tuple[str, Definition]]) -> Pack | None:
    """A character's own pack, from definitions each with the name of its shelf."""
    if not definitions:
        return None
    shelves = {shelf: [each for own, each in definitions if own == shelf] for shelf in SHELVES}
    return Pack.model_validate(
        {"id": f"brought-by-{slug(name)[:60] or 'someone'}", "name": f"Brought by {name[:100]}", **shelves}
    )


def used_by(content: Content, name: str, sheet: Any) -> Pack | None:
    """What a sheet's data names, and whatever that names in turn. A playbook brings its moves, a list its spells."""
    own = [
        (shelf, each)
        for shelf in SHELVES
        for each in getattr(content, shelf)
        if len(content.packs) > 1 and each != getattr(core(), shelf).find(each.id)
    ]
    named, used = set(_words(sheet)), list[tuple[str, Definition]]()
    lists = {move.prepares for id in named if (move := content.find_move(id)) and move.prepares}

    def wanted(each: Definition) -> bool:
        of_own_playbook = (playbook := getattr(each, "playbook", None)) in named and playbook not in core().playbooks
        return each.id in named or of_own_playbook or getattr(each, "list", None) in lists

    while more := [pair for pair in own if wanted(pair[1]) and pair not in used]:
        used += more
        named.update(_words([each.model_dump(mode="json", exclude_defaults=True) for _, each in more]))
    return pack_for(name, [pair for pair in own if pair in used])


def bring(play: Play, name: str, pack: Pack) -> list[str]:
    """Adds what the table lacks, and returns notes. A character's file never changes the rules for anyone else."""
    new: list[tuple[str, Definition]] = []
    differing = []
    for shelf in SHELVES:
        for each in getattr(pack, shelf):
            if (ours := getattr(play.content, shelf).find(each.id)) is None:
                for_all = isinstance(each, Move) and each.kind in ("basic", "special")
                new.append((shelf, each.model_copy(update={"kind": "custom", "role": None}) if for_all else each))
            elif ours != each:
                differing.append(each.name)
    notes = [f"This table has its own version of {listed(differing)}, and that is the one used."] if differing else []
    lists = [shelf for shelf, value in pack if isinstance(value, tuple) and value and shelf not in SHELVES]
    if lists:
        notes.append(f"The file's {listed(lists).replace('_', ' ')} are no part of a character, and are left out.")
    if brought := pack_for(name, new):
        homebrew.define(play, brought)
    return notes
