"""The foes column of the GM's Scene, and the foes that players can see."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from perilous.content.monsters import Attack
from perilous.dice import NotationError
from perilous.rules import bestiary, damage, threat
from perilous.rules.armor import armor
from perilous.rules.foes import by_number
from perilous.rules.planning import Throw
from perilous.rules.state import Character, Lasting, Monster, Scene
from perilous.rules.world import World
from perilous.web.pages.frame import Page, Shown, region, sheet

_COUNTED = re.compile(r"\s*([1-9][0-9]?)\s*[x×]?\s+(.*)")


def groups(world: World) -> list[list[Monster]]:
    """Foes that share a name and a stat line share a card."""
    found: dict[object, list[Monster]] = {}
    for foe in world.all(Monster):
        found.setdefault((foe.kin or foe.id, foe.armor, foe.attacks, foe.instinct, foe.moves), []).append(foe)
    return [by_number(group) for group in found.values()]


@region("foes", "foes/column.html", slots=["scene.foes"], order=10, who="gm")
def column(page: Page) -> Shown:
    foes = page.world.all(Monster)
    scenes = [scene for id in dict.fromkeys(foe.scene for foe in foes) if (scene := page.world.find(Scene, id))]
    return {"groups": groups(page.world), "foes": foes, "scenes": [scene for scene in scenes if scene.text]}


@region("foe-finder", "foes/finder.html", who="gm")
def finder(page: Page) -> Shown:
    """Adds to the scene that is being prepared, or else to play. "3 goblins" gives the number too."""
    typed = str(page.form.get("_find", ""))[:120]
    counted = _COUNTED.fullmatch(typed)
    name = (counted[2] if counted else typed).strip()
    found = bestiary.search(bestiary.monsters(page.world), name)[:5] if name else []
    return {
        "typed": typed,
        "name": name,
        "counts": [int(counted[1])] if counted else [1, 2, 3, 4, 6],
        "found": [(block, bestiary.stat_line(block)) for block in found],
        "scene": page.args.get("scene"),
    }


@region("foe-card", "foes/card.html", who="gm")
def card(page: Page) -> Shown:
    world = page.world
    group = next((each for each in groups(world) if any(foe.id == page.args.get("foe") for foe in each)), None)
    if not group:
        return None
    standing = [foe for foe in group if not foe.down]
    # One that the players can see strikes first, so that the log can name it.
    foe = min(standing or group, key=lambda each: not each.revealed)
    freshest = max(group, key=lambda each: each.hp)
    return {
        "group": group,
        "foe": foe,
        "armor": armor(world, foe),
        "standing": standing,
        "effects": [(each, effect) for each in standing for effect in world.held(Lasting, each)],
        "attacks": [(attack, _chances(world, foe, attack)) for attack in foe.attacks] if standing else [],
        "lasts": _lasts(list(_hits(world, freshest).values())),
    }


def _chances(world: World, foe: Monster, attack: Attack) -> list[tuple[Character, Fraction | None]]:
    chances: list[tuple[Character, Fraction | None]] = []
    for character in world.party():
        chance = None
        # Hundreds of dice can be rolled, but not counted.
        with suppress(NotationError):
            plan = damage.plan_attack(world, [(foe, attack)], Throw(target=character.id))
            chance = threat.drop_chance(world, plan, character)
        chances.append((character, chance))
    return chances


def _hits(world: World, foe: Monster) -> dict[str, float | None]:
    with suppress(NotationError):
        return {each.id: threat.hits_to_fell(world, each, foe) for each in world.party() if foe.hp}
    return {}


def _lasts(hits: Sequence[float | None]) -> str:
    rounded = [round(each) for each in hits if each]
    if not rounded:
        return "Nobody can wound it" if hits else ""
    least, most = min(rounded), max(rounded)
    return f"Falls in about {least if least == most else f'{least}–{most}'} {'hit' if most == 1 else 'hits'}"


@sheet("foe", "foes/foe.html", who="gm")
def one_foe(page: Page) -> Shown:
    foe = page.world.get(Monster, page.args.get("foe", ""))
    hits = _hits(page.world, foe)
    return {"foe": foe, "hits": [(each, hits[each.id]) for each in page.world.party() if each.id in hits]}


@region("foes-seen", "foes/seen.html", slots=["party.top"], order=5, who="players")
def seen(page: Page) -> Shown:
    foes = page.world.all(Monster)
    return {"foes": sorted(foes, key=lambda foe: (foe.down, foe.name))} if foes else None
