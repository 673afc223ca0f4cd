"""A character on paper, typed into a form with the base game's values."""

import re
from typing import Annotated

from pydantic import Field

from perilous.content.words import Line, Model, Name, Prose, Stat
from perilous.importers.classic import (
    ClassicCharacter,
    ClassicClass,
    ClassicItem,
    ClassicMove,
    ClassicSpell,
    Entry,
    Found,
    split,
)
from perilous.importers.names import key

Number = Annotated[int, Field(ge=-999_999, le=999_999)]
Lines = Annotated[tuple[Prose, ...], Field(max_length=200)]

_BRACKETS = re.compile(r"\(([^()]*)\)")
_HOW_MANY = re.compile(r"^([0-9]{1,4}) ?[x×]? (?=\S)| [x×] ?([0-9]{1,4})$")


class Paper(Model):
    """A line of `moves`, `spells` or `gear` is a name, then anything in brackets, then a colon and its text."""

    name: Name
    of_class: Name
    level: Number = 1
    xp: Number = 0
    hp: Number | None = None
    max_hp: Number | None = None
    armor: Number | None = None
    damage: Line = ""
    scores: dict[Stat, Number] = Field(default={})
    debilities: tuple[Stat, ...] = ()
    alignment: Line = ""
    alignment_text: Line = ""
    race: Line = ""
    race_text: Prose = ""
    look: Line = ""
    coins: Number = 0
    bonds: Lines = ()
    moves: Lines = ()
    spells: Lines = ()
    gear: Lines = ()
    notes: Prose = ""


def read(paper: Paper) -> Found:
    character = ClassicCharacter(
        **paper.model_dump(
            include={"name", "level", "xp", "hp", "max_hp", "armor", "damage", "scores", "look", "coins"}
        ),
        of_class=ClassicClass(name=paper.of_class),
        race=Entry(name=paper.race, text=paper.race_text),
        alignment=Entry(name=paper.alignment, text=paper.alignment_text),
        debilities=list(paper.debilities),
        bonds=list(paper.bonds),
        moves=[_move(line) for line in paper.moves if line],
        spells=[_spell(line) for line in paper.spells if line],
        items=[_item(line) for line in paper.gear if line],
        writings=[Entry(name="Notes", text=paper.notes)] if paper.notes else [],
    )
    return Found("a paper sheet", [character])


def _parts(line: str) -> tuple[str, list[str], str]:
    head, _, text = line.partition(":")
    tags = [tag for inside in _BRACKETS.findall(head) for tag in split(inside)]
    return " ".join(_BRACKETS.sub(" ", head).split()), tags, text.strip()


def _move(line: str) -> ClassicMove:
    name, _, text = line.partition(":")
    return ClassicMove(name=name.strip(), text=text.strip())


def _spell(line: str) -> ClassicSpell:
    name, tags, text = _parts(line)
    level = next((tag for tag in tags if re.search(r"[0-9]|rote|cantrip", tag, re.IGNORECASE)), "")
    rest = [tag for tag in tags if tag != level and key(tag) != "prepared"]
    return ClassicSpell(name=name, text=text, level=level, tags=rest, prepared="prepared" in map(key, tags))


def _item(line: str) -> ClassicItem:
    name, tags, text = _parts(line)
    many = _HOW_MANY.search(name)
    quantity = int(many[1] or many[2]) if many else 1
    return ClassicItem(name=_HOW_MANY.sub("", name, 1), text=text, tags=tags, quantity=quantity)
