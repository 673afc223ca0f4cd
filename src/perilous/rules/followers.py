"""Hirelings, mounts and servants: how they join, what they carry, and how they leave."""

from collections.abc import Mapping
from random import Random

from perilous.content.goods import Goods
from perilous.content.pack import Content
from perilous.content.words import Price
from perilous.errors import Illegal
from perilous.rules import stashes
from perilous.rules.play import Play
from perilous.rules.state import Character, Follower
from perilous.rules.wording import listed, signed
from perilous.rules.world import World

MOST_FOLLOWERS = 30
USUAL_LOYALTY = 2
COSTS, NAMES = "hireling-costs", "npc-names"
"""The ids of the lists that a hireling's cost and name are drawn from."""


def of(world: World, employer: Character) -> list[Follower]:
    return [each for each in world.all(Follower) if each.employer == employer.id]


def join(play: Play, employer: Character, follower: Follower) -> Follower:
    if len(of(play, employer)) >= MOST_FOLLOWERS:
        raise Illegal(f"{employer.name} can keep track of {MOST_FOLLOWERS} followers at most.")
    return play.add(follower)


def leave(play: Play, follower: Follower) -> None:
    stashes.unload(play, follower)
    play.remove(follower)


def add_mounts(play: Play, owner: Character, goods: Goods, quantity: int = 1, paid: Price | None = None) -> Follower:
    """Returns the last of them."""
    mount = Follower(name=goods.name, role="mount", employer=owner.id, source=goods.id, max_load=goods.load, paid=paid)
    return [join(play, owner, mount.twin()) for _ in range(quantity)][-1]


def rank(hireling: Follower, skill: str) -> int:
    """A skill as it stands, less what strain has taken."""
    return max(0, hireling.skills.get(skill, 0) - hireling.strain.get(skill, 0))


def points(skills: Mapping[str, int], loyalty: int) -> int:
    return sum(skills.values()) + loyalty


def suggestions(content: Content, id: str) -> tuple[str, ...]:
    prompts = content.prompts.find(id)
    return prompts.entries if prompts else ()


def spread(content: Content, rng: Random, total: int, main: str | None = None) -> tuple[dict[str, int], int]:
    """Shares out a hireling's points at random: skills, of which the first is the main one, and loyalty."""
    ids = [skill.id for skill in content.skills]
    main = main or rng.choice(ids)
    loyalty = rng.randint(0, min(USUAL_LOYALTY, total // 2))
    left = total - loyalty
    others = [id for id in ids if id != main]
    second = rng.randint(0, (left - 1) // 2) if others else 0
    skills = {main: min(10, left - second)}
    if second:
        skills[rng.choice(others)] = second
    return skills, loyalty


def described(content: Content, hireling: Follower) -> str:
    """As in "Warrior 3 and loyalty +1"."""
    skills = [f"{skill.name} {each}" for id, each in hireling.skills.items() if (skill := content.skills.find(id))]
    return listed([*skills, f"loyalty {signed(hireling.loyalty)}"])
