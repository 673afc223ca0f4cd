"""The log: a card for each thread, with its next steps as buttons."""

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from perilous.errors import Refusal
from perilous.rules import choices
from perilous.rules.planning import Throw
from perilous.rules.state import Aim, Character, Choice, Due
from perilous.table.asks import standing_foes, unanswered
from perilous.table.cards import card_of, cards_of
from perilous.table.previews import option_asks, plan_due
from perilous.table.steps import open_threads, steps_for
from perilous.web.auth import seated
from perilous.web.pages.frame import Page, Shown, document, region, screen, sheet
from perilous.web.pages.play.forms import said, ticked
from perilous.web.pages.play.rolls import in_words
from perilous.web.pages.play.uses import usable

SHOWN = 20
"""Threads that are kept up to date. Those before them are a page of their own."""
PAGE = 100

router = APIRouter()
log = screen("log", "play/log_screen.html", title="Log", bars=["player"], order=50, icon="scroll")


@region("log", "play/log.html", slots=["scene.log"], order=50)
def recent(page: Page) -> Shown:
    threads = page.threads(SHOWN)
    first = page.thread(threads[-1]) if threads else []
    more = first and first[0].type != "open_table"
    return {"threads": threads, "open": open_threads(page.world), "before": first[-1].id if more else None}


@region("log-card", "play/log_card.html")
def log_card(page: Page) -> Shown:
    thread = page.number("thread")
    return {"card": card_of(thread, page.thread(thread))}


@sheet("card", "play/card_sheet.html")
def card_sheet(page: Page) -> Shown:
    thread = page.number("thread")
    return {"card": card_of(thread, page.thread(thread))}


@region("latest", "play/latest.html")
def latest(page: Page) -> Shown:
    thread = next(iter(page.threads(1)), 0)
    card = card_of(thread, page.thread(thread))
    return {"card": card} if card.beats else None


@region("steps", "play/steps.html")
def next_steps(page: Page) -> Shown:
    world, thread = page.world, page.number("thread")
    steps = steps_for(world, page.seat, thread, page.thread(thread))
    held = steps.rolled or steps.choice or steps.awaited or next(iter(steps.dues), None)
    roller = world.find(Character, held.holder) if held else None
    move = world.content.find_move(steps.rolled.move) if steps.rolled else None
    holding = roller and move and move.actions and move.id in roller.hold and page.plays(roller)
    return {
        "thread": thread,
        "steps": steps,
        "roller": roller,
        "holding": move if holding else None,
        "hiring": roller
        and move
        and move.role == "recruit"
        and not (steps.awaited or steps.choice)
        and page.plays(roller),
        "tilts": steps.rolled and not (move and move.role == "last_breath"),
        "usables": [usable(world, each) for each in steps.abilities],
        # The GM's column stays short: what players do for themselves is folded away.
        "folded": page.seat.gm and "sheet" not in page.args and (roller is None or roller.seat is not None),
    }


@region("choice", "play/choice.html")
def choice(page: Page) -> Shown:
    world, waiting = page.world, page.world.find(Choice, page.args.get("choice"))
    if waiting is None:
        return None
    doing = choices.answering(world, waiting, Aim())
    chosen = [option for option in waiting.options if option.id in ticked(page, "options")]
    asks = option_asks(world, doing, chosen, said(page, Aim) if page.form else Aim())
    return {
        "choice": waiting,
        "character": doing.actor,
        "barred": {option.id: choices.obstacle(world, doing, option) for option in waiting.options},
        "asking": {option.id for option in waiting.options if option_asks(world, doing, [option], Aim())},
        "chosen": [option.id for option in chosen],
        "only_words": not waiting.binding and not any(each.then or each.cost for each in waiting.options),
        "asks": asks,
        "lacking": unanswered(asks),
    }


@region("due", "play/due.html")
def due(page: Page) -> Shown:
    world, owed = page.world, page.world.find(Due, page.args.get("due"))
    if owed is None:
        return None
    character, heals = world.get(Character, owed.holder), owed.what == "heal"
    plan = plan_due(world, character, Throw(using=tuple(ticked(page, "using")[:20])), owed)
    aimed = world.find_creature(owed.aim.target)
    others = [each for each in (world.party() if heals else standing_foes(world)) if not aimed or each.id != aimed.id]
    return {
        "due": owed,
        "character": character,
        "heals": heals,
        "plan": plan,
        "words": in_words(plan.pool),
        "aimed": aimed,
        "targets": [] if owed.targets else [aimed, *others] if aimed else others,
    }


@router.get("/table/{id}/log/earlier")
async def earlier(request: Request, id: str) -> Response:
    try:
        live, seat, _ = await seated(request, id)
    except Refusal as refusal:
        return document("door/shut.html", refusal.status, refusal=refusal, table_id=id)
    before = request.query_params.get("before", "")
    known = before.isascii() and before.isdigit() and len(before) < 19
    entries = await live.log(seat, before=int(before) if known else None, limit=PAGE)
    return document(
        "play/earlier.html",
        table_id=id,
        name=live.head.name,
        back="scene" if seat.gm else "log",
        cards=cards_of(entries),
        sessions={entry.thread: entry.session for entry in entries},
        before=entries[0].id if len(entries) == PAGE else None,
    )
