"""Treasure and trade."""

from typing import Literal

from perilous.content.words import Count, Id, Name, Value
from perilous.errors import Illegal
from perilous.rules import gear, trade, wealth
from perilous.rules.state.items import Quantity
from perilous.table.command import Command
from perilous.table.turn import Turn


class AddTreasure(Command):
    """Without a name it is coin, and without a weight it weighs as coin."""

    type: Literal["add_treasure"]
    character: str
    value: Value
    quantity: Quantity = 1
    name: Name | None = None
    weight: Count | None = None

    def run(self, turn: Turn) -> None:
        holder = turn.own(self.character)
        item = wealth.gain(turn, holder, self.value, self.quantity, self.name, self.weight)
        turn.created = item.id
        turn.say(f"{holder.name} gains {gear.label(item, self.quantity)}.")


class Buy(Command):
    """Pays for goods and takes the change."""

    type: Literal["buy"]
    character: str
    item: Id
    quantity: Quantity = 1

    def run(self, turn: Turn) -> None:
        buyer, goods = turn.actor(self.character), turn.content.items[self.item]
        if goods.price in (None, "priceless") or not goods.price:
            raise Illegal(f"{goods.name} is not for sale.")
        paid = wealth.settle(turn, buyer, trade.bill([(goods.price, self.quantity)]))
        turn.created = gear.give(turn, buyer, goods, self.quantity).id
        turn.say(f"{buyer.name} buys {gear.label(goods, self.quantity)}, {paid}.")
