"""A blow lands, and stays open so that it can still be redirected, halved, cancelled or added to."""

from collections.abc import Sequence

from perilous.content.effects import Guard, Sunder
from perilous.errors import Illegal
from perilous.rules import actions, advantage, health, lasting
from perilous.rules.actions import Doing, perform
from perilous.rules.armor import armor_against, armor_effects
from perilous.rules.play import Play
from perilous.rules.situation import Situation
from perilous.rules.state import Aim, Blow, Character, Monster, Pool, Roll
from perilous.rules.wording import name, veiled
from perilous.rules.world import Creature, World


def reading(blow: Blow) -> Roll:
    roll = advantage.read(blow.pool, blow.faces, by_hand=blow.by_hand)
    return roll.model_copy(update={"total": max(0, roll.total) * (2 if blow.doubled else 1)})


def land(play: Play, blow: Blow) -> None:
    """Halving comes before armor, and rounds up."""
    target = play.find_creature(blow.holder)
    if target is None:
        return
    if isinstance(target, Character):
        play.remove(*(each for each in play.held(Blow, target) if each.id != blow.id))
    blow.taken, blow.settled = 0, ()
    if blow.cancelled or "stun" in blow.tags:
        play.say(f"{name(target, opening=True)} {'takes no damage' if blow.cancelled else 'is stunned'}.")
        return
    total = reading(blow).total
    damage = max(0, ((total + 1) // 2 if blow.halved else total) - blow.reduced)
    armor = armor_against(play, target, blow.tags, blow.shielded)
    blow.taken, was = max(0, damage - armor), target.hp
    before = play.snapshot()
    health.change_hp(play, target, -blow.taken)
    play.say(_told(target, damage, armor, was))
    health.tell_if_fallen(play, target, was=was)
    now = Situation(target, aim=Aim(target=blow.attacker))
    actions.spend(play, now, armor_effects(play, target).applied)
    if blow.taken:
        lasting.break_spells(play, target, "caster_hurt", "target_hurt")
        if riders := actions.riders(play, now, "damage_taken"):
            with actions.come_what_may(play, play.snapshot()):
                actions.ride(play, now, riders)
    blow.settled = play.changes(before)


def _told(target: Creature, damage: int, armor: int, was: int) -> str:
    whose = f"{target.name}," if target.name[-1].isdigit() else target.name
    sums = f"{damage} damage{f' − {armor} armor' if armor else ''}: {whose} {was} → {target.hp} HP."
    # The sums would give away a foe's armor.
    return sums if isinstance(target, Character) else veiled(sums)


def restrike(play: Play, struck: Sequence[Blow]) -> None:
    """Lands the blows of one roll again, now that its dice say something else."""
    roll = reading(struck[0])
    if struck[0].by_character:
        play.report(struck[0].entry, roll)
        play.say(f"The damage is now {advantage.spelled(roll)}.")
    else:
        play.amends = struck[0].entry
    for blow in struck:
        health.take_back(play, blow.settled)
        land(play, blow)


def dealt_by(world: World, character: Character, entry: int) -> list[Blow]:
    return [blow for blow in world.on_thread(Blow, entry) if blow.attacker == character.id]


def add_to(play: Play, struck: Sequence[Blow], extra: str, why: str, face: int | None) -> None:
    """Adds to damage that has landed. `face` is that of a real die, for the first that it adds."""
    pool, faces = struck[0].pool, struck[0].faces
    if play.settings.damage_bonuses == "advantage":
        pool = pool.model_copy(update={"advantage": (*pool.advantage, why)})
    else:
        pool = pool.model_copy(update={"extras": (*pool.extras, extra)})
    faces = advantage.rethrow(pool, faces, play.rng, face)
    for blow in struck:
        blow.pool, blow.faces, blow.by_hand = pool, faces, blow.by_hand or face is not None
    restrike(play, struck)


def reroll(play: Play, entry: int | None) -> None:
    rolled = [blow for blow in play.all(Blow) if blow.faces and entry in (None, blow.entry)]
    if not rolled:
        raise Illegal("There is no open damage roll to roll again.")
    struck = [blow for blow in rolled if blow.entry == rolled[-1].entry]
    faces = advantage.throw(struck[0].pool, play.rng, None)
    for blow in struck:
        blow.faces, blow.by_hand = faces, False
    restrike(play, struck)


@perform.register
def _guard(action: Guard, play: Play, doing: Doing) -> None:
    blow = play.find(Blow, play.answering)
    if blow is None or not _lucky(play, doing, action.chance):
        return
    health.take_back(play, blow.settled)
    match action.how:
        case "cancel":
            blow.cancelled = True
        case "halve":
            blow.halved = True
        case "reduce":
            blow.reduced += max(0, doing.number(play, action.amount or "0"))
        case "armor":
            blow.shielded += max(0, doing.number(play, action.amount or "0"))
        case "redirect":
            blow.holder = doing.actor.id
    land(play, blow)
    actions.do(play, doing, action.then)


def _lucky(play: Play, doing: Doing, chance: int | None) -> bool:
    if chance is None:
        return True
    given = doing.aim.extra_die
    (face,) = advantage.throw(Pool(base="1d6"), play.rng, None if given is None else [given])
    play.say(f"The d6 shows {face}{'' if face >= chance else ', and the blow stands'}.")
    return face >= chance


@perform.register
def _sunder(action: Sunder, play: Play, doing: Doing) -> None:
    for target in actions.targets(play, doing, action):
        if isinstance(target, Monster):
            target.armor = max(0, target.armor - action.amount)
        else:
            target.adjust["armor"] = target.adjust.get("armor", 0) - action.amount
        play.say(f"{name(target, opening=True)} loses {action.amount} armor, if it had any.")
