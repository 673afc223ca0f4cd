"""Foundry VTT's Dungeon World system: an exported actor or item, or a `.db` pack of them."""

import json
import re
from typing import Any

from perilous.content.words import STATS, Outcome
from perilous.errors import Malformed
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
    GearChoice,
    GearOption,
    MoveKind,
    not_understood,
)
from perilous.importers.loose import Loose, quoted
from perilous.importers.markup import from_html, paragraphs, plain
from perilous.rules.wording import counted

_BOOKKEEPING = (
    "_id", "_key", "_stats", "img", "sort", "folder", "permission", "ownership", "token", "prototypeToken", "flags",
    "min", "mod", "tagsString", "itemType", "moveGroup",
)  # fmt: skip
_MOST_GEAR = 100
_KINDS: tuple[MoveKind, ...] = ("basic", "special", "starting", "advanced")
_RESULTS: dict[Outcome, str] = {"full": "success", "partial": "partial", "miss": "failure"}
_INSTINCT = re.compile(r"^[* ]*Instinct[* ]*:[* ]*(.*)$", re.IGNORECASE | re.MULTILINE)


def recognises(document: Loose) -> bool:
    return "$$deleted" in document or ("type" in document and any(key in document for key in ("system", "data", "img")))


def read(documents: list[Loose], name: str) -> Found:
    found = Found("Foundry VTT")
    live = _live(documents, found.notes)
    for document in live.values():
        system = document["flags.exportSource.system|_stats.exportSource.systemId|_stats.systemId"].text()
        if system and "dungeon" not in system.lower():
            raise Malformed(f"{name} is from Foundry's {quoted(system)} system, not from its Dungeon World one.")
        kind, title = document["type"].word(), _name(document)
        if kind == "character":
            found.characters.append(character := _character(document))
            character.notes += not_understood("", document.unread(_BOOKKEEPING))
        elif entry := _class(document, live, found.notes) if kind == "class" else _entry(document):
            found.entries.append(entry)
            found.notes += not_understood(title, document.unread(_BOOKKEEPING))
        else:
            what = f"Foundry's {quoted(kind)} entries have" if kind else "an entry with no type has"
            found.notes.append(f"{quoted(title)} is left out: {what} no counterpart in a pack.")
    if any(document["img"] for document in live.values()):
        found.notes.append(classic.NO_PICTURES)
    return found


def _live(documents: list[Loose], notes: list[str]) -> dict[str, Loose]:
    """A pack is a journal of its edits, so the last line for an id is the one that counts."""
    live: dict[str, Loose] = {}
    replaced = deleted = 0
    for number, document in enumerate(documents):
        id = document["_id"].text() or f"\n{number}"
        if document["$$deleted"].flag():
            deleted += live.pop(id, None) is not None
        elif "$$indexCreated" not in document:
            replaced += id in live
            live[id] = document
    if replaced:
        notes.append(f"Passed over: {counted(replaced, 'older version')} of entries that the pack later changed.")
    if deleted:
        notes.append(f"Passed over: {counted(deleted, 'entry', 'entries')} that the pack marks as deleted.")
    return live


def _payload(document: Loose) -> Loose:
    """Chosen for each document, since packs of any version use either key."""
    return document["system|data"]


def _name(document: Loose) -> str:
    inner = plain(_payload(document)["name"].text())
    return plain(document["name"].text()) or inner


def _basics(document: Loose, more: str = "") -> dict[str, Any]:
    return {
        "name": _name(document),
        "text": paragraphs(from_html(_payload(document)["description"].text()), more),
        "original": document["flags.babele.originalName"].text(),
    }


def _entry(document: Loose) -> Entry | None:
    readers = {"npc": _monster, "move": _move, "npcmove": _move, "equipment": _item, "spell": _spell}
    reader = readers.get(document["type"].word())
    return reader(document) if reader else None


def _tags(payload: Loose) -> list[str]:
    """They are JSON inside a string, a list, or only in `tagsString`."""
    tags = payload["tags"]
    if isinstance(tags.raw, str):
        try:
            tags = Loose(json.loads((written := tags.text())[: classic.LONGEST_LIST]))
        except (ValueError, RecursionError):
            return classic.split(payload["tagsString"].text() or written)
    # The inner JSON has not been through the checks that a file gets.
    texts = (each.text().encode(errors="replace").decode() for each in tags)
    return [text for text in texts if text] or classic.split(payload["tagsString"].text())


def _move(document: Loose) -> ClassicMove:
    payload = _payload(document)
    kind, roll, formula = (payload[key].text() for key in ("moveType", "rollType", "rollFormula"))
    return ClassicMove(
        **_basics(document, from_html(payload["choices"].text())),
        of_class=payload["class"].text(),
        kind=next((each for each in _KINDS if each == kind.lower()), "custom"),
        level=payload["requiresLevel"].number() or 2,
        requires=payload["requiresMove"].text(),
        roll=formula if roll.lower() in ("", "formula") else roll,
        bonus=payload["rollMod"].number() or 0,
        results={ours: from_html(payload[f"moveResults.{key}"].text()) for ours, key in _RESULTS.items()},
    )


def _spell(document: Loose) -> ClassicSpell:
    payload = _payload(document)
    formula = payload["rollFormula"].text()
    return ClassicSpell(
        **_basics(document, formula and f"Roll {formula}."),
        of_class=payload["class"].text(),
        level=payload["spellLevel"].text(),
        tags=_tags(payload),
        prepared=bool(payload["prepared"].flag()),
    )


def _item(document: Loose) -> ClassicItem:
    payload = _payload(document)
    payload.skip("class")
    quantity = payload["quantity"].number()
    return ClassicItem(
        **_basics(document),
        tags=_tags(payload) + (["magical"] if payload["magic"].flag() else []),
        quantity=1 if quantity is None else quantity,
        weight=payload["weight"].amount(),
        uses=payload["uses"].number() or None,
        coins=payload["price"].amount() or None,
        equipped=payload["equipped"].flag(),
    )


def _class(document: Loose, live: dict[str, Loose], notes: list[str]) -> ClassicClass:
    payload = _payload(document)
    gear, elsewhere = [], 0
    for group in payload["equipment"]:
        ids = [each.text() for each in group["items"]]
        items = [_item(live[id]) for id in ids[:_MOST_GEAR] if id in live]
        items = [item for each in group["objects"] if isinstance(item := _entry(each), ClassicItem)] or items
        elsewhere += max(0, len(ids) - len(items))
        count = 1 if group["mode"].word() == "radio" else len(items)
        options = [GearOption(text=item.name, items=[item]) for item in items]
        gear.append(GearChoice(prompt=group["label"].text(), count=count, options=options))
    if elsewhere:
        missing = counted(elsewhere, "piece")
        notes.append(f"{_name(document)[:120]}: its starting gear lacks {missing} that another pack holds.")
    races, alignments = (
        [Entry(name=plain(each["label"].text()), text=from_html(each["description"].text())) for each in payload[key]]
        for key in ("races", "alignments")
    )
    return ClassicClass(
        **_basics(document),
        hp=payload["hp"].number(),
        load=payload["load"].number(),
        damage=payload["damage"].text(),
        races=races,
        alignments=alignments,
        gear=gear,
    )


def _monster(document: Loose) -> ClassicMonster:
    payload = _payload(document)
    numbers, story = payload["attributes"], from_html(payload["details.biography|biography"].text())
    numbers.skip("level", "xp")
    # The shipped monsters have their instinct and moves only in the biography.
    instinct, moves = "", []
    if match := _INSTINCT.search(story):
        after = story[match.end() :].splitlines()
        instinct, moves = plain(match[1]), [plain(line[2:]) for line in after if line.startswith("- ")]
        story = paragraphs(story[: match.start()].strip(), *(line for line in after if not line.startswith("- ")))
    for each in document["items"]:
        entry = _entry(each) or Entry(name=_name(each))
        if isinstance(entry, ClassicMove):
            moves.append(entry.name)
            details = paragraphs(entry.text, entry.roll, *entry.results.values())
            story = paragraphs(story, details and f"**{entry.name}.** {details}")
        else:
            story = paragraphs(story, f"**Has {entry.name}.** {entry.text}".strip())
    now, most = numbers["hp.value"].number(), numbers["hp.max"].number()
    piercing, extra = numbers["damage.piercing"].text(), numbers["damage.misc"].text()
    return ClassicMonster(
        name=_name(document),
        text=story,
        hp=most or now,
        armor=numbers["ac"].number(),
        damage=numbers["damage"].text() + ("" if extra in ("", "0") else f"+{extra.removeprefix('+')}"),
        tags=_tags(payload) + ([f"{piercing} piercing"] if piercing.isdigit() else classic.split(piercing)),
        qualities=classic.split(numbers["specialQualities"].text()),
        instinct=instinct,
        moves=moves,
    )


def _character(document: Loose) -> ClassicCharacter:
    payload = _payload(document)
    numbers, details = payload["attributes"], payload["details"]
    numbers.skip("level.max", "xp.max", "weight.value", "ac.base")
    mode = {"adv": 1, "dis": -1}.get(document["flags.dungeonworld.rollMode"].word(), 0)
    race, alignment = (
        Entry(name=plain(details[key].text()), text=from_html(details[key]["description"].text()))
        for key in ("race", "alignment")
    )
    character = ClassicCharacter(
        name=_name(document),
        of_class=ClassicClass(name=details["class"].text()),
        race=race,
        alignment=alignment,
        look=plain(details["look"].text()),
        level=numbers["level"].number(),
        xp=numbers["xp"].number() or 0,
        hp=numbers["hp"].number(),
        max_hp=numbers["hp.max"].number(),
        armor=numbers["ac"].number(),
        max_load=numbers["weight.max"].number(),
        damage=numbers["damage"].text(),
        scores={stat: score for stat in STATS if (score := payload[f"abilities.{stat}"].number()) is not None},
        debilities=[stat for stat in STATS if payload[f"abilities.{stat}.debility"].flag()],
        coins=numbers["coin"].amount() or 0,
        forward=numbers["forward"].number() or mode,
        ongoing=numbers["ongoing"].number() or 0,
        writings=_writings(payload),
    )
    for each in document["items"]:
        kind = each["type"].word()
        match _class(each, {}, []) if kind == "class" else _entry(each):
            case ClassicClass() as of_class:
                character.of_class = of_class
            case ClassicMove() as move:
                character.moves.append(move)
            case ClassicSpell() as spell:
                character.spells.append(spell)
            case ClassicItem() as item:
                character.items.append(item)
            case _ if kind == "bond":
                character.bonds.append(plain(paragraphs(_name(each), plain(_basics(each)["text"]))))
            case _:
                character.writings.append(Entry(name=_name(each), text=_basics(each)["text"] or f"({kind})"))
    return character


def _writings(payload: Loose) -> list[Entry]:
    numbers = payload["attributes"]
    resource = numbers["resource1"]
    label, held, most = resource["label"].text(), resource.number(), resource["max"].number()
    written = {
        "Biography": paragraphs(*(from_html(payload[key].text()) for key in ("details.biography", "biography"))),
        "Hold": numbers["hold"].text(),
        "Extra damage": numbers["damage.misc"].text(),
        "Piercing": numbers["damage.piercing"].text(),
        "Roll formula": numbers["rollFormula"].text(),
        label or "Resource": f"{held or 0} of {most}" if most else str(held or ""),
    }
    return [Entry(name=name, text=text) for name, text in written.items() if text not in ("", "0")]
