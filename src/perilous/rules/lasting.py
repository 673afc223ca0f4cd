"""Hold, lasting effects and ongoing spells, and how each ends."""

from collections.abc import Iterable

from perilous.content.effects import Until
from perilous.rules import followers
from perilous.rules.play import Play
from perilous.rules.state import Character, Entity, Follower, Lasting, OngoingSpell
from perilous.rules.world import World


def bestow(play: Play, lasting: Lasting) -> Lasting:
    """The same effect from the same source never stacks: the new one takes its place."""
    same = ("holder", "source", "label", "against", "foe", "next", "effects")
    for earlier in play.all(Lasting):
        if all(getattr(earlier, name) == getattr(lasting, name) for name in same):
            play.remove(earlier)
    return play.add(lasting)


def hold_name(world: World, source: str) -> str:
    held = world.content.source(source)
    return held.hold_name if held else "Hold"


def set_hold(play: Play, character: Character, move: str, amount: int) -> None:
    if amount > 0:
        character.hold[move] = amount
    elif character.hold.pop(move, None):
        held_up = [each for each in play.held(Lasting, character) if "hold" in each.until]
        play.remove(*(each for each in held_up if move in (each.source, each.move)))


def end_source(play: Play, holder: Entity, source: str) -> None:
    if isinstance(holder, Character):
        set_hold(play, holder, source, 0)
    play.remove(*(each for each in play.held(Lasting, holder) if each.source == source))


def end_spell(play: Play, ongoing: OngoingSpell) -> None:
    """Whatever the spell kept up goes with it."""
    play.remove(ongoing, *(each for each in play.all(Lasting) if each.spell == ongoing.id))
    spell = play.content.spells.find(ongoing.spell)
    play.say(f"{spell.name if spell else 'The spell'} ends.")
    for servant in play.all(Follower):
        if servant.spell == ongoing.id:
            followers.leave(play, servant)


def lapse(play: Play, holders: Iterable[Entity], moment: Until) -> None:
    for holder in holders:
        play.remove(*(each for each in play.held(Lasting, holder) if moment in each.until))
