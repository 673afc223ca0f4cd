"""Plans and rolls the healing that a move, spell or item gives."""

from collections.abc import Sequence
from dataclasses import replace

from perilous.content.effects import Healing
from perilous.errors import Illegal
from perilous.rules import actions, advantage, health, preparation
from perilous.rules.damage import DamagePlan, added, empowered
from perilous.rules.planning import Throw
from perilous.rules.play import Play
from perilous.rules.situation import Situation, amount_of, consult
from perilous.rules.state import Aim, Character, Due, Mending, Pool, Roll
from perilous.rules.world import Creature, World


def plan_healing(world: World, character: Character, throw: Throw, due: Due) -> DamagePlan:
    """Healing is an amount, so it never has advantage."""
    now = Situation(character, world.content.find_move(due.move), None, throw.aim.over(due.aim), throw.using)
    bonuses = consult(world, now, Healing)
    extras = [amount_of(world, now, effect.amount) for effect in bonuses.effects]
    pool = added(Pool(base=due.amount, prepared=throw.preparation), extras)
    return empowered(DamagePlan(pool, (), now, tuple(bonuses.offers), tuple(bonuses.applied)), due)


def mend(play: Play, character: Character, throw: Throw, due: Due, targets: Sequence[Creature]) -> Roll:
    if not targets:
        raise Illegal("Say who is healed.")
    if throw.preparation:
        preparation.spend(character)
    plan = plan_healing(play, character, throw.model_copy(update={"target": targets[0].id}), due)
    now = plan.now or Situation(character)
    actions.spend(play, now, plan.applied)
    roll = advantage.roll(plan.pool, play.rng, throw.dice)
    roll = roll.model_copy(update={"total": max(0, roll.total) * plan.times})
    for target in targets:
        _heal(play, character, target, roll.total, rebounds=due.rebounds)
        actions.fire(play, replace(now, aim=Aim(target=target.id).over(now.aim)), "heal")
    if roll.dice:
        healed = tuple(each.id for each in targets)
        kept = Mending(holder=character.id, entry=play.entry, roll=roll, targets=healed)
        play.add(kept.model_copy(update={"doubled": plan.doubled, "rebounds": due.rebounds}))
    return roll


def prepare(play: Play, character: Character, mending: Mending) -> None:
    was, mending.roll = mending.roll, mending.prepared
    play.report(mending.entry, mending.roll)
    play.say(f"The healing is now {advantage.spelled(mending.roll)}.")
    for target in filter(None, map(play.find_creature, mending.targets)):
        _heal(play, character, target, mending.roll.total - was.total, rebounds=mending.rebounds)


def _heal(play: Play, healer: Character, target: Creature, amount: int, *, rebounds: bool) -> None:
    healed = health.heal(play, target, amount)
    if rebounds:
        was = healer.hp
        health.change_hp(play, healer, -(healed if isinstance(target, Character) else amount))
        play.say(f"{healer.name} takes the wound instead: {was} → {healer.hp} HP.")
        health.tell_if_fallen(play, healer, was=was)
