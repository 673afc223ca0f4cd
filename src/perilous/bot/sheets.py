"""/sheet, /hp, /flag, /undo and /pause."""

from perilous.bot.caller import Caller, Plan, Reply
from perilous.bot.words import card, clipped, escaped, note
from perilous.content.words import DEBILITIES, STATS
from perilous.errors import Illegal
from perilous.rules.sources import own_moves
from perilous.rules.state import PAUSE, Character, Flag, Pause
from perilous.rules.stats import max_hp, modifier
from perilous.rules.wording import signed
from perilous.table import commands
from perilous.table.view import ItemView, character_view

_LONGEST_LIST = 440
"""Eight of them, and the numbers, fit one embed."""


def sheet(caller: Caller) -> Plan:
    world, character = caller.world, caller.character
    seen, content = character_view(world, character), world.content
    playbook = content.playbooks.find(seen.playbook)
    stats = (
        f"**{stat.upper()}** {signed(modifier(character, stat))}"
        + (f" ({DEBILITIES[stat].title()})" if DEBILITIES[stat] in seen.debilities else "")
        for stat in STATS
    )
    lines = [
        f"**HP** {seen.hp}/{seen.max_hp} · **Armor** {seen.armor} · **XP** {seen.xp} · "
        f"**Load** {seen.load}/{seen.max_load} · **Preparation** {seen.preparation}",
        " · ".join(stats),
    ]
    lists = {
        "Hold": [f"{source.name} {count}" for id, count in seen.hold.items() if (source := content.source(id))],
        "In effect": [each.name for each in seen.lasting],
        "Moves": [move.name for move in own_moves(world, character)],
        "Spells": [content.spells[id].name for id in seen.spells],
        "Gear": [_item(each) for each in seen.items],
        "Treasure": [_item(each) for each in seen.treasure],
        "Bonds": [each.text for each in seen.bonds],
        "Flags": [each.text for each in seen.flags],
    }
    lines += [f"**{name}** {clipped(escaped(' · '.join(each)), _LONGEST_LIST)}" for name, each in lists.items() if each]
    return Reply(card(f"{seen.name} · level {seen.level} {playbook.name if playbook else ''}", lines))


def _item(item: ItemView) -> str:
    return item.name + (f" ×{item.quantity}" if item.quantity > 1 else "") + (f" ({item.uses})" if item.uses else "")


def hp(caller: Caller) -> Plan:
    character = caller.character
    given = {
        field: caller.typed[name] for name, field in (("change", "hp_change"), ("set", "hp")) if name in caller.typed
    }
    if not given:
        return Reply(note(f"{character.name} has {character.hp} of {max_hp(caller.world, character)} HP."))
    return commands.read({"type": "edit_character", "character": character.id, **given})


def flag(caller: Caller) -> Plan:
    world, hitter = caller.world, caller.character
    others = (each for each in world.all(Character) if each.in_play and each.id != hitter.id)
    flags = [(each.id, f"{owner.name}: {each.text}") for owner in others for each in world.held(Flag, owner)]
    if not flags:
        raise Illegal("Nobody else has a flag yet.")
    return commands.read({"type": "hit_flag", "character": hitter.id, "flag": caller.need("flag", flags)})


def undo(caller: Caller) -> Plan:
    """With no entry named, the last thing that this seat did."""
    seat = caller.seat
    entries = [
        (each, seen) for each in reversed(caller.live.table.log) if (seen := each.seen_by(seat)) and seen.can_undo
    ]
    named = caller.pick("entry", ((seen.id, seen.text) for _, seen in entries))
    entry = int(named) if named else next((seen.id for each, seen in entries if each.seat == seat.id), None)
    if entry is None:
        raise Illegal("You have done nothing lately that can be undone.")
    return commands.read({"type": "undo", "entry": entry})


def pause(caller: Caller) -> Plan:
    """Two people who pause at once must not cancel out, so lifting it is asked for by name."""
    paused = not caller.typed.get("lift")
    if paused == bool(caller.world.find(Pause, PAUSE)):
        return Reply(note("The table is already paused." if paused else "The table is not paused."))
    return commands.read({"type": "set_pause", "paused": paused})
