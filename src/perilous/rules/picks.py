"""The choices that stay on a sheet: enhancements, a deity, a spellbook, a move from another playbook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from perilous.content.effects import Alter, Option
from perilous.content.moves import Move, Pick, Source, Spell
from perilous.errors import Illegal
from perilous.rules import actions, choices, spellbook
from perilous.rules.actions import Doing
from perilous.rules.play import Play
from perilous.rules.situation import Situation, amount_of
from perilous.rules.sources import Origin, lent, levels_with, own_moves, pick_key, taken_at
from perilous.rules.state import Character
from perilous.rules.wording import listed
from perilous.rules.world import World, recalled


@dataclass(frozen=True, slots=True)
class Picking:
    """One pick as it stands for one character."""

    source: Source
    pick: Pick
    count: int
    picked: tuple[str, ...]
    candidates: dict[str, str]
    """What can be picked, by id, with its name. For a pick of text these are only suggestions."""
    options: dict[str, Option]

    @property
    def key(self) -> str:
        return pick_key(self.source, self.pick)

    @property
    def owed(self) -> int:
        left = self.count if self.pick.of == "text" else min(self.count, len(self.candidates))
        return max(0, left - len(self.picked))

    @property
    def names(self) -> list[str]:
        return [self.candidates.get(id, id) for id in self.picked]


def pickings(world: World, character: Character) -> list[Picking]:
    owned = [world.content.playbooks[character.playbook], *own_moves(world, character)]
    return [_picking(world, character, source, pick) for source in owned for pick in source.picks]


def _picking(world: World, character: Character, source: Source, pick: Pick) -> Picking:
    now, content = Situation(character), world.content
    levels, picked = levels_with(world, character, source.id), character.picks.get(pick_key(source, pick), ())
    added, more = choices.additions(world, now, source.id, pick.id)
    options = {option.id: option for option in (*pick.options, *added)}
    match pick.of:
        case "options":
            candidates = {id: option.text for id, option in options.items()}
        case "text":
            candidates = {option.text: option.text for option in options.values()}
        case "moves":
            level = taken_at(world, character).get(source.id, 1) - pick.levels_lower
            moves = [
                move
                for move in content.moves.including(picked)
                if move.id in picked or _borrowable(world, character, pick, move, level)
            ]
            candidates = {move.id: move.name for move in moves}
        case "backgrounds":
            own = [each for each in content.backgrounds.including(picked) if each.playbook == character.playbook]
            candidates = {each.id: each.name for each in own if each.id != character.background.move}
        case "spells":
            candidates = {spell.id: spell.name for spell in _spells(world, character, pick, levels, picked)}
    count = amount_of(world, now, pick.count, levels=levels).highest + more
    return Picking(source, pick, max(0, count), picked, candidates, options)


def _spells(world: World, character: Character, pick: Pick, level: int, picked: Sequence[str]) -> list[Spell]:
    """Never the level 0 spells of their own lists, which they have anyway."""
    own, off = {move.prepares for move in own_moves(world, character)}, spellbook.discounts(world, character)
    return [
        spell
        for spell in world.content.spells.including(picked)
        if (not pick.lists or spell.list in pick.lists)
        and (spell.level or spell.list not in own)
        and (not pick.castable or spell.level - off.get(spell.id, 0) <= level)
    ]


def _borrowable(world: World, character: Character, pick: Pick, move: Move, level: int) -> bool:
    if move.playbook in (None, character.playbook) or (pick.playbooks and move.playbook not in pick.playbooks):
        return False
    if (playbook := world.content.playbooks.find(move.playbook)) and playbook.withdrawn:
        return False
    if move.first_advance or any(each.of == "moves" for each in move.picks):
        return False
    fits = move.kind == "starting" or (move.kind == "advanced" and move.level <= level)
    return fits and prerequisite(world, character, move) is None


def prerequisite(world: World, character: Character, move: Move) -> str | None:
    """Why a character cannot gain a move, leaving aside playbook and level."""
    had, own = _had(world, character)
    if move.id in had or (move.effects and move.effects in own.get(move.name, ())):
        return f"{character.name} already has {move.name}."
    lacking = [id for id in (move.requires, move.replaces) if id and id not in had]
    return f"{move.name} needs {world.content.move(lacking[0]).name} first." if lacking else None


@recalled
def _had(world: World, character: Character) -> tuple[set[str | None], dict[str, list[object]]]:
    """The ids of the moves that they have or have replaced, and the effects of those that they have, by name."""
    on_loan = set(lent(world, character)) - set(character.moves)
    own = [each for each in own_moves(world, character) if each.id not in on_loan]
    effects: dict[str, list[object]] = {}
    for move in own:
        effects.setdefault(move.name, []).append(move.effects)
    return {*character.moves, *(each.id for each in own), *(each.replaces for each in own)}, effects


def make(play: Play, character: Character, key: str, ids: Sequence[str]) -> Picking:
    """Sets a pick to exactly these. What is no longer picked gives back what it did to an item."""
    picking = next((each for each in pickings(play, character) if each.key == key), None)
    if picking is None:
        raise Illegal(f"{character.name} has no pick “{key}”.")
    if picking.pick.of != "text" and (unknown := [id for id in ids if id not in picking.candidates]):
        raise Illegal(f"“{unknown[0]}” is not on offer for {picking.source.name}.")
    if len(set(ids)) != len(ids) or len(ids) > picking.count:
        raise Illegal(f"{picking.source.name}: pick no more than {picking.count}, each once.")
    before = set(taken_at(play, character))
    character.picks[key] = tuple(ids)
    doing = Doing(character, Origin.of(picking.source))
    for id, option in picking.options.items():
        if id in picking.picked and id not in ids:
            actions.do(play, doing, [_reversed(each) for each in option.then if isinstance(each, Alter)])
    if ids:
        play.say(f"{picking.source.name}: {listed(picking.candidates.get(id, id).rstrip('.') for id in ids)}.")
    for id in ids:
        if id not in picking.picked and id in picking.options:
            actions.do(play, doing, picking.options[id].then)
    learned(play, character, before)
    return picking


def _reversed(alter: Alter) -> Alter:
    return Alter(do="alter", item=alter.item, tags=alter.without, without=alter.tags, weight=-alter.weight)


def learned(play: Play, character: Character, before: set[str]) -> None:
    """Sets off what each newly gained move does when it is learned."""
    new = set(taken_at(play, character)) - before
    now = Situation(character)
    actions.ride(play, now, [each for each in actions.riders(play, now, "learn") if each.origin.id in new])


def make_all(
    play: Play,
    character: Character,
    given: Mapping[str, Sequence[str]],
    otherwise: Callable[[Picking], Sequence[str]] | None = None,
) -> None:
    """Makes picks in the sheet's order, since one can open or widen the next. `otherwise` fills any that are owed."""
    done: set[str] = set()
    while picking := next((each for each in pickings(play, character) if each.key not in done), None):
        done.add(picking.key)
        if picking.key in given:
            make(play, character, picking.key, given[picking.key])
        elif otherwise and picking.owed:
            make(play, character, picking.key, [*picking.picked, *otherwise(picking)])
    if unknown := [key for key in given if key not in done]:
        raise Illegal(f"{character.name} has no pick “{unknown[0]}”.")


def first_candidates(picking: Picking) -> list[str]:
    return [id for id in picking.candidates if id not in picking.picked][: picking.owed]
