"""How dangerous a fight is: who a blow may drop, and how long a foe will last."""

from fractions import Fraction
from functools import lru_cache

from perilous.rules import damage, gear
from perilous.rules.planning import Throw
from perilous.rules.state import Character, Item, Monster
from perilous.rules.world import Creature, World, recalled


def drop_chance(world: World, plan: damage.DamagePlan, target: Creature) -> Fraction:
    """The exact chance that this blow takes the last of the target's HP."""
    losses = plan.odds_against(world, target)
    return sum((chance for loss, chance in losses.items() if loss >= target.hp > 0), Fraction(0))


@recalled
def hits_to_fell(world: World, character: Character, foe: Monster) -> float | None:
    """The mean number of this character's hits that the foe has left in it, with whichever weapon does best.

    None if nothing that they carry can hurt it.
    """
    weapons = [item.id for item in world.held(Item, character) if gear.is_weapon(item)]
    plans = (damage.plan_damage(world, character, Throw(target=foe.id, weapon=id)) for id in (None, *weapons))
    hits = (_mean_hits(tuple(plan.odds_against(world, foe).items()), foe.hp) for plan in plans)
    return min((each for each in hits if each is not None), default=None)


@lru_cache(maxsize=1_024)
def _mean_hits(losses: tuple[tuple[int, Fraction], ...], hp: int) -> float | None:
    wounds = [(loss, float(chance)) for loss, chance in losses if loss]
    if not wounds:
        return None
    wounding = sum(chance for _, chance in wounds)
    hits = [0.0]
    for left in range(1, hp + 1):
        hits.append((1 + sum(chance * hits[left - loss] for loss, chance in wounds if loss < left)) / wounding)
    return hits[hp]
