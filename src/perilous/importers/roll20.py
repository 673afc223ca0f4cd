"""A Roll20 character as the VTT Enhancement Suite exports it, from Roll20's own sheet or the community's."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from perilous.importers import classic
from perilous.importers.classic import (
    ClassicCharacter,
    ClassicClass,
    ClassicItem,
    ClassicMonster,
    ClassicMove,
    ClassicSpell,
    Entry,
    Found,
    not_understood,
    split,
)
from perilous.importers.loose import Loose
from perilous.importers.markup import from_html, paragraphs
from perilous.rules.stats import STAT_NAMES

_ROW = re.compile(r"repeating_([a-z0-9-]+)_([^_]+)_(.+)", re.IGNORECASE)
_STAT = re.compile(r"\b(str|dex|con|int|wis|cha|bond|ask)", re.IGNORECASE)
_WORKED_OUT = re.compile(r"(?:.*_mod|_reporder_.*|tab|version|.*options[-_]?flag)", re.IGNORECASE)
_BOOKKEEPING = ("oldId", "avatar", "defaulttoken", "controlledby", "inplayerjournals", "attribs", "tags")
_DUNGEON_WORLD = "character_class|damagedie|alignment_details|isNPC|dtype|basehp|alignment_goal|moves|bonds"


def recognises(document: Loose) -> bool:
    return "attribs" in document or "attribs" in document["character"]


def read(document: Loose) -> Found:
    outer = document["character"] or document
    outer.skip("schema_version", "type")
    sheet, found = _sheet(outer), Found("Roll20")
    written = [sheet["character_name"].text(), outer["name"].text()]
    name, story = written[1] or written[0], _blob(outer["bio"])
    if not sheet[_DUNGEON_WORLD]:
        found.notes.append("This does not look like either Dungeon World sheet. It is read as if it were one.")
    if outer["avatar"]:
        found.notes.append(classic.NO_PICTURES)
    notes = found.notes
    if sheet["isNPC"].flag():
        found.entries.append(_monster(sheet, name, paragraphs(story, _blob(outer["gmnotes"]))))
    else:
        found.characters.append(character := _character(sheet, name, story))
        notes = character.notes
        if _blob(outer["gmnotes"]):
            notes.append("The GM's notes are left out, since everyone at the table can read a sheet.")
    notes += not_understood("", ", ".join(filter(None, (sheet.unread(()), outer.unread((*_BOOKKEEPING, "id"))))))
    return found


def _sheet(outer: Loose) -> Loose:
    """The attributes by name, with each repeating section as its rows."""
    fields: dict[str, Any] = {}
    sections: dict[str, dict[str, dict[str, str]]] = {}
    for each in outer["attribs"]:
        name, value, most = each["name"].text(), each["current"].text(), each["max"].text()
        if row := _ROW.fullmatch(name):
            if not _WORKED_OUT.fullmatch(row[3]) or row[1].lower() == "gmods":
                sections.setdefault(row[1].lower(), {}).setdefault(row[2].lower(), {})[row[3].lower()] = value
        elif not _WORKED_OUT.fullmatch(name):
            fields |= {name.lower(): value} | ({f"{name.lower()}_max": most} if most else {})
    clashing = {f"{name} field": fields[name] for name in sections if name in fields}
    return Loose(fields | clashing | {name: list(rows.values()) for name, rows in sections.items()})


def _blob(field: Loose) -> str:
    """Long texts come as JavaScript's `escape` wrote them."""
    text = field.text()
    if re.search(r"%[0-9A-F]{2}", text) and " " not in text:
        text = unquote(re.sub(r"%u([0-9A-F]{4})", lambda code: chr(int(code[1], 16)), text), encoding="latin-1")
        text = Loose(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")).text()
    return "" if text == "null" else from_html(text)


def _monster(sheet: Loose, name: str, story: str) -> ClassicMonster:
    now, most = sheet["hp"].number(), sheet["hp_max"].number()
    return ClassicMonster(
        name=name,
        text=paragraphs(sheet["npc_description"].text(), sheet["npc_attack_extrainfo"].text(), story),
        hp=most or now,
        armor=sheet["npc_armor"].number(),
        attack=sheet["npc_attack_name"].text(),
        damage=sheet["npc_attack_roll"].text(),
        tags=split(sheet["npc_weapontags"].text()) + split(sheet["npc_tags"].text()),
        qualities=split(sheet["npc_qualities"].text()),
        instinct=sheet["npc_instinct"].text(),
        moves=[row["npc_move"].text() for row in sheet["npcmoves"]],
    )


def _character(sheet: Loose, name: str, story: str) -> ClassicCharacter:
    """Each field is looked for under its name in Roll20's sheet, and then under that in the community's."""
    sheet.skip("load", "xp_max")
    mode = sheet["rolltype"].word()
    written = {"Biography": story, "Notes": paragraphs(sheet["notes"].text(), sheet["notes2"].text())}
    written["Hold"] = sheet["hold"].text()
    return ClassicCharacter(
        name=name,
        of_class=ClassicClass(
            name=sheet["character_class|class"].text(), hp=sheet["basehp"].number(), load=sheet["baseload"].number()
        ),
        race=Entry(name=sheet["race"].text(), text=sheet["race_details|race_bonus"].text()),
        alignment=Entry(name=sheet["alignment"].text(), text=sheet["alignment_details|alignment_goal"].text()),
        look=sheet["char_look|look"].text(),
        level=sheet["level"].number(),
        xp=sheet["xp"].number() or 0,
        hp=sheet["hp"].number(),
        max_hp=sheet["hp_max"].number(),
        armor=sheet["armor"].number(),
        max_load=sheet["load_max"].number(),
        damage=re.sub(r"^(?=[0-9]+$)", "d", sheet["damagedie|dtype"].text()),
        scores={stat: score for stat, word in STAT_NAMES.items() if (score := sheet[word].number()) is not None},
        debilities=[stat for stat, word in classic.DEBILITIES.items() if sheet[f"debil_{word}|{word}"].flag()],
        coins=sheet["coin|coins"].amount() or 0,
        forward=sheet["rollforward"].number() or ("kh" in mode) - ("kl" in mode),
        bonds=[
            " ".join(filter(None, (row["bond_simple|bond"].text(), row["bond_details"].text())))
            for row in sheet["bonds"]
        ],
        moves=[_move(row) for row in sheet["moves"]],
        spells=[_spell(row) for row in sheet["spells"]],
        items=[_item(row) for section in ("gear", "items") for row in sheet[section]],
        writings=[
            *(Entry(name=key, text=text) for key, text in written.items() if text not in ("", "0")),
            *_modifiers(sheet),
        ],
    )


def _modifiers(sheet: Loose) -> Iterator[Entry]:
    for row in sheet["gmods"]:
        settings = [f"{key.removeprefix('gmod_')} {value.text()}" for key, value in row.named() if key != "gmod_name"]
        yield Entry(name=f"Modifier {row['gmod_name'].text()}".strip(), text=", ".join(settings) or "Nothing is set.")


def _move(row: Loose) -> ClassicMove:
    rolls, stat = row["move_doroll"].flag(), _STAT.search(row["movestat"].text())
    return ClassicMove(
        name=row["movename_base|movename"].text(),
        text=paragraphs(row["movetrigger"].text(), row["movedetails|movebody"].text()),
        roll=stat[1] if stat and rolls is not False else "2d6" if rolls else "",
        bonus=row["movemod"].number() or 0,
        results={
            "full": row["movesuccess"].text(),
            "partial": row["movepartial"].text(),
            "miss": row["movemiss"].text(),
        },
    )


def _spell(row: Loose) -> ClassicSpell:
    row.skip("spell_doroll")
    count, die, bonus = row["spell_diecount"].text(), row["spell_die"].text(), row["spellmod"].number()
    dice = die and f"Roll {count or 1}d{die.lower().removeprefix('d')}{f'{bonus:+}' if bonus else ''}."
    return ClassicSpell(
        name=row["spellname_base"].text(),
        text=paragraphs(row["spelldetails"].text(), dice),
        level=row["spell_level"].text(),
        tags=split(row["spell_tags"].text()),
        prepared=bool(row["spell_prepared"].flag()),
    )


def _item(row: Loose) -> ClassicItem:
    row.skip("gear_type")
    boxes = {"gear_base_armor": "{} armor", "gear_add_armor": "{:+} armor", "gear_damage": "{:+} damage"}
    quantity = row["gear_quantity"].number()
    return ClassicItem(
        name=row["gearname_base|itemname"].text(),
        text=row["geardetails"].text(),
        tags=split(row["gear_tags|itemtags"].text())
        + [tag.format(number) for key, tag in boxes.items() if (number := row[key].number())],
        quantity=1 if quantity is None else quantity,
        weight=row["gear_weight|itemweight"].amount(),
        coins=row["gear_value"].amount() or None,
        equipped=row["gear_equipped"].flag(),
    )
