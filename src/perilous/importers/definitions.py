"""Converts the moves, spells, classes and monsters that we do not know into definitions of our own kind."""

import re
from typing import Any

from perilous.content.monsters import StatBlock, sort_tags
from perilous.content.moves import Move, Spell
from perilous.content.playbooks import Playbook
from perilous.content.words import STATS, VALUES
from perilous.importers import goods
from perilous.importers.classic import ClassicClass, ClassicMonster, ClassicMove, ClassicSpell, Entry, GearOption
from perilous.importers.fitting import damage_dice, fitted
from perilous.importers.loose import quoted
from perilous.importers.markup import paragraphs
from perilous.importers.names import Names
from perilous.rules import wealth
from perilous.rules.wording import listed

_ROLLS = {"ask": "any", "bond": "bonds", "bonds": "bonds", "2d6": "nothing"} | {stat: stat for stat in STATS}
_ROLL_IN_TEXT = re.compile(r"\broll ?\+ ?\**(str|dex|con|int|wis|cha)\b", re.IGNORECASE)
_FLAT_BONUS = re.compile(r"[-+−][0-9] (?:forward|ongoing)", re.IGNORECASE)
_SCHOOLS = ("abjuration", "divination", "enchantment", "evocation", "illusion", "necromancy", "summoning")
_MOST_BASE_HP = 12
BLANK = re.compile(r"_{3,}")


def edge(bonus: int) -> str:
    """What a flat bonus or penalty became."""
    return "advantage" if bonus > 0 else "disadvantage"


def _bonus_in_text(entry: Entry, notes: list[str]) -> None:
    if match := _FLAT_BONUS.search(entry.text):
        became = edge(1 if match[0][0] == "+" else -1)
        notes.append(f"{entry.name[:120]} says {quoted(match[0])}. Its text is unchanged: play that as {became}.")


def move(classic: ClassicMove, id: str, notes: list[str], **place: Any) -> Move:
    name, text = classic.name or "Unnamed move", classic.text
    roll = _ROLLS.get(classic.roll.lower())
    if classic.roll and not roll:
        text = paragraphs(text, f"Roll {classic.roll}.")
    if not roll and (match := _ROLL_IN_TEXT.search(text)):
        roll = match[1].lower()
        notes.append(f"{name[:120]} rolls {roll.upper()}, which is a guess from its text.")
    results = {outcome: {"text": words} for outcome, words in classic.results.items() if words}
    if not roll:
        text, results = paragraphs(text, *classic.results.values()), {}
    effects = [{"do": edge(classic.bonus), "moves": [id]}] if classic.bonus and roll else []
    if classic.bonus:
        became = f"becomes {edge(classic.bonus)}" if roll else "is left out, since it rolls no stat"
        notes.append(f"{name[:120]}: its {classic.bonus:+} to the roll {became}.")
    _bonus_in_text(classic, notes)
    data = {"id": id, "name": name, "text": text, "roll": roll, "effects": effects, "narrative": not roll}
    return fitted(Move, data | results | place, notes)


def spell(classic: ClassicSpell, id: str, of_list: str, notes: list[str]) -> Spell:
    name, tags = classic.name or "Unnamed spell", [tag.lower() for tag in classic.tags]
    digits = re.search(r"[0-9]{1,4}", classic.level)
    level = int(digits[0]) if digits else 0 if re.search("rote|cantrip", classic.level, re.IGNORECASE) else None
    if level is None:
        notes.append(f"{name[:120]} has no level that can be read. It is level 1, which is a guess.")
    others = ", ".join(tag for tag in tags if tag not in (*_SCHOOLS, "ongoing"))
    _bonus_in_text(classic, notes)
    data = {
        "id": id,
        "name": name,
        "text": paragraphs(classic.text, others and f"Tags: {others}."),
        "list": of_list,
        "level": 1 if level is None else level,
        "school": ", ".join(tag.title() for tag in tags if tag in _SCHOOLS),
        "ongoing": "ongoing" in tags,
        "narrative": True,
    }
    return fitted(Spell, data, notes)


def further_spells(id: str, spells: list[Spell], lists: list[str], notes: list[str]) -> Move:
    """A move that lets a caster from any of those lists prepare these spells too."""
    ids = list(dict.fromkeys(each.id for each in spells))
    data = {
        "id": id,
        "name": "Further Spells",
        "text": f"You can also prepare {listed(each.name for each in spells)}.",
        "effects": [{"do": "spell_access", "list": name, "spells": ids} for name in lists],
    }
    return fitted(Move, data, notes)


def monster(classic: ClassicMonster, id: str, names: Names, notes: list[str]) -> StatBlock:
    name = classic.name or "Unnamed monster"
    tags = [tag for each in classic.tags if (tag := goods.tidy_tag(each)) not in ("", "0 piercing")]
    notes += [f"{name[:120]}: {remark}" for remark in goods.kept_as_tags(goods.strange(tags, names))]
    damage = damage_dice(classic.damage, name, notes)
    of_attack, own = sort_tags(tags) if damage else ((), tags)
    data = {
        "id": id,
        "name": name,
        "setting": "Imported",
        "text": classic.text,
        "hp": classic.hp,
        "armor": classic.armor,
        "attacks": [{"name": classic.attack or "Attack", "damage": damage, "tags": list(of_attack)}] if damage else [],
        "tags": list(own),
        "qualities": classic.qualities,
        "instinct": classic.instinct,
        "moves": list(dict.fromkeys(filter(None, classic.moves))),
    }
    return fitted(StatBlock, data, notes)


def playbook(classic: ClassicClass, id: str, name: str, names: Names, notes: list[str]) -> Playbook:
    given: dict[str, Any] = {
        "base_hp": classic.hp,
        "base_load": classic.load,
        "damage": damage_dice(classic.damage, name, notes),
    }
    for field, usual in {"base_hp": 8, "base_load": 9, "damage": "d6"}.items():
        if given[field] is None:
            given[field] = usual
            notes.append(f"{name[:120]}: the file gives no {field.replace('_', ' ')}. {usual} is a guess.")
    if (classic.hp or 0) > _MOST_BASE_HP:
        notes.append(f"{name[:120]}: Constitution is added to its {classic.hp} HP. If that was the total, lower it.")
    choices = [
        {
            "id": f"gear-{number}",
            "prompt": choice.prompt or "Choose your gear",
            "count": max(1, min(choice.count, len(choice.options))),
            "options": [_option(option, at, names) for at, option in enumerate(choice.options, 1)],
        }
        for number, choice in enumerate(classic.gear, 1)
        if choice.options
    ]
    data = {
        "id": id,
        "name": name,
        "text": classic.text,
        "bonds": [BLANK.sub("{name}", bond) for bond in classic.bonds if bond],
        "flags": [flag for flag in classic.flags if flag],
        "gear": choices,
    }
    return fitted(Playbook, data | given, notes)


def _option(option: GearOption, number: int, names: Names) -> dict[str, Any]:
    kit: list[dict[str, Any]] = []
    for item in option.items:
        made = goods.convert(item, names)
        own = {} if made.unchanged else {"name": made.name, "weight": made.weight, "tags": list(made.tags)}
        kit.append({"item": made.ours and made.ours.id, "quantity": item.quantity, **own})
    pieces = wealth.from_coins(option.coins)
    kit += [{"treasure": value, "quantity": pieces[value]} for value in VALUES if value in pieces]
    return {"id": f"option-{number}", "text": option.text or f"Option {number}", "kit": kit}
