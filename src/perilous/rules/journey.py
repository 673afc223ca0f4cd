"""Undertake a Perilous Journey: one roll, and no jobs. Its boons and troubles are the move's options."""

from collections.abc import Sequence

from perilous.errors import Illegal
from perilous.rules import places, rest, rolling
from perilous.rules.planning import Attempt
from perilous.rules.play import Play
from perilous.rules.state import Character
from perilous.rules.wording import counted


def journey(
    play: Play, leader: Character, travellers: Sequence[Character], destination: str, days: int, attempt: Attempt
) -> None:
    if leader not in travellers:
        raise Illegal(f"{leader.name} leads the way, so must be among the travellers.")
    move = play.content.move_for("journey")
    attempt = attempt.model_copy(update={"travellers": tuple(each.id for each in travellers)})
    rolling.roll_move(play, leader, move, attempt)
    play.lines.insert(1, f"The road to {destination} takes {counted(days, 'day')}.")
    rest.feed(play, travellers, days, move)
    places.arrive(play, destination, days)
