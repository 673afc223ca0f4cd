"""Summoned servants: calling them, and their moves, blows and wounds."""

from collections.abc import Sequence

from perilous.content.effects import Summon
from perilous.content.monsters import Attack
from perilous.content.moves import Move
from perilous.content.words import STATS, Stat
from perilous.dice.compare import outcome_of
from perilous.errors import Illegal
from perilous.rules import advantage, damage, followers, gear, lasting
from perilous.rules.actions import Doing
from perilous.rules.planning import Throw
from perilous.rules.play import Play
from perilous.rules.rolling import verdict
from perilous.rules.state import Follower, OngoingSpell, Pool
from perilous.rules.wording import listed, signed
from perilous.rules.world import Creature


def summon(play: Play, doing: Doing, action: Summon, spell: OngoingSpell | None) -> None:
    if action.name:
        called = Follower(name=action.name, role="servant", employer=doing.actor.id, source=doing.origin.id)
        servant = play.add(called.model_copy(update={"spell": spell.id if spell else None}))
    elif own := [each for each in followers.of(play, doing.actor) if each.source == doing.origin.id]:
        servant = own[-1]
    else:
        return
    if action.modifier is not None:
        servant.modifiers = dict.fromkeys(STATS, action.modifier)
    if action.talent is not None:
        servant.modifiers.update(dict.fromkeys(doing.aim.stats[:1], action.talent))
    hp = max(0, doing.number(play, action.hp or "0"))
    servant.hp, servant.max_hp, servant.armor = servant.hp + hp, servant.max_hp + hp, servant.armor + action.armor
    own_die = play.content.playbooks[doing.actor.playbook].damage
    servant.damage = own_die if action.damage == "yours" else action.damage or servant.damage
    servant.tags = tuple(tag for tag in dict.fromkeys((*servant.tags, *action.tags)) if tag not in action.without)
    servant.max_load = servant.max_load if action.load is None else action.load
    facts = listed(described(servant))
    play.say(f"{servant.name} {'serves ' + doing.actor.name if action.name else 'is changed'}{facts and ': '}{facts}.")


def described(servant: Follower) -> list[str]:
    least = min(servant.modifiers.values(), default=0)
    facts = [
        servant.max_hp and f"{servant.hp} HP",
        servant.armor and f"{servant.armor} armor",
        servant.damage and f"{servant.damage} damage",
        *(f"{stat.upper()} {signed(each)}" for stat, each in servant.modifiers.items() if each > least),
        servant.max_load is not None and f"load {servant.max_load}",
    ]
    return [*(str(fact) for fact in facts if fact), *servant.tags]


def send_away(play: Play, follower: Follower) -> None:
    """A spell that only kept a servant here ends with it."""
    followers.leave(play, follower)
    spell = play.find(OngoingSpell, follower.spell)
    if spell and not any(each.spell == spell.id for each in play.all(Follower)):
        lasting.end_spell(play, spell)


def roll(play: Play, servant: Follower, move: Move | None, stat: Stat | None, throw: Throw) -> None:
    """A servant has the basic moves. It marks no XP, and the table carries out what the outcome says."""
    if not servant.modifiers:
        raise Illegal(f"{servant.name} makes no moves.")
    if move and (move.kind != "basic" or move.roll is None):
        raise Illegal(f"{servant.name} has only the basic moves.")
    roll_with = move.roll if move else "any"
    if roll_with == "any" and stat is None:
        raise Illegal("That can be rolled with any stat. Say which.")
    stat = stat if roll_with == "any" else next((each for each in STATS if each == roll_with), None)
    pool = Pool(
        base="2d6",
        modifier=servant.modifiers.get(stat, 0) if stat else 0,
        adds=stat.upper() if stat else "",
        advantage=advantage.from_fiction(throw.advantage),
        disadvantage=advantage.from_fiction(throw.disadvantage),
    )
    rolled = advantage.roll(pool, play.rng, throw.dice)
    outcome = outcome_of(rolled.total)
    play.roll = rolled = rolled.model_copy(update={"outcome": outcome})
    what = move.name if move else pool.adds
    play.title = f"{servant.name} · {what}"
    play.say(f"{servant.name} rolls {what}: {verdict(rolled)}.")
    if move:
        play.lines += move.says(outcome)


def strike(play: Play, follower: Follower, throw: Throw, targets: Sequence[Creature]) -> None:
    if follower.damage is None:
        raise Illegal(f"{follower.name} has no damage die. Give it one with the pencil.")
    plan = damage.plan_hazard(play, Attack(damage=follower.damage, tags=follower.tags), throw)
    play.title, play.roll = f"{follower.name} · Damage", damage.deal(play, plan, throw.dice, targets)
    play.open_with(f"{follower.name} deals damage{damage.to_whom(targets)}: {advantage.spelled(play.roll)}.")


def hurt(play: Play, follower: Follower, amount: int, tags: Sequence[str]) -> None:
    """A servant is destroyed at 0 HP, and one that has no HP by any damage at all."""
    if follower.role != "servant" and not follower.max_hp:
        raise Illegal(f"{follower.name} has no HP to count. The GM says what becomes of them.")
    armor = 0 if "ignores armor" in tags else max(0, follower.armor - gear.tag_number(tags, "piercing"))
    taken = max(0, amount - armor)
    follower.hp = max(0, follower.hp - taken)
    play.say(f"{follower.name} takes {taken} damage" + (f", and has {follower.hp} HP." if follower.hp else "."))
    if taken and not follower.hp:
        play.say(f"{follower.name} {'is destroyed' if follower.role == 'servant' else 'falls'}.")
        if follower.role == "servant":
            send_away(play, follower)
