"""Converts an item, for a sheet or for a pack."""

import math
import re
from dataclasses import dataclass

from perilous.content.goods import Goods
from perilous.content.words import Price
from perilous.importers.classic import ClassicItem
from perilous.importers.loose import as_word, nearest, number_in, quoted
from perilous.importers.names import Names, key
from perilous.rules import gear, wealth
from perilous.rules.wording import counted, listed

_NUMBER_LAST = re.compile(r"(weight|coins?|uses?|ammo|armor|damage|piercing):? ?([+-]?[0-9.]+)")
_MEASURE = re.compile(r"([0-9][0-9.,]*) ?(weight|wt|coins?)")
_COUNTED = ("armor", "damage", "piercing", "use", "uses", "ammo")
_ALSO_UNDERSTOOD = re.compile(r"requires\b.*|magical")


@dataclass(frozen=True)
class Converted:
    ours: Goods | None
    name: str
    tags: tuple[str, ...]
    weight: int
    price: Price | None
    remarks: list[str]

    @property
    def unchanged(self) -> bool:
        return self.ours is not None and (set(self.tags), self.weight) == (set(self.ours.tags), self.ours.weight)


def tidy_tag(written: str) -> str:
    """As in "Two_handed", "Armour: 1" or "+1  Damage"."""
    tag = " ".join(as_word(written[:200]).replace("_", " ").split()).replace("armour", "armor").replace("−", "-")
    if match := _NUMBER_LAST.fullmatch(tag):
        tag = f"{match[2]} {match[1]}"
    tag = re.sub(r"^(?:two|2)[ -]?handed$", "two-handed", re.sub(r"^\+(?=[0-9]+ piercing)", "", tag))
    return re.sub(r"^(?=[0-9]+ damage$)", "+", tag)


def _word(tag: str) -> str:
    """What a tag is about, whatever its number."""
    read = gear.read_tag(tag)
    return key(read.word if read else tag).replace("ammo", "use")


def strange(tags: list[str], names: Names) -> list[str]:
    """The tags that mean nothing to the rules."""

    def understood(tag: str) -> bool:
        if read := gear.read_tag(tag):
            return read.word in _COUNTED
        return key(tag) in names.tags or bool(_ALSO_UNDERSTOOD.fullmatch(tag))

    return [tag for tag in tags if not understood(tag)]


def kept_as_tags(tags: list[str]) -> list[str]:
    return [f"Not understood, and kept as a tag that does nothing: {listed(map(quoted, tags[:40]))}."] if tags else []


def convert(item: ClassicItem, names: Names, *, gains_tags: bool = True) -> Converted:
    """An item that we know gains whichever of our tags it lacks. Its own numbers always stand."""
    ours, weight, coins, tags = names.items.first(item), item.weight, item.coins, []
    for tag in filter(None, map(tidy_tag, item.tags)):
        if (measure := _MEASURE.fullmatch(tag)) and (number := number_in(measure[1])) is not None:
            if measure[2].startswith("w"):
                weight = number if weight is None else weight
            else:
                coins = coins or number
        else:
            tags.append(tag)
    remarks = kept_as_tags(strange(tags, names))
    if gear.suit_armor(tags) and (gear.added_armor(ours.tags) if ours else "shield" in item.name.lower()):
        tags = [f"+{tag}" if gear.suit_armor([tag]) else tag for tag in tags]
        remarks.append("Its armor is read as a shield's, which adds to what is worn.")
    if (
        ours
        and (gains_tags or not tags)
        and (lacking := [tag for tag in ours.tags if _word(tag) not in map(_word, tags)])
    ):
        if tags:
            remarks.append(f"It gains what ours has: {listed(lacking)}.")
        tags += lacking
    if item.uses and item.uses > 0 and "use" not in map(_word, tags):
        tags.append(counted(min(item.uses, 9_999), "use"))
    whole = (ours.weight if ours else 0) if weight is None else nearest(weight)
    if weight is not None and weight != whole:
        remarks.append(f"Its weight of {weight:g} is rounded to {whole}.")
    price = ours.price if ours else None
    if coins and not price:
        price = wealth.price_of(math.floor(coins))
        remarks.append(f"Its price of {coins:,.10g} coins becomes {price}.")
    # Brackets may hold what sets this one apart.
    name = ours.name if ours and key(ours.name) == key(item.name) and "(" not in item.name else item.name
    return Converted(ours, name or "Unnamed item", tuple(dict.fromkeys(tags)), whole, price, remarks)
