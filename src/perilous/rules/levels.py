"""Level Up, and the choices beyond level 10."""

from collections.abc import Sequence

from perilous.content.effects import Grant
from perilous.content.moves import Move
from perilous.content.playbooks import Playbook
from perilous.content.words import Stat
from perilous.errors import Illegal
from perilous.rules import heritage, picks
from perilous.rules.play import Play
from perilous.rules.sources import own_moves, taken_at
from perilous.rules.state import Character
from perilous.rules.stats import STAT_NAMES, max_hp
from perilous.rules.world import World

TOP_LEVEL, TOP_SCORE = 10, 18


def xp_needed(world: World, character: Character) -> int:
    return character.level + world.settings.level_cost


def can_level(world: World, character: Character) -> bool:
    """At level 10 it means that one of the choices beyond it is open."""
    return character.in_play and character.xp >= xp_needed(world, character)


def advances(world: World, character: Character) -> list[tuple[Move, str | None]]:
    """Their playbook's advanced moves that they lack, each with why it cannot be taken at the next level, if so."""
    moves = [move for move in world.content.moves if move.kind == "advanced" and move.id not in character.moves]
    return [(move, obstacle(world, character, move)) for move in moves if move.playbook in (None, character.playbook)]


def obstacle(world: World, character: Character, move: Move) -> str | None:
    if move.kind != "advanced" or move.playbook not in (None, character.playbook):
        return f"{move.name} is not an advanced move of the {world.content.playbooks[character.playbook].name}."
    if move.level > character.level + 1:
        return f"{move.name} opens at level {move.level}."
    if move.first_advance and character.level > 1:
        return f"{move.name} can only be a character's first advance."
    return picks.prerequisite(world, character, move)


def _spend_xp(play: Play, character: Character) -> None:
    if character.xp < (needed := xp_needed(play, character)):
        raise Illegal(f"{character.name} has {character.xp} XP, and needs {needed}.")
    character.xp -= needed


def level_up(play: Play, character: Character, score: Stat, advance: Move | str) -> None:
    """`advance` is an advanced move, or the words of a third heritage move."""
    if character.level == TOP_LEVEL:
        raise Illegal(
            f"Level {TOP_LEVEL} is the last. {character.name} can retire, take an apprentice or change playbook."
        )
    _spend_xp(play, character)
    if isinstance(advance, Move) and (why := obstacle(play, character, advance)):
        raise Illegal(why)
    if character.scores[score] == TOP_SCORE and min(character.scores.values()) < TOP_SCORE:
        raise Illegal(f"{STAT_NAMES[score]} is already {TOP_SCORE}, the highest there is. Raise another score.")
    most = max_hp(play, character)
    character.level += 1
    character.scores[score] = min(TOP_SCORE, character.scores[score] + 1)
    character.hp += max_hp(play, character) - most
    play.title = f"{character.name} · {play.content.move_for('level_up').name}"
    play.say(f"{character.name} reaches level {character.level}, with {STAT_NAMES[score]} {character.scores[score]}.")
    if isinstance(advance, Move):
        learn(play, character, advance)
    else:
        heritage.deepen(play, character, advance)


def learn(play: Play, character: Character, *moves: Move) -> None:
    before = set(taken_at(play, character))
    for move in moves:
        character.moves[move.id] = character.level
        play.say(f"{character.name} gains {move.name}.")
    picks.learned(play, character, before)


def starting_moves(world: World, playbook: Playbook) -> list[Move]:
    """Without those that the playbook has you pick between."""
    on_offer = (effect for pick in playbook.picks for option in pick.options for effect in option.effects)
    optional = {id for effect in on_offer if isinstance(effect, Grant) for id in effect.grants}
    own = [move for move in world.content.moves if move.playbook == playbook.id and move.kind == "starting"]
    return [move for move in own if move.id not in optional]


def pass_level_ten(play: Play, character: Character) -> None:
    if character.level < TOP_LEVEL:
        raise Illegal(f"That choice opens after level {TOP_LEVEL}.")
    _spend_xp(play, character)


def change_playbook(play: Play, character: Character, playbook: Playbook, keep: Sequence[Move]) -> None:
    """Starts again at level 1, keeping scores, HP, Heritage, Background and the moves that make them who they are."""
    if playbook.id == character.playbook:
        raise Illegal(f"{character.name} is already the {playbook.name}.")
    if strange := [move.name for move in keep if move not in own_moves(play, character)]:
        raise Illegal(f"{character.name} does not have {strange[0]} to keep.")
    most = max_hp(play, character)
    character.playbook, character.level = playbook.id, 1
    character.moves = {move.id: 1 for move in keep}
    kept = set(taken_at(play, character))
    character.picks = {key: ids for key, ids in character.picks.items() if key.partition("#")[0] in kept}
    character.hold, character.prepared, character.forgotten = {}, (), ()
    character.adjust["max_hp"] = character.adjust.get("max_hp", 0) + most - max_hp(play, character)
    play.say(f"{character.name} begins again as the {playbook.name}.")
    learn(play, character, *starting_moves(play, playbook))
