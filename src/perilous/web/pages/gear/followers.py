"""Followers: their cards on the Gear tab, the sheet for one, and hiring."""

from perilous.content.words import STATS
from perilous.errors import NotFound
from perilous.rules import abilities, choices, gear, hirelings, servants, trade
from perilous.rules.state import Blow, Character, Follower, Monster
from perilous.rules.world import World
from perilous.web.pages.frame import Page, Shown, region, sheet
from perilous.web.pages.gear import things


def _facts(world: World, follower: Follower) -> list[str]:
    skills = [
        f"{skill.name} {hirelings.rank(follower, id)}" + (f" of {full}" if id in follower.strain else "")
        for id, full in follower.skills.items()
        if (skill := world.content.skills.find(id))
    ]
    own = servants.described(follower.model_copy(update={"max_load": None}))
    load = gear.load(world, follower)
    limit = "" if follower.max_load is None else f"/{follower.max_load}"
    return [*skills, *own, *([f"Load {load}{limit}"] if load or limit else [])]


@region("followers", "gear/followers.html")
def follower_cards(page: Page) -> Shown:
    """A character's own, and any that the dead have left behind."""
    world = page.world
    gone = {each.id for each in world.all(Character) if not each.in_play}
    shown = [each for each in world.all(Follower) if each.employer in {page.character.id, *gone}]
    return {"followers": [(each, _facts(world, each)) for each in shown]}


def _deeds(world: World, employer: Character, follower: Follower) -> list[tuple[abilities.Ability, str | None]]:
    """What a hireling can do at any time, each with why it cannot be done now."""
    own = [each for each in abilities.abilities(world, employer) if each.doing.origin.hireling is follower]
    answering = {each.key for blow in world.all(Blow) for each in abilities.answers(world, employer, blow)}
    idle = "For when a blow has just landed."
    return [
        (each, each.obstacle or (idle if choices.answers_a_blow(each.option) and each.key not in answering else None))
        for each in own
    ]


@sheet("follower", "gear/follower.html")
def one_follower(page: Page) -> Shown:
    world = page.world
    follower = world.find(Follower, page.args.get("follower"))
    if follower is None:
        raise NotFound("They are no longer with the party.")
    employer = world.get(Character, follower.employer)
    moves = world.content.common_moves
    return {
        "follower": follower,
        "employer": employer,
        "manages": page.plays(employer) or not employer.in_play,
        "facts": _facts(world, follower),
        "skills": [skill for id in follower.skills if (skill := world.content.skills.find(id))],
        "deeds": _deeds(world, employer, follower) if employer.in_play else [],
        "rows": things.rows(world, follower),
        "orders": [move for move in moves if move.roll == "loyalty" and employer.in_play],
        "moves": [move for move in moves if move.kind == "basic" and move.roll in STATS],
        "open_moves": [move for move in moves if move.kind == "basic" and move.roll == "any"],
        "stats": STATS,
        "foes": [each for each in world.all(Monster) if each.revealed and not each.down],
        "fetches": trade.mount_fetches(world, follower),
    }


@sheet("hire", "gear/hire.html")
def hire(page: Page) -> Shown:
    content = page.world.content
    size = hirelings.size_here(page.world)
    return {
        "character": page.character,
        "recruit": content.move_for("recruit"),
        "sizes": [
            (each.id, "{} ({}–{} points)".format(each.name, *each.hireling_points)) for each in content.steadings
        ],
        "size": size.id if size else None,
        "skills": list(content.skills),
        "costs": hirelings.suggestions(content, hirelings.COSTS),
    }
