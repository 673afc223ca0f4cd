"""Hirelings, mounts and servants: how they join, what they carry, and how they leave."""

from perilous.content.goods import Goods
from perilous.content.words import Price
from perilous.errors import Illegal
from perilous.rules import stashes
from perilous.rules.play import Play
from perilous.rules.state import Character, Follower
from perilous.rules.world import World

MOST_FOLLOWERS = 30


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
