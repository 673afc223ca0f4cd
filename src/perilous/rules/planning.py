"""Plans a move: its dice, number added, reasons and odds. The preview shows a plan, and the roll executes it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from perilous import dice
from perilous.content.effects import Edge, Guide, Option, Standing, SwapDice, SwapStat, Treat, When
from perilous.content.moves import Move
from perilous.content.words import DEBILITIES, STATS, Id, Outcome, Stat
from perilous.dice.compare import outcome_odds
from perilous.rules import bonds, casting, choices, costs, gear, hirelings, load
from perilous.rules.advantage import FICTION, expression_of, reasons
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
    chances: dict[Outcome, Fraction] = {"miss": Fraction(0), "partial": Fraction(0), "full": Fraction(0)}
    for outcome, chance in outcome_odds(dice.odds(expression)).items():
        chances[treated(outcome.value, treat)] += chance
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
    final = move is not None and move.role == "last_breath"

    def counts(effect: Standing) -> bool:
        return rolled and (not final or bool(effect.moves))

    edges = consult(world, now, Edge, lambda effect: effect.rolls == "moves" and counts(effect))
    other_dice, treats = consult(world, now, SwapDice, counts), consult(world, now, Treat, counts)
    events = ROLL_EVENTS if rolled else ("use",)
    whens = consult(world, now, When, lambda effect: effect.on in events)
    guides = consult(world, now, Guide, lambda _: move is not None and move.role == "journey")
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
            *[FICTION] * attempt.advantage,
        ),
        disadvantage=(
            *([] if final else _hindrances(world, character, now)),
            *reasons(edges.applied, "disadvantage"),
            *hirelings.grudges(ordered),
            *[FICTION] * attempt.disadvantage,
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
        overloaded=rolled and not final and load.overloaded(world, character),
        obstacle=None,
    )
    known = {key for offer in offers for key in offer.origin.keys} | swaps
    return replace(plan, obstacle=_obstacle(world, character, plan, attempt, known))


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


def _obstacle(world: World, character: Character, plan: Plan, attempt: Attempt, known: set[str]) -> str | None:
    move, stat, who = plan.now.move, attempt.stat, character.name
    title = move.name if move else "This"
    if move and not knows(world, character, move):
        return f"{who} does not have {move.name}."
    if stat and stat not in plan.stats:
        allowed = listed((each.upper() for each in plan.stats), "or") or "no stat"
        return f"{title} rolls {allowed} for {who}, not {stat.upper()}."
    if plan.stats and plan.now.stat is None:
        return f"{title} can be rolled with any stat. Say which."
    if unknown := [id for id in attempt.using if id not in known]:
        source = world.content.source(unknown[0])
        return f"{source.name if source else 'That'} has nothing on offer for this roll."
    if len(plan.chosen) != len(attempt.options) or len(plan.chosen) != plan.choose_before:
        ids = listed((option.id for option in plan.before), "or")
        return f"{title} has {who} choose {counted(plan.choose_before, 'option')} first{f': {ids}' if ids else ''}."
    if clash := next(((a, b) for a in plan.chosen for b in plan.chosen if b.id in a.rules_out), None):
        return f"Choose either “{clash[0].text}” or “{clash[1].text}”, not both."
    if attempt.preparation and not character.preparation:
        return f"{who} has no Preparation to spend."
    return (
        (move and costs.obstacle(world, character, move.cost, origin_of(world, character, move), plan.now.aim))
        or hirelings.obstacle(world, character, move, plan.now.aim)
        or _stray(plan, attempt)
        or missing(plan.needs | ({"spell": False} if move and move.casts else {}), plan.now.aim)
        or (move and casting.obstacle(world, character, move, plan.now.aim, overreach=attempt.overreach))
        or bonds.obstacle(world, character, move, plan.now.aim)
        or _load_obstacle(world, character, plan, attempt)
    )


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
