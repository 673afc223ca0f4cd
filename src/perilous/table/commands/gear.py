"""Gear."""

from typing import Literal

from perilous.content.playbooks import Kit
from perilous.content.words import Count, Id, Name, Tag
from perilous.errors import Malformed
from perilous.rules import gear
from perilous.rules.state.items import Quantity
from perilous.table.command import Command
from perilous.table.turn import Turn


class AddItem(Command):
    """Puts an item on a sheet without paying for it: one from the content, or one written out. Armor starts worn."""

    type: Literal["add_item"]
    character: str
    item: Id | None = None
    name: Name | None = None
    weight: Count | None = None
    tags: tuple[Tag, ...] | None = None
    quantity: Quantity = 1

    def run(self, turn: Turn) -> None:
        holder = turn.own(self.character)
        if not self.item and not self.name:
            raise Malformed("Choose an item from the catalogue, or give it a name.")
        kit = Kit(item=self.item, name=self.name, weight=self.weight, tags=self.tags)
        item = gear.give_kit(turn, holder, kit.model_copy(update={"quantity": self.quantity}))
        turn.created = item.id
        turn.say(f"{holder.name} gains {gear.label(item, self.quantity)}.")
