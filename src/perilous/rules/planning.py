"""Plans a move: its dice, number added, reasons and odds. The preview shows a plan, and the roll executes it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Annotated

from pydantic import Field

from perilous import dice
from perilous.content.effects import Edge, Guide, Option, Standing, SwapDice, SwapStat, Treat, When
from perilous.content.moves import Move, has_role
from perilous.content.words import DEBILITIES, STATS, Id, Outcome, Stat
from perilous.dice.compare import OUTCOMES, outcome_odds
from perilous.rules import bonds, casting, choices, costs, gear, hirelings, load, preparation
from perilous.rules.advantage import expression_of, from_fiction, reasons
from perilous.rules.needs import Needs, joined, missing, needs_of
from perilous.rules.situation import Offer, Situation, consult, one_each
from perilous.rules.sources import Active, knows, origin_of
from perilous.rules.state import Aim, Character, Pool
from perilous.rules.stats import modifier, named_scores
from perilous.rules.wording import counted, listed
from perilous.rules.world import World

ROLL_EVENTS = ("use", "roll", "miss", "partial", "full", "hit", "ten", "twelve")


class Throw(Aim):
    """What every roll takes."""

    dice: Annotated[tuple[int, ...], Field(max_length=1_000)] | None = None
    """The faces of real dice: the base dice, the extra die, then bonus dice."""
    advantage: bool = False
    disadvantage: bool = False
    preparation: bool = False
    using: Annotated[tuple[str, ...], Field(max_length=50)] = ()
    """The offers that are taken, by the id of their move or item."""


class Attempt(Throw):
    """How a character goes about a move."""

    stat: Stat | None = None
    options: Annotated[tuple[Id, ...], Field(max_length=20)] = ()
    """For a move that has you choose before the roll."""
    drop: Annotated[tuple[str, ...], Field(max_length=100)] = ()
    """When more than 2 over load: the items let fall."""
    fail: bool = False
    """When more than 2 over load: keep everything, and miss without rolling."""
    overreach: bool = False
    """The GM lets a caster sustain one more spell than the rules allow."""


@dataclass(frozen=True, slots=True)
class Plan:
    now: Situation
    pool: Pool
    stats: dict[Stat, str]
    """The stats that can be rolled, each with what allows it if it is not the move's own."""
    offers: tuple[Offer, ...]
    applied: tuple[Active[Standing], ...]
    treat: tuple[tuple[Outcome, Outcome], ...]
    before: tuple[Option, ...]
    """The options to choose from before the roll, of which `choose_before` are chosen."""
    choose_before: int
    chosen: tuple[Option, ...]
    riders: tuple[When, ...]
    """What other moves add to it, on some outcome."""
    needs: Needs
    overloaded: bool
    obstacle: str | None
    """Why it cannot be made as it stands."""

    @property
    def expression(self) -> dice.Expression:
        return expression_of(self.pool)

    @property
    def odds(self) -> Mapping[Outcome, Fraction]:
        return _odds(self.expression, self.treat)


@lru_cache(maxsize=1_024)
def _odds(expression: dice.Expression, treat: tuple[tuple[Outcome, Outcome], ...]) -> Mapping[Outcome, Fraction]:
    chances = dict.fromkeys(OUTCOMES, Fraction(0))
    for outcome, chance in outcome_odds(dice.odds(expression)).items():
        chances[treated(outcome, treat)] += chance
    return chances


def treated(outcome: Outcome, treat: tuple[tuple[Outcome, Outcome], ...]) -> Outcome:
    for one, other in treat:
        outcome = other if outcome == one else outcome
    return outcome


def plan_move(world: World, character: Character, move: Move | None, attempt: Attempt) -> Plan:
    """With no move, it is a bare stat. A move without a roll has a plan too, whose pool means nothing."""
    now = Situation(character, move, None, hirelings.aimed(world, character, move, attempt.aim), attempt.using)
    stats, swaps, now = _stat(world, character, now, attempt.stat)
    rolled = move is None or move.roll is not None
    last_breath = has_role(move, "last_breath")

    def counts(effect: Standing) -> bool:
        """Nothing changes Last Breath, except an effect that names it."""
        return rolled and (not last_breath or bool(effect.moves))

    edges = consult(world, now, Edge, lambda effect: effect.rolls == "moves" and counts(effect))
    other_dice, treats = consult(world, now, SwapDice, counts), consult(world, now, Treat, counts)
    events = ROLL_EVENTS if rolled else ("use",)
    whens = consult(world, now, When, lambda effect: effect.on in events)
    guides = consult(world, now, Guide, lambda _: has_role(move, "journey"))
    ordered = hirelings.ordered(world, move, now.aim)
    offers = one_each([*edges.offers, *other_dice.offers, *treats.offers, *whens.offers, *guides.offers])

    number, adds = _number(world, character, now)
    pool = Pool(
        base=next((effect.dice for effect in other_dice.effects), "2d6"),
        modifier=number,
        adds=adds,
        advantage=(
            *reasons(edges.applied, "advantage"),
            *_resisted(world, now),
            *hirelings.goodwill(ordered),
            *from_fiction(attempt.advantage),
        ),
        disadvantage=(
            *([] if last_breath else _hindrances(world, character, now)),
            *reasons(edges.applied, "disadvantage"),
            *hirelings.grudges(ordered),
            *from_fiction(attempt.disadvantage),
        ),
        prepared=attempt.preparation,
    )
    before, count = choices.on_offer(world, now, move, "before", move.before) if move else ((), 0)
    chosen = tuple(option for option in before if option.id in attempt.options)
    applied = (*edges.applied, *other_dice.applied, *treats.applied)
    plan = Plan(
        now=now,
        pool=pool,
        stats=stats,
        offers=tuple(offer for offer in offers if offer.id not in swaps),
        applied=applied,
        treat=tuple((effect.outcome, effect.becomes) for effect in treats.effects),
        before=before,
        choose_before=min(count, len(before)),
        chosen=chosen,
        riders=tuple(whens.effects),
        needs=_needs(world, now, chosen, applied, whens.effects),
        overloaded=rolled and not last_breath and load.overloaded(world, character),
        obstacle=None,
    )
    known = {key for offer in offers for key in offer.origin.keys} | swaps
    return replace(plan, obstacle=next(filter(None, _obstacles(world, character, plan, attempt, known)), None))


def _stat(
    world: World, character: Character, now: Situation, asked: Stat | None
) -> tuple[dict[Stat, str], set[str], Situation]:
    """The stats on offer, the sources that offer swaps, and the situation with its stat settled."""
    roll = now.move.roll if now.move else "any"
    if roll == "any":
        return dict.fromkeys(STATS, ""), set(), replace(now, stat=asked)
    own = next((stat for stat in STATS if stat == roll), None)
    if own is None:
        return {}, set(), now
    stats: dict[Stat, str] = {own: ""}
    swaps = consult(world, replace(now, stat=own), SwapStat)
    keys = {offer.effect.to: offer for offer in swaps.offers if isinstance(offer.effect, SwapStat)}
    stats |= {stat: offer.ask for stat, offer in keys.items() if stat != own}
    stats |= {each.effect.to: _why(each) for each in swaps.applied if each.effect.to != own}
    if asked and asked not in stats and not now.aim.weapon:
        # Asking for DEX with a rapier in the pack is as good as naming the rapier.
        for weapon in filter(gear.is_weapon, gear.carried(world, character)):
            armed = _stat(world, character, replace(now, aim=Aim(weapon=weapon.id).over(now.aim)), asked)
            if asked in armed[0]:
                return armed
    taken = [stat for stat, offer in keys.items() if offer.taken]
    best = max([own, *(effect.to for effect in swaps.effects)], key=lambda stat: modifier(character, stat))
    stat = asked or next(iter(taken), best)
    free = any(effect.to == stat and not effect.ask for effect in swaps.effects)
    using = (*now.using, keys[stat].id) if stat in keys and not free else now.using
    return stats, {offer.id for offer in swaps.offers}, replace(now, stat=stat, using=using)


def _why(swap: Active[SwapStat]) -> str:
    return swap.effect.ask or next(iter(swap.effect.weapon), swap.origin.name)


def _number(world: World, character: Character, now: Situation) -> tuple[int, str]:
    if now.stat:
        return modifier(character, now.stat), now.stat.upper()
    if now.move and now.move.roll == "bonds":
        held = bonds.strength(world, character, now.aim.target)
        return held, "bond" if held == 1 else "bonds"
    if hireling := hirelings.ordered(world, now.move, now.aim):
        return hireling.loyalty + named_scores(world, character).get("loyalty", 0), "loyalty"
    return 0, ""


def _hindrances(world: World, character: Character, now: Situation) -> list[str]:
    debility = DEBILITIES[now.stat] if now.stat else None
    hurt = [debility.title()] if debility and debility in character.debilities else []
    return [*hurt, *load.burdens(world, character), *casting.strain(world, character, now.move)]


def _resisted(world: World, now: Situation) -> list[str]:
    """Some characters are easier to interfere with."""
    target = world.find(Character, now.aim.target)
    if target is None or now.aim.intent != "interfere":
        return []
    edges = consult(world, Situation(target), Edge, lambda effect: effect.rolls == "interference")
    return reasons(edges.applied, "advantage")


def _needs(
    world: World, now: Situation, chosen: tuple[Option, ...], applied: tuple[Active[Standing], ...], whens: list[When]
) -> Needs:
    if (move := now.move) is None:
        return {}
    results = [result.then for result in (move.hit, move.full, move.partial, move.miss) if result]
    spell = world.content.spells.find(now.aim.spell) if move.casts else None
    return joined(
        needs_of(move.then, move.cost),
        *map(needs_of, results),
        *(needs_of(option.then, option.cost) for option in chosen),
        *(needs_of((), each.effect.cost) for each in applied),
        *(dict.fromkeys(needs_of(effect.then), False) for effect in whens),
        casting.needs(spell) if spell else {},
        {"weapon": False, "target": False} if move.attack else {},
        {"goods": False} if move.role == "supply" else {},
        {"follower": True} if move.roll == "loyalty" else {},
    )


def _obstacles(
    world: World, character: Character, plan: Plan, attempt: Attempt, known: set[str]
) -> Iterator[str | None]:
    """Each rule's objection, if it has one. Only the first is asked for, so each can count on those before it."""
    move, aim = plan.now.move, plan.now.aim
    if move and not knows(world, character, move):
        yield f"{character.name} does not have {move.name}."
    yield _stat_obstacle(character, plan, attempt.stat)
    if unknown := [id for id in attempt.using if id not in known]:
        source = world.content.source(unknown[0])
        yield f"{source.name if source else 'That'} has nothing on offer for this roll."
    yield _choice_obstacle(character, plan, attempt)
    if attempt.preparation:
        yield preparation.obstacle(character)
    if move:
        yield costs.obstacle(world, character, move.cost, origin_of(world, character, move), aim)
    yield hirelings.obstacle(world, character, move, aim)
    yield _stray(plan, attempt)
    yield missing(plan.needs | ({"spell": False} if move and move.casts else {}), aim)
    if move:
        yield casting.obstacle(world, character, move, aim, overreach=attempt.overreach)
    yield bonds.obstacle(world, character, move, aim)
    yield _load_obstacle(world, character, plan, attempt)


def _stat_obstacle(character: Character, plan: Plan, asked: Stat | None) -> str | None:
    title = plan.now.move.name if plan.now.move else "This"
    if asked and asked not in plan.stats:
        allowed = listed((each.upper() for each in plan.stats), "or") or "no stat"
        return f"{title} rolls {allowed} for {character.name}, not {asked.upper()}."
    if plan.stats and plan.now.stat is None:
        return f"{title} can be rolled with any stat. Say which."
    return None


def _choice_obstacle(character: Character, plan: Plan, attempt: Attempt) -> str | None:
    if len(plan.chosen) != len(attempt.options) or len(plan.chosen) != plan.choose_before:
        title = plan.now.move.name if plan.now.move else "This"
        ask = f"{title} has {character.name} choose {counted(plan.choose_before, 'option')} first"
        return f"{ask}: {listed((option.id for option in plan.before), 'or')}." if plan.before else f"{ask}."
    for one, other in product(plan.chosen, repeat=2):
        if other.id in one.rules_out:
            return f"Choose either “{one.text}” or “{other.text}”, not both."
    return None


def _stray(plan: Plan, attempt: Attempt) -> str | None:
    """A field that the move would pass over in silence is more likely a slip."""
    title = plan.now.move.name if plan.now.move else "A bare stat"
    for field in ("intent", "entry", "follower", "spell", "goods", "debility", "stats"):
        if getattr(attempt, field) and field not in plan.needs:
            return f"{title} has no use for “{field}”."
    if attempt.extra_die is not None and attempt.entry is None:
        return "“extra_die” is for someone else's open roll, named by “entry”. Your own dice all go in “dice”."
    return None


def _load_obstacle(world: World, character: Character, plan: Plan, attempt: Attempt) -> str | None:
    if plan.overloaded and bool(attempt.drop) == attempt.fail:
        over = load.excess(world, character)
        return f"{character.name} is {over} over their load. Either drop at least 1 weight, or fail without rolling."
    if not plan.overloaded and (attempt.drop or attempt.fail):
        return f"{character.name} is not overloaded, so need neither drop anything nor fail."
    return None
