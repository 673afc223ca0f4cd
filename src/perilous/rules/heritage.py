"""Heritage: a people, its moves, and the boxes that pay for them."""

from perilous.errors import Illegal
from perilous.rules.play import Play
from perilous.rules.state import Character, OwnHeritage
from perilous.rules.wording import sentence
from perilous.rules.world import World

THIRD_BOX_LEVEL = 6


def heritage_of(world: World, character: Character) -> OwnHeritage | None:
    return character.heritage if world.settings.heritage else None


def require(world: World, character: Character) -> OwnHeritage:
    check_allowed(world)
    if character.heritage is None:
        raise Illegal(f"{character.name} has no Heritage.")
    return character.heritage


def check_allowed(world: World) -> None:
    if not world.settings.heritage:
        raise Illegal("This table plays without Heritage. The GM can turn it on in the settings.")


def can_mark(world: World, character: Character) -> bool:
    heritage = heritage_of(world, character)
    return heritage is not None and heritage.marked < heritage.boxes


def mark(play: Play, character: Character) -> None:
    heritage = require(play, character)
    if not can_mark(play, character):
        raise Illegal(f"All of {character.name}'s Heritage boxes are already marked.")
    character.heritage = heritage.model_copy(update={"marked": heritage.marked + 1})
    play.say(f"{character.name} marks a Heritage box.")


def use(play: Play, character: Character, move: str) -> None:
    """Erases a mark to make a heritage move without rolling, or to take a 10+ on lore about that heritage."""
    heritage, lore = require(play, character), play.content.move_for("lore")
    own = next((each for each in heritage.moves if each.casefold() == move.casefold()), None)
    if own is None and move.casefold() not in (lore.id, lore.name.casefold()):
        raise Illegal(f"That is not one of {character.name}'s heritage moves: {'; '.join(heritage.moves)}.")
    if not heritage.marked:
        raise Illegal(f"{character.name} has no Heritage box marked. One comes with each session, and each downside.")
    character.heritage = heritage.model_copy(update={"marked": heritage.marked - 1})
    play.title = f"{character.name} · {heritage.name}"
    if own:
        play.say(f"{character.name} draws on their Heritage: {sentence(own)}")
    else:
        play.say(f"{character.name} takes a 10+ on {lore.name} about their own people.")
        play.lines += lore.says("full")


def can_deepen(world: World, character: Character, level: int) -> bool:
    heritage = heritage_of(world, character)
    return heritage is not None and heritage.boxes == 2 and level >= THIRD_BOX_LEVEL


def deepen(play: Play, character: Character, move: str) -> None:
    heritage = require(play, character)
    if not can_deepen(play, character, character.level):
        raise Illegal(f"A third Heritage box can be taken once, on reaching level {THIRD_BOX_LEVEL} or higher.")
    character.heritage = heritage.model_copy(update={"moves": (*heritage.moves[:2], move), "boxes": 3, "marked": 3})
    play.say(f"{character.name} takes a third Heritage box and a new heritage move: {sentence(move)}")
