"""The map grows as the party travels and discovers."""

from math import cos, dist, sin

from perilous.rules.play import Play
from perilous.rules.state import Place, Route, Visit
from perilous.rules.state.places import MAP_HEIGHT, MAP_WIDTH
from perilous.rules.wording import veiled
from perilous.rules.world import World

ELBOW_ROOM = 230
MARGIN = 80
GOLDEN_ANGLE = 2.39996


def here(world: World) -> Place | None:
    """Where the party is."""
    return next((place for place in world.all(Place) if place.here and place.known), None)


def named(world: World, name: str) -> Place | None:
    """The place of that name, however it is capitalised or spaced. A known one comes before a secret one."""
    wanted = name.casefold().split()
    found = [place for place in world.all(Place) if place.name.casefold().split() == wanted]
    return max(found, key=lambda place: place.known, default=None)


def told(place: Place, line: str) -> str:
    """A line about a place, for the players only if they know of it."""
    return line if place.known else veiled(line)


def routes(world: World) -> list[Route]:
    """Those with both ends on the map. An undo can bring a route back after one of its ends has gone."""
    return [route for route in world.all(Route) if all(world.find(Place, id) for id in route.ends)]


def route_between(world: World, one: Place, other: Place) -> Route | None:
    return next((route for route in world.all(Route) if set(route.ends) == {one.id, other.id}), None)


def routes_of(world: World, place: Place) -> list[Route]:
    return [route for route in routes(world) if place.id in route.ends]


def put_on_map(play: Play, place: Place) -> Place:
    """Adds a place at the nearest free spot to the party, or on a full map at the least crowded one."""
    centre = here(play) or place
    taken = [(each.x, each.y) for each in play.all(Place)]

    def spot(step: int) -> tuple[int, int]:
        reach, angle = 50 * step**0.5, step * GOLDEN_ANGLE
        x, y = round(centre.x + reach * cos(angle)), round(centre.y + reach * sin(angle))
        return min(max(x, MARGIN), MAP_WIDTH - MARGIN), min(max(y, MARGIN), MAP_HEIGHT - MARGIN)

    def room(spot: tuple[int, int]) -> float:
        return min([ELBOW_ROOM, *(dist(spot, each) for each in taken)])

    place.x, place.y = max(map(spot, range(300)), key=room)
    return play.add(place)


def discover(play: Play, name: str) -> Place:
    """A place joins the table's places. One that already has the name is reused, and stops being a secret."""
    place = named(play, name) or put_on_map(play, Place(name=name))
    place.known = True
    return place


def settle(play: Play, place: Place | None) -> None:
    """The party is now here, or with no place out in the wilds."""
    left = here(play)
    for each in play.all(Place):
        each.here = False
    if left is not place:
        play.remove(*play.all(Visit))
    if place:
        place.here = place.known = True


def arrive(play: Play, destination: str, days: int) -> Place:
    """A journey ends: its destination and its route are on the map, and the party is there."""
    start, place = here(play), discover(play, destination)
    if start and start.id != place.id:
        route = route_between(play, start, place) or play.add(Route(ends=(start.id, place.id)))
        route.days, route.known = days, True
    settle(play, place)
    return place
