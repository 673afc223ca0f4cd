"""Whoever can hold an item, and moving items between them."""

from perilous.errors import Illegal
from perilous.rules import gear
from perilous.rules.play import Play
from perilous.rules.state import Character, Follower, Item, Stash
from perilous.rules.world import World

Holder = Character | Follower | Stash

PARTY_STASH = "stash"
"""The id of the stash that every table has, from the moment that something is put in it."""


def empty_stash() -> Stash:
    return Stash(id=PARTY_STASH, name="The party stash")


def party_stash(play: Play) -> Stash:
    return play.find(Stash, PARTY_STASH) or play.add(empty_stash())


def find_holder(world: World, id: str | None) -> Holder | None:
    return world.find(Character, id) or world.find(Follower, id) or world.find(Stash, id)


def called(holder: Holder) -> str:
    """Its name, in the middle of a sentence."""
    first, _, rest = holder.name.partition(" ")
    return f"{first.lower()} {rest}" if isinstance(holder, Stash) and first in ("The", "A", "What") else holder.name


def whereabouts(world: World, stash: Stash) -> str:
    if carrier := find_holder(world, stash.carrier):
        return f"carried by {carrier.name}"
    return f"left at {stash.place}" if stash.place else "not carried by anyone"


def check_room(world: World, holder: Holder) -> None:
    """A character may stagger under too much, but a mount or a servant takes only its load."""
    bearer = find_holder(world, holder.carrier) if isinstance(holder, Stash) else holder
    if not isinstance(bearer, Follower) or bearer.max_load is None:
        return
    if (load := gear.load(world, bearer)) > bearer.max_load:
        raise Illegal(f"{bearer.name} can carry {bearer.max_load} weight, and that would make {load}.")


def hand(play: Play, item: Item, to: Holder, quantity: int | None = None) -> Item:
    """Returns the item as it now lies among the new holder's things."""
    if item.holder == to.id:
        raise Illegal(f"{to.name} already has {item.name}.")
    moved = gear.take(play, item, quantity)
    moved.holder, moved.worn = to.id, True
    return gear.stow(play, moved)


def unload(play: Play, bearer: Character | Follower) -> None:
    """What someone who is leaving carried is set down in a stash of its own, so that nothing is lost."""
    for stash in gear.stashes(play, bearer):
        stash.carrier = None
    if items := play.held(Item, bearer):
        pile = play.add(Stash(name=f"What {bearer.name[:100]} carried"))
        for item in items:
            item.holder = pile.id
        play.say(f"What {bearer.name} carried is left on the ground, among the stashes.")
