"""What a button or a menu does. Where it needs to know more, it asks in private, with the answers so far in its id."""

from collections.abc import Callable, Sequence

from perilous.bot.caller import Caller, Plan, Reply
from perilous.bot.controls import NOTHING, Control, choice_token, choosing, token, tokens
from perilous.bot.words import note
from perilous.errors import Forbidden, Illegal
from perilous.rules import choices
from perilous.rules.planning import Throw
from perilous.rules.state import Aim, Character, Choice, Due
from perilous.table import commands
from perilous.table.asks import answered, standing_foes
from perilous.table.previews import option_asks, plan_due
from perilous.table.steps import may_answer, played_by

_PAST = "That has been settled, or play has moved on."
_MOST_OFFERS = 8


def press(custom_id: str, values: Sequence[str], caller: Caller) -> Plan:
    table, _, does = custom_id.partition(":")
    verb, *arguments = does.split(":")
    if table != caller.live.id or verb not in _VERBS:
        raise Illegal("That belongs to a table that has left this channel.")
    return _VERBS[verb](caller, *arguments, *([",".join(values)] if values else []))


def _prepare(caller: Caller, entry: str) -> Plan:
    return commands.read({"type": "spend_preparation", "entry": int(entry)})


def _own_choice(caller: Caller, named: str) -> Choice:
    world = caller.world
    choice = next((each for each in world.all(Choice) if choice_token(each) == named), None)
    if choice is None:
        raise Illegal(_PAST)
    if not caller.seat.gm and not may_answer(world, caller.seat, choice):
        whose = "" if choice.by_gm else f"{world.get(Character, choice.holder).name}’s player or "
        raise Forbidden(f"Only {whose}the GM can make that choice.")
    return choice


def _open(caller: Caller, named: str) -> Plan:
    choice = _own_choice(caller, named)
    return Reply(note(choice.prompt), controls=tuple(choosing(choice)))


def _choose(caller: Caller, named: str, positions: str, *answers: str) -> Plan:
    world, choice = caller.world, _own_choice(caller, named)
    chosen = [each for index, each in enumerate(choice.options) if f"{index:x}" in positions.split(",")]
    doing, aim, left, passed = choices.answering(world, choice, Aim()), Aim(), list(answers), set()
    while True:
        asks = option_asks(world, doing, chosen, aim)
        ask = next((each for each in asks if each.options and not each.value and each.name not in passed), None)
        if ask is None:
            break
        if not left:
            options = (*([] if ask.required else [(NOTHING, ask.blank)]), *tokens(ask.options))
            return Reply(
                note(ask.label), controls=(Control(("choose", named, positions, *answers), ask.label, options),)
            )
        answer = left.pop(0)
        aim = aim.model_copy(update={ask.name: next((v for v, _ in ask.options if token(v) == answer), None)})
        passed.add(ask.name)
    if written := next((each for each in asks if each.required and not each.options and not each.value), None):
        raise Illegal(f"That choice has something to be written ({written.label.lower()}), so make it on the page.")
    given = {name: value for name, value in answered(asks).items() if value}
    fields = {"entry": choice.entry, "choice": choice.id, "options": [each.id for each in chosen]}
    return commands.read({"type": "choose", **given, **fields})


def _roll(caller: Caller, named: str, at: str, taken: str | None = None) -> Plan:
    world = caller.world
    due = next((each for each in world.all(Due) if token(each.id) == named), None)
    if due is None:
        raise Illegal(_PAST)
    character = world.get(Character, due.holder)
    if character not in played_by(world, caller.seat):
        raise Forbidden(f"Only {character.name}’s player or the GM can roll that.")
    target = next((each.id for each in (*world.party(), *standing_foes(world)) if token(each.id) == at), None)
    if target is None and at != NOTHING:
        raise Illegal("That target is out of the fight.")
    offers = [each for each in plan_due(world, character, Throw(target=target), due).offers if not each.taken]
    if offers and taken is None:
        options = tokens((each.id, f"{each.source}: {each.ask}") for each in offers)
        menu = Control(("roll", named, at), "Roll with…", options, most=_MOST_OFFERS)
        return Reply(
            note("Does any of these hold?"), controls=(menu, Control((*menu.does, NOTHING), "None: just roll"))
        )
    using = [each.id for each in offers if token(each.id) in (taken or "").split(",")]
    fields = {"character": character.id, "entry": due.entry, "target": target, "using": using}
    return commands.read({"type": "roll_healing" if due.what == "heal" else "roll_damage", **fields})


_VERBS: dict[str, Callable[..., Plan]] = {"prepare": _prepare, "open": _open, "choose": _choose, "roll": _roll}
