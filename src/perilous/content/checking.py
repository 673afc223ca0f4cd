"""Checks that a pack makes sense on top of other content: all that it names exists, and all that it offers can work."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice

from pydantic import BaseModel

from perilous import dice
from perilous.content import effects
from perilous.content.effects import Choices, Choose, Option, Score, SpellAccess
from perilous.content.faults import MOST_SHOWN, Fault, did_you_mean, field_path, quoted
from perilous.content.gm import Circumstance, Tagged
from perilous.content.loader import Draft, entry_name
from perilous.content.monsters import Attack, TreasureRow
from perilous.content.moves import Definition, Move, Pick, Source, Spell
from perilous.content.pack import Content
from perilous.content.playbooks import Drive, GearChoice, Kit, Playbook
from perilous.content.words import STATS, VARIABLE

MOST_NESTING = 8
MOST_DICE, MOST_SIDES, MOST_ADDED = 40, 100, 9_999
VARIABLES = (*STATS, "level", "levels", "max_hp", "spent", "spell_level", "target_hp", "skill")
SOURCES = ("playbooks", "moves", "backgrounds", "spells", "items", "skills")
"""The shelves whose entries carry effects. They share one set of ids."""

Path = tuple[str | int, ...]
Complaints = Iterator[tuple[Path, str]]

_MOVE, _SOURCE = "move", "move, spell or item"
# The fields that name something, and what each names.
_NAMES: dict[type[BaseModel], dict[str, str]] = {
    effects.Condition: {
        "moves": _SOURCE, "except_moves": _MOVE, "during": _SOURCE, "unless_during": _SOURCE, "playbooks": "playbook",
    },
    effects.Cost: {"hold_of": _SOURCE},
    effects.Grant: {"grants": _MOVE},
    effects.SpellAccess: {"list": "spell list", "spells": "spell"},
    effects.End: {"move": _SOURCE},
    effects.Hold: {"move": _SOURCE},
    effects.Choose: {"of": _SOURCE},
    effects.Give: {"item": "item"},
    effects.Alter: {"item": "item"},
    effects.Store: {"spell": "spell"},
    Pick: {"playbooks": "playbook", "lists": "spell list"},
    Move: {
        "playbook": "playbook", "requires": _MOVE, "replaces": _MOVE, "comes_with": _MOVE,
        "casts": "spell list", "prepares": "spell list",
    },
    Drive: {"playbook": "playbook"},
    Kit: {"item": "item"},
    Tagged: {"tag": "steading tag"},
    Circumstance: {"without": "steading tag"},
}  # fmt: skip
_ROLLED = ("amount", "extra", "count", "hold", "uses", "hp", "die", "dice", "damage", "worth", "quantity")
_ROLLERS = (effects.Condition, effects.Cost, Pick, Playbook, Attack, TreasureRow)


def parts_of(model: BaseModel, path: Path = ()) -> Iterator[tuple[Path, BaseModel]]:
    """A definition and everything inside it, each with the way to it."""
    yield path, model
    for name, value in model.__dict__.items():
        if isinstance(value, BaseModel):
            yield from parts_of(value, (*path, name))
        elif isinstance(value, tuple) and value and isinstance(value[0], BaseModel):
            for index, each in enumerate(value):
                yield from parts_of(each, (*path, name, index))


def faults_in(draft: Draft, base: Content) -> list[Fault]:
    """Those found in reading it, and then those of its sense. Without any content under it, it is the core."""
    found = chain(draft.faults, _Checker(draft, base).faults() if draft.whole else ())
    return list(islice(found, MOST_SHOWN + 1))


class _Checker:
    def __init__(self, draft: Draft, base: Content) -> None:
        self.draft, self.base = draft, base
        self.content = content = Content(*base.packs, draft.pack)
        sources: list[Source] = [each for shelf in SOURCES for each in getattr(content, shelf).every]
        inside = [(source.id, part) for source in sources for _, part in parts_of(source)]
        self.variables = {*VARIABLES, *(part.name for _, part in inside if isinstance(part, Score))}
        self.chosen_from = {(part.of or id, part.list) for id, part in inside if isinstance(part, Choose)}
        self.added_to = {(id, part.list) for _, part in inside if isinstance(part, Choices) for id in part.moves}
        self.in_reach = {id for _, part in inside if isinstance(part, SpellAccess) for id in part.spells}
        self.prepared = {move.prepares for move in content.moves.every if move.prepares}
        self.known: dict[str, Collection[str]] = {
            _MOVE: {*content.moves.by_id, *content.backgrounds.by_id},
            _SOURCE: {each.id for each in sources},
            "playbook": content.playbooks.by_id,
            "spell": content.spells.by_id,
            "item": content.items.by_id,
            "steading tag": content.steading_tags.by_id,
            "spell list": {spell.list for spell in content.spells.every},
        }

    def faults(self) -> Iterator[Fault]:
        if self.base.packs and self.draft.head.get("id") == self.base.packs[0].id:
            yield Fault("", "", "id", "That is the game's own. Give your pack another id.")
        homes: dict[tuple[str, str], str] = {}
        for file, shelf, entry in self.draft.entries:
            found = chain(self._id(shelf, entry), self._entry(entry))
            if (key := ("" if shelf in SOURCES else shelf, entry.id)) in homes:
                twice = f"An entry in {homes[key] or 'this pack'} has this id already. Give each its own."
                found = chain([(("id",), twice)], found)
            homes.setdefault(key, file)
            for path, problem in found:
                yield Fault(file, entry_name(shelf, entry.id), field_path(path), problem)

    def _id(self, shelf: str, entry: Definition) -> Complaints:
        pack, others = self.draft.head.get("id"), getattr(self.base, shelf).by_id
        if not (self.base.packs and pack) or entry.id in others:
            return
        if entry.id != pack and not entry.id.startswith(f"{pack}/"):
            replacing = did_you_mean(entry.id, others, list_up_to=0).replace("mean", "mean to replace")
            yield ("id",), f"A new id begins with the pack's own: write “{pack}/{entry.id}”.{replacing}"
        elif shelf in SOURCES and any(entry.id in getattr(self.base, other) for other in SOURCES):
            yield ("id",), "Another kind of thing has this id already. Give each its own."

    def _entry(self, entry: Definition) -> Complaints:
        for path, part in parts_of(entry):
            if sum(isinstance(step, int) for step in path) > MOST_NESTING:
                yield path, f"Effects nest at most {MOST_NESTING} deep. Move some into a move of their own."
                return
            found = chain(self._names(part), self._amounts(part), _repeats(part), self._part(entry, part))
            yield from (((*path, *rest), problem) for rest, problem in found)
        if isinstance(entry, Source):
            yield from self._lists(entry)
        if isinstance(entry, Move):
            yield from self._move(entry)
        if isinstance(entry, Playbook):
            yield from self._playbook(entry)
        if isinstance(entry, Spell) and not (
            entry.list in self.prepared or entry.id in self.in_reach or self.draft.unread
        ):
            yield ("list",), f"No move prepares {quoted(entry.list)}." + did_you_mean(entry.list, self.prepared)

    def _names(self, part: BaseModel) -> Complaints:
        for field, noun in (each for kind in type(part).__mro__ for each in _NAMES.get(kind, {}).items()):
            value = getattr(part, field)
            for id in (value,) if isinstance(value, str) else value or ():
                maybe_unread = id in self.draft.unread or (noun == "spell list" and self.draft.unread)
                if id not in self.known[noun] and not maybe_unread:
                    yield (field,), f"There is no {noun} {quoted(id)}." + self._instead(id, self.known[noun])

    def _instead(self, id: str, known: Collection[str]) -> str:
        prefixed = f"{self.draft.head.get('id')}/{id}"
        return did_you_mean(id, [prefixed] if prefixed in known else sorted(known), list_up_to=4)

    def _amounts(self, part: BaseModel) -> Complaints:
        for field in _ROLLED if isinstance(part, _ROLLERS) else ():
            if not isinstance(amount := getattr(part, field, None), str) or amount == "yours":
                continue
            for name in VARIABLE.findall(amount):
                if name not in self.variables and not self.draft.unread:
                    yield (field,), f"Nothing sets {{{name}}}." + did_you_mean(name, sorted(self.variables))
            if not is_modest(amount):
                most = f"{MOST_DICE} dice of {MOST_SIDES} sides, plus {MOST_ADDED:,}"
                yield (field,), f"{quoted(amount)} can come to too much. The most is {most}."

    def _part(self, entry: Definition, part: BaseModel) -> Complaints:
        match part:
            case Choose():
                source = self.content.source(part.of) if part.of else entry
                if isinstance(source, Source) and (source.id, part.list) not in self.added_to:
                    lists = [option.list for option in source.options]
                    if part.list not in lists:
                        fix = did_you_mean(part.list, lists) or " Give it some `options`."
                        yield ("list",), f"{source.name} has no options in the list {quoted(part.list)}.{fix}"
            case SpellAccess(pick=str(pick)) if isinstance(entry, Source):
                if pick not in (picks := [each.id for each in entry.picks]):
                    yield ("pick",), f"{entry.name} has no pick {quoted(pick)}." + did_you_mean(pick, picks)
            case Pick(of="options", options=()) if (entry.id, part.id) not in self.added_to:
                yield ("options",), "There is nothing to pick. Give it options, or say what it is a pick `of`."
            case effects.Give(item=None, tagged=None):
                yield ("item",), "Say what is given: an `item`, or anything `tagged`."
            case effects.Procedure(do="cast") if isinstance(entry, Spell):
                yield ("do",), "A spell that casts would set itself off without end. Leave that to the casting move."
            case Kit(item=None, treasure=None, name=None):
                yield (), "A piece of gear needs an `item`, a `treasure` or a `name`."
            case GearChoice() if part.count > len(part.options):
                yield ("count",), f"It asks for {part.count} of only {len(part.options)}. Add options, or lower it."

    def _lists(self, source: Source) -> Complaints:
        before = isinstance(source, Move) and source.before
        for name in dict.fromkeys(option.list for option in source.options):
            offered = (source.id, name) in self.chosen_from or (name == "before" and before)
            if not offered and not self.draft.unread:
                action = '{ do = "choose" }' if name == "options" else f'{{ do = "choose", list = "{name}" }}'
                yield ("options",), f"Nothing offers the list “{name}”. Put {action} in a `then`."
        if before and not any(option.list == "before" for option in source.options):
            yield ("before",), 'There is nothing to choose. Give some options list = "before".'

    def _move(self, move: Move) -> Complaints:
        if (old := self.base.moves.find(move.id)) and old.role and move.role != old.role:
            yield ("role",), f'The game cannot do without the move that this replaces. Keep role = "{old.role}".'
        if old and old.kind != move.kind and (old.role or "kind" not in move.model_fields_set):
            yield ("kind",), f'The move that this replaces is {old.kind}. Write kind = "{old.kind}".'
        elif move.role and move.kind not in ("basic", "special"):
            yield ("kind",), 'Everyone needs a move that has a role. Write kind = "special".'
        if move.kind == "starting" and move.playbook is None:
            yield ("playbook",), "A starting move needs the playbook that starts with it."
        if move.roll is None and (move.full or move.partial or move.miss):
            yield ("roll",), 'It has outcomes, so say what it rolls plus: a stat such as "wis", or "nothing".'
        if move.id in self._needed_for(move):
            field = "requires" if move.requires else "replaces"
            yield (field,), "This leads back to the move itself, so nobody could ever take it."

    def _needed_for(self, move: Move) -> set[str]:
        needed: set[str] = set()
        queue = [move]
        for each in queue:
            for id in {each.requires, each.replaces} - needed:
                if found := self.content.find_move(id):
                    needed.add(found.id)
                    queue.append(found)
        return needed

    def _playbook(self, playbook: Playbook) -> Complaints:
        if not all(1 <= score <= 18 for score in playbook.scores):
            yield ("scores",), "Each score is from 1 to 18."
        if not any(drive.playbook in (None, playbook.id) for drive in self.content.drives) and not self.draft.unread:
            yield (), f'It offers no Drive. Add a [[drives]] entry with playbook = "{playbook.id}".'


def is_modest(amount: str) -> bool:
    try:
        rolled = dice.parse(VARIABLE.sub("10", amount))
    except dice.NotationError:
        return False
    few = len(rolled.sides) <= MOST_DICE and max(rolled.sides, default=0) <= MOST_SIDES
    return few and abs(rolled.modifier) <= MOST_ADDED


def _repeats(part: BaseModel) -> Complaints:
    for field, value in part.__dict__.items():
        if isinstance(value, tuple) and len(value) > 1 and hasattr(value[0], "id"):
            counts = Counter((each.id, each.list if isinstance(each, Option) else "") for each in value)
            for (id, _), count in counts.items():
                if count > 1:
                    yield (field,), f"{count} of these have the id {quoted(id)}. Give each its own."
