"""Rolling a monster's treasure, and dealing it out."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.words import Name, Tag
from perilous.errors import Illegal, Malformed
from perilous.rules import stashes, treasure
from perilous.rules.state import Find, Monster
from perilous.rules.wording import listed
from perilous.table.command import Command
from perilous.table.holders import open_holder
from perilous.table.turn import Turn

Finds = Annotated[tuple[str, ...], Field(max_length=500)]


class RollTreasure(Command):
    """Rolls what a foe had. Only the GM sees it until it is dealt. `created` is the first find."""

    gm_only = True
    type: Literal["roll_treasure"]
    monster: str | None = None
    """A foe in play, whose damage die and tags are used."""
    die: Literal[4, 6, 8, 10, 12] | None = None
    """The sides of the die to roll, in place of a foe's."""
    tags: Annotated[tuple[Tag, ...], Field(max_length=20)] = ()
    """What else is true of it: `lord`, `ancient`, `far from home`, `hoarder`, `magical`, `divine` or `planar`."""
    dice: Annotated[tuple[int, ...], Field(max_length=10)] | None = None
    """The faces of real dice: the damage die (two for a hoarder), then a d4 each for `lord` and `ancient`."""

    def run(self, turn: Turn) -> None:
        if self.monster is None and self.die is None:
            raise Malformed("Pick the foe whose treasure this is, or a die to roll.")
        foe = turn.see(Monster, self.monster) if self.monster is not None else None
        die = self.die or (foe and treasure.damage_die(foe.attacks))
        if not die:
            raise Illegal("That foe has no damage die. Pick a die to roll for its treasure.")
        tags = {*self.tags, *(foe.tags if foe else ())}
        notation = treasure.notation(die, hoarder="hoarder" in tags, lord="lord" in tags, ancient="ancient" in tags)
        finds = treasure.roll(turn, (foe.kin or foe.name) if foe else "", notation, tags, self.dice)
        turn.created = finds[0].id if finds else None


def _chosen(turn: Turn, ids: tuple[str, ...]) -> list[Find]:
    if finds := [turn.see(Find, id) for id in dict.fromkeys(ids)] or turn.all(Find):
        return finds
    raise Illegal("No treasure is waiting to be dealt. Roll some first.")


class DealTreasure(Command):
    """Gives rolled treasure to a character or a stash."""

    gm_only = True
    type: Literal["deal_treasure"]
    to: str = stashes.PARTY_STASH
    """The id of a character, a follower or a stash. By default, the party stash."""
    finds: Finds = ()
    """By default, all that is waiting."""
    name: Name | None = None
    """What a single find turns out to be, such as "Jade mask"."""

    def run(self, turn: Turn) -> None:
        finds = _chosen(turn, self.finds)
        if self.name:
            if len(finds) > 1 or finds[0].coin:
                raise Illegal("Only one object at a time can be given a name, and coin has none.")
            finds[0].name = self.name
        holder = open_holder(turn, self.to)
        for find in finds:
            turn.created = treasure.deal(turn, find, holder).id
        stashes.check_room(turn, holder)
        turn.say(f"{holder.name} gains {listed(map(treasure.label, finds))}.")


class DiscardTreasure(Command):
    """Throws rolled treasure away, unseen."""

    gm_only = True
    type: Literal["discard_treasure"]
    finds: Finds = ()
    """By default, all that is waiting."""

    def run(self, turn: Turn) -> None:
        finds = _chosen(turn, self.finds)
        turn.remove(*finds)
        turn.confide(f"Left behind: {listed(map(treasure.label, finds))}.")
