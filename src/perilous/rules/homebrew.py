"""The definitions that a table adds to the core. None is ever taken from under a sheet that uses it."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from perilous.content.checking import SOURCES, faults_in
from perilous.content.faults import Fault, refuse
from perilous.content.loader import Draft, core, entry_name
from perilous.content.moves import Move, Spell
from perilous.content.pack import Content, Entry, Pack
from perilous.errors import Refusal, TooLarge
from perilous.rules import creation, health
from perilous.rules.play import Play
from perilous.rules.state import CAMPAIGN, KINDS, Campaign, Change, Character, Homebrew, State
from perilous.rules.world import World

MOST_HOMEBREW = 500
MOST_DEFINED = 3_000
KEPT = (*SOURCES, "drives", "steadings", "steading_tags")
"""The shelves that sheets and places refer to. From the others, they take a copy."""


def content_of(world: World, without: Homebrew | None = None, *, secrets: bool = True) -> Content:
    """The core, then the table's packs in order, then what was written at the table."""
    own = sorted(world.all(Homebrew), key=lambda each: each.recipe is not None)
    packs = [each.pack for each in own if each is not without and (secrets or not each.secret)]
    return Content(*core().packs, *packs) if packs else core()


def checked(draft: Draft, base: Content) -> Pack:
    """The pack, if it makes sense on top of that content and each of its playbooks can be built."""
    if len(draft.entries) + sum(len(each.entries()) for each in base.packs[len(core().packs) :]) > MOST_DEFINED:
        raise TooLarge(f"A table's packs can define at most {MOST_DEFINED:,} things between them.")
    refuse(faults_in(draft, base))
    pack, faults = draft.pack, []
    content = Content(*base.packs, pack)
    for file, shelf, entry in draft.entries:
        if shelf == "playbooks" and not entry.withdrawn:
            trial = Play(State([Campaign(id=CAMPAIGN, name="A trial")]), content, Random(0), 0)
            try:
                creation.create(trial, creation.Concept(name=entry.name, playbook=entry.id), None)
            except (Refusal, ValueError) as error:
                faults.append(Fault(file, entry_name(shelf, entry.id), "", f"It cannot be built. {error}"))
    refuse(faults)
    return pack


def define(play: Play, pack: Pack) -> Homebrew:
    """Lays a pack on top of the table's others. The rest of this action already plays with it."""
    if len(play.all(Homebrew)) >= MOST_HOMEBREW:
        raise TooLarge(f"A table holds at most {MOST_HOMEBREW} packs and pieces of homebrew. Remove some first.")
    play.content = Content(*play.content.packs, pack)
    made = play.add(Homebrew(pack=pack))
    health.fit_hp(play, *play.all(Character))
    return made


def add_pack(play: Play, draft: Draft) -> tuple[Homebrew, list[Entry]]:
    """Checks a pack and adds it, in place of any with its id. Returns what had to be kept of that one."""
    packs = (each for each in play.all(Homebrew) if each.recipe is None)
    earlier = next((each for each in packs if each.pack.id == draft.head.get("id")), None)
    pack = checked(draft, content_of(play, without=earlier))
    return (earlier, revise(play, earlier, pack)) if earlier else (define(play, pack), [])


def remove(play: Play, homebrew: Homebrew) -> list[Entry]:
    if kept := revise(play, homebrew, homebrew.pack.holding(())):
        homebrew.removed = True
    else:
        play.remove(homebrew)
    return kept


def revise(play: Play, homebrew: Homebrew, pack: Pack) -> list[Entry]:
    """Puts a new edition in place. What the old one alone defined, and is still in use, stays and is returned."""
    rest = Content(*content_of(play, without=homebrew).packs, pack)
    lost = [
        (shelf, each)
        for shelf, each in homebrew.pack.entries()
        if shelf in KEPT and each.id not in getattr(rest, shelf)
    ]
    kept = _in_use(play, homebrew, pack, lost) if lost else []
    homebrew.pack, homebrew.removed = pack.holding([*pack.entries(), *kept]), False
    play.content = content_of(play)
    health.fit_hp(play, *play.all(Character))
    return kept


def _in_use(play: Play, homebrew: Homebrew, pack: Pack, lost: list[Entry]) -> list[Entry]:
    others = [each.stored() for kind in KINDS.values() for each in play.all(kind) if each is not homebrew]
    named = set(ids_in([others, pack.model_dump(mode="json", exclude={"id"}, exclude_defaults=True)]))
    kept: dict[tuple[str, str], Entry] = {}
    owners: set[str | None] = set()
    lists: set[str | None] = set()

    def comes_along(entry: Any) -> bool:
        """A playbook needs its moves in order to level up, and a caster their list."""
        return entry.list in lists if isinstance(entry, Spell) else getattr(entry, "playbook", "") in owners

    while more := [
        (s, each) for s, each in lost if (s, each.id) not in kept and (each.id in named or comes_along(each))
    ]:
        for shelf, each in more:
            kept[shelf, each.id] = shelf, each
            named.update(ids_in(each.model_dump(mode="json", exclude_defaults=True)))
            if shelf == "playbooks":
                owners.add(each.id)
            if isinstance(each, Move):
                lists.add(each.prepares)
    # What comes along is reached only through what is withdrawn, and must stay on offer there.
    return [
        (shelf, each if comes_along(each) else each.model_copy(update={"withdrawn": True}))
        for shelf, each in lost
        if (shelf, each.id) in kept
    ]


def ids_in(data: Any) -> Iterator[str]:
    """Every string in stored data that could be an id, those in keys such as `picks:move#pick` too."""
    if isinstance(data, str):
        yield from re.split("[:#]", data) if " " not in data else ()
    elif isinstance(data, dict):
        yield from ids_in([*data, *data.values()])
    elif isinstance(data, list):
        for each in data:
            yield from ids_in(each)


def rests_on(later: list[Change], earlier: list[Change]) -> bool:
    """Whether undoing the earlier changes would leave something naming a definition that is not there."""
    for change in (each for each in earlier if each.kind == Homebrew.kind):
        added = (_defined(change.after) - _defined(change.before)) | _sprung(change)
        if added and not added.isdisjoint(ids_in([each.after for each in later])):
            return True
    for change in (each for each in later if each.kind == Homebrew.kind):
        dropped = _defined(change.before) - _defined(change.after)
        if dropped and not dropped.isdisjoint(ids_in([each.before for each in earlier])):
            return True
    return False


def _sprung(change: Change) -> set[str]:
    """A move that stopped being a secret is new to the players' content."""
    return {change.before["secret"]} if change.before and "secret" in change.before else set()


def _defined(fields: dict[str, Any] | None) -> set[str]:
    pack = (fields or {}).get("pack", {})
    own = ((shelf, each["id"]) for shelf in KEPT for each in pack.get(shelf, ()))
    return {id for shelf, id in own if id not in getattr(core(), shelf)}
