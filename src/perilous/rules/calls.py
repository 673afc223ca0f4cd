"""The GM calls on a player for a roll."""

from perilous.content.pack import Content
from perilous.content.words import Stat
from perilous.rules.play import Play
from perilous.rules.state import Call, Character


def worded(content: Content, call: Call) -> str:
    """Such as "Defy Danger, DEX, with disadvantage"."""
    move = content.find_move(call.move)
    edge = "" if call.advantage == call.disadvantage else f"with {'advantage' if call.advantage else 'disadvantage'}"
    return ", ".join(filter(None, (move.name if move else "", (call.stat or "").upper(), edge))) or "a roll"


def answer(play: Play, character: Character, move: str | None, stat: Stat | None) -> None:
    """A roll answers the oldest call for its move, whatever stat the table settled on, or for its bare stat."""
    for call in play.held(Call, character):
        if call.move == move if call.move else call.stat == stat:
            play.remove(call)
            return
