"""Looking the rules up: one search for the pages, the terminal and Discord."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rapidfuzz import fuzz, process

from perilous.content.describing import heading, rules_text
from perilous.content.moves import Definition
from perilous.content.pack import Content
from perilous.rules.state import SavedMonster
from perilous.rules.world import World

KINDS = {
    "moves": "Moves",
    "terms": "Terms",
    "playbooks": "Playbooks",
    "spells": "Spells",
    "items": "Items",
    "backgrounds": "Backgrounds",
    "heritages": "Heritages",
    "skills": "Hireling skills",
    "monsters": "Monsters",
}
"""The shelves that can be looked up, with their titles. Of equal matches, the earlier kind comes first."""

LONGEST_QUERY = 120
CLOSE_ENOUGH = 78


@dataclass(frozen=True, slots=True)
class Article:
    kind: str
    entry: Definition
    heading: str
    """One plain line, such as "Basic move"."""
    text: str
    """All of its rules text, in Markdown."""
    plain_name: str
    plain_text: str

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def key(self) -> str:
        """What tells it from any other. To search for this finds it."""
        return f"{self.kind}:{self.entry.id}"


_WRITTEN: WeakKeyDictionary[Content, list[Article]] = WeakKeyDictionary()


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", text.casefold()).replace("&", " and "))
    return " ".join(re.findall(r"\w+", "".join(each for each in letters if not unicodedata.combining(each))))


def _article(kind: str, entry: Definition, content: Content) -> Article:
    head, text = heading(entry, content), rules_text(entry, content)
    return Article(kind, entry, head, text, _plain(entry.name), f" {_plain(f'{entry.name} {head} {text}')}")


def articles(content: Content, *, monsters: bool = False) -> list[Article]:
    """All that is on offer, for someone who is at no table."""
    if content not in _WRITTEN:
        _WRITTEN[content] = [_article(kind, each, content) for kind in KINDS for each in getattr(content, kind)]
    return [each for each in _WRITTEN[content] if monsters or each.kind != "monsters"]


def articles_at(world: World, *, gm: bool) -> list[Article]:
    """As `articles`, for a seat's world. Monsters are for the GM."""
    saved = (_article("monsters", each.block, world.content) for each in world.all(SavedMonster))
    return [*articles(world.content, monsters=gm), *saved]


def named(among: Iterable[Article], query: str) -> list[Article]:
    """Those with exactly this key, id or name."""
    wanted = _plain(query[:LONGEST_QUERY])
    return [each for each in among if query in (each.key, each.entry.id) or "" != wanted == each.plain_name]


def search(among: Sequence[Article], query: str, limit: int = 25) -> list[Article]:
    """Best first: exact names, names with every word, names spelled much like it, then text with every word."""
    found = named(among, query)
    wanted = _plain(query[:LONGEST_QUERY])
    if words := [f" {word.removesuffix('s') if len(word) > 3 else word}" for word in wanted.split()]:
        by_name = [each for each in among if all(word in f" {each.plain_name}" for word in words)]
        found += sorted(by_name, key=lambda each: (not each.plain_name.startswith(wanted), len(each.name)))
        by_text = [each for each in among if all(word in each.plain_text for word in words)]
        names = [each.plain_name for each in among]
        # A word that the rules do use is seldom a slip.
        scorer, cutoff = (fuzz.ratio, 85) if by_text else (fuzz.WRatio, CLOSE_ENOUGH)
        near = process.extract(wanted, names, scorer=scorer, score_cutoff=cutoff, limit=limit)
        near.sort(key=lambda match: -fuzz.ratio(wanted, match[0]))
        found += [*(among[index] for _, _, index in near), *by_text]
    return list({each.key: each for each in found}.values())[:limit]
