"""Damage and healing that a move has earned. With dice to roll or a target to name, it waits on the result card."""

from perilous.content.effects import Empower, Harm, Heal, Strike
from perilous.rules import blows, damage, healing, health
from perilous.rules.actions import Doing, perform, targets
from perilous.rules.planning import Throw
from perilous.rules.play import Play
from perilous.rules.state import Due, Pool
from perilous.rules.world import World


def dues(world: World, entry: int) -> list[Due]:
    return world.on_thread(Due, entry)


def _due(play: Play, doing: Doing, action: Strike | Harm | Heal) -> Due:
    move = doing.move.id if doing.move else None
    label, aim = doing.origin.name, doing.aim
    return Due(
        holder=doing.actor.id, entry=play.entry, what=action.do, label=label, move=move, aim=aim, using=doing.using
    )


@perform.register
def _strike(action: Strike, play: Play, doing: Doing) -> None:
    if action.extra and play.answering and (struck := blows.dealt_by(play, doing.actor, play.entry)):
        blows.add_to(play, struck, doing.amount(play, action.extra), doing.origin.name, doing.aim.extra_die)
        return
    earlier = [due for due in dues(play, play.entry) if due.what == "strike"]
    due = earlier[0] if earlier else play.add(_due(play, doing, action))
    due.aim = doing.aim
    if action.extra:
        due.extras += (doing.amount(play, action.extra),)
    if action.disadvantage:
        due.disadvantage += (doing.origin.name,)


@perform.register
def _harm(action: Harm, play: Play, doing: Doing) -> None:
    due, struck = _due(play, doing, action), targets(play, doing, action)
    due.amount, due.tags = doing.amount(play, action.amount), action.tags
    if action.target == "self":
        # A price that one pays oneself is not an attack, so no bonus adds to it and it cannot be put off.
        damage.deal(play, damage.DamagePlan(Pool(base=due.amount), action.tags), None, struck)
        return
    due.targets = () if action.target == "target" else tuple(each.id for each in struck)
    plan = damage.plan_damage(play, doing.actor, Throw(), due)
    if struck and not plan.expression.sides:
        damage.deal(play, plan, None, struck)
    else:
        play.add(due)


@perform.register
def _heal(action: Heal, play: Play, doing: Doing) -> None:
    due, healed = _due(play, doing, action), targets(play, doing, action)
    if doing.origin.hireling and healed:
        # A hireling's healing is their own, so nothing of their employer's adds to it.
        for patient in healed:
            health.heal(play, patient, doing.number(play, action.amount))
        return
    due.amount, due.rebounds = doing.amount(play, action.amount), action.rebounds
    due.targets = () if action.target == "target" else tuple(each.id for each in healed)
    if action.target == "ally":
        due.aim = due.aim.model_copy(update={"target": None})
    throw = Throw(target=healed[0].id if healed else None)
    plan = healing.plan_healing(play, doing.actor, throw, due)
    if healed and not plan.expression.sides and not plan.offers:
        healing.mend(play, doing.actor, throw, due, healed)
    else:
        play.add(due)


@perform.register
def _empower(action: Empower, play: Play, doing: Doing) -> None:
    for due in dues(play, play.entry):
        due.empower = action.how
