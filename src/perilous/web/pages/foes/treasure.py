"""Rolling treasure, and dealing it out."""

from perilous.rules import stashes, treasure
from perilous.rules.state import Find, Monster, Stash
from perilous.web.pages.frame import Page, Shown, region, sheet

FACTS = {
    "hoarder": ("It hoards", "Best of two dice"),
    "lord": ("Others serve it", "+d4"),
    "ancient": ("It is old and famous", "+d4"),
    "far from home": ("It is far from home", "A ration"),
    "magical": ("It is magical", "An oddity"),
    "divine": ("It is holy", "A token of its god"),
    "planar": ("It is from another world", "A thing from there"),
}


@sheet("roll-treasure", "foes/treasure.html", who="gm")
def roll(page: Page) -> Shown:
    foe = page.world.get(Monster, page.args["foe"]) if "foe" in page.args else None
    return {"foe": foe, "die": foe and treasure.damage_die(foe.attacks), "facts": FACTS}


@region("finds", "foes/finds.html", who="gm")
def finds(page: Page) -> Shown:
    if not (waiting := page.world.all(Find)):
        return None
    others = [each for each in page.world.all(Stash) if each.id != stashes.PARTY_STASH]
    holders = [*((each.id, each.name) for each in page.world.party()), (stashes.PARTY_STASH, "Stash")]
    return {"finds": waiting, "holders": [*holders, *((each.id, each.name) for each in others)]}
