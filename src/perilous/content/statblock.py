"""Reads a stat block as it is printed or posted: on one line or many, plain or in Markdown."""

import html
import re
import unicodedata
from collections.abc import Iterable

from pydantic import ValidationError

from perilous import dice
from perilous.content.monsters import MOST_ATTACKS, MOST_LINES, UNLISTED, WEAPON_TAG, Attack, StatBlock, sort_tags
from perilous.errors import Malformed

LONGEST = 6_000
_LONGEST_MOVE = 120

_NUMBERS_TAG = "solitary|group|horde"
_TAG = (
    rf"(?:{_NUMBERS_TAG}|tiny|small|large|huge|amorphous|cautious|construct|devious|divine|hoarder|intelligent"
    rf"|magical|organi[sz]ed|planar|stealthy|terrifying|{WEAPON_TAG.pattern})\b"
)
_TAG_RUN = re.compile(rf"{_TAG}(?: ?[,;] ?{_TAG})*", re.I)
# "Large" may be part of a name or a sentence. Tags start with how it hunts, or are a list, or end their line.
_TAGS_START = re.compile(rf"(?<!\S)(?=(?:{_NUMBERS_TAG})\b(?! (?:{_NUMBERS_TAG}|of)\b)|{_TAG}(?: ?[,;]|$))", re.I)
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")

_LABELS = "name|tags|description|attacks?|damage|instincts?|moves|(?:special )?qualit(?:y|ies)"
_LABEL = re.compile(rf"({_LABELS}) ?(?::|-(?= )|$)|(instinct)(?= to )", re.I)
_BEFORE_LABEL = re.compile(rf"(?:(?<!special)[ ,;]|(?<=[.!?”\"]))(?=(?:{_LABELS}) ?:)", re.I)
_BULLET = re.compile(r"(?:[-+*]|\d\d?[.)]) ")

_STAT = r"hp|hit points?|armou?r"
_NUMBER = re.compile(
    rf"(?<![\w+-])(?P<before>\d+) ?(?P<unit>{_STAT})\b(?! ?:)"
    rf"|(?<!ignores )\b(?P<label>{_STAT}) ?:? ?(?P<after>\d+)\b(?! ?(?:{_STAT})\b(?! ?:? ?\d))",
    re.I,
)
_DICE = r"(?:\b[bw] ?[\[(][^\])\n]{1,20}[\])]|\b\d{0,4}d\d+\b)(?: ?[+-] ?\d*d?\d+\b(?! ?piercing))*"
_DAMAGE = re.compile(rf"({_DICE}|\b\d+(?= damage)|^\d+$)(?: ?(?:damage|dmg)\b)?", re.I)
_IN_BRACKETS = re.compile(r"(?<!\b[bw])\(((?:[^()]|\([^()]*\)){1,120})\)", re.I)
_EDGES = " ,;:.-/"


def read_stat_block(text: str) -> StatBlock:
    """The monster that the text describes, or `Malformed` naming the part that could not be read."""
    if len(text) > LONGEST:
        raise Malformed(f"That is too long for one stat block: the most is {LONGEST:,} characters.")
    reader = _Reader()
    for line in _lines(text):
        reader.read(line)
    try:
        return reader.finish()
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("name",):
            raise Malformed("Could not tell where a name ends. Put the monster's on a line of its own.") from None
        part = {"hp": "HP", "text": "description"}.get(str(fault["loc"][0]), fault["loc"][0])
        raise Malformed(f"Could not read its {part}. {fault['msg'].replace('String', 'It')}.") from None


def _lines(text: str) -> list[str]:
    """Plain lines, with each label, table cell and bullet starting one of its own."""
    text = unicodedata.normalize("NFKC", html.unescape(text.encode(errors="replace").decode()))
    text = re.sub(r"[\u200b-\u200d\ufeff\xad]", "", re.sub(r"[\u2010-\u2015\u2212]", "-", text))
    text = re.sub(r"<li\b[^<>]*>|[•●▪◦‣·■►\uf0b7]\s*|^[ \t>]*\*[ \t]", "\n- ", text, flags=re.I | re.M)
    text = re.sub(r"</?(?:br|p|div|h\d|t[dhr]|ul)\b[^<>]*>|(?<![-+])\t|\|", "\n", text, flags=re.I)
    text = re.sub(r"</?[a-z][^<>\n]*>|[*_`\\]|^[ >#]+", "", text, flags=re.I | re.M)
    text = re.sub(r"\[([^\[\]\n]*)\]\((?:http|#|/)[^()\s]*\)", r"\1", text)
    lines = (" ".join(line.split()) for line in text.splitlines())
    parts = (part.strip() for line in lines for part in _BEFORE_LABEL.split(line))
    return [part for part in parts if any(letter.isalnum() for letter in part)]


def _items(text: str, separator: str = "[,;]") -> list[str]:
    """The items of a list, which may hold commas of their own in brackets."""
    return [item for part in re.split(rf"{separator}(?![^()]*\))", text) if (item := part.strip(_EDGES))]


class _Reader:
    """Takes each line for what it looks like. What fits nowhere else is kept as description."""

    def __init__(self) -> None:
        self.name = self.instinct = self.section = ""
        self.numbers: dict[str, int] = {}
        self.attacks: list[tuple[str, str, list[str]]] = []
        self.tags: list[str] = []
        self.qualities: list[str] = []
        self.moves: list[str] = []
        self.text: list[str] = []

    def read(self, line: str) -> None:
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        if label := _LABEL.match(line):
            self.section = (label[1] or label[2]).lower()
            self.labelled(line[label.end() :].strip(), first=True)
        elif self.has_stats(line, strictly=bool(bullet or self.section)):
            self.section = ""
            self.stats(line)
        elif bullet and self.name:
            self.listed(line)
        elif self.section:
            self.labelled(line, first=False)
        else:
            self.plain(line)

    def has_stats(self, line: str, *, strictly: bool) -> bool:
        """Once the stats are known, numbers in a move or a description are only words."""
        if any(_stat_of(found) not in self.numbers for found in _NUMBER.finditer(line)):
            return bool(not strictly or "hp" not in self.numbers or _NUMBER.match(line))
        if not self.attacks:
            return bool(_DAMAGE.search(line)) and not (strictly and self.instinct and "hp" not in self.numbers)
        found = _IN_BRACKETS.search(line)
        return bool(not strictly and not self.text and found and found.start() < 40 and _DAMAGE.match(found[1]))

    def listed(self, line: str) -> None:
        if "qualit" in self.section:
            self.qualities.append(line)
        else:
            self.section = "bullets"
            self.moves += line.split(" - ") if line.count(" - ") > 1 else [line]

    def labelled(self, text: str, *, first: bool) -> None:
        """What follows a label. Most labels hold one line, which may be the next."""
        section = self.section
        if not text:
            return
        if section.startswith("instinct"):
            self.read_instinct(text)
        elif section == "moves" and not first and not self.moves and self.wraps(text):
            self.instinct = f"{self.instinct} {text.strip(_EDGES)}".removeprefix("to ").replace("- ", "-")
        elif section == "moves" and (first or len(text) <= _LONGEST_MOVE):
            self.read_moves(text, first=first)
        elif section == "bullets" and text[0].islower():
            self.moves[-1] += f" {text}"
        elif section in ("description", "moves", "bullets"):
            self.text.append(text)
        else:
            self.section = ""
            if "qualit" in section:
                self.read_qualities(text)
            elif section == "tags":
                self.tags += _items(self.without_numbers(text))
            elif section == "name":
                self.plain(text)
            else:
                self.stats(text, attack=True)

    def wraps(self, line: str) -> bool:
        """Whether this is the end of an instinct that ran over a printed line."""
        return bool(self.instinct) and line[0].islower() and not self.name.islower()

    def read_instinct(self, text: str) -> None:
        if self.instinct:
            raise Malformed("That has two instincts, so it looks like two monsters. Paste one at a time.")
        instinct, *rest = re.split(r"(?<=[.!]) | (?=- )", text, maxsplit=1)
        self.instinct = re.sub(r"^(?:wants )?to ", "", instinct.strip(_EDGES), flags=re.I)
        if self.instinct.isupper():
            self.instinct = self.instinct.lower()
        self.instinct = self.instinct[:1].lower() + self.instinct[1:]
        self.section = "moves"
        for line in rest:
            self.read(line.replace(" - ", "; ").removeprefix("- "))

    def read_moves(self, text: str, *, first: bool) -> None:
        moves, *rest = re.split(r"(?<=\.) ", text, maxsplit=1)
        self.moves += _items(moves, r"(?:[,;]| - )" if first else r"(?:;|,(?= [A-Z][a-z]))")
        for line in rest:
            self.read(line)

    def read_qualities(self, text: str) -> None:
        # On one line, only a capital letter shows where the qualities end and the description begins.
        prose = re.search(r"(?<=\.) |(?<=[\w)]) (?=[“\"]?[A-Z][\w’']*[,.!?]? [a-z][^.!?]*[.!?])", text)
        self.qualities += _items(text[: prose.start()] if prose else text)
        if prose:
            self.read(text[prose.end() :])

    def without_numbers(self, line: str) -> str:
        def note(found: re.Match[str]) -> str:
            if _stat_of(found) in self.numbers:
                return found[0]
            self.numbers[_stat_of(found)] = int((found["before"] or found["after"])[:9])
            return "\n"

        return _NUMBER.sub(note, line)

    def stats(self, line: str, *, attack: bool = False) -> None:
        """A line with attacks, HP or armor, and perhaps everything else around them."""
        for part in self.without_numbers(line).split("\n"):
            while (attack or self.has_stats(part, strictly=False)) and (rest := self.attack(part)) is not None:
                part, attack = rest, False
            if attack and part.strip(_EDGES):
                raise _no_damage(part)
            self.plain(part)

    def attack(self, text: str) -> str | None:
        """Reads one attack, and returns what follows it."""
        if not (damage := _DAMAGE.search(text)):
            return None
        if len(self.attacks) == MOST_ATTACKS:
            raise Malformed(f"That has more than {MOST_ATTACKS} attacks. Paste one monster at a time.")
        around = next((m for m in _IN_BRACKETS.finditer(text) if m.start() < damage.start() < m.end()), None)
        found = around or damage
        inside = f"{text[found.start() + 1 : damage.start()]},{text[damage.end() : found.end() - 1]}" if around else ""
        name = text[: found.start()] if self.name else self.heading(text[: found.start()], whole=False)
        *before, name = re.split(r"(?<=\.) ", name)
        for prose in before:
            self.plain(prose)
        name = re.sub(r"^(?:or|and) ", "", name.strip(_EDGES), flags=re.I)
        if re.match(r" ?[+*x/-] ?(?!\d+ ?piercing)(?:\d|damage|\)|$)", text[damage.end() :], re.I):
            raise _no_damage(text)
        tags = [tag for item in _items(inside) for tag in _apart(item)]
        self.attacks.append((name.strip(_EDGES) or "Attack", _notation(damage[1]), tags))
        return self.leading_tags(text[found.end() :].lstrip(_EDGES))

    def heading(self, text: str, *, whole: bool = True) -> str:
        """Reads the name and any tags beside it, and returns the rest. Unless it is `whole`, an attack ends it."""
        text = text.strip(_EDGES)
        starts = [found.start() for pattern in (_BRACKETED, _TAGS_START) if (found := pattern.search(text, 1))]
        end = min([*starts, *([text.index(":")] if ":" in text else [])], default=len(text))
        self.name = "" if _TAG_RUN.fullmatch(text) else text[:end].strip(_EDGES)
        if text and not self.name:
            raise _no_name()
        return self.leading_tags(text[end:].lstrip(_EDGES), surely=True, whole=whole)

    def leading_tags(self, text: str, *, surely: bool = False, whole: bool = True) -> str:
        """Reads the tags that a text starts with, and returns the rest."""
        if (found := _BRACKETED.match(text)) and not _DAMAGE.search(found[1]):
            tags, rest = _items(found[1]), text[found.end() :]
        elif found := _TAG_RUN.match(text):
            tags, rest = _items(found[0]), text[found.end() :]
            if whole and rest.startswith(",") and all(len(item.split()) <= 3 for item in _items(rest)):
                tags, rest = tags + _items(rest), ""
            elif not surely and len(tags) == 1 and re.match(r"(?:,? |-)[a-z]", rest):
                return text
        else:
            return text
        weapon, own = sort_tags(tag.lower().replace("armour", "armor") for tag in tags)
        self.tags += own
        (self.attacks[-1][2] if self.attacks else self.tags).extend(weapon)
        return rest.lstrip(_EDGES)

    def plain(self, line: str) -> None:
        line = line.lstrip(_EDGES)
        if not self.name and not self.attacks:
            line = self.heading(line)
        elif not self.text or _TAG_RUN.fullmatch(line.strip(_EDGES + "[]()")):
            line = self.leading_tags(line)
        if any(letter.isalnum() for letter in line):
            self.text.append(line.strip())

    def finish(self) -> StatBlock:
        if not self.name:
            raise _no_name()
        if not (self.attacks or self.numbers or self.instinct):
            raise Malformed(f"Found the name “{self.name[:60]}”, but no attack, HP or instinct. Paste the whole block.")
        if max(len(self.moves), len(self.qualities)) > MOST_LINES:
            raise Malformed(f"That has more than {MOST_LINES} moves or qualities. Paste one monster at a time.")
        leftover = " ".join(self.text)
        if not self.attacks and (self.numbers or re.search(r"\([^()]*damage", leftover, re.I)):
            raise _no_damage(next((line for line in self.text if re.search(r"damage|\(", line, re.I)), ""))
        if self.attacks and "hp" not in self.numbers:
            raise Malformed("Could not read its HP. Write them as a number, like “12 HP”.")
        if self.attacks and "armor" not in self.numbers and re.match(r"\S* ?armou?r\b", leftover, re.I):
            raise Malformed("Could not read its armor. Write it as a number, like “1 armor”.")
        weapon, own = sort_tags(tag.lower() for tag in self.tags)
        attacks = [
            Attack(name=_tidy(name), damage=damage, tags=_unique([*tags, *(() if index else weapon)]))
            for index, (name, damage, tags) in enumerate(self.attacks)
        ]
        return StatBlock(
            id=UNLISTED,
            name=self.name.title() if self.name.isupper() or self.name.islower() else self.name,
            text=leftover,
            hp=self.numbers.get("hp"),
            armor=self.numbers.get("armor", 0 if attacks else None),
            attacks=tuple(attacks),
            tags=own if attacks else own + weapon,
            qualities=_unique(map(_tidy, self.qualities)),
            instinct=self.instinct,
            moves=_unique(map(_tidy, self.moves)),
        )


def _stat_of(found: re.Match[str]) -> str:
    return "armor" if (found["unit"] or found["label"])[0] in "aA" else "hp"


def _apart(item: str) -> list[str]:
    """Printed blocks leave out the comma between the tags in an attack's brackets."""
    item = item.lower().replace("armour", "armor")
    tags = [found[0] for found in re.finditer(_TAG, item)]
    return tags if " ".join(tags) == item else [item]


def _notation(written: str) -> str:
    notation = written.lower().replace(" ", "").replace("(", "[").replace(")", "]")
    try:
        dice.parse(notation)
    except dice.NotationError as error:
        raise Malformed(f"Could not read the damage “{written}”. {error}") from None
    return notation


def _tidy(text: str) -> str:
    return text.capitalize() if text.isupper() else text[:1].upper() + text[1:]


def _unique(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(words))


def _no_name() -> Malformed:
    return Malformed("Could not find its name. Start the block with it, before the tags and the attack.")


def _no_damage(where: str) -> Malformed:
    place = f" in “{where.strip()[:60]}”" if where else ""
    return Malformed(f"Could not read its damage{place}. Write an attack like “Bite (d8+1 damage)”.")
