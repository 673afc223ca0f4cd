"""Preparing, casting and forgetting spells."""

from collections.abc import Sequence
from dataclasses import replace

from perilous.content.effects import Option, Store
from perilous.content.moves import Move, Spell
from perilous.errors import Illegal
from perilous.rules import actions, lasting, spellbook
from perilous.rules.actions import Doing, perform
from perilous.rules.needs import Needs, joined, missing, needs_of
from perilous.rules.play import Play
from perilous.rules.situation import Situation
from perilous.rules.sources import Origin, of_the_trade
from perilous.rules.spellbook import Spellbook
from perilous.rules.state import Aim, Character, Choice, Lasting, OngoingSpell
from perilous.rules.wording import listed
from perilous.rules.world import World


def strain(world: World, character: Character, move: Move | None) -> list[str]:
    """Sustaining more than the free allowance gives disadvantage on casting."""
    if move and move.casts and spellbook.over_upkeep(world, character):
        return [f"Sustaining {listed(spell.name for spell in spellbook.sustained(world, character, 'upkeep'))}"]
    return []


def needs(spell: Spell) -> Needs:
    """What must be named to cast it. One that hangs on what befalls its target has to know who that is."""
    watched = any(ending.startswith("target") for ending in spell.ends)
    return joined(needs_of(spell.then), {"target": False} if watched else {})


def _barred(world: World, character: Character, move: Move) -> str | None:
    if of_the_trade(character.playbook, move) and (barring := spellbook.sustained(world, character, "no_moves")):
        return f"{character.name} is without {move.name} while {barring[0].name} lasts. End it first."
    return None


def obstacle(world: World, character: Character, move: Move, aim: Aim, *, overreach: bool) -> str | None:
    if why := _barred(world, character, move):
        return why
    spell = world.content.spells[aim.spell] if aim.spell else None
    if spell and spell not in spellbook.castable(world, character, move.casts):
        return f"{character.name} does not have {spell.name} prepared."
    if not move.casts:
        return None
    if any(each.source == move.id and each.binding for each in world.held(Choice, character)):
        return f"{character.name} has yet to choose what their last spell cost."
    if barring := spellbook.sustained(world, character, "no_casting"):
        return f"{character.name} cannot cast while {barring[0].name} lasts. End it first."
    if spell and spell.while_ongoing == "upkeep" and spellbook.over_upkeep(world, character) and not overreach:
        held = listed((each.name for each in spellbook.sustained(world, character, "upkeep")), "or")
        return f"{character.name} can sustain no more. End {held} first, unless the GM allows it at a cost."
    return None


def prepare(play: Play, character: Character, book: Spellbook, ids: Sequence[str]) -> None:
    """The spells of this list are replaced. Those that cost nothing come without being named."""
    if why := _barred(play, character, book.prepare):
        raise Illegal(why)
    if out := [id for id in ids if id not in book.spells]:
        raise Illegal(f"{play.content.spells[out[0]].name} is not a spell that {character.name} can prepare.")
    chosen = [book.spells[id] for id in dict.fromkeys(ids) if book.spells[id].cost]
    if (levels := sum(each.cost for each in chosen)) > book.budget:
        raise Illegal(f"Those spells come to {levels} levels, and {character.name} can prepare {book.budget}.")
    others = {id for each in spellbook.spellbooks(play, character) if each.list != book.list for id in each.spells}
    kept = [id for id in character.prepared if id in others and id not in book.spells]
    character.prepared = (*kept, *(each.spell.id for each in chosen))
    character.forgotten = tuple(id for id in character.forgotten if id in others and id not in book.spells)
    lasting.lapse(play, [character], "prepare")
    play.say(f"{character.name} prepares {listed(each.spell.name for each in chosen) or 'only the simplest spells'}.")
    actions.fire(play, Situation(character, book.prepare), "prepare")


def cast(play: Play, doing: Doing) -> None:
    if doing.aim.spell is None:
        play.say("No spell was named, so the table carries it out.")
        return
    spell = play.content.spells[doing.aim.spell]
    if doing.origin.item:
        _check_readable(play, doing, spell)
    lasting.break_spells(play, doing.actor, "cast")
    if "recast" in spell.ends:
        lasting.end_source(play, doing.actor, spell.id)
    if spell.ongoing or spell.ends:
        play.add(OngoingSpell(holder=doing.actor.id, spell=spell.id, target=doing.aim.target))
        play.say(f"{spell.name} {'is ongoing' if spell.ongoing else 'takes hold'}.")
    actions.do(play, replace(doing, origin=Origin.of(spell)), spell.then)


def _check_readable(world: World, doing: Doing, spell: Spell) -> None:
    """A spell that is cast from an item need not be prepared, but must be of its user's kind of magic."""
    if not any(spell.list == book.list or spell.id in book.spells for book in spellbook.spellbooks(world, doing.actor)):
        raise Illegal(f"{spell.name} is not on any spell list of {doing.actor.name}'s.")
    if why := missing(needs(spell), doing.aim):
        raise Illegal(why)


@perform.register
def _store(action: Store, play: Play, doing: Doing) -> None:
    ongoing, caster, source = ongoing_for(play, doing), doing.actor, doing.origin.id
    if ongoing is None:
        play.say(f"{doing.origin.name} has ended, and can hold no spell.")
    elif action.spell:
        ongoing.keeps = action.spell
        label = f"{doing.origin.name}: {play.content.spells[action.spell].name}"
        label += f", {doing.aim.text}" if doing.aim.text else ""
        play.add(Lasting(holder=caster.id, source=source, label=label, spell=ongoing.id))
    elif options := tuple(
        Option(id=id, text=known.spell.name, then=(action.model_copy(update={"spell": id}),))
        for book in spellbook.spellbooks(play, caster)
        for id, known in book.spells.items()
        if known.spell.level <= action.most and id != source
    ):
        prompt = "Which spell does it hold, and what sets it off?"
        play.add(
            Choice(
                holder=caster.id, entry=play.entry, source=source, prompt=prompt, count=1, options=options, binding=True
            )
        )


def release(play: Play, doing: Doing) -> None:
    ongoing = ongoing_for(play, doing)
    spell = play.content.spells.find(ongoing.keeps) if ongoing else None
    if ongoing is None or spell is None:
        raise Illegal(f"{doing.origin.name} holds no spell yet.")
    if why := missing(needs(spell), doing.aim):
        raise Illegal(why)
    lasting.end_spell(play, ongoing)
    play.say(f"{spell.name} goes off.")
    cast(play, replace(doing, aim=Aim(spell=spell.id).over(doing.aim)))


def forget(play: Play, doing: Doing) -> None:
    spell = play.content.spells[doing.aim.spell or ""]
    if spell.id not in doing.actor.forgotten:
        doing.actor.forgotten += (spell.id,)
    play.say(f"{spell.name} is lost until it is prepared again.")


def ongoing_for(world: World, doing: Doing) -> OngoingSpell | None:
    """The ongoing spell that is acting, if one is."""
    return next(
        (each for each in reversed(world.held(OngoingSpell, doing.actor)) if each.spell == doing.origin.id), None
    )
