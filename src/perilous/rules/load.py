"""Encumbrance and clumsy armor."""

from perilous.content.effects import Ignore
from perilous.errors import Illegal
from perilous.rules import gear
from perilous.rules.play import Play
from perilous.rules.situation import Situation, consult
from perilous.rules.state import Character, Item
from perilous.rules.stats import max_load
from perilous.rules.wording import listed
from perilous.rules.world import World, recalled

LEEWAY = 2


@recalled
def excess(world: World, character: Character) -> int:
    return max(0, gear.load(world, character) - max_load(world, character))


def overloaded(world: World, character: Character) -> bool:
    """So far over that a move means dropping something or failing."""
    return excess(world, character) > LEEWAY


def burdens(world: World, character: Character) -> list[str]:
    """Reasons for disadvantage on every move roll but Last Breath."""
    found = ["Encumbered"] if excess(world, character) else []
    clumsy = [item.name for item in world.held(Item, character) if item.worn and "clumsy" in item.tags]
    if clumsy and not consult(world, Situation(character), Ignore, lambda effect: effect.what == "clumsy").applied:
        found.append(f"Clumsy {clumsy[0]}")
    return found


def drop(play: Play, character: Character, ids: tuple[str, ...]) -> None:
    items = [play.get(Item, id) for id in dict.fromkeys(ids)]
    if any(item.holder != character.id for item in items):
        raise Illegal(f"{character.name} can drop only what they carry.")
    before = gear.load(play, character)
    play.remove(*items)
    if gear.load(play, character) == before:
        raise Illegal("That weighs nothing. Drop at least 1 weight.")
    play.say(f"{character.name} drops {listed(item.name for item in items)}.")
