"""Hit points, debilities and death."""

from collections.abc import Sequence

from perilous.content import effects
from perilous.errors import Illegal
from perilous.rules import lasting
from perilous.rules.actions import Doing, afflict, characters, perform
from perilous.rules.openings import time_passes
from perilous.rules.play import Play
from perilous.rules.state import Change, Character, Choice, Lasting, OngoingSpell
from perilous.rules.state.characters import Fate
from perilous.rules.stats import STAT_NAMES, max_hp, modifier_for
from perilous.rules.wording import name, veiled
from perilous.rules.world import Creature, World

FATES: dict[Fate, str] = {
    "alive": "lives",
    "stable": "is stable at 0 HP",
    "bargaining": "is weighing Death's bargain",
    "marked": "is marked for death",
    "dead": "is dead",
}


def full_hp(world: World, creature: Creature) -> int:
    return max_hp(world, creature) if isinstance(creature, Character) else creature.max_hp


def change_hp(play: Play, creature: Creature, by: int) -> int:
    """HP stays between 0 and its maximum. Returns how far it moved."""
    before = creature.hp
    creature.hp = max(0, min(full_hp(play, creature), before + by))
    # Being stable is good for one fall: the next harm calls for Last Breath again.
    if isinstance(creature, Character) and creature.fate == "stable" and by:
        creature.fate = "alive"
    return creature.hp - before


def fit_hp(play: Play, *characters: Character) -> None:
    """For when a maximum may have fallen."""
    for character in characters:
        character.hp = min(character.hp, max_hp(play, character))


def take_back(play: Play, changes: Sequence[Change]) -> None:
    """HP that comes back after healing has made it good does not go past the maximum."""
    play.take_back(changes)
    for change in changes:
        if creature := play.find_creature(change.entity):
            change_hp(play, creature, 0)


def tell_if_fallen(play: Play, creature: Creature, *, was: int) -> None:
    if isinstance(creature, Character):
        if creature.dying:
            play.say(f"{creature.name} is down, and must take their Last Breath.")
    elif creature.down and was:
        play.say(f"{creature.name} falls." if creature.revealed else veiled(f"{creature.name} falls."))


def heal(play: Play, creature: Creature, amount: int) -> int:
    if not isinstance(creature, Character):
        healed = change_hp(play, creature, amount)
        play.say(f"{name(creature, opening=True)} is healed{veiled(f' to {creature.hp} HP')}.")
    elif creature.fate == "dead":
        healed = 0
        play.say(f"{creature.name} is past healing.")
    else:
        healed = change_hp(play, creature, amount)
        play.say(
            f"{creature.name} heals {healed}, to {creature.hp} HP."
            if healed
            else f"{creature.name} is no better for it."
        )
    return healed


def set_fate(play: Play, character: Character, fate: Fate) -> None:
    character.fate = "alive" if fate == "stable" and character.hp else fate
    play.say(f"{character.name} {FATES[character.fate]}.")
    if fate == "dead":
        character.hp, character.hold = 0, {}
        for ongoing in play.held(OngoingSpell, character):
            lasting.end_spell(play, ongoing)
        time_passes(play, [character])
        play.remove(*play.held(Lasting, character), *play.held(Choice, character))


@perform.register
def _fate(action: effects.Fate, play: Play, doing: Doing) -> None:
    for character in characters(play, doing, action):
        if doing.aim.text and action.becomes == "stable":
            character.bargain = doing.aim.text
        if character.fate == "bargaining" and action.becomes == "stable" and character.bargain:
            play.say(f"The bargain: “{character.bargain}”")
        set_fate(play, character, action.becomes)


@perform.register
def _ail(action: effects.Ail, play: Play, doing: Doing) -> None:
    debility = doing.aim.debility
    for character in characters(play, doing, action):
        if action.do == "debility":
            afflict(play, character, debility, doing.aim)
        elif debility in character.debilities:
            character.debilities = tuple(each for each in character.debilities if each != debility)
            play.say(f"{character.name} is no longer {str(debility).title()}.")
        else:
            raise Illegal(f"{character.name} is not {str(debility).title()}.")


@perform.register
def _drain(action: effects.Drain, play: Play, doing: Doing) -> None:
    for character in characters(play, doing, action):
        was = character.scores[action.stat]
        now = max((score for score in range(1, was) if modifier_for(score) < modifier_for(was)), default=1)
        character.scores[action.stat] = now
        fit_hp(play, character)
        play.say(f"{character.name}'s {STAT_NAMES[action.stat]} falls from {was} to {now}.")
