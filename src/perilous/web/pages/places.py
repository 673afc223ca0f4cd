"""The map that everyone sees, and the GM's ways of adding to it."""

from collections.abc import Mapping, Sequence

from perilous.content.gm import LADDERS, Circumstance, Tagged
from perilous.rules import places, steadings
from perilous.rules.state import Place, Steading
from perilous.rules.state.places import MAP_HEIGHT, MAP_WIDTH
from perilous.web.pages.frame import Page, Shown, region, screen, sheet


@screen("places", "places/screen.html", title="Places", bars=["gm", "player-more"], order=30, icon="map")
def all_places(page: Page) -> Shown:
    return {"places": sorted(page.world.all(Place), key=lambda each: each.name.casefold()), "chosen": _chosen(page)}


@region("map", "places/map.html")
def campaign_map(page: Page) -> Shown:
    world = page.world
    routes = [(route, *(world.get(Place, id) for id in route.ends)) for route in places.routes(world)]
    return {
        "places": world.all(Place),
        "routes": routes,
        "here": places.here(world),
        "chosen": _chosen(page),
        "size": (MAP_WIDTH, MAP_HEIGHT),
    }


@region("place", "places/place.html")
def one_place(page: Page) -> Shown:
    world = page.world
    if not (place := _chosen(page)):
        return None
    routes, here = places.routes_of(world, place), places.here(world)
    return {
        "place": place,
        "routes": [(route, world.get(Place, id)) for route in routes for id in route.ends if id != place.id],
        "here": here,
        "way": here and places.route_between(world, here, place),
        "can_travel": any(page.plays(each) for each in world.party()),
        "alone": len(world.all(Place)) == 1,
        "steading": place.steading and _described(page, place.steading),
    }


@sheet("place", "places/place_sheet.html", who="gm")
def place_sheet(page: Page) -> Shown:
    return {"place": _asked(page), "ladders": LADDERS}


@sheet("steading", "places/steading_sheet.html", who="gm")
def steading_sheet(page: Page) -> Shown:
    content, form = page.world.content, page.form
    size = content.steadings.find(str(form.get("size"))) or next(iter(content.steadings))
    picked = [*_picked(size.options, form.get("option")), *_picked(size.problems, form.get("problem"))]
    given = form.get("details")
    details = {tag: str(text)[:200] for tag, text in given.items()} if isinstance(given, Mapping) else {}
    blanks = dict.fromkeys(each.tag for each in steadings.found(size, picked, {}).tags if not each.detail)
    return {
        "place": _asked(page),
        "size": size,
        "changes": lambda circumstance: _changes(page, circumstance),
        "questions": [tag for id in blanks if (tag := content.steading_tags.find(id)) and tag.asks],
        "steading": _described(page, steadings.found(size, picked, details)),
    }


@sheet("steading-tag", "places/tag_sheet.html", who="gm")
def tag_sheet(page: Page) -> Shown:
    tags = page.world.content.steading_tags
    chosen = tags.find(page.args.get("tag") or str(page.form.get("tag"))) or min(tags, key=lambda each: each.name)
    return {"place": page.world.get(Place, page.args.get("place", "")), "tag": chosen, "had": "tag" in page.args}


@sheet("route", "places/route_sheet.html", who="gm")
def route_sheet(page: Page) -> Shown:
    world = page.world
    start, end = world.get(Place, page.args.get("place", "")), world.find(Place, page.args.get("end"))
    return {
        "start": start,
        "end": end,
        "route": end and places.route_between(world, start, end),
        "others": [(each.id, each.name) for each in world.all(Place) if each.id != start.id],
    }


def _asked(page: Page) -> Place | None:
    return page.world.get(Place, page.args["place"]) if "place" in page.args else None


def _chosen(page: Page) -> Place | None:
    world = page.world
    return world.find(Place, page.args.get("at")) or places.here(world) or next(iter(world.all(Place)), None)


def _picked(offered: Sequence[Circumstance], id: object) -> list[Circumstance]:
    return [each for each in offered if each.id == id]


def _described(page: Page, steading: Steading) -> Mapping[str, object]:
    content = page.world.content
    size = content.steadings.find(steading.size)
    rungs = ((name, ladder, getattr(steading, name)) for name, ladder in LADDERS.items())
    return {
        "size": size.name if size else "Steading",
        "ranks": [(name, rung, ladder.index(rung) + 1, len(ladder)) for name, ladder, rung in rungs],
        "tags": [
            (each, steadings.label(content, each), content.steading_tags.find(each.tag)) for each in steading.tags
        ],
        "sells": steadings.sells(content, steading),
    }


def _changes(page: Page, circumstance: Circumstance) -> str:
    """Such as "+Prosperity, Trade"."""
    content = page.world.content
    steps = ((name, getattr(circumstance, name)) for name in LADDERS)
    moved = [("+" if step > 0 else "−") * abs(step) + name.capitalize() for name, step in steps if step]
    lost = [f"no {steadings.label(content, Tagged(tag=tag))}" for tag in circumstance.without]
    return ", ".join([*moved, *(steadings.label(content, each) for each in circumstance.tags), *lost])
