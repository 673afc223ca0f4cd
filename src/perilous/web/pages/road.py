"""Make Camp, Recover and Undertake a Perilous Journey."""

from perilous.content.moves import Move
from perilous.errors import Illegal
from perilous.rules import gear, places, rest
from perilous.rules.planning import Attempt, plan_move
from perilous.rules.state import Character, Item, Place
from perilous.rules.stats import max_hp, modifier
from perilous.web.api_shapes import valid
from perilous.web.pages.frame import Page, Shown, sheet
from perilous.web.pages.play.forms import by_hand

_SHAPES_THE_ROLL = ("advantage", "disadvantage", "preparation", "using", "drop", "fail")


def _ticked(page: Page, name: str, characters: list[Character]) -> list[Character]:
    """Everyone, until the form says otherwise."""
    ids = page.form.get(name)
    return [each for each in characters if each.id in ids] if isinstance(ids, list) else characters


def _days(page: Page, default: int) -> int:
    days = page.form.get("days", default)
    return days if isinstance(days, int) and 1 <= days <= 365 else default


@sheet("camp", "evening/camp.html")
def camp(page: Page) -> Shown:
    world = page.world
    move = world.content.move_for("camp")
    rows = [
        {
            "character": each,
            "wakes_at": each.hp + rest.nights_healing(world, each),
            "rations": _rations(page, each, move),
            "offers": rest.offers(world, each, move),
        }
        for each in world.party()
        if page.plays(each)
    ]
    return {"move": move, "rows": rows}


@sheet("recover", "evening/recover.html")
def recover(page: Page) -> Shown:
    character, days, healer = page.character, _days(page, 1), page.form.get("healer") is True
    return {
        "move": page.world.content.move_for("recover"),
        "character": character,
        "max_hp": max_hp(page.world, character),
        "days": days,
        "healer": healer,
        "lifts": rest.debilities_lifted(days, healer=healer),
    }


@sheet("journey", "evening/journey.html")
def journey(page: Page) -> Shown:
    world, form = page.world, page.form
    move, party = world.content.move_for("journey"), world.party()
    leaders = [each for each in party if page.plays(each)]
    if not leaders:
        raise Illegal("A journey needs one of your characters to lead it, and none is here tonight.")
    wisest = max(leaders, key=lambda each: modifier(each, "wis"))
    wanted = form.get("leader") or page.args.get("character")
    leader = next((each for each in leaders if each.id == wanted), wisest)
    going = _ticked(page, "travellers", party)
    attempt = valid(Attempt, {name: form[name] for name in _SHAPES_THE_ROLL if name in form})
    start = places.here(world)
    return {
        "move": move,
        "leaders": [(each, modifier(each, "wis")) for each in leaders],
        "leader": leader,
        "party": [(each, each in going, _rations(page, each, move)) for each in party],
        "start": start,
        "places": [(each, _days_to(page, start, each)) for each in world.all(Place) if each.known and not each.here],
        "destination": str(form.get("destination", page.args.get("destination", "") if not form else "")),
        "days": _days(page, page.number("days", 3)),
        "attempt": attempt,
        "real": by_hand(page),
        "plan": plan_move(world, leader, move, attempt),
        "burdens": [each for each in world.held(Item, leader) if each.weight],
    }


def _rations(page: Page, character: Character, move: Move) -> int | None:
    """None for someone who needs none."""
    return gear.rations(page.world, character) if rest.eats(page.world, character, move) else None


def _days_to(page: Page, start: Place | None, place: Place) -> int | None:
    route = places.route_between(page.world, start, place) if start else None
    return route.days if route else None
