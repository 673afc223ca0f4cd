"""The start and the end of a session."""

from perilous.rules import bonds, levels, sessions
from perilous.rules.state import CHECKLIST, Character, Checklist
from perilous.rules.world import World
from perilous.table.log import EntryView
from perilous.web.pages.frame import Page, Shown, region, sheet
from perilous.web.pages.party import in_play

_RECENT = 40


@region("session-button", "evening/button.html", slots=["gm.actions"], order=80, who="gm")
def button(page: Page) -> Shown:
    return {"closing": page.world.find(Checklist, CHECKLIST) is not None}


menu_items = region("evening-menu", "evening/menu.html", slots=["menu"], order=30, who="gm")


@region("checklist-alert", "evening/alert.html", slots=["alerts"], order=60, who="players")
def alert(page: Page) -> Shown:
    return {} if page.world.find(Checklist, CHECKLIST) else None


@sheet("start-session", "evening/start.html", who="gm")
def start(page: Page) -> Shown:
    return {"characters": in_play(page.world)}


@sheet("end-session", "evening/end.html")
def end(page: Page) -> Shown:
    world = page.world
    open_list = world.find(Checklist, CHECKLIST)
    checklist = open_list or Checklist()
    group = {id: checklist.says_yes(id) for id in sessions.GROUP_QUESTIONS}
    rows = [_row(page, checklist, each, sum(group.values())) for each in world.party()]
    return {
        "ended": None if open_list else _just_ended(page),
        "is_open": open_list is not None,
        "questions": sessions.GROUP_QUESTIONS,
        "group": group,
        "rows": rows,
        "answers": {
            **group,
            "drives": [each.id for each in world.party() if checklist.says_yes("drive", each.id)],
            "using": {each.id: [id for id, _, yes in _asked(world, checklist, each) if yes] for each in world.party()},
        },
    }


def _asked(world: World, checklist: Checklist, character: Character) -> list[tuple[str, str, bool]]:
    offers = sessions.questions(world, character)
    return [(offer.id, offer.ask, checklist.says_yes(offer.id, character.id)) for offer in offers]


def _row(page: Page, checklist: Checklist, character: Character, yeses: int) -> dict[str, object]:
    world, drive = page.world, checklist.says_yes("drive", character.id)
    return {
        "character": character,
        "own": character.seat == page.seat.id,
        "drive": drive,
        "flags": bonds.earns_flag_xp(world, character),
        "asked": _asked(world, checklist, character),
        "earns": sum(sessions.earned(world, character, drive=drive, yeses=yeses).values()),
        "needs": levels.xp_needed(world, character),
        "can_level": levels.can_level(world, character),
    }


def _just_ended(page: Page) -> EntryView | None:
    """The End of Session, unless play has begun again since."""
    for entry in page.log(_RECENT):
        if not entry.undone and (entry.roll or entry.type in ("start_session", "end_session")):
            return entry if entry.type == "end_session" else None
    return None
