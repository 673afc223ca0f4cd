"""What is always in view: a character's numbers and conditions, and whatever waits on this seat."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from perilous.content.words import DEBILITIES
from perilous.rules import gear, levels, picks
from perilous.rules.armor import armor
from perilous.rules.heritage import heritage_of
from perilous.rules.state import Blow, Character, Choice, Due, Lasting, OngoingSpell
from perilous.rules.stats import max_hp, max_load
from perilous.rules.world import World, recalled
from perilous.table.steps import answers_to, may_answer, ready_dues
from perilous.web.pages.frame import Page, Shown, region

FRESH = 3
"""A blow calls for an answer for as long as it is among this many of the latest threads."""


def tone_of(lasting: Lasting) -> str:
    edges = {
        (effect.do == "advantage") == (getattr(effect, "rolls", "") in ("moves", "damage"))
        for effect in lasting.effects
        if effect.do in ("advantage", "disadvantage")
    }
    return "good" if edges == {True} else "bad" if edges == {False} else ""


def holds(world: World, character: Character) -> list[tuple[str, str, str, int]]:
    """Each hold's source, with its name, what it calls its hold, and how much is held."""
    held = ((world.content.source(id), amount) for id, amount in character.hold.items())
    return [(source.id, source.name, source.hold_name, amount) for source, amount in held if source and amount]


@region("vitals", "play/vitals.html", slots=["player.header"], order=10)
def vitals(page: Page) -> Shown:
    world, character = page.world, page.character
    ongoing = (world.content.spells.find(each.spell) for each in world.held(OngoingSpell, character))
    return {
        "character": character,
        "max_hp": max_hp(world, character),
        "armor": armor(world, character),
        "xp_needed": levels.xp_needed(world, character),
        "load": gear.load(world, character),
        "max_load": max_load(world, character),
        "debilities": [each for each in DEBILITIES.values() if each in character.debilities],
        "holds": holds(world, character),
        "lasting": [(each.label, tone_of(each)) for each in world.held(Lasting, character) if not each.spell],
        "ongoing": [spell.name for spell in ongoing if spell]
        + [each.label for each in world.held(Lasting, character) if _kept_by_another(world, each)],
        "heritage": heritage_of(world, character),
    }


def _kept_by_another(world: World, lasting: Lasting) -> bool:
    spell = world.find(OngoingSpell, lasting.spell)
    return spell is not None and spell.holder != lasting.holder


@dataclass(frozen=True, slots=True)
class Prompt:
    title: str
    text: str
    button: str
    sheet: str
    args: dict[str, object] = field(default_factory=dict)
    grave: bool = False


def _waiting(page: Page) -> Shown:
    character = page.find_character
    prompts = [*(_fate(page.world, character) if character else ()), *_threads(page, character)]
    in_the_log = page.threads(FRESH) if prompts and page.args.get("screen") == "scene" else []
    return {"prompts": prompts, "in_the_log": in_the_log} if prompts else None


# A player's are under their vitals, so that Last Breath finds them however far down the page they are.
waiting = region("waiting", "play/waiting.html", slots=["player.header"], order=90, who="players")(_waiting)
waiting_on_gm = region("waiting-on-gm", "play/waiting.html", slots=["alerts"], order=10, who="gm")(_waiting)


@region("growth", "play/waiting.html", slots=["alerts"], order=11)
def growth(page: Page) -> Shown:
    character = page.find_character
    if character and character.in_play and page.args.get("screen") in ("moves", "self"):
        return {"prompts": list(_growth(page.world, character)), "in_the_log": []}
    return None


@region("gone", "play/gone.html", slots=["alerts"], order=9)
def gone(page: Page) -> Shown:
    character = page.find_character
    return {"gone": character} if character and not character.in_play and page.args.get("screen") != "builder" else None


def _fate(world: World, character: Character) -> Iterator[Prompt]:
    if character.in_play and character.dying:
        move = world.content.move_for("last_breath")
        yield Prompt(move.name, f"{character.name} is at 0 HP.", "Face Death", "roll", {"move": move.id}, grave=True)


def _threads(page: Page, character: Character | None) -> Iterator[Prompt]:
    """The Log shows the latest of these in full, so it is not told of them twice."""
    world, seat = page.world, page.seat
    told = set(page.threads(1)) if page.args.get("screen") == "log" else set()

    def prompt(thread: int, title: str, text: str, button: str, *, grave: bool = False) -> Iterator[Prompt]:
        if thread not in told:
            told.add(thread)
            yield Prompt(title, text, button, "card", {"thread": thread}, grave)

    for choice in sorted(world.all(Choice), key=lambda each: -each.entry):
        mine = character is not None and character.id in (choice.holder, *choice.aim.travellers)
        if (mine or choice.by_gm) and may_answer(world, seat, choice):
            source, grave = world.content.source(choice.source), bool(character and character.fate == "bargaining")
            whose = None if mine else world.find(Character, choice.holder)
            title = (f"{whose.name} · " if whose else "") + (source.name if source else "A choice")
            yield from prompt(choice.entry, title, choice.prompt, "Choose", grave=grave)
    if character is None or not character.in_play:
        return
    for due in world.held(Due, character):
        if due in ready_dues(world, due.entry, [character]):
            what = "healing" if due.what == "heal" else "damage"
            yield from prompt(due.entry, due.label, f"Your {what} is due.", f"Roll {what}")
    for blow in world.all(Blow):
        hurt = world.find(Character, blow.holder)
        if hurt and not blow.cancelled and blow.entry in page.threads(FRESH) and answers_to(world, character, [blow]):
            yield from prompt(blow.entry, f"{hurt.name} is hit", "You can still answer the blow.", "Answer")


def _growth(world: World, character: Character) -> Iterator[Prompt]:
    if owed := _owed(world, character):
        yield owed
    if levels.can_level(world, character):
        move = world.content.move_for("level_up")
        yield Prompt(move.name, "You have the XP for it.", "Level up", "level-up")


@recalled
def _owed(world: World, character: Character) -> Prompt | None:
    owed = next((each for each in picks.pickings(world, character) if each.owed), None)
    return Prompt(owed.source.name, owed.pick.prompt, "Pick", "picks") if owed else None
