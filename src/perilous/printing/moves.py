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
    results = _results(move)
    # Each list of options goes under the last result that chooses from it.
    under = {
        action.list: label
        for label, result in results.items()
        for action in result.then
        if isinstance(action, Choose) and action.of in (None, move.id)
    }
    for label, result in results.items():
        said = b.prose(_with_amounts(move, result.text, result.then))
        if said := said + _options(move, [each for each in move.options if under.get(each.list) == label]):
            text.append(b.hanging(b.bold(label), said, _RESULT_EMS))
    return text + _options(move, [each for each in move.options if each.list not in under]) + _actions(move)


def _results(move: Move) -> dict[str, Result]:
    labelled = {"7+": move.hit, "10+": move.full, "7–9": move.partial, "Miss": move.miss}
    return {label: result for label, result in labelled.items() if result}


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


def _options(source: Source, options: Sequence[Option]) -> list[Block]:
    """Under the names of their lists, if there are several. What two lists share is said once."""
    lists: dict[str, list[Block]] = {}
    for option in options:
        if not any(_option(source, option) in each for each in lists.values()):
            lists.setdefault(option.list, []).append(_option(source, option))
    text = []
    for name, bullets in lists.items():
        text += [b.lead(b.italic(name.capitalize())), *bullets] if len(lists) > 1 and name != "options" else bullets
    return text


def _actions(source: Source) -> list[Block]:
    """One that stands alone and costs no hold is only a button for what the text has already said."""
    if len(source.actions) == 1 and source.text and not ((cost := source.actions[0].cost) and cost.hold):
        return []
    after_results = source.actions and isinstance(source, Move) and _results(source)
    lead = [b.lead(b.italic("Then you can:"))] if after_results else []
    return lead + [_option(source, each) for each in source.actions]


def _option(source: Source, option: Option) -> Block:
    if option.cost and option.cost.hold:
        return b.bullet(option.text, b.faint(f" ({_amount(option.cost.hold)}\u00a0{source.hold_name.lower()})"))
    return b.bullet(option.text)


def hold_line(source: Source, held: int = 0) -> list[Block]:
    """Somewhere to count hold, for a move that gives or spends any."""
    doings: list[Move | Result] = [source, *_results(source).values()] if isinstance(source, Move) else []
    gives = any(isinstance(action, Hold) for each in doings for action in each.then)
    spends = any(each.cost and each.cost.hold and not each.cost.hold_of for each in source.actions)
    if held or gives or spends:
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
    aside = ", ".join(filter(None, (spell.school.lower(), "ongoing" if spell.ongoing else "")))
    return b.entry(spell.name, [*b.prose(spell.text), *_options(spell, spell.options), *_actions(spell)], aside, ready)
