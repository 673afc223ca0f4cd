"""Rations, the end of a fight, Make Camp and Recover."""

from collections.abc import Mapping, Sequence

from perilous.content.effects import Ignore, When
from perilous.content.moves import Move
from perilous.content.words import Debility
from perilous.errors import Illegal
from perilous.rules import actions, gear, health, hirelings, lasting
from perilous.rules.openings import time_passes
from perilous.rules.play import Play
from perilous.rules.situation import Offer, Situation, consult, one_each
from perilous.rules.state import Aim, Character, Monster
from perilous.rules.stats import max_hp
from perilous.rules.wording import counted, listed
from perilous.rules.world import World

Using = Mapping[str, Sequence[str]]
"""For each character, the offers that they take."""


def eats(world: World, character: Character, move: Move | None, using: Sequence[str] = ()) -> bool:
    now = Situation(character, move, using=tuple(using))
    return not consult(world, now, Ignore, lambda effect: effect.what == "rations").applied


def feed(play: Play, party: Sequence[Character], rations: int, move: Move | None, using: Using | None = None) -> None:
    """Anyone who is short is named, so that others can share or the GM can give a debility."""
    eaters = [each for each in party if eats(play, each, move, (using or {}).get(each.id, ()))]
    short = {each.name: lacking for each in eaters if (lacking := gear.eat(play, each, rations))}
    if eaters:
        eat = "each eat" if eaters[1:] else "eats"
        play.say(f"{listed(each.name for each in eaters)} {eat} {counted(rations, 'ration')}.")
    for who, lacking in short.items():
        play.say(f"{who} is {counted(lacking, 'ration')} short.")


def end_battle(play: Play, party: Sequence[Character]) -> None:
    lasting.lapse(play, [*party, *play.all(Monster)], "battle")
    time_passes(play, party)
    for character in party:
        character.stances = ()
        lasting.break_spells(play, character, "battle")
        actions.fire(play, Situation(character), "battle_end")


def nights_healing(world: World, character: Character) -> int:
    full = max_hp(world, character)
    return 0 if character.dying else max(0, min((full + 1) // 2, full - character.hp))


def offers(world: World, character: Character, move: Move) -> tuple[Offer, ...]:
    """What this character's own moves ask at camp."""
    now = Situation(character, move)
    fasting = consult(world, now, Ignore, lambda effect: effect.what == "rations")
    return one_each([*fasting.offers, *consult(world, now, When, lambda effect: effect.on == "camp").offers])


def make_camp(play: Play, party: Sequence[Character], using: Using, *, eat: bool, sleep: bool) -> None:
    move = play.content.move_for("camp")
    play.title = move.name
    play.say(f"{listed(each.name for each in party)} {'makes' if len(party) == 1 else 'make'} camp.")
    end_battle(play, party)
    lasting.lapse(play, party, "camp")
    hirelings.rest(play, party)
    if eat:
        feed(play, party, 1, move, using)
    for character in party:
        if sleep and (healing := nights_healing(play, character)):
            health.heal(play, character, healing)
    camp = Aim(travellers=tuple(each.id for each in party))
    for character in party:
        actions.fire(play, Situation(character, move, None, camp, tuple(using.get(character.id, ()))), "camp")


def debilities_lifted(days: int, *, healer: bool) -> int:
    return days // (2 if healer else 3)


def recover(play: Play, character: Character, days: int, cure: Sequence[Debility] | None, *, healer: bool) -> None:
    """A day restores all HP. Every three days, or two with a healer, lift one debility."""
    allowed = debilities_lifted(days, healer=healer)
    cured = list(character.debilities[:allowed] if cure is None else dict.fromkeys(cure))
    if unhurt := [each for each in cured if each not in character.debilities]:
        raise Illegal(f"{character.name} is not {unhurt[0].title()}.")
    if len(cured) > allowed:
        raise Illegal(f"Resting {counted(days, 'day')} lifts {counted(allowed, 'debility', 'debilities')}.")
    play.title = f"{character.name} · {play.content.move_for('recover').name}"
    play.say(f"{character.name} rests for {counted(days, 'day')}{' under a healer’s care' if healer else ''}.")
    for moment in ("battle", "camp"):
        lasting.lapse(play, [character], moment)
    time_passes(play, [character])
    hirelings.rest(play, [character])
    health.heal(play, character, max_hp(play, character))
    character.debilities = tuple(each for each in character.debilities if each not in cured)
    if cured:
        play.say(f"No longer {listed(each.title() for each in cured)}.")
