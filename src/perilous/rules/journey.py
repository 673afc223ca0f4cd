"""Undertake a Perilous Journey: one roll, and no jobs. Its boons and troubles are the move's options."""

from collections.abc import Sequence

from perilous.content.effects import Guide
from perilous.content.moves import Move
from perilous.errors import Illegal
from perilous.rules import actions, places, rest, rolling
from perilous.rules.actions import Doing
from perilous.rules.openings import move_on
from perilous.rules.planning import Attempt
from perilous.rules.play import Play
from perilous.rules.situation import consult
from perilous.rules.sources import Origin
from perilous.rules.state import Character
from perilous.rules.wording import counted


def journey(
    play: Play, leader: Character, travellers: Sequence[Character], destination: str, days: int, attempt: Attempt
) -> None:
    if leader not in travellers:
        raise Illegal(f"{leader.name} leads the way, so must be among the travellers.")
    move = play.content.move_for("journey")
    attempt = attempt.model_copy(update={"travellers": tuple(each.id for each in travellers)})
    if not _guided(play, leader, move, days, attempt):
        rolling.roll_move(play, leader, move, attempt)
    play.lines.insert(1, f"The road to {destination} takes {counted(days, 'day')}.")
    rest.feed(play, travellers, days, move)
    places.arrive(play, destination, days)


def _guided(play: Play, leader: Character, move: Move, days: int, attempt: Attempt) -> bool:
    """With a guide who knows the way that far, it is a full success without a roll."""
    doing = Doing(leader, Origin.of(move), move, attempt.aim, attempt.using)
    guides = [each for each in consult(play, doing.now, Guide).applied if days < doing.number(play, each.effect.amount)]
    if not guides:
        return False
    move_on(play, leader, to_a_move=True)
    play.title = f"{leader.name} · {move.name}"
    play.say(f"{guides[0].origin.name} knows the way, so {leader.name} need not roll.")
    actions.do(play, doing, [action for result in move.results("full") for action in result.then])
    return True
