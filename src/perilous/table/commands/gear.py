"""Gear: gaining it, handing it on, wearing it, and the stashes that hold it."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.playbooks import Kit
from perilous.content.words import Count, Id, Line, Name, Offset, Price, Prose, Tag, Value
from perilous.errors import Illegal, Malformed
from perilous.rules import followers, gear, stashes
from perilous.rules.state import Character, Follower, Item, Stash
from perilous.rules.state.items import Quantity
from perilous.rules.wording import listed
from perilous.table.command import Command
from perilous.table.holders import any_holder, open_holder, open_item
from perilous.table.turn import Turn

Tags = Annotated[tuple[Tag, ...], Field(max_length=40)]


class AddItem(Command):
    """Puts an item on a sheet without paying for it: one from the content, or one written out. Armor starts worn."""

    type: Literal["add_item"]
    character: str
    """Or the id of a follower or a stash. `stash` is the party's."""
    item: Id | None = None
    name: Name | None = None
    weight: Count | None = None
    tags: Tags | None = None
    quantity: Quantity = 1
    text: Prose = ""
    price: Price | None = None

    def run(self, turn: Turn) -> None:
        holder = open_holder(turn, self.character)
        if not self.item and not self.name:
            raise Malformed("Choose an item from the catalogue, or give it a name.")
        if self.item and (goods := turn.content.items[self.item]).load is not None and isinstance(holder, Character):
            named = goods.model_copy(update={"name": self.name or goods.name})
            turn.created = followers.add_mounts(turn, holder, named, self.quantity).id
            turn.say(f"{holder.name} gains {gear.label(named, self.quantity)}.")
            return
        item = gear.from_kit(turn, holder, Kit(item=self.item, name=self.name, weight=self.weight, tags=self.tags))
        item.quantity, item.text, item.price = self.quantity, self.text, self.price or item.price
        turn.created = gear.stow(turn, item).id
        turn.say(f"{holder.name} gains {gear.label(item, self.quantity)}.")


class EditItem(Command):
    """The pencil, for the fields that are given. Null takes a price or a Value Tag off, and refills what is open."""

    type: Literal["edit_item"]
    item: str
    name: Name | None = None
    text: Prose | None = None
    quantity: Quantity | None = None
    weight: Count | None = None
    tags: Tags | None = None
    uses: Count | None = None
    """Left in the one that is open."""
    price: Price | None = None
    paid: Price | None = None
    """The most that it sells for."""
    value: Value | None = None
    """With one, it is treasure."""
    coin: bool | None = None

    def run(self, turn: Turn) -> None:
        item, holder = open_item(turn, self.item)
        name, changed = item.name, []
        for field, value in self:
            clearable = field in ("uses", "price", "paid", "value") and field in self.model_fields_set
            if field not in ("type", "item") and (value is not None or clearable) and value != getattr(item, field):
                setattr(item, field, value)
                changed.append(_told(field, value))
        item.coin = item.coin and item.value not in (None, "priceless")
        if item.uses == gear.full_uses(item):
            item.uses = None
        turn.say(f"{holder.name}, {name}: {listed(changed) or 'nothing changes'}.")


def _told(field: str, value: object) -> str:
    if field == "text":
        return "its notes are rewritten"
    if field == "coin":
        return "it is coin" if value else "it is not coin"
    word = {"value": "Value Tag", "paid": "what was paid"}.get(field, field)
    if value is None or value == ():
        return f"{word} cleared"
    return f"{word} to {', '.join(value) if isinstance(value, tuple) else value}"


class MarkUses(Command):
    """Marks off uses or ammo by hand, or with a negative number takes marks back."""

    type: Literal["mark_uses"]
    item: str
    uses: Offset = 1

    def run(self, turn: Turn) -> None:
        item, holder = open_item(turn, self.item)
        left = gear.supply(item) - self.uses
        if self.uses >= 0:
            gear.spend_uses(turn, item, self.uses)
        elif gear.uses_left(item) is None:
            item.quantity = left
        else:
            gear.set_uses(item, left)
        done = f"marks off {self.uses}" if self.uses >= 0 else f"gets back {-self.uses}"
        turn.say(f"{holder.name} {done} of {item.name}: {left or 'none'} left.")


class WearItem(Command):
    """Puts on or takes off armor or a shield. It weighs the same either way."""

    type: Literal["wear_item"]
    item: str
    worn: bool = True

    def run(self, turn: Turn) -> None:
        item, holder = open_item(turn, self.item)
        if item.worn == self.worn:
            raise Illegal(f"{item.name} is already {'on' if self.worn else 'off'}.")
        item.worn = self.worn
        turn.say(f"{holder.name} {'puts on' if self.worn else 'takes off'} {item.name}.")


class GiveItem(Command):
    """Moves gear or treasure. Anyone can take from a stash, a follower or the dead."""

    type: Literal["give_item"]
    item: str
    to: str
    """The id of a character, a follower or a stash. `stash` is the party's."""
    quantity: Quantity | None = None
    """By default, all of it."""

    def run(self, turn: Turn) -> None:
        (item, holder), to = open_item(turn, self.item), any_holder(turn, self.to)
        what = gear.label(item, self.quantity or item.quantity)
        turn.created = stashes.hand(turn, item, to, self.quantity).id
        if item.weight:
            stashes.check_room(turn, to)
        if isinstance(holder, Character) and holder.fate != "dead":
            turn.say(f"{holder.name} hands {what} to {stashes.called(to)}.")
        else:
            turn.say(f"{to.name} takes {what} from {stashes.called(holder)}.")


class TakeAll(Command):
    """Moves everything that a stash, a follower or a character holds, as when the dead are searched."""

    type: Literal["take_all"]
    holder: str
    to: str

    def run(self, turn: Turn) -> None:
        holder, to = open_holder(turn, self.holder), any_holder(turn, self.to)
        items = turn.held(Item, holder)
        if not items:
            raise Illegal(f"{holder.name} has nothing to take.")
        what = listed(gear.label(item, item.quantity) for item in items)
        for item in items:
            stashes.hand(turn, item, to)
        stashes.check_room(turn, to)
        turn.say(f"{to.name} takes everything from {stashes.called(holder)}: {what}.")


class DropItem(Command):
    """Leaves gear or treasure behind for good."""

    type: Literal["drop_item"]
    item: str
    quantity: Quantity | None = None
    """By default, all of it."""

    def run(self, turn: Turn) -> None:
        item, holder = open_item(turn, self.item)
        dropped = gear.take(turn, item, self.quantity)
        verb = "drops" if isinstance(holder, Character) else "is rid of"
        turn.say(f"{holder.name} {verb} {gear.label(dropped, dropped.quantity)}.")


class SetStash(Command):
    """Has someone carry a stash, whose weight is then theirs, or leaves it at a place. With no id, starts a new one."""

    type: Literal["set_stash"]
    stash: str | None = None
    """`stash` is the party's."""
    name: Name | None = None
    carrier: str | None = None
    """The id of a character or a follower."""
    place: Line = ""

    def run(self, turn: Turn) -> None:
        if self.stash == stashes.PARTY_STASH:
            stash = stashes.party_stash(turn)
        else:
            stash = turn.see(Stash, self.stash) if self.stash else turn.add(Stash(name="A stash"))
        carrier = open_holder(turn, self.carrier) if self.carrier and self.carrier != stash.carrier else None
        if carrier and not (isinstance(carrier, Follower) or (isinstance(carrier, Character) and carrier.in_play)):
            raise Illegal(f"{carrier.name} cannot carry a stash.")
        stash.name, stash.carrier = self.name or stash.name, self.carrier or None
        stash.place = "" if self.carrier else self.place
        if carrier:
            stashes.check_room(turn, stash)
        turn.created = None if self.stash else stash.id
        turn.say(f"{stash.name} is {stashes.whereabouts(turn, stash)}.")


class RemoveStash(Command):
    """Forgets a stash. Only the GM can remove one that still holds something, which is then lost."""

    type: Literal["remove_stash"]
    stash: str

    def run(self, turn: Turn) -> None:
        stash = turn.see(Stash, self.stash)
        if items := turn.held(Item, stash):
            turn.require_gm("do away with a stash that still holds something")
        turn.remove(stash, *items)
        turn.say(f"{stash.name} is gone" + (", with everything in it." if items else "."))
