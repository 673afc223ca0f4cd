"""Damage, healing and free dice."""

from typing import Annotated, Literal

from pydantic import Field

from perilous import dice as notation
from perilous.content.monsters import Attack
from perilous.content.words import Dice, Name, Tag
from perilous.dice.compare import has_outcome, outcome_of
from perilous.errors import Illegal, Malformed
from perilous.rules import advantage, blows, choices, damage, dues, healing, preparation
from perilous.rules.openings import move_on
from perilous.rules.planning import Throw
from perilous.rules.state import Character, Due, Monster, Pool
from perilous.rules.wording import listed, name, veiled
from perilous.rules.world import Creature
from perilous.table.aiming import checked
from perilous.table.command import Command
from perilous.table.turn import Turn

Ids = Annotated[tuple[str, ...], Field(max_length=50)]


class Aimed(Throw):
    targets: Ids = ()
    """For one roll on several targets."""

    def struck(self, turn: Turn, due: Due | None = None) -> list[Creature]:
        # An id cannot be guessed, so whoever has a hidden foe's may strike at it. The log still does not name it.
        named = [turn.creature(id) for id in dict.fromkeys(filter(None, (self.target, *self.targets)))]
        turn.needs.update(each.id for each in named)
        if due is None or (named and not due.targets):
            return named
        return [each for id in due.targets or (due.aim.target,) if (each := turn.find_creature(id))]


def _claim(turn: Turn, character: Character, entry: int, kinds: tuple[str, ...], noun: str) -> Due:
    """Takes what a move left to be rolled. Choices that could change it come first."""
    thread = turn.follow(entry)
    waiting = [each for each in choices.waiting(turn, thread) if each.holder == character.id]
    if any(each.shapes_damage and not each.optional for each in waiting):
        raise Illegal(f"Make the move's choice before rolling its {noun}.")
    owed = [due for due in dues.dues(turn, thread) if due.holder == character.id and due.what in kinds]
    if not owed:
        raise Illegal(f"That move has no {noun} left for {character.name} to roll.")
    turn.remove(owed[0], *(each for each in waiting if each.shapes_damage))
    return owed[0]


class RollDamage(Command, Aimed):
    """Rolls the damage of a `character`, a `monster` or a hazard, and applies it to any targets."""

    type: Literal["roll_damage"]
    character: str | None = None
    monster: str | None = None
    attack: Annotated[int, Field(ge=0, le=99)] = 0
    """Which of the monster's attacks, counting from 0."""
    attackers: Ids = ()
    """Other monsters that join in, each with its first attack."""
    hazard: Dice | None = None
    """The damage of a fall, a trap or a fire."""
    name: Name = "A hazard"
    tags: Annotated[tuple[Tag, ...], Field(max_length=20)] = ()

    def run(self, turn: Turn) -> None:
        if sum(each is not None for each in (self.character, self.monster, self.hazard)) != 1:
            raise Malformed("Damage comes from one of a character, a monster or a hazard.")
        self._check_fields()
        if self.character is not None:
            self._by_character(turn, turn.actor(self.character))
            return
        turn.require_gm("roll damage for a foe or a hazard")
        if self.preparation:
            raise Illegal("Only a character has Preparation to spend.")
        targets = self.struck(turn)
        throw = checked(turn, None, self).model_copy(update={"target": targets[0].id if targets else None})
        if self.hazard:
            plan = damage.plan_hazard(turn, Attack(damage=self.hazard, tags=self.tags), throw)
            damage.roll_attack(turn, plan, self.name, self.dice, targets)
            return
        foes = [turn.see(Monster, id) for id in dict.fromkeys((self.monster or "", *self.attackers))]
        attacks = [(foe, _attack(foe, 0 if index else self.attack)) for index, foe in enumerate(foes)]
        who = name(foes[0], opening=True) + veiled(
            _joined_by(foes[1:]), _joined_by([f for f in foes[1:] if f.revealed])
        )
        damage.roll_attack(turn, damage.plan_attack(turn, attacks, throw), who, self.dice, targets)
        turn.title = name(foes[0], opening=True)

    def _check_fields(self) -> None:
        if self.monster is None and (self.attack or self.attackers):
            raise Malformed("The fields “attack” and “attackers” are for a monster's damage only.")
        if self.hazard is None and self.tags:
            raise Malformed("The fields “tags” are for a hazard's damage only.")

    def _by_character(self, turn: Turn, character: Character) -> None:
        throw = checked(turn, character, self.model_copy(update={"target": None}))
        thread = None if self.entry is None else turn.follow(self.entry)
        unchosen = tuple(each for each in choices.waiting(turn, thread) if each.only_adds) if thread else ()
        due = None if self.entry is None else _claim(turn, character, self.entry, ("strike", "harm"), "damage")
        targets = self.struck(turn, due)
        throw = throw.model_copy(update={"target": targets[0].id if targets else None})
        damage.roll_damage(turn, character, throw, due, targets)
        for blow in blows.dealt_by(turn, character, turn.entry) if unchosen else ():
            blow.unchosen = unchosen


def _joined_by(others: list[Monster]) -> str:
    return f", with {len(others)} more," if others else ""


def _attack(foe: Monster, index: int) -> Attack:
    if index >= len(foe.attacks):
        raise Illegal(f"{foe.name} has no {'such ' if foe.attacks else ''}attack. Give it one with the pencil.")
    return foe.attacks[index]


class RollHealing(Command, Aimed):
    """Rolls the healing that a move, spell or item left waiting."""

    type: Literal["roll_healing"]
    character: str
    entry: int

    def run(self, turn: Turn) -> None:
        character = turn.actor(self.character)
        due = _claim(turn, character, self.entry, ("heal",), "healing")
        targets = self.struck(turn, due)
        move_on(turn, character)
        turn.roll = healing.mend(turn, character, checked(turn, character, self), due, targets)
        turn.title = f"{character.name} · Healing"
        turn.open_with(f"{character.name} heals {listed(map(name, targets))}: {advantage.spelled(turn.roll)}.")


class RollDice(Command):
    """Rolls any notation, with no effect on the game."""

    type: Literal["roll_dice"]
    notation: Name
    character: str | None = None
    dice: Annotated[tuple[int, ...], Field(max_length=1_001)] | None = None
    advantage: bool = False
    disadvantage: bool = False
    preparation: bool = False
    secret: bool = False
    """Only the GM sees it."""

    def run(self, turn: Turn) -> None:
        character = turn.own(self.character) if self.character else None
        who, expression = (character or turn.seat).name, notation.parse(self.notation)
        if self.secret:
            turn.require_gm("roll in secret")
        if self.preparation:
            if character is None or not character.preparation or self.secret:
                raise Illegal(f"{who} has no Preparation to spend on this.")
            preparation.spend(character)
        pool = Pool(
            base=self.notation,
            advantage=advantage.from_fiction(self.advantage),
            disadvantage=advantage.from_fiction(self.disadvantage),
            prepared=self.preparation,
        )
        roll = advantage.roll(pool, turn.rng, self.dice)
        turn.roll = roll.model_copy(update={"outcome": outcome_of(roll.total)}) if has_outcome(expression) else roll
        turn.title = f"{who} · {self.notation}{' · secret' if self.secret else ''}"
        line = f"{who} rolls {self.notation}: {advantage.spelled(roll)}."
        turn.say(veiled(line) if self.secret else line)
