"""Carries out actions. Each is registered with `perform` in the file of the rule that it belongs to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import singledispatch

from perilous.content.effects import Action, Cost, Event, ShareDebilities, Standing, When
from perilous.content.moves import Move
from perilous.content.words import Debility
from perilous.errors import Illegal, Refusal
from perilous.rules import costs
from perilous.rules.needs import missing, needs_of
from perilous.rules.play import Draft, Play
from perilous.rules.situation import Situation, amount_of, consult, holds
from perilous.rules.sources import Active, Origin, actives
from perilous.rules.state import Aim, Character
from perilous.rules.world import Creature, World

MOST_DEPTH = 12
MOST_DEEDS = 2_000
"""In one command. Effects that each set off several others would run for hours within `MOST_DEPTH`."""


@dataclass(frozen=True, slots=True)
class Doing:
    """A character acting by one of their moves, items or spells."""

    actor: Character
    origin: Origin
    move: Move | None = None
    aim: Aim = Aim()
    using: tuple[str, ...] = ()

    @property
    def now(self) -> Situation:
        return Situation(self.actor, self.move, None, self.aim, self.using)

    def amount(self, world: World, amount: str) -> str:
        return str(amount_of(world, self.now, amount))

    def number(self, play: Play, amount: str) -> int:
        return amount_of(play, self.now, amount).roll(play.rng).total


@singledispatch
def perform(action: Action, play: Play, doing: Doing) -> None:
    raise NotImplementedError(type(action).__name__)


def do(play: Play, doing: Doing, actions: Iterable[Action]) -> None:
    if play.depth >= MOST_DEPTH or play.deeds >= MOST_DEEDS:
        raise Illegal(f"{doing.origin.name} sets itself off without end. Its pack needs mending.")
    play.depth += 1
    for action in actions:
        play.deeds += 1
        if holds(play, doing.now, action):
            perform(action, play, doing)
    play.depth -= 1


@contextmanager
def come_what_may(play: Play, before: Draft) -> Iterator[None]:
    """For what follows from dice. A refusal there would be a free second throw, so the table is told instead."""
    told, depth = len(play.lines), play.depth
    try:
        yield
    except Refusal as why:
        play.take_back(play.changes(before))
        play.lines[told:], play.depth = [f"{why} The dice stand, and the rest is for the table to settle."], depth


def targets(world: World, doing: Doing, action: Action) -> list[Creature]:
    match action.target:
        case "self":
            return [doing.actor]
        case "target" | "ally":
            named = world.find_creature(doing.aim.target if action.target == "target" else doing.aim.ally)
            return [named] if named else []
        case "party" | "others":
            party = [world.get(Character, id) for id in doing.aim.travellers] or world.party()
            return [each for each in party if action.target == "party" or each.id != doing.actor.id]


def characters(world: World, doing: Doing, action: Action) -> list[Character]:
    return [each for each in targets(world, doing, action) if isinstance(each, Character)]


def pay(play: Play, doing: Doing, cost: Cost | None) -> None:
    costs.pay(play, doing.actor, cost, doing.origin, doing.aim)
    if cost and cost.debility:
        afflict(play, doing.actor, doing.aim.debility, doing.aim)


def spend(play: Play, now: Situation, applied: Iterable[Active[Standing]]) -> None:
    """Pays for the effects that applied, and uses up those that were good for one roll."""
    for each in applied:
        if isinstance(now.actor, Character):
            pay(play, Doing(now.actor, each.origin, now.move, now.aim), each.effect.cost)
        if each.origin.lasting and each.origin.lasting.next:
            play.remove(each.origin.lasting)


def afflict(play: Play, character: Character, debility: Debility | None, aim: Aim) -> None:
    if debility is None:
        raise Illegal("Say which debility.")
    if debility in character.debilities:
        raise Illegal(f"{character.name} is already {debility.title()}. Take another debility.")
    character.debilities += (debility,)
    play.say(f"{character.name} is {debility.title()}.")
    fire(play, Situation(character, aim=aim), "debility")
    for each in actives(play, character, ShareDebilities):
        partner = play.find(Character, each.origin.lasting.partner if each.origin.lasting else None)
        if partner and partner.in_play and debility not in partner.debilities:
            afflict(play, partner, debility, Aim())


def riders(world: World, now: Situation, *events: Event) -> list[Active[When]]:
    """The `when` effects that these events set off. One that needs a name that nobody gave is passed over."""
    found = consult(world, now, When, lambda effect: effect.on in events).applied
    return [each for each in found if not missing(needs_of(each.effect.then), now.aim)]


def ride(play: Play, now: Situation, found: Iterable[Active[When]]) -> None:
    if not isinstance(now.actor, Character):
        return
    doing = Doing(now.actor, Origin("", ""), now.move, now.aim, now.using)
    for each in found:
        if each.effect.text:
            play.say(f"{each.origin.name}: {each.effect.text}")
        spend(play, now, [each])
        do(play, replace(doing, origin=each.origin), each.effect.then)


def fire(play: Play, now: Situation, *events: Event) -> None:
    ride(play, now, riders(play, now, *events))
