"""Moves and spells in full. On paper nothing keeps the books, so amounts that a move holds as data are written out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from perilous.content.effects import AnyAction, Choose, Hold, Option
from perilous.content.moves import Move, Pick, Result, Source, Spell
from perilous.content.words import STATS, VARIABLE
from perilous.printing import blocks as b
from perilous.printing.blocks import Block

_ROLLS = {stat: f"roll +{stat.upper()}" for stat in STATS} | {
    "any": "roll +a stat",
    "bonds": "roll +bonds",
    "loyalty": "roll +loyalty",
    "nothing": "roll 2d6",
}
_NUMBERS = {"1": "one", "2": "two", "3": "three", "4": "four"}
_SHORT_OPTION = 30
_RESULT_EMS = 2.5


def move_entry(move: Move, more: Iterable[Block] = (), ticked: bool | None = None, terms: Sequence[str] = ()) -> Block:
    """`terms` say when it can be taken."""
    return b.entry(move.name, [*move_text(move), *more], "; ".join(filter(None, (*terms, roll_of(move)))), ticked)


def roll_of(move: Move) -> str:
    return _ROLLS.get(move.roll or "", "")


def move_text(move: Move) -> list[Block]:
    text = [b.line(b.italic(move.trigger))] if move.trigger else []
    text += b.prose(_with_amounts(move, move.text, move.then))
    hits = [
        block
        for label, result in (("7+", move.hit), ("10+", move.full), ("7–9", move.partial))
        for block in _result(move, label, result)
    ]
    miss, options = _result(move, "Miss", move.miss), _options(move)
    if hits and options:
        options = [b.hanging("", options, _RESULT_EMS)]
    chosen_on_a_miss = move.miss and any(isinstance(each, Choose) for each in move.miss.then)
    return [*text, *hits, *(miss + options if chosen_on_a_miss else options + miss), *_actions(move)]


def _result(move: Move, label: str, result: Result | None) -> list[Block]:
    said = _with_amounts(move, result.text, result.then) if result else ""
    return [b.hanging(b.bold(label), b.prose(said), _RESULT_EMS)] if said else []


def _with_amounts(source: Source, text: str, actions: Sequence[AnyAction]) -> str:
    for action in actions:
        if isinstance(action, Choose) and action.by == "gm":
            text += "" if "GM" in text else f" {action.prompt or 'The GM chooses.'}"
        elif isinstance(action, Choose):
            text += f" {action.prompt}"
            if not _states(text, action.count) and not action.optional:
                text += f" Choose {_NUMBERS.get(action.count, _amount(action.count))}."
        elif isinstance(action, Hold) and not _states(text, action.amount):
            text += f" Take {_amount(action.amount)} {source.hold_name.lower()}."
    return text.strip()


def _states(text: str, amount: str) -> bool:
    words = [re.escape(_amount(amount)), _NUMBERS.get(amount), "choose an?" if amount == "1" else None]
    return bool(re.search(rf"\b({'|'.join(filter(None, words))})\b", text, re.IGNORECASE))


def _amount(amount: str) -> str:
    return VARIABLE.sub(lambda found: found[1].replace("levels", "level").replace("_", " "), amount)


def _options(source: Source) -> list[Block]:
    text = []
    lists = dict.fromkeys(each.list for each in source.options)
    for name in lists:
        options = [_option(source, each) for each in source.options if each.list == name]
        if len(lists) > 1 and len(options) > 1 and name != "options":
            text.append(b.lead(b.italic(name.capitalize())))
        text += options
    return text


def _actions(source: Source) -> list[Block]:
    """One that stands alone and costs no hold is only a button for what the text has already said."""
    if len(source.actions) == 1 and source.text and not ((cost := source.actions[0].cost) and cost.hold):
        return []
    return [_option(source, each) for each in source.actions]


def _option(source: Source, option: Option) -> Block:
    if option.cost and option.cost.hold:
        return b.bullet(option.text, b.faint(f" ({_amount(option.cost.hold)}\u00a0{source.hold_name.lower()})"))
    return b.bullet(option.text)


def hold_line(source: Source, held: int = 0) -> list[Block]:
    """Somewhere to count hold, for a move that gives any."""
    results = (source.hit, source.full, source.partial, source.miss) if isinstance(source, Move) else ()
    actions = [*getattr(source, "then", ()), *(each for result in results if result for each in result.then)]
    if held or any(isinstance(each, Hold) for each in actions):
        return [b.line(b.bold(f"{source.hold_name} "), f"{held} " if held else "", b.gap(5))]
    return []


def open_pick(pick: Pick, count: str | None = None) -> list[Block]:
    """A pick that is still to be made: its options with tick boxes, or a line to write on."""
    count = count or pick.count
    how_many = f" Pick\u00a0{count}." if count.isdigit() else f" How many: {_amount(count)}."
    asked = b.lead(b.italic(pick.prompt), b.faint("" if count == "1" else how_many))
    texts = [each.text for each in pick.options]
    if not texts:
        return [b.line(*asked["runs"], " ", b.gap(0)), *b.blanks(0 if count == "1" else 3)]
    if max(map(len, texts)) <= _SHORT_OPTION:
        return [asked, b.choices([*texts, ""] if pick.of == "text" else texts)]
    return [asked, *map(b.tick, texts), *([b.tick(b.gap(0))] if pick.of == "text" else [])]


def spell_list(title: str, spells: Iterable[Spell], ready: Mapping[str, bool], costs: Mapping[str, int]) -> list[Block]:
    """Spells by level, each with a box for when it is prepared. `costs` has the levels that are not the usual."""

    def cost(spell: Spell) -> int:
        return costs.get(spell.id, spell.level)

    text = []
    for level, group in groupby(sorted(spells, key=cost), key=cost):
        entries = [_spell(each, ready.get(each.id, not level)) for each in group]
        text += b.section(f"{title}, level {level}", entries, "tick when prepared" if level else "always prepared")
    return text


def _spell(spell: Spell, ready: bool) -> Block:
    aside = ", ".join(filter(None, (spell.school.lower(), "ongoing" * spell.ongoing)))
    return b.entry(spell.name, [*b.prose(spell.text), *_options(spell), *_actions(spell)], aside, ready)
