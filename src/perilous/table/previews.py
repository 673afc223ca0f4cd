"""A move as it is about to be made: what was said of it, with sensible defaults for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from perilous.content.effects import Action, Option
from perilous.content.moves import Move, has_role
from perilous.content.words import STATS
from perilous.rules import casting, damage, gear, healing
from perilous.rules.actions import Doing
from perilous.rules.needs import Needs, joined, needs_of
from perilous.rules.planning import Attempt, Plan, Throw, plan_move
from perilous.rules.state import Aim, Character, Due, Item
from perilous.rules.stats import modifier
from perilous.rules.world import World
from perilous.table.asks import Ask, Intent, answered, asks_for, shoots, standing_foes, weapons


@dataclass(frozen=True, slots=True)
class Preview:
    attempt: Attempt
    plan: Plan
    asks: list[Ask]


def usual_weapon(world: World, character: Character, move: Move | None = None) -> Item | None:
    """The one that gives the best roll, then the most damage, then the heftiest.

    A bow with nothing to shoot comes last.
    """

    def worth(weapon: Item) -> tuple[int, ...]:
        loaded = (1 if gear.ammo(world, character) else -1) if shoots(weapon) else 0
        suits = loaded if move and move.attack == "ranged" else -shoots(weapon)
        adds = plan_move(world, character, move, Attempt(weapon=weapon.id)).pool.modifier if move else 0
        harm = (gear.tag_number(weapon.tags, tag) for tag in ("damage", "piercing"))
        return suits, adds, *harm, "hand" not in weapon.tags, weapon.weight

    armed = weapons(world, character, move.attack if move else None)
    return max(armed, key=worth) if armed[1:] else next(iter(armed), None)


def usual_attempt(world: World, character: Character, move: Move | None, given: Attempt) -> Attempt:
    """Fills in what can be left blank but seldom is: the weapon, and the only foe."""
    if move is None or not move.attack:
        return given
    weapon, foes = usual_weapon(world, character, move), standing_foes(world)
    usual = {"weapon": weapon and weapon.id, "target": foes[0].id if len(foes) == 1 else None}
    return given.model_copy(update={name: getattr(given, name) or value for name, value in usual.items()})


def preview(world: World, character: Character, move: Move | None, given: Attempt) -> Preview:
    """Whatever no longer fits, such as DEX once the rapier is put away, is let go instead of refused."""
    attempt, asks = given.model_copy(update={"stat": None}), []
    # A spell or an option that is settled in one round can ask for more in the next.
    for _ in range(3):
        plan = plan_move(world, character, move, attempt)
        asks = asks_for(world, Intent(character, given.aim, _actions(world, plan), move), _asked(plan))
        settled = attempt.model_copy(update={**dict(Aim()), **answered(asks), **_fitting(character, plan, given)})
        if settled == attempt:
            return Preview(attempt, plan, asks)
        attempt = settled
    return Preview(attempt, plan_move(world, character, move, attempt), asks)


def _asked(plan: Plan) -> Needs:
    """Death names its bargain after the roll."""
    return {} if has_role(plan.now.move, "last_breath") else plan.needs


def _fitting(character: Character, plan: Plan, given: Attempt) -> dict[str, object]:
    stat = given.stat if given.stat in plan.stats else None
    if stat is None and (plan.now.move is None or plan.now.move.roll == "any"):
        stat = max(STATS, key=lambda each: modifier(character, each))
    options = tuple(option.id for option in plan.before if option.id in given.options)
    if not options and plan.choose_before in (1, len(plan.before)):
        options = tuple(option.id for option in plan.before[: plan.choose_before])
    return {
        "stat": stat,
        "options": options,
        "using": tuple(offer.id for offer in plan.offers if offer.id in given.using),
        "preparation": given.preparation and character.preparation > 0,
        "drop": given.drop if plan.overloaded and not given.fail else (),
        "fail": given.fail and plan.overloaded,
    }


def _actions(world: World, plan: Plan) -> tuple[Action, ...]:
    if (move := plan.now.move) is None:
        return ()
    spell = world.content.spells.find(plan.now.aim.spell) if move.casts else None
    parts = (move, move.hit, move.full, move.partial, move.miss, spell, *plan.chosen, *plan.riders)
    return tuple(action for part in parts if part for action in part.then)


def plan_due(world: World, character: Character, throw: Throw, due: Due | None) -> damage.DamagePlan:
    if due and due.what == "heal":
        return healing.plan_healing(world, character, throw, due)
    return damage.plan_damage(world, character, throw, due)


def option_asks(world: World, doing: Doing, options: Sequence[Option], given: Aim) -> list[Ask]:
    """What some options need that `doing` has not settled. One that casts a spell needs what that spell does."""
    actions = tuple(action for option in options for action in option.then)
    needs = joined(*(needs_of(option.then, option.cost) for option in options))
    intent = Intent(doing.actor, given.over(doing.aim), actions)
    asks = _unsettled(world, doing, intent, needs)
    if intent.does("cast") and (spell := world.content.spells.find(str(answered(asks).get("spell")))):
        return _unsettled(
            world, doing, replace(intent, actions=(*actions, *spell.then)), joined(needs, casting.needs(spell))
        )
    return asks


def _unsettled(world: World, doing: Doing, intent: Intent, needs: Needs) -> list[Ask]:
    """Damage and healing are aimed when they are rolled."""
    at_once = intent.does("release", "cast") or any(getattr(action, "against", None) for action in intent.actions)
    unsettled = {name: required for name, required in needs.items() if not getattr(doing.aim, name)}
    if not (at_once or needs.get("target")):
        unsettled.pop("target", None)
    return asks_for(world, intent, unsettled)
