"""Buttons and menus. Each spells what it does in its `custom_id`, so it needs no memory and outlives a restart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import discord

from perilous.bot.words import LONGEST_CHOICE, LONGEST_LABEL, MOST_CHOICES, clipped
from perilous.hosting import LiveTable, keys
from perilous.rules import choices
from perilous.rules.state import Character, Choice, Due, Seat
from perilous.rules.world import World
from perilous.table.asks import standing_foes
from perilous.table.steps import may_answer, open_threads, steps_for
from perilous.table.table import GM, ONLOOKER

NOTHING = "-"
"""The answer that is no answer."""
_ROWS = _ACROSS = 5


@dataclass(frozen=True, slots=True)
class Control:
    """A menu if it has `options`, and otherwise a button."""

    does: tuple[str, ...]
    """A verb of `pressing`, and its arguments."""
    label: str
    options: tuple[tuple[str, str], ...] = ()
    fewest: int = 1
    most: int = 1
    primary: bool = False


def token(value: object) -> str:
    """Stands for an id, which may be longer than Discord will carry."""
    return keys.digest(str(value))[:8]


def choice_token(choice: Choice) -> str:
    """Options are sent as their positions, so a choice whose options have changed is another choice."""
    return token((choice.id, [option.id for option in choice.options]))


def view(table: str, controls: Sequence[Control]) -> discord.ui.View:
    """As many as fit in a message's five rows."""
    shown = discord.ui.View(timeout=None)
    buttons = [each for each in controls if not each.options]
    menus = [each for each in controls if each.options][: _ROWS - bool(buttons)]
    for each in menus:
        options = [_option(value, words) for value, words in each.options[:MOST_CHOICES]]
        shown.add_item(
            discord.ui.Select(
                custom_id=":".join((table, *each.does)),
                placeholder=clipped(each.label, LONGEST_CHOICE),
                options=options,
                min_values=min(each.fewest, len(options)),
                max_values=min(each.most, len(options)),
            )
        )
    for each in buttons[: (_ROWS - len(menus)) * _ACROSS]:
        style = discord.ButtonStyle.primary if each.primary else discord.ButtonStyle.secondary
        label = clipped(each.label, LONGEST_LABEL)
        shown.add_item(discord.ui.Button(custom_id=":".join((table, *each.does)), label=label, style=style))
    # discord.py keeps every view that is still running, to call it back. Presses are answered without it.
    shown.stop()
    return shown


def _option(value: str, words: str) -> discord.SelectOption:
    """What does not fit the label runs on beneath it."""
    label = clipped(words, LONGEST_CHOICE)
    if label == words:
        return discord.SelectOption(value=value, label=label)
    label = label[:-1].rpartition(" ")[0] or label[:-1]
    return discord.SelectOption(value=value, label=label, description=clipped(words[len(label) :], LONGEST_CHOICE))


def controls_for(live: LiveTable, thread: int) -> list[Control]:
    """What anyone can do next on a thread, in words that any player may read. Who may is checked at the press."""
    world, anyone = live.table.seen_by(ONLOOKER.id), live.table.seat(GM)
    if thread not in open_threads(world):
        return []
    entries = (each.seen_by(ONLOOKER) for each in live.table.log if thread in (each.thread, each.amends))
    steps = steps_for(world, anyone, thread, [each for each in entries if each])
    controls = list(_choices(world, anyone, thread))
    controls += [_due(world, due) for due in steps.dues]
    if boost := steps.boost:
        label = f"Spend 1 Preparation: {boost.was.total} → {boost.becomes.total}"
        controls.append(
            Control(("prepare", str(boost.entry)), label, primary=boost.was.outcome != boost.becomes.outcome)
        )
    return controls


def _choices(world: World, gm: Seat, thread: int) -> Iterator[Control]:
    """Each chooser's next. One player's is shown in the channel; otherwise each opens theirs in private."""
    next_of: dict[str, Choice] = {}
    for choice in choices.waiting(world, thread):
        if may_answer(world, gm, choice):
            next_of.setdefault(GM if choice.by_gm else choice.holder, choice)
    for chooser, choice in next_of.items():
        if chooser != GM and len(next_of) == 1:
            yield from choosing(choice)
        else:
            who = "The GM" if choice.by_gm else world.get(Character, choice.holder).name
            yield Control(("open", choice_token(choice)), f"{who} chooses…", primary=True)


def choosing(choice: Choice) -> Iterator[Control]:
    does = ("choose", choice_token(choice))
    if choice.count and choice.options:
        options = tuple((f"{index:x}", option.text) for index, option in enumerate(choice.options))
        yield Control(does, choice.prompt, options, 1 if choice.optional else choice.count, choice.count)
    if choice.optional or not choice.count:
        yield Control((*does, NOTHING), "None of these")


def _due(world: World, due: Due) -> Control:
    heals, does = due.what == "heal", ("roll", token(due.id))
    what = "healing" if heals else "damage"
    others = world.party() if heals else standing_foes(world)
    if due.targets or due.aim.target or not others:
        aimed = None if due.targets else world.find_creature(due.aim.target)
        label = f"Roll {what} on {aimed.name}" if aimed else f"Roll {what}"
        return Control((*does, NOTHING), label, primary=True)
    options = (*([] if heals else [(NOTHING, "Nobody in particular")]), *tokens((o.id, o.name) for o in others))
    return Control(does, f"Roll {what} on…", options)


def tokens(options: Iterable[tuple[str | int, str]]) -> tuple[tuple[str, str], ...]:
    return tuple({token(value): words for value, words in options}.items())
