"""Changes a roll that is still open: Preparation, a late Aid, the GM's word, or a move that bends fate."""

from perilous.content.effects import Amend, Edge
from perilous.content.words import Outcome
from perilous.errors import Illegal
from perilous.rules import advantage, blows, healing, health, lasting, preparation, rolling
from perilous.rules.actions import Doing, fire, perform
from perilous.rules.play import Play
from perilous.rules.situation import Situation
from perilous.rules.state import Aim, Character, Lasting, Mending, OpenRoll
from perilous.rules.world import World

CLOSED = "That roll is closed: its choices were made, or its roller has rolled again."


def open_roll(world: World, entry: int | None) -> OpenRoll | None:
    """The open move roll of a thread, or with no thread the latest."""
    return next(reversed(world.on_thread(OpenRoll, entry)), None)


def resettle(play: Play, rolled: OpenRoll, was: Outcome | None, total: int) -> None:
    """The outcome follows the dice: a miss lifted to a hit gives its XP back."""
    roll = rolling.reading(rolled)
    play.report(rolled.entry, roll)
    roller = play.get(Character, rolled.holder)
    play.say(f"{roller.name}'s roll is now {rolling.verdict(roll)}.")
    if roll.outcome != was or (roll.total >= 12) != (total >= 12):
        health.take_back(play, rolled.settled)
        if was == "miss":
            play.say("The XP for the miss goes back.")
        rolling.settle(play, rolled)


def prepare_move(play: Play, character: Character, entry: int) -> None:
    rolled = open_roll(play, entry)
    if rolled is None or rolled.holder != character.id:
        raise Illegal(CLOSED)
    was = rolling.reading(rolled)
    _spend_preparation(play, character, already=was.prepared)
    rolled.pool = rolled.pool.with_preparation()
    resettle(play, rolled, was.outcome, was.total)


def prepare_amount(play: Play, character: Character, entry: int) -> None:
    """On the damage or the healing that they rolled last."""
    if mending := next((each for each in play.held(Mending, character) if each.entry == entry), None):
        _spend_preparation(play, character, already=mending.roll.prepared)
        healing.prepare(play, character, mending)
    elif dealt := [blow for blow in blows.dealt_by(play, character, entry) if blow.faces]:
        _spend_preparation(play, character, already=dealt[0].pool.prepared)
        for blow in dealt:
            blow.pool = blow.pool.with_preparation()
        blows.restrike(play, dealt)
    else:
        raise Illegal(CLOSED)


def _spend_preparation(play: Play, character: Character, *, already: bool) -> None:
    if already:
        raise Illegal("Only one Preparation can be spent on a roll.")
    preparation.spend(character)
    play.say(f"{character.name} spends 1 Preparation.")


def tilt(play: Play, rolled: OpenRoll, *, good: bool, reason: str, extra_die: int | None) -> None:
    """Adds the extra die, or takes it away where the two cancel."""
    was, side = rolling.reading(rolled), "advantage" if good else "disadvantage"
    rolled.pool = rolled.pool.model_copy(update={side: (*getattr(rolled.pool, side), reason)})
    rolled.faces = advantage.rethrow(rolled.pool, rolled.faces, play.rng, extra_die)
    rolled.by_hand |= extra_die is not None and len(rolled.faces) > len(was.dice)
    resettle(play, rolled, was.outcome, was.total)


def check_reach(world: World, aim: Aim) -> None:
    """Before the helper's dice are thrown: can this Aid or Interfere still reach the roll that it names?"""
    if aim.entry is None or aim.intent is None:
        return
    rolled = open_roll(world, aim.entry)
    if rolled is None:
        raise Illegal(CLOSED)
    if rolled.holder != aim.target:
        raise Illegal("That roll is someone else's.")
    if (move := world.content.find_move(rolled.move)) and move.role == "last_breath":
        raise Illegal(f"Nobody can help with {move.name}, or hinder it.")
    if aim.extra_die is not None and not 1 <= aim.extra_die <= 6:
        raise Illegal(f"Roll 1d6 for the extra die: it cannot show {aim.extra_die}.")


def aid(play: Play, doing: Doing) -> None:
    aim, good = doing.aim, doing.aim.intent == "aid"
    target = play.get(Character, aim.target or "")
    reason = f"{doing.actor.name}'s {'aid' if good else 'interference'}"
    if aim.entry is not None and (rolled := open_roll(play, aim.entry)):
        tilt(play, rolled, good=good, reason=reason, extra_die=aim.extra_die)
    else:
        edge = Edge(do="advantage" if good else "disadvantage")
        until = ("camp", "session")
        given = Lasting(holder=target.id, source=doing.origin.id, label=reason, effects=(edge,), next=True, until=until)
        lasting.bestow(play, given)
        play.say(f"{target.name} has {edge.do} on their next roll.")
    if good:
        fire(play, Situation(target), "aided")


@perform.register
def _amend(action: Amend, play: Play, doing: Doing) -> None:
    if action.how == "reroll_damage":
        blows.reroll(play, doing.aim.entry)
        return
    own = play.held(OpenRoll, doing.actor)
    rolled = open_roll(play, doing.aim.entry) if doing.aim.entry or not own else own[0]
    if rolled is None:
        raise Illegal("There is no open roll to change.")
    if action.target == "self" and rolled.holder != doing.actor.id:
        raise Illegal(f"That works only on {doing.actor.name}'s own roll.")
    was = rolling.reading(rolled)
    if action.how == "reroll":
        rolled.faces, rolled.by_hand = advantage.throw(rolled.pool, play.rng, None), False
    elif (was.outcome == "full") == (action.how == "raise"):
        raise Illegal("That roll is already a 10+." if action.how == "raise" else "Only a 10+ can be given up.")
    else:
        one_better: Outcome = "partial" if was.outcome == "miss" else "full"
        becomes: Outcome = "miss" if action.how == "fail" else one_better
        rolled.treat += ((was.outcome or "miss", becomes),)
    resettle(play, rolled, was.outcome, was.total)
