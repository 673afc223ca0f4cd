"""What surrounds the other screens: the nameplate, the menu and the GM's Scene."""

from perilous.rules.state import Character
from perilous.rules.world import World
from perilous.web.pages.frame import Page, Shown, region, screen, sheet
from perilous.web.pages.frame.parts import catalogue

scene = screen("scene", "frame/scene.html", title="Scene", bars=["gm"], order=10, icon="sword", who="gm")


def playbook_name(world: World, character: Character) -> str:
    playbook = world.content.playbooks.find(character.playbook)
    return playbook.name if playbook else "Adventurer"


@region("nameplate", "frame/nameplate.html")
def nameplate(page: Page) -> Shown:
    character = page.find_character
    return {"character": character, "playbook": character and playbook_name(page.world, character)}


@sheet("menu", "frame/menu.html")
def menu(page: Page) -> Shown:
    screens = catalogue().in_bar("gm-more" if page.seat.gm else "player-more", page.seat)
    return {
        "characters": [each for each in page.world.all(Character) if each.seat == page.seat.id],
        "screens": [each for each in screens if page.find_character or not each.needs_character],
    }
