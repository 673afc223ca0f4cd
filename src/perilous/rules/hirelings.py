"""Hirelings: who applies, and what their skills and loyalty do for their employer."""

from perilous.content.gm import SteadingSize
from perilous.content.pack import Content
from perilous.errors import Illegal
from perilous.rules import places
from perilous.rules.play import Play
from perilous.rules.state import Character, Follower
from perilous.rules.wording import listed, signed
from perilous.rules.world import World

USUAL_LOYALTY = 2
POINTS_IN_THE_WILDS = (2, 5)
COSTS, NAMES = "hireling-costs", "npc-names"
"""The ids of the lists that a hireling's cost and name are drawn from."""


def size_here(world: World) -> SteadingSize | None:
    place = places.here(world)
    return world.content.steadings.find(place.steading.size) if place and place.steading else None


def suggestions(content: Content, id: str) -> tuple[str, ...]:
    prompts = content.prompts.find(id)
    return prompts.entries if prompts else ()


def applicant(play: Play, employer: Character, size: SteadingSize | None, main: str | None = None) -> Follower:
    """Someone looking for work, with the points of that size of steading shared out at random."""
    rng, content = play.rng, play.content
    points = rng.randint(*sorted(size.hireling_points if size else POINTS_IN_THE_WILDS))
    loyalty = rng.randint(0, min(USUAL_LOYALTY, points // 2))
    ids = [skill.id for skill in content.skills]
    main = content.skills[main].id if main else rng.choice(ids)
    second = rng.randint(0, (points - loyalty - 1) // 2)
    ranks = {main: points - loyalty - second, rng.choice([id for id in ids if id != main]): second}
    return Follower(
        name=rng.choice(suggestions(content, NAMES) or ["A hireling"])[:120],
        role="hireling",
        employer=employer.id,
        skills={id: min(10, each) for id, each in ranks.items() if each},
        loyalty=loyalty,
        cost=rng.choice(suggestions(content, COSTS) or [""]),
    )


def check_points(hireling: Follower, size: SteadingSize) -> None:
    points, most = sum(hireling.skills.values()) + hireling.loyalty, max(size.hireling_points)
    if points > most:
        raise Illegal(
            f"A hireling from a {size.name.lower()} has at most {most} points in skills and loyalty together, "
            f"and that is {points}. Look somewhere bigger, or use the pencil afterwards."
        )


def rank(hireling: Follower, skill: str) -> int:
    """A skill as it stands, less what strain has taken."""
    return max(0, hireling.skills.get(skill, 0) - hireling.strain.get(skill, 0))


def skills(content: Content, hireling: Follower) -> list[str]:
    return [f"{skill.name} {each}" for id, each in hireling.skills.items() if (skill := content.skills.find(id))]


def described(content: Content, hireling: Follower) -> str:
    """As in "Warrior 3 and loyalty +1"."""
    return listed([*skills(content, hireling), f"loyalty {signed(hireling.loyalty)}"])


def mend(play: Play, hireling: Follower) -> None:
    if hireling.strain:
        hireling.strain = {}
        play.say(f"{hireling.name} mends: {listed(skills(play.content, hireling))}.")
