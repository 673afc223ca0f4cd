"""Armor is the best suit worn, plus everything that adds to it."""

from perilous.content.effects import Armor
from perilous.rules import gear
from perilous.rules.situation import Consulted, Situation, amount_of, consult
from perilous.rules.state import Character, Item
from perilous.rules.world import Creature, World


def armor_effects(world: World, creature: Creature) -> Consulted[Armor]:
    """Its `offers` are the questions, such as "Outnumbered?", that a character's stances answer."""
    return consult(world, Situation(creature), Armor)


def armor(world: World, creature: Creature) -> int:
    if isinstance(creature, Character):
        worn = [item.tags for item in world.held(Item, creature) if item.worn]
        suits = [gear.suit_armor(tags) for tags in worn]
        added = sum(gear.added_armor(tags) for tags in worn) + creature.adjust.get("armor", 0)
    else:
        suits, added = [creature.armor], 0
    for effect in armor_effects(world, creature).effects:
        amount = amount_of(world, Situation(creature), effect.amount).highest
        if effect.base:
            suits.append(amount)
        else:
            added += amount
    return max(0, max(suits, default=0) + added)


def armor_against(world: World, creature: Creature, tags: tuple[str, ...], extra: int = 0) -> int:
    """What is left of it for a blow with these tags."""
    return 0 if "ignores armor" in tags else max(0, armor(world, creature) + extra - gear.tag_number(tags, "piercing"))
