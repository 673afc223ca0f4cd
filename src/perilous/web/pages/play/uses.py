"""The sheets for what needs no roll: an ability of a move or an item, and preparing spells."""

from dataclasses import dataclass, replace

from perilous.content.moves import Source
from perilous.errors import Illegal
from perilous.rules import abilities, choices, gear, spellbook
from perilous.rules.abilities import Ability
from perilous.rules.sources import Origin, sources
from perilous.rules.state import Aim, Blow, Item, OpenRoll
from perilous.rules.world import World
from perilous.table.asks import Ask, unanswered
from perilous.table.previews import option_asks
from perilous.web.pages.frame import Page, Shown, sheet
from perilous.web.pages.play.forms import read, said, ticked


@dataclass(frozen=True, slots=True)
class Usable:
    """An ability, with the command that uses it and whatever must be asked first."""

    ability: Ability
    asks: list[Ask]
    obstacle: str | None

    @property
    def command(self) -> str:
        return "use_item" if self.ability.doing.origin.item else "use_move"

    @property
    def fields(self) -> dict[str, object]:
        doing = self.ability.doing
        source = {"item": doing.origin.item.id} if doing.origin.item else {"move": doing.origin.id}
        aim = doing.aim.model_dump(exclude_defaults=True)
        return {"character": doing.actor.id, **source, "action": self.ability.option.id, **aim}


def usable(world: World, ability: Ability, given: Aim | None = None) -> Usable:
    doing, option = ability.doing, ability.option
    asks = option_asks(world, doing, [option], given or Aim())
    obstacle = ability.obstacle
    if choices.answers_a_blow(option) and not obstacle:
        answers = (each for blow in world.all(Blow) for each in abilities.answers(world, doing.actor, blow))
        obstacle = None if any(each.key == ability.key for each in answers) else "There is no blow to answer."
    if ability.amends and not obstacle:
        on_damage = "reroll_damage" in ability.amends
        if not (world.all(Blow) if on_damage else world.all(OpenRoll)):
            obstacle = f"There is no open {'damage roll' if on_damage else 'roll'} to change."
    if doing.aim.entry or choices.answers_a_blow(option):
        # The rules aim an answer at whoever struck the blow.
        asks = [ask for ask in asks if ask.name != "target"]
    return Usable(ability, asks, obstacle)


@sheet("use", "play/use.html")
def use(page: Page) -> Shown:
    world, character = page.world, page.character
    item = world.get(Item, page.args["item"]) if page.args.get("item") else None
    found: tuple[Source, Origin] | None
    if item:
        source = world.content.items.find(item.source)
        found = (source, Origin.of(source, item)) if source else None
    else:
        found = next((each for each in sources(world, character) if each[0].id == page.args.get("move")), None)
        if found is None:
            raise Illegal(f"{character.name} does not have that move.")
    fixed = read(Aim, {name: page.args[name] for name in ("entry", "target", "ally") if name in page.args})
    offered = [
        usable(world, replace(each, doing=replace(each.doing, aim=fixed)), said(page, Aim))
        for each in (abilities.abilities_of(world, character, *found) if found else [])
    ]
    asked = page.form.get("action") or page.args.get("action")
    chosen = next((each for each in offered if each.ability.option.id == asked or len(offered) == 1), None)
    return {
        "character": character,
        "item": item,
        "source": found[0] if found else None,
        "left": gear.uses_left(item) if item else None,
        "offered": offered,
        "chosen": chosen,
        "lacking": unanswered(chosen.asks) if chosen else None,
    }


@sheet("prepare", "play/prepare.html")
def prepare(page: Page) -> Shown:
    character = page.character
    books = spellbook.spellbooks(page.world, character)
    book = next((each for each in books if page.args.get("list") in (None, each.list)), None)
    if book is None:
        raise Illegal(f"{character.name} has no spells to prepare.")
    wanted = ticked(page, "spells") if page.form else character.prepared
    chosen = [each for id, each in book.spells.items() if id in wanted and each.cost]
    return {
        "character": character,
        "book": book,
        "chosen": [each.spell.id for each in chosen],
        "spent": sum(each.cost for each in chosen),
    }
