"""The party's column in the GM's Scene, and what the GM does to a character from there."""

from perilous.content.words import DEBILITIES
from perilous.rules import gear, lasting, levels, load
from perilous.rules.armor import armor
from perilous.rules.sources import own_moves
from perilous.rules.state import Lasting
from perilous.rules.stats import max_hp
from perilous.web.pages.frame import Page, Shown, region, sheet
from perilous.web.pages.layout import playbook_name
from perilous.web.pages.party import flags_of, in_play
from perilous.web.pages.play.vitals import tone_of


@region("scene-party", "party/column.html", slots=["scene.party"], order=10, who="gm")
def column(page: Page) -> Shown:
    return {"here": page.world.party(), "away": [each for each in in_play(page.world) if each.absent]}


@region("scene-member", "party/scene_card.html", who="gm")
def card(page: Page) -> Shown:
    world, character = page.world, page.character
    return {
        "character": character,
        "playbook": playbook_name(world, character),
        "max_hp": max_hp(world, character),
        "armor": armor(world, character),
        "flags": flags_of(world, character),
        "hold": [(_held(page, id), amount) for id, amount in character.hold.items()],
        "effects": {each.label: tone_of(each) for each in world.held(Lasting, character)},
        "can_level": levels.can_level(world, character),
        "encumbered": load.excess(world, character) > 0,
        "hungry": not gear.rations(world, character),
        "last_breath": world.content.move_for("last_breath") if character.dying else None,
    }


def _held(page: Page, id: str) -> str:
    source, name = page.world.content.source(id), lasting.hold_name(page.world, id)
    return f"{source.name} {name.lower()}" if source and name.lower() == "hold" else name


def _vitals(page: Page) -> Shown:
    character = page.character
    return {
        "character": character,
        "max_hp": max_hp(page.world, character),
        "armor": armor(page.world, character),
        "debilities": DEBILITIES,
    }


hurt = sheet("hurt", "party/hurt.html", who="gm")(_vitals)
heal = sheet("heal", "party/heal.html", who="gm")(_vitals)


@sheet("roll-for", "party/roll_for.html", who="gm")
def roll_for(page: Page) -> Shown:
    character = page.character
    basic = [each for each in page.world.content.common_moves if each.kind == "basic"]
    return {
        "character": character,
        "moves": [each for each in (*basic, *own_moves(page.world, character)) if each.roll],
    }
