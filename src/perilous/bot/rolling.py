"""/roll, /use, /damage and /dice. They fill in what the page fills in, and leave the rules to refuse the rest."""

from collections.abc import Iterable, Iterator
from random import SystemRandom

from perilous import dice
from perilous.bot.caller import Caller, Options, Plan, Reply
from perilous.bot.words import result
from perilous.content.moves import Move
from perilous.content.words import STATS
from perilous.dice.compare import has_outcome, outcome_of
from perilous.errors import Illegal, Malformed
from perilous.rules import abilities, advantage, choices
from perilous.rules.planning import Attempt, Throw
from perilous.rules.situation import Offer
from perilous.rules.sources import own_moves
from perilous.rules.state import Aim, Character, Due, Item, Monster, Pool
from perilous.rules.stats import STAT_NAMES, modifier
from perilous.rules.wording import signed
from perilous.rules.world import World
from perilous.table import commands, previews
from perilous.table.asks import Ask, answered, standing_foes, weapons
from perilous.table.steps import played_by, ready_dues

_NAMED_ASKS = ("spell", "intent", "weapon", "target")
"""These have a field each. Whatever else a move asks goes in `detail`."""
_FAIL = "fail"
_NOT_MADE_HERE = ("journey", "camp", "recover", "level_up", "end_session", "encumbrance")


def roll(caller: Caller) -> Plan:
    world, character = caller.world, caller.character
    named = caller.need("move", _moves(world, character))
    move = None if named in STATS else world.content.move(named)
    given = previews.usual_attempt(world, character, move, Attempt.model_validate(caller.throw))

    def seen() -> previews.Preview:
        return previews.preview(world, character, move, given)

    for name in _NAMED_ASKS:
        given = given.model_copy(update=_named(caller, seen().asks, name))
    plan = seen().plan
    stat = caller.pick("stat", ((each, f"{each.upper()} {signed(modifier(character, each))}") for each in plan.stats))
    options = _two(caller, "option", [(each.id, each.text) for each in plan.before])
    given = given.model_copy(update={"stat": stat if move else named, "options": options})
    given = given.model_copy(update={"using": _two(caller, "using", _offers(seen().plan.offers))})
    given = given.model_copy(update=_detail(caller, seen().asks))
    burdens = [(each.id, each.name) for each in world.held(Item, character) if each.weight]
    if drop := caller.pick("drop", [*burdens, (_FAIL, "Keep it all, and miss")] if plan.overloaded else ()):
        given = given.model_copy(update={"fail": True} if drop == _FAIL else {"drop": (drop,)})
    # A preview lets go of what does not fit, and guesses a stat. What was asked for is refused instead.
    attempt = seen().attempt.model_copy(update={"stat": given.stat, "preparation": given.preparation})
    fields = {**attempt.model_dump(exclude_defaults=True), "character": character.id}
    if move is None:
        return commands.read({"type": "roll_stat", **fields})
    return commands.read({"type": "roll_move" if move.roll else "use_move", "move": move.id, **fields})


def _moves(world: World, character: Character) -> Iterator[tuple[str, str]]:
    def made_here(move: Move) -> bool:
        does = move.roll or move.then or move.before or (move.trigger and not move.actions)
        return bool(does) and move.role not in _NOT_MADE_HERE and not move.prepares

    # Discord shows 25, so what is wanted most comes first.
    known = [*own_moves(world, character), *world.content.common_moves]
    known.sort(key=lambda move: (move.kind != "basic", not move.roll))
    yield from ((move.id, move.name) for move in known if made_here(move))
    yield from ((stat, f"{STAT_NAMES[stat]} ({stat.upper()}), with no move") for stat in STATS)


def _offers(offers: Iterable[Offer]) -> list[tuple[str, str]]:
    return [(each.id, f"{each.source}: {each.ask}") for each in offers]


def _two(caller: Caller, field: str, options: Options) -> tuple[str, ...]:
    """Discord has no field that takes a list."""
    return tuple(dict.fromkeys(filter(None, (caller.pick(name, options) for name in (field, f"also_{field}")))))


def _named(caller: Caller, asks: list[Ask], name: str) -> dict[str, str]:
    value = caller.pick(name, next((ask.options for ask in asks if ask.name == name), ()))
    return {name: value} if value else {}


def _detail(caller: Caller, asks: list[Ask]) -> dict[str, object]:
    answers: dict[str, tuple[str, dict[str, object]]] = {
        f"{ask.name} {value}": (f"{ask.label}: {words}", {ask.name: (value,) if ask.kind == "stats" else value})
        for ask in asks
        if ask.name not in _NAMED_ASKS
        for value, words in ask.options
    }
    written, typed = next((ask for ask in asks if not ask.options), None), caller.typed.get("detail", "")
    if written and typed and not answers and not caller.focused:
        return {written.name: int(typed) if written.kind == "number" and typed.isdecimal() else typed}
    found = caller.pick("detail", ((key, words) for key, (words, _) in answers.items()))
    return answers[found][1] if found else {}


def use(caller: Caller) -> Plan:
    """What a move or an item allows at any time, such as spending hold or drinking a potion."""
    world, character = caller.world, caller.character
    known = {each.key: each for each in abilities.abilities(world, character)}
    ready = sorted(known.values(), key=lambda each: each.obstacle is not None)
    ability = known[
        caller.need("action", ((each.key, f"{each.doing.origin.name}: {each.option.text}") for each in ready))
    ]
    doing, option, aim = ability.doing, ability.option, Aim()

    def asks() -> list[Ask]:
        found = previews.option_asks(world, doing, [option], aim)
        # The rules aim an answer at whoever struck the blow.
        return [ask for ask in found if not (ask.name == "target" and choices.answers_a_blow(option))]

    for name in _NAMED_ASKS:
        aim = aim.model_copy(update=_named(caller, asks(), name))
    aim = aim.model_copy(update=_detail(caller, asks()))
    item = doing.origin.item
    source = {"type": "use_item", "item": item.id} if item else {"type": "use_move", "move": doing.origin.id}
    given = {name: value for name, value in answered(asks()).items() if value}
    return commands.read({**given, **source, "character": character.id, "action": option.id})


def damage(caller: Caller) -> Plan:
    """What the character's last move has earned, if it is still to be rolled; or else their plain damage."""
    world = caller.world
    attacks = {
        f"{foe.id} {index}": f"{foe.name}: {attack.name}, {attack.damage}"
        for foe in (standing_foes(world) if caller.seat.gm else ())
        for index, attack in enumerate(foe.attacks)
    }
    who = caller.need("attacker", [*((each.id, each.name) for each in played_by(world, caller.seat)), *attacks.items()])
    creatures: list[Character | Monster] = [*standing_foes(world), *world.party()]
    target = caller.pick("target", ((each.id, each.name) for each in creatures))
    fields = {"type": "roll_damage", "target": target, **caller.throw}
    if who in attacks:
        foe, _, index = who.rpartition(" ")
        return commands.read({**fields, "monster": foe, "attack": int(index)})
    character = world.get(Character, who)
    threads = dict.fromkeys(each.entry for each in world.held(Due, character) if each.what != "heal")
    thread = max(threads, default=None)
    due = (
        next((each for each in ready_dues(world, thread, [character]) if each.what != "heal"), None) if thread else None
    )
    weapon = caller.pick("weapon", ((each.id, each.name) for each in weapons(world, character, None)))
    if not thread:
        weapon = weapon or getattr(previews.usual_weapon(world, character), "id", None)
    offers = previews.plan_due(world, character, Throw(weapon=weapon, target=target), due).offers
    using = _two(caller, "using", _offers(offers))
    return commands.read({**fields, "character": who, "entry": thread, "weapon": weapon, "using": using})


def free_dice(caller: Caller) -> Plan:
    """With a seat at this channel's table it goes in the log. Otherwise it is just dice."""
    notation, secret, throw = caller.typed["notation"], bool(caller.typed.get("secret")), caller.throw
    if caller.seat_here:
        played = [] if caller.seat.gm else played_by(caller.world, caller.seat)
        whose = {"character": played[0].id} if len(played) == 1 else {}
        return commands.read({"type": "roll_dice", "notation": notation, "secret": secret, **whose, **throw})
    pool = Pool(
        base=notation,
        advantage=advantage.from_fiction(bool(throw["advantage"])),
        disadvantage=advantage.from_fiction(bool(throw["disadvantage"])),
    )
    try:
        rolled = advantage.roll(pool, SystemRandom(), caller.faces)
    except dice.NotationError as error:
        raise Malformed(str(error)) from None
    except dice.FacesError as error:
        raise Illegal(str(error)) from None
    outcome = outcome_of(rolled.total) if has_outcome(dice.parse(notation)) else None
    title = f"{caller.interaction.user.display_name} · {notation}"
    return Reply(result(title, rolled.total, outcome, [advantage.spelled(rolled)]), public=not secret)
