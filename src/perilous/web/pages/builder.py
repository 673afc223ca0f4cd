"""The guided builder. Its form is the whole draft: each change is tried out on an empty table and drawn again."""

from collections.abc import Mapping
from random import Random
from typing import Any

from perilous.content.playbooks import Playbook
from perilous.content.words import STATS
from perilous.rules import creation, gear, levels, picks, surprise
from perilous.rules.armor import armor
from perilous.rules.creation import Concept, WrittenBackground
from perilous.rules.state import Character, OwnDrive
from perilous.rules.stats import STAT_NAMES, max_hp, max_load, modifier
from perilous.web.pages.frame import Page, Shown, screen
from perilous.web.pages.picking import Ticks, mapping, rows, text

STEPS = ("Playbook", "Who", "Why", "Kit")
OWN = "own"
_SURPRISED_ON = {
    1: ("name", "look", "scores"),
    2: ("_drive", "_background", "_heritage", "heritage"),
    3: ("gear", "picks"),
}


@screen("builder", "growing/builder.html", title="New character")
def builder(page: Page) -> Shown:
    world, form = page.world, dict(page.form)
    party = [each for each in world.all(Character) if each.in_play]
    seed = text(form.get("_surprise") or form.get("_seed")) or f"{page.table_id} {page.seat.id} {len(party)}"
    step = form["_step"] if form.get("_step") in range(len(STEPS)) else 0
    taken = {each.playbook: each.name for each in party}
    if form.get("_surprise"):
        step = _surprise(page, form, step, Random(seed), taken)
    playbook = world.content.playbooks.find(text(form.get("playbook")))
    shown = {"steps": STEPS, "step": step, "taken": taken, "seed": seed, "next_seed": f"{Random(seed).random():.12f}"}
    if playbook is None:
        return shown | {"step": 0, "playbook": None}
    if mapping(form.get("_was")).get("playbook", playbook.id) != playbook.id:
        form = {"name": form.get("name")}
    return shown | _draft(page, playbook, form)


def _surprise(page: Page, form: dict[str, Any], step: int, rng: Random, taken: Mapping[str, str]) -> int:
    """Fills in this step at random. On the first, it fills in every step and goes to the last."""
    playbooks = page.world.content.playbooks
    free = [each for each in playbooks if each.id not in taken] or list(playbooks)
    playbook = (playbooks.find(text(form.get("playbook"))) if step else None) or rng.choice(free)
    rolled = surprise.surprising_concept(page.world, rng, playbook).model_dump(mode="json")
    people = mapping(rolled["heritage"]).get("name")
    heritage = next((each.id for each in page.world.content.heritages if each.name == people), "")
    rolled |= {"_drive": rolled["drive"], "_background": rolled["background"], "_heritage": heritage}
    for fields in [_SURPRISED_ON[step]] if step else _SURPRISED_ON.values():
        form.update({field: rolled[field] for field in fields})
    form["playbook"], form["_was"] = playbook.id, {"heritage": text(form.get("_heritage"))}
    return step or len(STEPS) - 1


def _draft(page: Page, playbook: Playbook, form: Mapping[str, Any]) -> dict[str, Any]:
    world, was = page.world, mapping(form.get("_was"))
    drives, backgrounds = creation.drives_for(world, playbook.id), creation.backgrounds_for(world, playbook.id)
    drive = _one_of(form.get("_drive"), [*(each.id for each in drives), OWN])
    background = _one_of(form.get("_background"), [*(each.id for each in backgrounds), OWN])
    scores = _scores(playbook, mapping(form.get("scores")), mapping(was.get("scores")))

    gear_ticks, pick_ticks = Ticks(form, "gear"), Ticks(form, "picks")
    kit = {
        choice.id: gear_ticks.of(choice.id, [option.id for option in choice.options], choice.count, first=True)
        for choice in playbook.gear
    }
    short = [choice.prompt for choice in playbook.gear if len(kit[choice.id]) < choice.count]
    concept = Concept(
        name="Someone",
        playbook=playbook.id,
        scores=scores,
        drive=OwnDrive(name="Own", deed="Unwritten") if drive == OWN else drive,
        background=WrittenBackground(name="Own") if background == OWN else background,
        gear={choice.id: tuple(kit[choice.id]) for choice in playbook.gear if choice.prompt not in short},
    )
    trial = surprise.rehearsal(world, Random(0))
    hero = creation.create(trial, concept, None, lambda picking: pick_ticks.picked(picking, first=True))
    people = _heritage(page, form, was)
    return {
        "playbook": playbook,
        "name": text(form.get("name")),
        "look": text(form.get("look")),
        "scores": [(stat, STAT_NAMES[stat], scores[stat], modifier(hero, stat)) for stat in STATS],
        "drives": drives,
        "drive": drive,
        "backgrounds": backgrounds,
        "background": world.content.backgrounds.find(background),
        "heritage": people,
        "kit_taken": kit,
        "short": short,
        "pickings": rows(trial, picks.pickings(trial, hero)),
        "moves": levels.starting_moves(world, playbook),
        "numbers": {
            "HP": max_hp(trial, hero),
            "Armor": armor(trial, hero),
            "Damage": playbook.damage,
            "Load": f"{gear.load(trial, hero)}/{max_load(trial, hero)}",
        },
        "was": {"playbook": playbook.id, "scores": scores, "gear": kit, "picks": hero.picks, "heritage": people["id"]},
    }


def _one_of(wanted: object, ids: list[str]) -> str:
    return next((id for id in ids if id == wanted), ids[0])


def _scores(playbook: Playbook, given: Mapping[str, Any], was: Mapping[str, Any]) -> dict[Any, int]:
    """A score that is picked for a second stat swaps with it."""
    scores = {stat: given.get(stat) for stat in STATS}
    moved = next((stat for stat in STATS if was and scores[stat] != was.get(stat)), None)
    if moved and (twin := next((stat for stat in STATS if stat != moved and scores[stat] == scores[moved]), None)):
        scores[twin] = was.get(moved)
    numbers = {stat: score for stat, score in scores.items() if type(score) is int}
    legal = sorted(numbers.values()) == sorted(playbook.scores)
    return numbers if legal else dict(zip(STATS, playbook.scores, strict=True))


def _heritage(page: Page, form: Mapping[str, Any], was: Mapping[str, Any]) -> dict[str, Any]:
    """An example fills in the fields when it is chosen, and they are the player's from then on."""
    id, written = text(form.get("_heritage")), mapping(form.get("heritage"))
    example = page.world.content.heritages.find(id)
    if example and id != was.get("heritage"):
        written = {"name": example.name, "moves": list(example.moves)}
    moves = written["moves"] if isinstance(written.get("moves"), list) else []
    return {
        "id": id,
        "text": example.text if example else "",
        "name": text(written.get("name")),
        "moves": [*map(text, moves), "", ""][:2],
    }
