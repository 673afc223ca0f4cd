"""Plans and rolls damage: a character's own, a move's or spell's, a foe's, or a hazard's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from perilous import dice
from perilous.content.effects import Damage, Edge, Multishot, Standing
from perilous.content.monsters import Attack
from perilous.errors import Illegal
from perilous.rules import actions, advantage, blows, costs, gear, lasting, preparation
from perilous.rules.advantage import expression_of, from_fiction, reasons
from perilous.rules.armor import armor_against
from perilous.rules.openings import move_on
from perilous.rules.planning import Throw
from perilous.rules.play import Play
from perilous.rules.situation import Offer, Situation, amount_of, consult, one_each, weapon_tags
from perilous.rules.sources import Active
from perilous.rules.state import Aim, Blow, Character, Due, Item, Monster, Pool, Roll
from perilous.rules.wording import is_hidden, listed, name, veiled
from perilous.rules.world import Creature, World


@dataclass(frozen=True, slots=True)
class DamagePlan:
    pool: Pool
    tags: tuple[str, ...] = ()
    now: Situation | None = None
    """Nothing, for a hazard."""
    offers: tuple[Offer, ...] = ()
    applied: tuple[Active[Standing], ...] = ()
    doubled: bool = False

    @property
    def expression(self) -> dice.Expression:
        return expression_of(self.pool)

    @property
    def times(self) -> int:
        return 2 if self.doubled else 1

    def odds_against(self, world: World, target: Creature) -> dict[int, Fraction]:
        """The exact chance of each loss of HP."""
        armor = armor_against(world, target, self.tags)
        losses: dict[int, Fraction] = {}
        for total, chance in dice.odds(self.expression).items():
            loss = 0 if "stun" in self.tags else max(0, total * self.times - armor)
            losses[loss] = losses.get(loss, Fraction(0)) + chance
        return losses


def plan_damage(world: World, character: Character, throw: Throw, due: Due | None = None) -> DamagePlan:
    """A character's own damage, or what a move of theirs has earned."""
    aim = throw.aim.over(due.aim) if due else throw.aim
    move = world.content.find_move(due.move) if due else None
    now = Situation(character, move, None, aim, (*throw.using, *(due.using if due else ())))
    own = due is None or due.what == "strike"
    bonuses = consult(world, now, Damage, lambda effect: effect.of in ("all", "attacks" if own else "effects"))
    if not throw.spell and any(effect.cost and effect.cost.ongoing_spell for effect in bonuses.effects):
        # The spell that is spent is not the one that was cast.
        spendable = {each.spell for each in costs.ongoing_spells(world, character)}
        now = replace(now, aim=aim.model_copy(update={"spell": None if len(spendable) > 1 else spendable.pop()}))
    tags = (*(weapon_tags(world, now) if own else ()), *(due.tags if due else ()))
    tags += tuple(tag for effect in bonuses.effects for tag in effect.tags)

    die = world.content.playbooks[character.playbook].damage
    base = _best([die, *(effect.die for effect in bonuses.effects if effect.die)]) if own or not due else due.amount
    weapon = world.find(Item, aim.weapon)
    extras = [(weapon.name if weapon else "Tags", dice.parse(str(gear.tag_number(tags, "damage"))))]
    extras += [(due.label, dice.parse(extra)) for extra in due.extras] if due else []
    extras += _amounts(world, now, bonuses.applied)

    pool = Pool(base=base, disadvantage=due.disadvantage if due else (), prepared=throw.preparation)
    if world.settings.damage_bonuses == "advantage":
        pool = _tilted(
            pool, [why for why, by in extras if by.highest > 0], [why for why, by in extras if by.highest < 0]
        )
    else:
        pool = added(pool, [by for _, by in extras])
    plan = _with_edges(world, DamagePlan(pool, tags, now, tuple(bonuses.offers), tuple(bonuses.applied)), throw)
    return empowered(plan, due) if due else plan


def empowered(plan: DamagePlan, due: Due) -> DamagePlan:
    if due.empower == "maximize":
        unprepared = expression_of(plan.pool.model_copy(update={"prepared": False}))
        return replace(plan, pool=Pool(base=str(unprepared.highest), prepared=plan.pool.prepared))
    return replace(plan, doubled=due.empower == "double")


def plan_attack(world: World, attackers: Sequence[tuple[Monster, Attack]], throw: Throw) -> DamagePlan:
    """Several attackers roll the best damage among them, +1 for each beyond the first."""
    best = _best([attack.damage for _, attack in attackers])
    monster, attack = next(each for each in attackers if each[1].damage == best)
    now = Situation(monster, aim=throw.aim, using=throw.using)
    bonuses = consult(world, now, Damage)
    pool = Pool(base=attack.damage, modifier=len(attackers) - 1 + gear.tag_number(attack.tags, "damage"))
    pool = added(pool, [by for _, by in _amounts(world, now, bonuses.applied)])
    return _with_edges(world, DamagePlan(pool, attack.tags, now, (), tuple(bonuses.applied)), throw)


def plan_hazard(world: World, hazard: Attack, throw: Throw) -> DamagePlan:
    return _with_edges(world, DamagePlan(Pool(base=hazard.damage), hazard.tags), throw)


def _best(notations: Sequence[str]) -> str:
    if len(set(notations)) == 1:
        return notations[0]
    return max(notations, key=lambda each: sum(total * chance for total, chance in dice.odds(each).items()))


def _amounts(world: World, now: Situation, bonuses: Sequence[Active[Damage]]) -> list[tuple[str, dice.Expression]]:
    return [(each.origin.name, amount_of(world, now, each.effect.amount)) for each in bonuses if each.effect.amount]


def added(pool: Pool, extras: Sequence[dice.Expression]) -> Pool:
    flat = sum(each.modifier for each in extras if not each.sides)
    return pool.model_copy(
        update={"extras": tuple(str(e) for e in extras if e.sides), "modifier": pool.modifier + flat}
    )


def _tilted(pool: Pool, up: Sequence[str], down: Sequence[str]) -> Pool:
    return pool.model_copy(update={"advantage": (*pool.advantage, *up), "disadvantage": (*pool.disadvantage, *down)})


def _with_edges(world: World, plan: DamagePlan, throw: Throw) -> DamagePlan:
    edges: list[Active[Edge]] = []
    if plan.now:
        own = consult(world, plan.now, Edge, lambda effect: effect.rolls == "damage")
        plan = replace(plan, offers=one_each([*plan.offers, *own.offers]), applied=(*plan.applied, *own.applied))
        edges += own.applied
    if target := world.find_creature(plan.now.aim.target if plan.now else throw.target):
        edges += consult(world, Situation(target), Edge, lambda effect: effect.rolls == "damage_taken").applied
    up = [*reasons(edges, "advantage"), *from_fiction(throw.advantage)]
    down = [*reasons(edges, "disadvantage"), *from_fiction(throw.disadvantage)]
    return replace(plan, pool=_tilted(plan.pool, up, down))


def roll_damage(play: Play, character: Character, throw: Throw, due: Due | None, targets: Sequence[Creature]) -> None:
    plan = plan_damage(play, character, throw, due)
    if not set(throw.using) <= {key for offer in plan.offers for key in offer.origin.keys}:
        raise Illegal("That has nothing on offer for this damage.")
    if throw.preparation:
        preparation.spend(character)
    move_on(play, character)
    roll = deal(play, plan, throw.dice, targets)
    play.title, play.roll = f"{character.name} · {due.label if due and due.what == 'harm' else 'Damage'}", roll
    weapon = play.find(Item, plan.now.aim.weapon) if plan.now else None
    using = f" with {weapon.name}" if weapon else ""
    play.open_with(f"{character.name} deals damage{to_whom(targets)}{using}: {advantage.spelled(roll)}.")
    if due and due.what == "strike" and plan.now:
        _loose(play, character, plan.now, len(targets) - 1)
    if weapon and (due is None or due.what == "strike") and any(tag.endswith((" use", " uses")) for tag in weapon.tags):
        gear.spend_uses(play, weapon, 1)


def _loose(play: Play, character: Character, now: Situation, more: int) -> None:
    if more > 0 and consult(play, now, Multishot).applied:
        if gear.ammo(play, character) < more:
            raise Illegal(f"Each extra target takes 1 ammo, and {character.name} has {gear.ammo(play, character)}.")
        gear.spend_ammo(play, character, more)
        play.say(f"{character.name} spends {more} ammo on the extra targets.")


def roll_attack(
    play: Play, plan: DamagePlan, who: str, faces: Sequence[int] | None, targets: Sequence[Creature]
) -> None:
    """A foe's or a hazard's dice are for the GM's eyes. Players read only what the blow did."""
    play.roll, play.secret_dice, play.title = deal(play, plan, faces, targets), True, who
    public = "" if all(map(is_hidden, targets)) else f"{who} strikes {listed(map(name, targets))}."
    play.open_with(veiled(f"{who} deals damage{to_whom(targets)}: {advantage.spelled(play.roll)}.", public))


def to_whom(targets: Sequence[Creature]) -> str:
    return f" to {listed(map(name, targets))}" if targets else ""


def deal(play: Play, plan: DamagePlan, faces: Sequence[int] | None, targets: Sequence[Creature]) -> Roll:
    now = plan.now
    if now:
        actions.spend(play, now, plan.applied)
        lasting.break_spells(play, now.actor, "target_attacks")
    struck = Blow(
        holder="",
        entry=play.entry,
        attacker=now.actor.id if now else None,
        move=now.move.id if now and now.move else None,
        pool=plan.pool,
        faces=advantage.throw(plan.pool, play.rng, faces),
        by_hand=faces is not None,
        by_character=bool(now and isinstance(now.actor, Character)),
        doubled=plan.doubled,
        tags=plan.tags,
    )
    # A blow at nobody stays open all the same, for late Preparation.
    for holder in [target.id for target in targets] or [""]:
        blow = struck.model_copy(update={"holder": holder})
        if blow.by_character or play.find(Character, holder):
            play.add(blow)
        blows.land(play, blow)
    if now:
        first = Aim(target=targets[0].id if targets else None)
        actions.fire(play, replace(now, aim=first.over(now.aim)), "damage_dealt")
    return blows.reading(struck)
