"""Bonds, which serve Aid or Interfere and nothing else, and flags, which earn XP."""

import re
from collections.abc import Iterable

from perilous.content.moves import Move
from perilous.errors import Illegal
from perilous.rules.play import Play
from perilous.rules.state import Aim, Bond, Character, Flag, FlagHit
from perilous.rules.stats import modifier, named_scores
from perilous.rules.wording import counted, signed
from perilous.rules.world import World

_NO_NAME = {"a", "an", "i", "the", "sir", "lady", "lord", "old", "young", "brother", "sister", "father", "mother"}


def most_flags(character: Character) -> int:
    return 4 + modifier(character, "cha")


def most_bonds(world: World, character: Character) -> int:
    return max(0, most_flags(character) + named_scores(world, character).get("max_bonds", 0))


def counting_bonds(world: World, character: Character) -> list[Bond]:
    """Bonds with the dead stay written, and stop counting toward the limit."""
    return [
        bond
        for bond in world.held(Bond, character)
        if (target := world.find(Character, bond.target)) is None or target.in_play
    ]


def strength(world: World, character: Character, target: str | None) -> int:
    """What Aid or Interfere adds."""
    bonds = [bond for bond in world.held(Bond, character) if target and bond.target == target]
    return min(len(bonds), world.settings.bond_cap)


def obstacle(world: World, character: Character, move: Move | None, aim: Aim) -> str | None:
    if move is None or move.roll != "bonds":
        return None
    target = world.find(Character, aim.target)
    return None if target and target.in_play and target.id != character.id else f"{move.name} needs another character."


def named_in(text: str, characters: Iterable[Character]) -> Character | None:
    """Whom a text names first: in full, or else by a first name, which must have its capital."""
    found = []
    for each in characters:
        first = each.name.split()[0]
        whole = re.search(rf"(?<!\w){re.escape(each.name)}(?!\w)", text, re.IGNORECASE)
        short = None if first.casefold() in _NO_NAME else re.search(rf"(?<!\w){re.escape(first)}(?!\w)", text)
        if match := whole or short:
            found.append(((match.start(), -match.end(), not each.in_play), each))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def add_bond(play: Play, character: Character, target: Character, text: str) -> Bond:
    if target.id == character.id:
        raise Illegal("A bond is with someone else.")
    _check_room(character, "bond", len(counting_bonds(play, character)), most_bonds(play, character))
    play.say(f"{character.name} writes a bond with {target.name}: “{text}”")
    return play.add(Bond(holder=character.id, target=target.id, text=text))


def add_flag(play: Play, character: Character, text: str) -> Flag:
    _check_room(character, "flag", len(play.held(Flag, character)), most_flags(character))
    play.say(f"{character.name} raises a flag: “{text}”")
    return play.add(Flag(holder=character.id, text=text))


def _check_room(character: Character, noun: str, has: int, most: int) -> None:
    if has >= most:
        allows = f"{'the most that' if has == most else 'more than'} CHA {signed(modifier(character, 'cha'))} allows"
        raise Illegal(f"{character.name} already has {counted(has, noun)}, {allows}. Remove one first.")


def hit_flag(play: Play, hitter: Character, flag: Flag) -> None:
    owner = play.get(Character, flag.holder)
    if owner.id == hitter.id:
        raise Illegal("Nobody hits their own flag. It is there for the others to play on.")
    play.add(FlagHit(holder=hitter.id, flag=flag.id, owner=owner.id))
    play.say(f"{hitter.name} hits {owner.name}'s flag: “{flag.text}”")


def earns_flag_xp(world: World, character: Character) -> bool:
    rule = world.settings.flag_xp
    return any(
        (hit.holder == character.id and rule != "owner") or (hit.owner == character.id and rule != "hitter")
        for hit in world.all(FlagHit)
    )
