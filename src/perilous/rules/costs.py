"""What moves, options and offers cost."""

from collections.abc import Iterator

from perilous import dice
from perilous.content.effects import Cost
from perilous.content.words import DEBILITIES
from perilous.errors import Illegal
from perilous.rules import gear, lasting, wealth
from perilous.rules.play import Play
from perilous.rules.sources import Origin
from perilous.rules.state import Aim, Bond, Character, Item, OngoingSpell
from perilous.rules.stats import fill_in
from perilous.rules.wording import counted
from perilous.rules.world import Creature, E, World


def obstacle(world: World, payer: Creature, cost: Cost | None, origin: Origin, aim: Aim) -> str | None:
    """Why a cost cannot be paid, if it cannot."""
    if cost is None:
        return None
    if not isinstance(payer, Character):
        return "Only a character can pay for that."
    lack = next(_lacking(world, payer, cost, origin, aim), None)
    return f"{payer.name} has no {lack}." if lack else None


def _lacking(world: World, payer: Character, cost: Cost, origin: Origin, aim: Aim) -> Iterator[str]:
    if payer.hold.get(cost.hold_of or origin.id, 0) < _hold_due(world, payer, cost, aim):
        yield "hold left for that"
    if cost.uses and _uses(world, origin) < cost.uses:
        yield f"uses of {origin.name} left"
    if cost.ammo:
        weapon = world.find(Item, aim.weapon)
        if weapon and ("thrown" in weapon.tags or gear.is_melee(weapon.tags)):
            yield "ammo for a thrown weapon"
        if gear.ammo(world, payer) < cost.ammo:
            yield "ammo"
    if cost.treasure and not wealth.can_pay(world, payer, cost.treasure):
        yield f"{cost.treasure} treasure to spend"
    if cost.debility and len(payer.debilities) == len(DEBILITIES):
        yield "debility left to take"
    if cost.armor and not worn_armor(world, payer):
        yield "armor or shield to take it"
    if cost.ongoing_spell and not ongoing_spells(world, payer):
        yield "ongoing spell to end"
    if cost.bond and not world.held(Bond, payer):
        yield "bond to give up"


def _uses(world: World, origin: Origin) -> int:
    """An item that has no uses is used up, one at a time."""
    item = world.find(Item, origin.item.id) if origin.item else None
    if item is None:
        return 0
    left = gear.uses_left(item)
    return item.quantity if left is None else left


def _hold_due(world: World, payer: Character, cost: Cost, aim: Aim) -> int:
    if cost.hold is None:
        return int(cost.all_hold)
    return dice.parse(fill_in(world, payer, cost.hold, spent=aim.amount or 1)).highest


def ongoing_spells(world: World, character: Character) -> list[OngoingSpell]:
    """Without those that only wait on the sheet for their end."""
    held = world.held(OngoingSpell, character)
    return [each for each in held if (spell := world.content.spells.find(each.spell)) and spell.ongoing]


def worn_armor(world: World, character: Character) -> list[Item]:
    return [item for item in world.held(Item, character) if item.worn and gear.is_armor(item)]


def pay(play: Play, payer: Character, cost: Cost | None, origin: Origin, aim: Aim) -> None:
    """Pays all of a cost but its debility, which `actions.pay` adds because other moves answer to it."""
    if cost is None:
        return
    if why := obstacle(play, payer, cost, origin, aim):
        raise Illegal(why)
    if due := _hold_due(play, payer, cost, aim):
        move = cost.hold_of or origin.id
        left = 0 if cost.all_hold else payer.hold[move] - due
        lasting.set_hold(play, payer, move, left)
        play.say(f"{left or 'No'} {lasting.hold_name(play, move).lower()} left.")
    if cost.uses and origin.item:
        gear.spend_uses(play, play.get(Item, origin.item.id), cost.uses)
        play.say(f"{origin.name}: {counted(cost.uses, 'use')} spent.")
    if cost.ammo:
        gear.spend_ammo(play, payer, cost.ammo)
        play.say(f"{payer.name} has {gear.ammo(play, payer)} ammo left.")
    if cost.treasure:
        wealth.pay(play, payer, cost.treasure)
    if cost.armor:
        armor = _named(worn_armor(play, payer), aim.item, "armor or shield takes it")
        gear.wear_down(play, armor)
    if cost.ongoing_spell:
        ongoing = [each for each in ongoing_spells(play, payer) if each.spell == aim.spell]
        lasting.end_spell(play, _named(ongoing[:1], None, "ongoing spell ends"))
    if cost.bond:
        bond = _named(play.held(Bond, payer), aim.bond, "bond is given up")
        play.remove(bond)
        play.say(f"{payer.name} gives up a bond: “{bond.text}”")


def _named(candidates: list[E], id: str | None, what: str) -> E:
    fitting = [each for each in candidates if id in (None, each.id)]
    if len(fitting) != 1:
        raise Illegal(f"Say which {what}.")
    return fitting[0]
