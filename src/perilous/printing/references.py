"""The two sheets that lie in the middle of the table: the moves, and the GM's."""

from perilous.content.pack import Content
from perilous.content.words import PRICES
from perilous.printing import blocks as b
from perilous.printing import reminders
from perilous.printing.blocks import Block, Handout
from perilous.printing.moves import move_entry
from perilous.printing.reminders import rule
from perilous.rules.world import World

_RUNNING = ("agenda", "principles", "gm-moves", "dungeon-moves")
_INSPIRATION = {"npc-names": 24, "place-names": 12, "npc-instincts": 10, "npc-knacks": 10}
_OF_A_MONSTER = "Of a monster: "
_SOLD = {
    "Weapons and armor": ("weapon", "armor"),
    "Gear and poisons": ("gear", "poison"),
    "Services": ("service",),
    "Transport and property": ("transport", "property"),
}


def moves_sheet(world: World) -> Handout:
    def moves(kind: str) -> list[Block]:
        return [move_entry(move) for move in world.content.common_moves if move.kind == kind]

    body = [
        *reminders.rolling(),
        *reminders.damage(world.settings),
        *b.section("Basic moves", moves("basic")),
        *b.section("Special moves", moves("special")),
        *reminders.ties(world.settings),
        *reminders.value_tags(world.content, world.settings),
    ]
    return Handout("Moves", [b.masthead("Moves", "What every character can do")], body)


def gm_sheet(world: World) -> Handout:
    content = world.content
    body = []
    for prompts in filter(None, map(content.prompts.find, _RUNNING)):
        body += b.section(prompts.name, [*b.prose(prompts.text), *map(b.bullet, prompts.entries)])
    body += [
        *reminders.rolling(),
        *b.section("Harm", [*_harm(), *reminders.damage(world.settings)]),
        *_tags(content),
        *reminders.value_tags(content, world.settings),
        *b.section("Prices", _prices(content)),
        *b.section("When you need one now", _inspiration(content)),
    ]
    return Handout("GM sheet", [b.masthead("The GM", "Say what happens, then ask what they do")], body)


def _harm() -> list[Block]:
    dice = [
        ("d4", "Bruises: a brawl, a tumble down the stairs"),
        ("d6", "Blood: a dart trap, a fall from a roof"),
        ("d8", "Broken bones: a rockslide, a burning room"),
        ("d10", "Death, for most people: a cliff, a dragon’s breath"),
    ]
    return [
        b.table((), [[b.bold(die), text] for die, text in dice], (1, 8)),
        rule("Several attackers", "Roll the best damage among them, and add 1 for each beyond the first."),
        rule("Best and worst", "b[2d10] keeps the higher die and w[2d8] the lower. Advantage changes neither."),
    ]


def _tags(content: Content) -> list[Block]:
    tags = [each for each in content.terms if each.kind == "tag" and each.id not in PRICES]
    gear: list[Block] = []
    monsters: list[Block] = []
    for tag in sorted(tags, key=lambda each: each.name):
        text = tag.text.removeprefix(_OF_A_MONSTER)
        (gear if text == tag.text else monsters).append(rule(tag.name, text[:1].upper() + text[1:]))
    return [*b.section("Tags", gear), *b.section("Monster tags", monsters)]


def _prices(content: Content) -> list[Block]:
    text = [
        rule(
            "On open sale",
            "By the steading’s prosperity: Dirt, common; Poor, shiny; Moderate, valuable; Wealthy and Rich, precious. "
            "A Market lifts this one step, but never to priceless. For anything else, they roll Supply.",
        )
    ]
    for title, kinds in _SOLD.items():
        goods = [each for each in content.items if each.kind in kinds and not each.work]
        names = {price: "; ".join(each.name for each in goods if each.price == price) for price in PRICES}
        rows = [b.hanging(b.italic(price), [b.line(sold)], 4.2) for price, sold in names.items() if sold]
        text.append(b.entry(title, rows))
    return text


def _inspiration(content: Content) -> list[Block]:
    """A spread from each list, since the whole of them would fill a page."""
    text = []
    for id, count in _INSPIRATION.items():
        if prompts := content.prompts.find(id):
            spread = prompts.entries[:: max(1, len(prompts.entries) // count)][:count]
            text.append(rule(prompts.name, "; ".join(spread)))
    return text
