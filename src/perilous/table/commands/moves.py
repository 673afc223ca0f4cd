"""Making moves, and everything that follows a roll."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.moves import Move, Source
from perilous.content.words import Id, Name, Stat
from perilous.errors import Illegal, NotFound
from perilous.rules import abilities, amending, choices, gear, journey, lasting, rolling
from perilous.rules.openings import close_thread
from perilous.rules.planning import Attempt
from perilous.rules.sources import Origin, sources
from perilous.rules.state import Aim, Blow, Character, Choice, Due, Held, Item, Lasting, OngoingSpell
from perilous.rules.wording import is_hidden, listed, name, veiled
from perilous.table.aiming import checked
from perilous.table.command import Command
from perilous.table.turn import Turn

_OWN_COMMANDS = {
    "journey": "journey",
    "camp": "make_camp",
    "recover": "recover",
    "level_up": "level_up",
    "end_session": "end_session",
}


def _ordinary(turn: Turn, id: str) -> Move:
    move = turn.content.move(id)
    if command := _OWN_COMMANDS.get(move.role or ""):
        raise Illegal(f"{move.name} has a command of its own: {command}.")
    if move.prepares:
        raise Illegal(f"{move.name} has a command of its own: prepare_spells.")
    return move


class RollMove(Command, Attempt):
    """Rolls a move. The roll stays open until its choices are made or its roller rolls again."""

    type: Literal["roll_move"]
    character: str
    move: Id

    def run(self, turn: Turn) -> None:
        character, move = turn.actor(self.character), _ordinary(turn, self.move)
        if move.roll is None:
            raise Illegal(f"{move.name} is not rolled. Make it with use_move.")
        if move.role == "last_breath":
            if character.fate == "bargaining":
                raise Illegal(f"{character.name} has yet to answer Death's bargain.")
            if character.fate == "marked":
                raise Illegal(f"{character.name} is marked for death, and has no breath left to roll for.")
            turn.remove(*turn.held(Blow, character))
        attempt = checked(turn, character, self)
        amending.check_reach(turn, attempt)
        rolling.roll_move(turn, character, move, attempt)


class RollStat(Command, Attempt):
    """Rolls plus a stat for something that no move covers. It counts as a move, so a miss marks XP."""

    type: Literal["roll_stat"]
    character: str
    stat: Stat

    def run(self, turn: Turn) -> None:
        character = turn.actor(self.character)
        rolling.roll_move(turn, character, None, checked(turn, character, self))


class Journey(Command, Attempt):
    """Undertakes a Perilous Journey. Its boon and trouble follow by `choose`."""

    type: Literal["journey"]
    leader: str
    days: Annotated[int, Field(ge=1, le=365)]
    destination: Name

    def run(self, turn: Turn) -> None:
        leader = turn.actor(self.leader)
        party = [turn.see(Character, id) for id in dict.fromkeys(self.travellers)] or turn.party()
        if gone := [each.name for each in party if not each.in_play]:
            raise Illegal(f"{gone[0]} can no longer travel.")
        journey.journey(turn, leader, party, self.destination, self.days, checked(turn, leader, self))


class UseMove(Command, Attempt):
    """Makes a move that has no roll. With `action`, does something that a move or ongoing spell allows at any time,
    such as spending hold; `entry` then names the blow or roll that it answers."""

    type: Literal["use_move"]
    character: str
    move: Id
    action: Id | None = None

    def run(self, turn: Turn) -> None:
        character = turn.actor(self.character)
        attempt = checked(turn, character, self)
        if self.action:
            found = next((each for each in sources(turn, character) if each[0].id == self.move), None)
            if found is None:
                source = turn.content.source(self.move) or turn.content.move(self.move)
                raise Illegal(f"{character.name} does not have {source.name}.")
            _use(turn, character, *found, self.action, attempt.aim)
        elif (move := _ordinary(turn, self.move)).roll:
            raise Illegal(f"{move.name} is rolled. Make it with roll_move.")
        else:
            rolling.use_move(turn, character, move, attempt)


class UseItem(Command, Aim):
    """Does something with an item on the sheet, such as drinking a potion. By default, the first thing it does."""

    type: Literal["use_item"]
    character: str
    item: str
    action: Id | None = None

    def run(self, turn: Turn) -> None:
        character = turn.actor(self.character)
        aim, item = checked(turn, character, self).aim, turn.get(Item, self.item)
        goods = turn.content.items.find(item.source)
        if goods and goods.actions:
            _use(turn, character, goods, Origin.of(goods, item), self.action or goods.actions[0].id, aim)
        else:
            turn.say(f"{character.name} uses {item.name}.")
            if gear.uses_left(item) is not None:
                gear.spend_uses(turn, item, 1)


def _use(turn: Turn, character: Character, source: Source, origin: Origin, action: str, aim: Aim) -> None:
    offered = {each.option.id: each for each in abilities.abilities_of(turn, character, source, origin)}
    if action not in offered:
        raise Illegal(f"{source.name} has no action “{action}”. It has {listed(offered) or 'none'}.")
    abilities.use(turn, offered[action], aim)


class Choose(Command, Aim):
    """Answers the choice that a roll left waiting."""

    type: Literal["choose"]
    entry: int
    options: Annotated[tuple[Id, ...], Field(max_length=20)]
    choice: str | None = None
    """Which, where a roll left several. By default, the first that has these options."""

    def run(self, turn: Turn) -> None:
        thread = turn.follow(self.entry)
        waiting = choices.waiting(turn, thread) or choices.left_unchosen(turn, thread)
        if not waiting:
            raise Illegal("That roll has no choice waiting.")
        fitting = [each for each in waiting if self.choice in (None, each.id) and _offers(each, self.options)]
        choice = (fitting or waiting)[0]
        character = _chooser(turn, choice)
        if choice.by_gm and any(not each.by_gm and not each.optional for each in waiting[: waiting.index(choice)]):
            raise Illegal("The players choose first.")
        aim = checked(turn, character, self).aim.model_copy(update={"entry": None})
        choices.choose(turn, choice, self.options, aim)


def _offers(choice: Choice, ids: tuple[str, ...]) -> bool:
    return set(ids) <= {option.id for option in choice.options} and (bool(ids) or choice.optional)


def _chooser(turn: Turn, choice: Choice) -> Character:
    """On a journey, any traveller's player can speak for the party."""
    if choice.by_gm:
        turn.require_gm("make that choice")
    if any(turn.plays(turn.get(Character, id)) for id in choice.aim.travellers):
        turn.character = choice.holder
        return turn.get(Character, choice.holder)
    return turn.own(choice.holder)


class SpendPreparation(Command):
    """Adds +1 to an open move, damage or healing roll."""

    type: Literal["spend_preparation"]
    entry: int

    def run(self, turn: Turn) -> None:
        logged = turn.logged(self.entry)
        if logged.character is None or logged.gm.roll is None:
            raise Illegal("Preparation can only be spent on a character's roll.")
        if logged.type == "roll_dice":
            raise Illegal("Free dice change nothing, so they do not stay open. Spend Preparation as you roll them.")
        character = turn.own(logged.character)
        turn.title, turn.fateful = f"{character.name} · Preparation", logged.fateful
        prepare = amending.prepare_move if logged.gm.roll.outcome else amending.prepare_amount
        prepare(turn, character, turn.follow(self.entry))


class AmendRoll(Command):
    """The GM's late word: gives an open roll advantage or disadvantage."""

    gm_only = True
    type: Literal["amend_roll"]
    entry: int
    gives: Literal["advantage", "disadvantage"]
    extra_die: int | None = None

    def run(self, turn: Turn) -> None:
        rolled = amending.open_roll(turn, turn.follow(self.entry))
        if rolled is None:
            raise Illegal(amending.CLOSED)
        turn.say(f"The GM gives {turn.own(rolled.holder).name} {self.gives}.")
        amending.tilt(turn, rolled, good=self.gives == "advantage", reason="The GM's word", extra_die=self.extra_die)


class Dismiss(Command):
    """Ends a lasting effect or an ongoing spell, or lets go of a choice, damage or healing that is waiting."""

    type: Literal["dismiss"]
    id: str

    def run(self, turn: Turn) -> None:
        held = turn.find(Held, self.id)
        holder = turn.find_creature(held.holder) if held else None
        if not isinstance(held, Lasting | OngoingSpell | Choice | Due) or holder is None:
            raise NotFound("There is no such effect, spell or choice at this table.")
        if isinstance(turn.see_creature(holder.id), Character):
            turn.own(holder.id)
        if not isinstance(holder, Character) or (isinstance(held, Choice) and held.binding and not held.optional):
            turn.require_gm("set that aside")
        turn.remove(held)
        if isinstance(held, OngoingSpell):
            lasting.end_spell(turn, held)
        elif isinstance(held, Lasting):
            line = f"{held.label} ends for {name(holder)}."
            turn.say(veiled(line) if is_hidden(holder) else line)
        else:
            turn.entry = held.entry
            close_thread(turn, held.entry)
            turn.say(f"{holder.name} leaves it there.")
