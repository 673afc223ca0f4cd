"""Dungeon Paper's exports, versions 1 and 2, and the data file that ships with it."""

import re
from collections.abc import Callable, Iterator

from perilous.content.words import STATS
from perilous.importers import classic
from perilous.importers.classic import (
    ClassicCharacter,
    ClassicClass,
    ClassicItem,
    ClassicMonster,
    ClassicMove,
    ClassicRace,
    ClassicSpell,
    Entry,
    Found,
    GearChoice,
    GearOption,
    MoveKind,
    not_understood,
)
from perilous.importers.loose import Loose, nearest
from perilous.importers.markup import paragraphs

_BOOKKEEPING = (
    "_meta", "key", "settings", "favorite", "order", "icon", "avatarURL", "photoURL", "classKeys", "classes",
    "preselect", "isSpellcaster", "debilityName", "debilityDescription", "createdAt", "updatedAt", "docVersion",
)  # fmt: skip
_CATEGORIES: dict[str, tuple[MoveKind, int]] = {
    "basic": ("basic", 2),
    "special": ("special", 2),
    "starting": ("starting", 2),
    "advanced1": ("advanced", 2),
    "advanced2": ("advanced", 6),
}
_CLASS_MOVES = {"startingMoves": "starting", "advancedMoves1": "advanced1", "advancedMoves2": "advanced2"}
_ROLL = re.compile(r"2d6 ?\+ ?([a-z]+)", re.IGNORECASE)


def recognises(document: Loose) -> bool:
    return _is_character(document) or any(key in document for key in ("characters", *_SHELVES))


def _is_character(document: Loose) -> bool:
    return "displayName" in document


def read(document: Loose) -> Found:
    characters = [document] if _is_character(document) else list(document["characters"])
    found = Found("Dungeon Paper")
    for each in characters:
        found.characters.append(character := _character(each))
        character.notes += not_understood("", each.unread(_BOOKKEEPING))
    if any(each["avatarURL|photoURL"] for each in characters):
        found.notes.append(classic.NO_PICTURES)
    if _is_character(document):
        return found
    for key, reader in _SHELVES.items():
        for each in document[key]:
            found.entries.append(entry := reader(each))
            found.notes += not_understood(entry.name, each.unread(_BOOKKEEPING))
    if tags := [each["name"].text() for each in document["tags"]]:
        found.notes.append(f"The glossary of tags is left out, since Perilous has its own: {', '.join(tags)[:600]}.")
    document.skip("characters", "tags", *_SHELVES)
    found.notes += not_understood("", document.unread(_BOOKKEEPING))
    return found


def _name(thing: Loose) -> str:
    return thing["name"].text() or thing.text()


def _text(thing: Loose) -> str:
    return paragraphs(thing["description"].text(), thing["explanation"].text())


def _class_of(thing: Loose) -> str:
    owner = next(iter(thing["classKeys|classes"]), Loose())
    return owner["name|key"].text() or owner.text()


def _tags(thing: Loose) -> list[str]:
    """Version 2 writes `{"name": "Armor", "value": 1}`, and version 1 `{"armor": 1}` or a bare word."""
    pairs = []
    for tag in thing["tags"]:
        tag.skip("description")
        if "name" in tag:
            pairs.append((tag["name"].text(), tag["value"].text()))
        else:
            pairs += [(name, value.text()) for name, value in tag.named()] or [(tag.text(), "")]
    return [f"{'' if value.lower() == 'true' else value} {name}".strip() for name, value in pairs if name]


def _dice(dice: Loose) -> str:
    return f"{dice['amount'].number() or 1}d{dice['sides'].text()}" if "sides" in dice else dice.text()


def _move(move: Loose, category: str = "") -> ClassicMove:
    kind, level = _CATEGORIES.get(move["category"].word() or category, ("custom", 2))
    dice = [_dice(each) for each in move["dice"]]
    stat = next((match[1] for each in dice if (match := _ROLL.fullmatch(each))), "")
    tags = ", ".join(_tags(move))
    return ClassicMove(
        name=_name(move),
        text=paragraphs(_text(move), tags and f"Tags: {tags}."),
        of_class=_class_of(move),
        kind=kind,
        level=level,
        roll=stat or ", ".join(dice),
    )


def _spell(spell: Loose) -> ClassicSpell:
    dice = ", ".join(_dice(each) for each in spell["dice"])
    return ClassicSpell(
        name=_name(spell),
        text=paragraphs(_text(spell), dice and f"Roll {dice}."),
        of_class=_class_of(spell),
        level=spell["level"].text(),
        tags=_tags(spell),
        prepared=bool(spell["prepared"].flag()),
    )


def _item(item: Loose, amount: int | None = None) -> ClassicItem:
    item.skip("pluralName")
    amount = item["amount"].number() if amount is None else amount
    return ClassicItem(
        name=_name(item),
        text=_text(item),
        tags=_tags(item),
        quantity=1 if amount is None else amount,
        weight=0 if item["settings.countWeight"].flag() is False else None,
        equipped=False if item["settings.countArmor"].flag() is False else item["equipped"].flag(),
    )


def _race(race: Loose) -> ClassicRace:
    dice = ", ".join(_dice(each) for each in race["dice"])
    return ClassicRace(
        name=_name(race), text=paragraphs(_text(race), dice and f"Roll {dice}."), of_class=_class_of(race)
    )


def _monster(monster: Loose) -> ClassicMonster:
    moves = [each.text() for each in monster["moves"]]
    instinct = monster["instinct"].text()
    return ClassicMonster(name=_name(monster), text=_text(monster), tags=_tags(monster), instinct=instinct, moves=moves)


def _gear(choice: Loose) -> GearChoice:
    options = [
        GearOption(
            text=each["description|name"].text(),
            items=[_item(option["item"], option["amount"].number()) for option in each["options"]],
            coins=nearest(each["coins"].amount() or 0),
        )
        for each in choice["selections|list"]
    ]
    count = choice["maxSelections"].number() or 1
    return GearChoice(prompt=choice["description|label"].text(), count=count, options=options)


def _class(of_class: Loose) -> ClassicClass:
    name = _name(of_class)
    moves = [_move(each, category) for key, category in _CLASS_MOVES.items() for each in of_class[key]]
    for move in moves:
        move.of_class = name
    return ClassicClass(
        name=name,
        text=_text(of_class),
        hp=of_class["hp|baseHP"].number(),
        load=of_class["load"].number(),
        damage=_dice(of_class["damageDice|damage"]),
        races=[_race(each) for each in of_class["raceMoves"]],
        alignments=[
            Entry(name=each["name"].text() or key, text=text)
            for key, each in of_class["alignments"].named()
            if (text := each["description"].text() or each.text())
        ],
        bonds=[each.text() for each in of_class["bonds"]],
        flags=[each.text() for each in of_class["flags"]],
        gear=[_gear(each) for each in of_class["gearChoices"]],
        moves=moves,
    )


_SHELVES: dict[str, Callable[[Loose], Entry]] = {
    "classes": _class,
    "characterClasses": _class,
    "races": _race,
    "moves": _move,
    "spells": _spell,
    "items": _item,
    "monsters": _monster,
}


def _character(sheet: Loose) -> ClassicCharacter:
    """Version 2 keeps under `stats` and `bio` what version 1 has at the top."""
    numbers, of_class = sheet["stats"] or sheet, _class(sheet["class|playerClass"])
    leaning = sheet["bio.alignment|alignment"]
    label = leaning["type|key"].text() or leaning.text()
    offered = (each.text for each in of_class.alignments if each.name.lower() == label.lower())
    looks = sheet["bio.looks|looks"]
    most = numbers["maxHP"].number()
    character = ClassicCharacter(
        name=sheet["displayName"].text(),
        of_class=of_class,
        race=_race(sheet["race"]),
        alignment=Entry(name=label, text=leaning["description"].text() or next(offered, "")),
        look=looks.text() or ", ".join(each.text() for each in looks),
        level=numbers["level"].number(),
        xp=numbers["currentXP"].number() or 0,
        hp=numbers["currentHP"].number(),
        max_hp=None if sheet["settings.useDefaultMaxHp"].flag() else most,
        armor=numbers["armor"].number(),
        max_load=numbers["load"].number(),
        damage=_dice(numbers["damageDice|hitDice"]),
        scores={stat: score for stat in STATS if (score := sheet[stat].number()) is not None},
        coins=sheet["coins"].amount() or 0,
        moves=[_move(each) for each in sheet["moves"]],
        spells=[_spell(each) for each in sheet["spells"]],
        items=[_item(each) for each in sheet["items|inventory"]],
        writings=list(_writings(sheet)),
    )
    _scores(sheet, character)
    _marks(sheet, character)
    return character


def _writings(sheet: Loose) -> Iterator[Entry]:
    if story := sheet["bio.description"].text() or sheet["bio"].text():
        yield Entry(name="Biography", text=story)
    for note in sheet["notes"]:
        about = ", ".join(filter(None, [note["category"].text(), *_tags(note)]))
        yield Entry(name=f"{note['title'].text() or 'Note'}{f' ({about})' if about else ''}", text=_text(note))


def _scores(sheet: Loose, character: ClassicCharacter) -> None:
    for each in sheet["abilityScores.stats"]:
        each.skip("description")
        key, name = each["key"].word(), each["name"].text()
        score, ailing = each["value"].number(), each["isDebilitated"].flag()
        if stat := next((stat for stat in STATS if stat == key), None):
            character.scores |= {} if score is None else {stat: score}
            character.debilities += [stat] if ailing else []
        elif score is not None:
            character.writings.append(Entry(name=name or key, text=f"{score}{', with a debility' if ailing else ''}"))


def _marks(sheet: Loose, character: ClassicCharacter) -> None:
    earned = 0
    for mark in sheet["sessionMarks"]:
        kind, text = mark["type"].word(), mark["description"].text()
        earned += bool(mark["completed"].flag())
        if kind in ("bond", "flag"):
            (character.bonds if kind == "bond" else character.flags).append(text)
        elif kind != "endofsession":
            character.writings.append(Entry(name="Session mark", text=text))
    if earned:
        character.xp += earned
        character.notes.append(f"{earned} XP is added for session marks that were ticked and not yet counted.")
