"""When open rolls, choices and blows close."""

from collections.abc import Iterable

from perilous.rules.play import Play
from perilous.rules.state import Blow, Character, Choice, Due, Mending, OpenRoll


def move_on(play: Play, character: Character, *, to_a_move: bool = False) -> None:
    """Rolling again closes a character's last roll. A new move also lets go of what the last one left unclaimed."""
    play.remove(*play.held(OpenRoll, character), *play.held(Mending, character))
    dealt = [blow for blow in play.all(Blow) if blow.attacker == character.id]
    play.remove(*(blow for blow in dealt if not play.find(Character, blow.holder)))
    if to_a_move:
        play.remove(*play.held(Due, character), *(each for each in play.held(Choice, character) if not each.binding))


def close_thread(play: Play, entry: int) -> None:
    play.remove(*(each for each in play.all(OpenRoll) if each.entry == entry))


def time_passes(play: Play, characters: Iterable[Character]) -> None:
    for character in characters:
        move_on(play, character, to_a_move=True)
        play.remove(*play.held(Blow, character))
