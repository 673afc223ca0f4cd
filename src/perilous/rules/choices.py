"""The choices that a move leaves to its roller or to the GM."""

from collections.abc import Sequence
from dataclasses import replace

from perilous.content.effects import Choices, Choose, Guard, Option
from perilous.content.moves import Source, has_role
from perilous.errors import Illegal
from perilous.rules import actions, costs
from perilous.rules.actions import Doing, perform
from perilous.rules.needs import missing, needs_of
from perilous.rules.openings import close_thread
from perilous.rules.play import Play
from perilous.rules.situation import Situation, consult, holds
from perilous.rules.sources import Origin
from perilous.rules.state import Aim, Blow, Character, Choice, Item
from perilous.rules.wording import counted, listed, sentence
from perilous.rules.world import World


def additions(world: World, now: Situation, source: str, name: str) -> tuple[list[Option], int]:
    """The options that other moves add to one of a source's lists, and how many more they let you choose."""
    named = replace(now, move=world.content.find_move(source) or now.move)
    added = consult(world, named, Choices, lambda effect: effect.list == name).effects
    return [option for effect in added for option in effect.options], sum(effect.more for effect in added)


def on_offer(world: World, now: Situation, source: Source, name: str, count: int) -> tuple[tuple[Option, ...], int]:
    """The options of one list that fit the situation, and how many of them are chosen."""
    added, more = additions(world, now, source.id, name)
    options = [*(option for option in source.options if option.list == name), *added]
    return tuple(option for option in options if holds(world, now, option)), count + more


@perform.register
def _choose(action: Choose, play: Play, doing: Doing) -> None:
    source = play.content.source(action.of or doing.origin.id)
    if source is None:
        return
    options, count = on_offer(play, doing.now, source, action.list, doing.number(play, action.count))
    same = (doing.actor.id, source.id, options)
    if earlier := [each for each in waiting(play, play.entry) if (each.holder, each.source, each.options) == same]:
        # Several on one roll make a single choice, so that nothing is chosen twice.
        earlier[0].count = min(earlier[0].count + doing.number(play, action.count), len(options))
    elif count := min(count, len(options)):
        choice = Choice(
            holder=doing.actor.id,
            entry=play.entry,
            source=source.id,
            move=doing.move.id if doing.move else None,
            prompt=action.prompt or f"Choose {count}.",
            count=count,
            options=options,
            by_gm=action.by == "gm",
            optional=action.optional,
            binding=action.binding or action.by == "gm",
            aim=doing.aim.model_copy(update={"text": ""}),
        )
        play.add(choice)


def waiting(world: World, entry: int) -> list[Choice]:
    return world.on_thread(Choice, entry)


def left_unchosen(play: Play, entry: int) -> list[Choice]:
    """Takes up the choices that were passed over to roll the damage first."""
    struck = [blow for blow in play.on_thread(Blow, entry) if blow.unchosen]
    if not struck:
        return []
    left, play.answering = struck[0].unchosen, struck[0].id
    for blow in struck:
        blow.unchosen = ()
    return list(left)


def answering(world: World, choice: Choice, aim: Aim) -> Doing:
    character, source = world.get(Character, choice.holder), world.content.source(choice.source)
    item = next((item for item in world.held(Item, character) if item.source == choice.source), None)
    origin = Origin.of(source, item) if source else Origin(choice.source, "That move")
    return Doing(character, origin, world.content.find_move(choice.move), aim.over(choice.aim))


def affordable(world: World, choice: Choice) -> list[Option]:
    """Its options, without any whose cost cannot be met, such as ammo with an empty quiver."""
    doing = answering(world, choice, Aim())
    return [
        each for each in choice.options if not costs.obstacle(world, doing.actor, each.cost, doing.origin, doing.aim)
    ]


def obstacle(world: World, doing: Doing, option: Option) -> str | None:
    """Why an option cannot be taken, if it cannot."""
    if option.unless_during and not holds(world, doing.now, option.model_copy(update={"facts": (), "during": None})):
        return "Not again until what it did last time has ended."
    if not holds(world, doing.now, option):
        return "That does not apply just now."
    return costs.obstacle(world, doing.actor, option.cost, doing.origin, doing.aim)


def choose(play: Play, choice: Choice, ids: Sequence[str], aim: Aim) -> None:
    doing = answering(play, choice, aim)
    by_id = {option.id: option for option in choice.options}
    if unknown := [id for id in ids if id not in by_id]:
        raise Illegal(f"“{unknown[0]}” is not on offer here. The options are {listed(by_id)}.")
    least = 0 if choice.optional else choice.count
    if len(set(ids)) != len(ids) or not least <= len(ids) <= choice.count:
        raise Illegal(f"Choose {'up to ' if choice.optional else ''}{counted(choice.count, 'option')}, each once.")
    chosen = [by_id[id] for id in ids]
    who = "The GM" if choice.by_gm else doing.actor.name
    play.title = f"{doing.actor.name} · {doing.origin.name}"
    play.fateful = has_role(doing.move, "last_breath")
    play.say(f"{who} chooses: {' '.join(sentence(option.text) for option in chosen) or 'nothing.'}")
    if aim.text and not any("text" in needs_of(option.then) for option in chosen):
        play.say(f"“{aim.text}”")
    play.remove(choice)
    close_thread(play, choice.entry)
    for other in waiting(play, choice.entry):
        barred = {id for option in chosen for id in option.rules_out}
        other.options = tuple(option for option in other.options if option.id not in barred)
        other.count = min(other.count, len(other.options))
    for option in chosen:
        take(play, doing, option)


def take(play: Play, doing: Doing, option: Option) -> None:
    why = costs.obstacle(play, doing.actor, option.cost, doing.origin, doing.aim)
    if why := why or missing(needs_of(option.then, option.cost), doing.aim):
        raise Illegal(why)
    actions.pay(play, doing, option.cost)
    actions.do(play, doing, option.then)


def answers_a_blow(option: Option) -> bool:
    return any(isinstance(each, Guard) for each in option.then) or bool({"just_hurt", "odd_blow"} & {*option.facts})
