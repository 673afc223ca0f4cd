"""What the GM keeps at hand on the Scene, and calls for a roll as they reach a player."""

from perilous.content.moves import Move
from perilous.content.words import STATS
from perilous.rules import calls
from perilous.rules.state import Call, Character
from perilous.table import at_hand
from perilous.web.pages.frame import Page, Shown, region, sheet

LOOK_BACK = 40
"""How many log entries are read to find the latest rolls."""


@region("on-a-miss", "at_hand/miss.html", slots=["scene.foes"], order=80, who="gm")
def on_a_miss(page: Page) -> Shown:
    return {"moves": page.world.content.prompts["gm-moves"].entries}


@region("just-missed", "at_hand/missed.html", slots=["scene.log"], order=1, who="gm")
def just_missed(page: Page) -> Shown:
    world, log = page.world, page.log(LOOK_BACK)
    if not (missed := at_hand.just_missed(world, log)):
        return None
    return {"character": world.find(Character, missed.character), "ideas": at_hand.ideas(world, missed.id)}


@region("spotlight", "at_hand/spotlight.html", slots=["scene.party"], order=70, who="gm")
def spotlight(page: Page) -> Shown:
    world = page.world
    if not world.party():
        return None
    return {"waiting": at_hand.spotlight(world, page.log(LOOK_BACK)), "flags": at_hand.unhit_flags(world)}


def _calls(page: Page) -> Shown:
    world = page.world
    mine = (each for each in world.all(Character) if page.plays(each) and each.in_play)
    return {
        "calls": [(each, call, calls.worded(world.content, call)) for each in mine for call in world.held(Call, each)]
    }


calls_on_me = region("calls", "at_hand/calls.html", slots=["alerts"], order=20, who="players")(_calls)
open_calls = region("open-calls", "at_hand/calls.html", who="gm")(_calls)
primer = sheet("gm-primer", "at_hand/primer.html", who="gm")


@sheet("call", "at_hand/call_sheet.html", who="gm")
def call_sheet(page: Page) -> Shown:
    world, party = page.world, page.world.party()
    rolled = [each for each in world.content.moves if each.roll and each.role != "journey"]
    groups: list[tuple[str, list[Move]]] = [
        (title, [each for each in rolled if each.kind == kind])
        for kind, title in (("basic", "Basic moves"), ("special", "Special moves"), ("custom", "This table’s moves"))
    ]
    groups += [(each.name, [move for move in rolled if move.id in each.moves]) for each in party]
    usual = next((each.id for each in groups[0][1] if each.roll == "any"), "")
    first = page.args.get("move", usual)
    move = world.content.find_move(str(page.form.get("move", "")) if page.form else first)
    return {"party": party, "groups": groups, "first": first, "move": move, "stats": [(s, s.upper()) for s in STATS]}
