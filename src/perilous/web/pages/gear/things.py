"""What the gear pages share: holders, items as rows, and the catalogue's shelves."""

from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz

from perilous.content.goods import Goods
from perilous.errors import NotFound
from perilous.rules import gear, stashes
from perilous.rules.stashes import Holder
from perilous.rules.state import Character, Follower, Item, Stash
from perilous.rules.world import World
from perilous.web.pages.frame import Page

SHELVES = {
    "gear": "Gear",
    "weapon": "Weapons",
    "armor": "Armor",
    "poison": "Poisons",
    "transport": "Transport",
    "service": "Services",
    "property": "Property",
    "magic": "Magic",
    "treasure": "Hoards",
}
CLOSE_ENOUGH = 80


def explained(tags: Iterable[str]) -> list[tuple[str, str]]:
    return [(gear.tag_term(tag), tag) for tag in tags]


@dataclass(frozen=True)
class Row:
    item: Item
    goods: Goods | None

    @property
    def uses(self) -> int | None:
        return gear.uses_left(self.item)

    @property
    def capacity(self) -> int:
        return (gear.full_uses(self.item) or 0) * self.item.quantity

    @property
    def unit(self) -> str:
        return "ammo" if gear.is_ammo(self.item) else "uses"

    @property
    def tags(self) -> list[tuple[str, str]]:
        return explained(self.item.tags)

    @property
    def wearable(self) -> bool:
        return gear.is_armor(self.item) or "worn" in self.item.tags

    @property
    def usable(self) -> bool:
        return bool(self.goods and self.goods.actions)


def row(world: World, item: Item) -> Row:
    return Row(item, world.content.items.find(item.source))


def rows(world: World, holder: Holder) -> list[Row]:
    """Gear, then treasure."""
    return [row(world, item) for item in sorted(world.held(Item, holder), key=lambda each: bool(each.value))]


def all_stashes(world: World) -> list[Stash]:
    """The party's own comes first, and is shown even before anything is in it."""
    others = [stash for stash in world.all(Stash) if stash.id != stashes.PARTY_STASH]
    return [world.find(Stash, stashes.PARTY_STASH) or stashes.empty_stash(), *others]


def named_holder(page: Page) -> Holder:
    """The argument `holder`, or else the character being acted for."""
    id = page.args.get("holder")
    if id is None:
        return page.character
    if holder := all_stashes(page.world)[0] if id == stashes.PARTY_STASH else stashes.find_holder(page.world, id):
        return holder
    raise NotFound("They are no longer here.")


def handles(page: Page, holder: Holder) -> bool:
    return not isinstance(holder, Character) or page.plays(holder) or holder.fate == "dead"


def receivers(page: Page, giver: Holder) -> list[Holder]:
    """Who can be handed something: the character being acted for first."""
    own = page.find_character
    party = sorted(page.world.party(), key=lambda each: each is not own)
    here = {each.id for each in party}
    bearers = [each for each in page.world.all(Follower) if each.employer in here]
    everyone: list[Holder] = [*party, *bearers, *all_stashes(page.world)]
    return [each for each in everyone if each.id != giver.id]


def shelf_of(goods: Goods) -> str:
    return goods.shelf or SHELVES[goods.kind]


def shelves(catalogue: Iterable[Goods]) -> list[str]:
    found = dict.fromkeys(shelf_of(goods) for goods in catalogue)
    return [*(name for name in SHELVES.values() if name in found), *(n for n in found if n not in SHELVES.values())]


def browse(catalogue: Iterable[Goods], query: str, shelf: str) -> list[Goods]:
    """What matches the search, by name first, or without a search what is on one shelf."""
    if not (query := query.casefold().strip()[:60]):
        return [goods for goods in catalogue if shelf_of(goods) == shelf]
    catalogue = list(catalogue)
    named = [goods for goods in catalogue if query in goods.name.casefold()]
    tagged = [goods for goods in catalogue if query in " ".join((shelf_of(goods), *goods.tags)).casefold()]
    near = [goods for goods in catalogue if fuzz.partial_ratio(query, goods.name.casefold()) >= CLOSE_ENOUGH]
    return list({goods.id: goods for goods in named + tagged or near}.values())


def typed(page: Page, name: str, default: str = "") -> str:
    value = page.form.get(name)
    return value if isinstance(value, str) else default
