"""Makes a move, and settles its outcome in a way that can be taken back while the roll is open."""

from collections.abc import Sequence
from dataclasses import replace

from perilous.content.effects import Event, SwapDice
from perilous.content.moves import Move, has_role
from perilous.content.words import Outcome
from perilous.dice.compare import outcome_of
from perilous.errors import Illegal
from perilous.rules import actions, advantage, calls, health, hirelings, lasting, load, preparation
from perilous.rules.actions import Doing
from perilous.rules.openings import move_on
from perilous.rules.planning import Attempt, Plan, plan_move, treated
from perilous.rules.play import Play
from perilous.rules.situation import weapon_tags
from perilous.rules.sources import Origin, origin_of
from perilous.rules.state import Change, Character, Item, OpenRoll, Pool, Roll
from perilous.rules.wording import name, sentence

VERDICTS: dict[Outcome, str] = {"miss": "a miss", "partial": "a hit, at a cost", "full": "a full success"}


def roll_move(play: Play, character: Character, move: Move | None, attempt: Attempt) -> None:
    plan = _begin(play, character, move, attempt)
    what = move.name if move else plan.pool.adds
    play.title = f"{character.name} · {what}"
    play.fateful = has_role(move, "last_breath")
    if attempt.drop:
        load.drop(play, character, attempt.drop)
    move_on(play, character, to_a_move=True)
    calls.answer(play, character, move.id if move else None, plan.now.stat)
    if not attempt.fail:
        if attempt.preparation:
            preparation.spend(character)
        actions.spend(play, plan.now, plan.applied)
    _make(play, character, plan)
    # Everything above can refuse, and nothing below may: a refusal must never depend on the dice.
    pool = Pool(base="0") if attempt.fail else plan.pool
    rolled = OpenRoll(
        holder=character.id,
        entry=play.entry,
        move=move.id if move else None,
        stat=plan.now.stat,
        pool=pool,
        faces=advantage.throw(pool, play.rng, None if attempt.fail else attempt.dice),
        by_hand=attempt.dice is not None and not attempt.fail,
        # A weapon that was only assumed, for the sake of its stat, lends the damage nothing.
        aim=plan.now.aim.model_copy(update={"weapon": attempt.weapon}),
        using=plan.now.using,
        options=plan.chosen,
        treat=() if attempt.fail else plan.treat,
    )
    play.roll = roll = reading(rolled)
    if attempt.fail:
        play.open_with(f"{character.name} is too laden for {what}, and misses without rolling.")
    else:
        play.open_with(f"{character.name} rolls {what}{_aimed(play, plan)}: {verdict(roll)}.")
        play.add(rolled)
        _complicate(play, plan, roll.dice)
        _let_fly(play, plan)
    settle(play, rolled)


def use_move(play: Play, character: Character, move: Move, attempt: Attempt) -> None:
    """Makes a move that has no roll."""
    plan = _begin(play, character, move, attempt)
    play.title = f"{character.name} · {move.name}"
    play.say(f"{character.name} uses {move.name}{_aimed(play, plan)}.")
    _make(play, character, plan)
    doing = Doing(character, Origin.of(move), move, plan.now.aim, plan.now.using)
    for option in plan.chosen:
        actions.do(play, doing, option.then)


def _begin(play: Play, character: Character, move: Move | None, attempt: Attempt) -> Plan:
    plan = plan_move(play, character, move, attempt)
    if plan.obstacle:
        raise Illegal(plan.obstacle)
    return plan


def _make(play: Play, character: Character, plan: Plan) -> None:
    """What a move costs and does whatever the dice say."""
    if (move := plan.now.move) is None:
        return
    doing = Doing(character, origin_of(play, character, move), move, plan.now.aim, plan.now.using)
    actions.pay(play, doing, move.cost)
    for option in plan.chosen:
        play.say(sentence(option.text))
        actions.pay(play, doing, option.cost)
    if move.roll:
        lasting.set_hold(play, character, move.id, 0)
    if hireling := hirelings.ordered(play, move, doing.aim):
        hireling.treated = None
    if move.casts:
        lasting.lapse(play, [character], "cast")
    if move.attack:
        lasting.break_spells(play, character, "target_attacks")
    actions.do(play, doing, move.then)
    actions.fire(play, plan.now, "use")


def _aimed(play: Play, plan: Plan) -> str:
    aim = plan.now.aim
    spell, target = play.content.spells.find(aim.spell), play.find_creature(aim.target)
    subject = spell or hirelings.ordered(play, plan.now.move, aim) or play.content.items.find(aim.goods)
    toward = {"aid": "to aid", "interfere": "to hinder", None: "on"}[aim.intent]
    return (f" ({subject.name})" if subject else "") + (f" {toward} {name(target)}" if target else "")


def _complicate(play: Play, plan: Plan, faces: Sequence[int]) -> None:
    """Compares the original pair, whichever die was dropped."""
    for each in plan.applied:
        if isinstance(each.effect, SwapDice) and each.effect.complication and list(faces[:1]) > list(faces[1:2]):
            play.say(f"{each.origin.name}: {each.effect.complication}")


def _let_fly(play: Play, plan: Plan) -> None:
    """Where it lands is for the table to say, so it stays on the sheet."""
    weapon = play.find(Item, plan.now.aim.weapon)
    if weapon and plan.now.move and plan.now.move.attack == "ranged" and "thrown" in weapon_tags(play, plan.now):
        play.say(f"{weapon.name} is out of hand until it is fetched.")


def reading(rolled: OpenRoll) -> Roll:
    roll = advantage.read(rolled.pool, rolled.faces, by_hand=rolled.by_hand)
    return roll.model_copy(update={"outcome": treated(outcome_of(roll.total), rolled.treat)})


def verdict(roll: Roll) -> str:
    return f"{advantage.spelled(roll)}, {VERDICTS[roll.outcome or 'miss']}"


def settle(play: Play, rolled: OpenRoll) -> None:
    """Carries out the outcome that the dice now show, and keeps what it changed on the roll."""
    character, move = play.get(Character, rolled.holder), play.content.find_move(rolled.move)
    roll = reading(rolled)
    outcome = roll.outcome or "miss"
    entry, play.entry = play.entry, rolled.entry
    doing = Doing(character, Origin.of(move) if move else Origin("", ""), move, rolled.aim, rolled.using)
    now = replace(doing.now, stat=rolled.stat)
    if outcome == "miss":
        _unhit(play, rolled)
    riders = actions.riders(play, now, *_events(outcome, roll.total))
    result = None
    if replacing := [each for each in riders if each.effect.instead]:
        riders = replacing
        _unhit(play, rolled)
    elif move:
        result = move.result(outcome)
        play.lines += move.says(outcome)
        if outcome != "miss" and rolled.hit is None:
            _hit(play, rolled, doing, move)
    before = play.snapshot()
    with actions.come_what_may(play, before):
        actions.do(play, doing, result.then if result else ())
        actions.ride(play, now, riders)
    if outcome == "miss":
        character.xp += 1
        play.say(f"{character.name} marks 1 XP.")
    rolled.settled, play.entry = play.changes(before), entry


def _events(outcome: Outcome, total: int) -> list[Event]:
    if outcome == "miss":
        return ["roll", "miss"]
    events: list[Event] = ["roll", outcome, "hit"]
    if total >= 12:
        events.append("twelve")
    elif outcome == "full":
        events.append("ten")
    return events


def _hit(play: Play, rolled: OpenRoll, doing: Doing, move: Move) -> None:
    """Done once, so that lifting a 9 to a 10 neither throws its dice again nor gives again what has been used."""
    if on_a_hit := [action for each in (*rolled.options, move.hit) if each for action in each.then]:
        before = play.snapshot()
        with actions.come_what_may(play, before):
            actions.do(play, doing, on_a_hit)
        rolled.hit = play.changes(before)


def _unhit(play: Play, rolled: OpenRoll) -> None:
    """Help that has reached a roll stays there once that roll has closed, or changed again."""
    if rolled.hit is None:
        return
    if all(_still_stands(play, change) for change in rolled.hit if change.kind == OpenRoll.kind):
        health.take_back(play, rolled.hit)
        rolled.hit = None
    else:
        play.say("What it did to the other roll stands, since play has moved on.")


def _still_stands(play: Play, change: Change) -> bool:
    other = play.find(OpenRoll, change.entity)
    return other is not None and all(other.fields().get(key) == (change.after or {}).get(key) for key in change.paths)
