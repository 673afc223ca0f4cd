"""The one conversion from a classic character to a revised one. Every change and every guess leaves a note."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, Literal

from perilous.content.loader import core
from perilous.content.moves import Move
from perilous.content.pack import Content
from perilous.content.playbooks import Playbook
from perilous.content.words import DEBILITIES, STATS, Stat
from perilous.errors import Malformed, TooLarge
from perilous.importers import classic as base_game
from perilous.importers import definitions, goods
from perilous.importers.abilities import Abilities
from perilous.importers.classic import ClassicCharacter, ClassicItem
from perilous.importers.fitting import damage_dice, fitted
from perilous.importers.loose import nearest, quoted
from perilous.importers.markup import paragraphs, plain
from perilous.importers.names import IMPORTED, Names, became, fingerprint, is_a_people, key
from perilous.importers.packs import Packer
from perilous.rules import bonds, creation, gear, picks, wealth
from perilous.rules.armor import armor
from perilous.rules.play import Play
from perilous.rules.state import Character, Item
from perilous.rules.stats import STAT_NAMES, max_hp, max_load, modifier_for
from perilous.rules.wording import counted, listed, signed
from perilous.table import character_file
from perilous.table.character_format import CharacterFile, FiledItem

MOST_ENTRIES = 200
"""Of any one kind, on one sheet."""
_USUAL_SCORE = 10
_SCORE_FOR = {-3: 3, -2: 5, -1: 8, 0: _USUAL_SCORE, 1: 13, 2: 16, 3: 18}
_TOTALS: tuple[tuple[Literal["armor", "max_hp", "max_load"], str, Callable[[Play, Character], int]], ...] = (
    ("max_hp", "Maximum HP", max_hp),
    ("max_load", "Maximum load", max_load),
    ("armor", "Armor", armor),
)


def convert(classic: ClassicCharacter, names: Names) -> CharacterFile:
    """The notes are added to `classic.notes`. The character is tried out on an empty table, to see what adds up."""
    notes, name = classic.notes, classic.name or "Unnamed"
    lists: list[list[Any]] = [classic.moves, classic.spells, classic.items, classic.bonds, classic.writings]
    if max(map(len, lists)) > MOST_ENTRIES:
        raise TooLarge(
            f"{name[:120]} has more than {MOST_ENTRIES} moves, spells, items, bonds or notes, which is too many."
        )
    if not classic.name:
        notes.append("The file gives no name.")
    if classic.level is None:
        notes.append("The file gives no level, so they are level 1.")
    scores = _scores(classic)
    playbook, names = _playbook(classic, scores, names)
    play = Play(character_file.empty_table().state, names.content, Random(0), 0)
    data = {
        "name": name,
        "playbook": playbook.id,
        "look": classic.look,
        "level": 1 if classic.level is None else classic.level,
        "xp": classic.xp,
        "scores": scores,
        "debilities": _debilities(classic),
        "drive": _drive(classic, play, playbook),
        **_origins(classic, playbook, names),
        "bonds": [{"text": text} for text in _filled_in(classic.bonds, notes)],
        "flags": [{"text": text} for text in classic.flags if text],
        "lasting": _lasting(classic),
        "items": _items(classic, names),
    }
    character, _ = character_file.settle(play, fitted(CharacterFile, data, notes), None)
    _coins(play, character, classic)
    abilities = Abilities(play, character, classic, names)
    abilities.learn_moves()
    abilities.learn_spells()
    _damage(abilities, playbook)
    _numbers(play, character, classic)
    _what_is_left(play, character, notes)
    written = paragraphs(*(f"**{each.name or 'Note'}**\n{each.text}".strip() for each in classic.writings))
    if written:
        notes.append(f"Kept in the character's notes: {listed(each.name[:60] for each in classic.writings[:40])}.")
    character.notes = fitted(
        CharacterFile, {"name": character.name, "playbook": playbook.id, "notes": written}, notes
    ).notes
    return character_file.describe(play, character)


def _scores(classic: ClassicCharacter) -> dict[Stat, int]:
    scores = dict(classic.scores)
    if len(scores) > 1 and all(score in _SCORE_FOR for score in scores.values()):
        scores = {stat: _SCORE_FOR[each] for stat, each in scores.items()}
        read = listed(f"{stat.upper()} {signed(classic.scores[stat])} is {score}" for stat, score in scores.items())
        classic.notes.append(f"The scores look like modifiers, and are read as such: {read}.")
    if missing := [STAT_NAMES[stat] for stat in STATS if stat not in scores]:
        classic.notes.append(f"No score is given for {listed(missing)}. {_USUAL_SCORE} is a guess.")
    return {stat: scores.get(stat, _USUAL_SCORE) for stat in STATS}


def _playbook(classic: ClassicCharacter, scores: dict[Stat, int], names: Names) -> tuple[Playbook, Names]:
    """Their playbook, and the names again, with it among them if it had to be made."""
    of_class, notes = classic.of_class, classic.notes
    if ours := names.playbooks.first(of_class):
        notes.append(f"The class {quoted(of_class.name)} becomes the {ours.name} playbook.")
        if classic.max_hp is None and of_class.hp not in (None, ours.base_hp):
            classic.max_hp = (of_class.hp or 0) + scores["con"]
        if classic.max_load is None and of_class.load not in (None, ours.base_load):
            classic.max_load = (of_class.load or 0) + modifier_for(scores["str"])
        classic.damage = classic.damage or of_class.damage
        return ours, names
    if of_class.hp is None and (ours := _told_by_moves(classic, names)):
        notes.append(f"The class {quoted(of_class.name)} is read as the {ours.name}, which is a guess from the moves.")
        return ours, names
    worked_out = replace(
        of_class,
        name=of_class.name or "Adventurer",
        hp=max(0, classic.max_hp - scores["con"]) if of_class.hp is None and classic.max_hp else of_class.hp,
        load=classic.max_load - modifier_for(scores["str"])
        if of_class.load is None and classic.max_load
        else of_class.load,
        damage=of_class.damage or classic.damage,
    )
    packer = Packer([worked_out], names.content, worked_out.name)
    pack = packer.pack
    if pack is None or not pack.playbooks:
        raise Malformed(packer.notes[-1])
    notes += [f"There is no playbook for {quoted(worked_out.name)} here, so one is made from the file.", *packer.notes]
    return pack.playbooks[0], Names(Content(*names.content.packs, pack))


def _told_by_moves(classic: ClassicCharacter, names: Names) -> Playbook | None:
    """The one playbook that has all their starting moves, for a class whose name is missing or translated."""
    starting = [each for each in classic.moves if each.kind == "starting"]
    owners = [{move.playbook for move in names.moves.all(each)} for each in starting]
    shared = set.intersection(*owners) if len(owners) > 1 else set()
    return names.content.playbooks.find(shared.pop()) if len(shared) == 1 else None


def _debilities(classic: ClassicCharacter) -> list[str]:
    stats = [stat for stat in STATS if stat in classic.debilities]
    for stat in stats:
        old, new = base_game.DEBILITIES[stat], DEBILITIES[stat].title()
        renamed = new if old == new else f"{old} is now called {new}, and"
        classic.notes.append(f"{renamed} gives disadvantage on {stat.upper()} rolls, in place of −1.")
    return [DEBILITIES[stat] for stat in stats]


def _drive(classic: ClassicCharacter, play: Play, playbook: Playbook) -> dict[str, str]:
    label, deed = classic.alignment.name, plain(classic.alignment.text)
    if not deed and ":" in label:
        label, _, deed = (part.strip() for part in label.partition(":"))
    name = label[:1].upper() + label[1:] or "Drive"
    if deed:
        classic.notes.append(f"The alignment becomes the Drive {name[:120]}, which keeps its text: {quoted(deed, 200)}")
        return {"name": name, "deed": deed}
    first = creation.drive_from(play, playbook.id, None)
    lack = f"The alignment {quoted(label)} has no text" if label else "No alignment is given"
    classic.notes.append(
        f"{lack}, so the Drive's deed is a guess, for the player to rewrite: {quoted(first.deed, 200)}"
    )
    return {"name": name if label else first.name, "deed": first.deed}


def _origins(classic: ClassicCharacter, playbook: Playbook, names: Names) -> dict[str, Any]:
    """The Background and the Heritage that a race becomes."""
    race, notes = classic.race.name[:1].upper() + classic.race.name[1:], classic.notes
    as_move = (each.text for each in classic.moves if race and key(each.name) == key(race))
    text = paragraphs(classic.race.text, *as_move)
    if ours := race and names.background(playbook.id, race):
        background = {"name": ours.name, "move": ours.id}
        instead = f", in place of {quoted(text, 300)}" if text else "."
        notes.append(f"The race {race[:120]} becomes the Background {ours.name}, with our wording and effects{instead}")
    else:
        background = {"name": race or "Unwritten", "text": text}
        what = (
            f"The race {race[:120]} becomes a written Background"
            if race
            else "With no race, the Background is unwritten"
        )
        notes.append(f"{what}{', which keeps its text' if text else ', for the player to fill in'}.")
    if not race or key(race) == "human" or (ours and ours.id in core().backgrounds and not is_a_people(race)):
        return {"background": background}
    notes.append(f"They gain the Heritage {race[:120]}, whose two heritage moves are for the player to fill in.")
    return {"background": background, "heritage": {"name": race}}


def _filled_in(written: list[str], notes: list[str]) -> list[str]:
    blank = [text for text in written if len(definitions.BLANK.findall(text)) == 1]
    notes += [f"The bond {quoted(text, 300)} is left out, since its blank was never filled in." for text in blank]
    return [text for text in written if text.strip() and text not in blank]


def _lasting(classic: ClassicCharacter) -> list[dict[str, Any]]:
    effects = []
    for word, bonus in (("forward", classic.forward), ("ongoing", classic.ongoing)):
        if bonus:
            edge, once = definitions.edge(bonus), word == "forward"
            was, label = f"{signed(bonus)} {word}", f"Carried-over {edge}"
            effects.append({"label": label, "source": f"{IMPORTED}/{word}", "effects": [{"do": edge}], "next": once})
            classic.notes.append(f"{was} becomes {edge} {'on the next roll' if once else 'until it is dismissed'}.")
    return effects


def _items(classic: ClassicCharacter, names: Names) -> list[FiledItem]:
    notes, items, known, custom = classic.notes, [], [], []
    for item in classic.items:
        if item.quantity < 1:
            notes.append(f"{quoted(item.name)} is left out, since none are left.")
        elif key(item.name) == "coin":
            classic.coins += item.quantity
            notes.append(f"The item {quoted(item.name)} is counted as {counted(item.quantity, 'coin')}.")
        else:
            made = goods.convert(item, names)
            notes += [f"{made.name[:120]}: {remark}" for remark in made.remarks]
            items.append(_item(item, made, notes))
            known += [became(item, made.ours)] if made.ours else []
            custom += [] if made.ours else [items[-1].name]
    if known:
        notes.append(f"These items become ours, with their effects: {listed(known)}.")
    if custom:
        notes.append(f"Kept as custom items: {listed(custom)}.")
    return items


def _item(item: ClassicItem, made: goods.Converted, notes: list[str]) -> FiledItem:
    data = {"name": made.name, "text": item.text, "quantity": item.quantity, "weight": made.weight}
    filed = fitted(FiledItem, data | {"tags": list(made.tags), "price": made.price}, notes)
    as_held = Item(holder="", name=filed.name, tags=filed.tags, quantity=filed.quantity)
    as_held.uses = min(item.uses, 9_999) if item.uses and item.uses > 0 else None
    worn = item.equipped is not False or not gear.is_armor(as_held)
    return filed.model_copy(
        update={"source": made.ours and made.ours.id, "uses": gear.uses_left(as_held), "worn": worn}
    )


def _coins(play: Play, character: Character, classic: ClassicCharacter) -> None:
    coins = min(max(nearest(classic.coins), int(classic.coins > 0)), 1_000_000)
    wealth.gain_coin(play, character, pieces := wealth.from_coins(coins))
    if classic.coins:
        classic.notes.append(f"{classic.coins:,.10g} coins become {wealth.told(pieces)}.")


def _damage(abilities: Abilities, playbook: Playbook) -> None:
    classic = abilities.classic
    if (die := damage_dice(classic.damage, "The sheet", classic.notes)) not in (None, playbook.damage):
        effects = [{"do": "damage", "die": die}]
        data = {"name": f"Damage {die}", "text": f"Your damage die is {die}.", "effects": effects}
        abilities.define([Move.model_validate({"id": f"{IMPORTED}/damage-{fingerprint(die)}", **data})])
        classic.notes.append(f"Their damage is {die}, not the playbook's {playbook.damage}. A custom move keeps it so.")


def _numbers(play: Play, character: Character, classic: ClassicCharacter) -> None:
    """A total that the rules do not arrive at is kept all the same, as if with the pencil."""
    notes = classic.notes
    if unworn := [each for each in play.held(Item, character) if not each.worn]:
        wear = classic.armor is not None and classic.armor > armor(play, character)
        for each in unworn:
            each.worn = wear
        why = "worn, which is a guess from the armor total" if wear else "carried and not worn, as in the file"
        notes.append(f"Armor that is {why}: {listed(each.name for each in unworn)}.")
    for field, label, total in _TOTALS:
        theirs, ours = getattr(classic, field), total(play, character)
        if theirs is None or theirs == ours:
            continue
        # The base game's Weak lowered load, and a file's armor may leave out what a move adds.
        ours_stands = theirs < ours and (field == "armor" or (field == "max_load" and "str" in classic.debilities))
        if ours_stands or theirs <= 0 or abs(theirs - ours) > 999:
            notes.append(f"{label} is {ours} by the rules, not the {theirs} that was written.")
        else:
            character.adjust[field] = theirs - ours
            notes.append(
                f"{label} stays {theirs}. The rules make it {ours}, so {signed(theirs - ours)} is pencilled in."
            )
    most = max_hp(play, character)
    character.hp = most if classic.hp is None else max(0, min(most, classic.hp))
    if classic.hp not in (None, character.hp):
        notes.append(f"HP is {character.hp}, since {classic.hp} is out of range.")
    if character.hp == 0:
        notes.append("They are at 0 HP, so they arrive owing a Last Breath.")


def _what_is_left(play: Play, character: Character, notes: list[str]) -> None:
    if owed := dict.fromkeys(each.source.name for each in picks.pickings(play, character) if each.owed):
        notes.append(f"Choices are still to be made on the sheet for {listed(owed)}.")
    if (load := gear.load(play, character)) > (most := max_load(play, character)):
        notes.append(f"They carry {load} weight, which is over their load of {most}.")
    if (count := len(bonds.counting_bonds(play, character))) > (most := bonds.most_bonds(play, character)):
        notes.append(f"They keep all {count} bonds, but can add none while that is over their limit of {most}.")
