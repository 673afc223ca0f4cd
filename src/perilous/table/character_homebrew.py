"""The homebrew that travels with a character."""

from typing import Any

from perilous.content.loader import Draft, core
from perilous.content.moves import Definition, Move
from perilous.content.pack import Content, Entry, Pack
from perilous.content.words import slug
from perilous.rules import homebrew
from perilous.rules.play import Play
from perilous.rules.wording import listed

SHELVES = ("playbooks", "moves", "backgrounds", "spells", "items", "skills", "drives")


def pack_for(name: str, definitions: list[Entry]) -> Pack | None:
    """A character's own pack, from definitions each with the name of its shelf."""
    if not definitions:
        return None
    pack = Pack(id=f"brought-by-{slug(name)[:60] or 'someone'}", name=f"Brought by {name[:100]}")
    return pack.holding(definitions)


def used_by(content: Content, name: str, sheet: Any) -> Pack | None:
    """What a sheet's data names, and whatever that names in turn. A playbook brings its moves, a list its spells."""
    own = [
        (shelf, each)
        for shelf in SHELVES
        for each in getattr(content, shelf).every
        if len(content.packs) > 1 and each != getattr(core(), shelf).find(each.id)
    ]
    named, used = set(homebrew.ids_in(sheet)), dict[tuple[str, str], Entry]()
    lists = {move.prepares for id in named if (move := content.find_move(id)) and move.prepares}

    def wanted(each: Definition) -> bool:
        of_own_playbook = (playbook := getattr(each, "playbook", None)) in named and playbook not in core().playbooks
        return each.id in named or of_own_playbook or getattr(each, "list", None) in lists

    while more := {
        (shelf, each.id): (shelf, each) for shelf, each in own if (shelf, each.id) not in used and wanted(each)
    }:
        used |= more
        named.update(
            homebrew.ids_in([each.model_dump(mode="json", exclude_defaults=True) for _, each in more.values()])
        )
        lists.update(each.prepares for _, each in more.values() if isinstance(each, Move) and each.prepares)
    return pack_for(name, [(shelf, each) for shelf, each in own if (shelf, each.id) in used])


def bring(play: Play, name: str, pack: Pack) -> list[str]:
    """Adds what the table lacks, and returns notes. A character's file never changes the rules for anyone else."""
    new: list[Entry] = []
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
        # Its ids come from other packs, so it is checked without an id of its own.
        homebrew.checked(Draft(entries=[("", shelf, each) for shelf, each in new]), play.content)
        homebrew.define(play, brought)
    return notes
