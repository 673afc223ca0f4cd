"""Hirelings, mounts and servants."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.words import Count, Dice, Id, Line, Name, Offset, Prose, Stat, Value
from perilous.errors import Illegal
from perilous.rules import followers, hirelings, servants, trade
from perilous.rules.state import Character, Follower
from perilous.rules.state.followers import Loyalty, Rank, Treatment
from perilous.rules.wording import listed, signed
from perilous.table.command import Command
from perilous.table.commands.gear import Tags
from perilous.table.holders import own_follower
from perilous.table.turn import Turn

Skills = Annotated[dict[Id, Rank], Field(max_length=20)]


class Hire(Command):
    """Takes on a hireling, usually after Recruit. Whatever is left out is made up at random."""

    type: Literal["hire"]
    character: str
    name: Name | None = None
    found_in: Id | None = None
    """A size of steading, which limits their points. By default, the one that the party is in."""
    skill: Id | None = None
    """The main skill, when the points are shared out at random."""
    skills: Skills | None = None
    loyalty: Loyalty | None = None
    cost: Line = ""

    def run(self, turn: Turn) -> None:
        employer = turn.actor(self.character)
        size = turn.content.steadings[self.found_in] if self.found_in else hirelings.size_here(turn)
        hireling = hirelings.applicant(turn, employer, size, self.skill)
        if self.skills:
            hireling.skills, hireling.loyalty = _known(turn, self.skills), 0
        if self.loyalty is not None:
            hireling.loyalty = self.loyalty
        if size and self.skills:
            hirelings.check_points(hireling, size)
        hireling.name, hireling.cost = self.name or hireling.name, self.cost or hireling.cost
        turn.created = hirelings.hire(turn, employer, hireling).id


def _known(turn: Turn, skills: dict[str, int]) -> dict[str, int]:
    return {turn.content.skills[id].id: rank for id, rank in skills.items()}


class AddMount(Command):
    """Gives a character a beast, a cart or a boat that is in no catalogue."""

    type: Literal["add_mount"]
    character: str
    name: Name
    max_load: Count = 10

    def run(self, turn: Turn) -> None:
        owner = turn.actor(self.character)
        mount = Follower(name=self.name, role="mount", employer=owner.id, max_load=self.max_load)
        turn.created = followers.join(turn, owner, mount).id
        turn.say(f"{owner.name} gains {mount.name}, with room for {self.max_load} weight.")


class EditFollower(Command):
    """The pencil, for the fields that are given. Null takes away a load limit, a damage die or a treatment."""

    type: Literal["edit_follower"]
    follower: str
    name: Name | None = None
    employer: str | None = None
    text: Prose | None = None
    tags: Tags | None = None
    max_load: Count | None = None
    skills: Annotated[dict[Id, Annotated[int, Field(ge=0, le=10)]], Field(max_length=20)] | None = None
    """Some or all. Rank 0 takes a skill away."""
    cost: Line | None = None
    loyalty: Loyalty | None = None
    hp: Count | None = None
    max_hp: Count | None = None
    armor: Count | None = None
    damage: Dice | None = None
    modifiers: dict[Stat, Offset] | None = None

    def run(self, turn: Turn) -> None:
        follower, _ = own_follower(turn, self.follower)
        before = follower.twin()
        for field, value in self:
            cleared = field in ("max_load", "damage") and field in self.model_fields_set
            if field not in ("type", "follower", "skills", "modifiers") and (value is not None or cleared):
                setattr(follower, field, value)
        follower.modifiers.update(self.modifiers or {})
        skills = follower.skills | _known(turn, self.skills or {})
        follower.skills = {id: rank for id, rank in skills.items() if rank}
        follower.hp = min(follower.hp, follower.max_hp)
        employer = turn.see(Character, follower.employer)
        told = [_told(turn, follower, field, employer) for field, value in follower if value != getattr(before, field)]
        turn.say(f"{before.name}: {listed(told) or 'nothing changes'}.")


def _told(turn: Turn, follower: Follower, field: str, employer: Character) -> str:
    phrases = {
        "employer": f"now follows {employer.name}",
        "text": "notes rewritten",
        "tags": f"tags to {', '.join(follower.tags) or 'none'}",
        "skills": f"skills to {listed(hirelings.skills(turn.content, follower)) or 'none'}",
        "loyalty": f"loyalty to {signed(follower.loyalty)}",
        "modifiers": ", ".join(f"{stat.upper()} {signed(each)}" for stat, each in follower.modifiers.items()),
    }
    word = field.replace("max_", "maximum ").replace("hp", "HP")
    value = getattr(follower, field)
    return phrases.get(field) or f"{word} to {'none' if value in (None, '') else value}"


def _hireling(turn: Turn, id: str) -> tuple[Follower, Character]:
    follower, employer = own_follower(turn, id)
    if follower.role != "hireling":
        raise Illegal(f"{follower.name} is not a hireling.")
    return follower, employer


class PayHireling(Command):
    """Meets a hireling's cost. With `value`, it is paid in treasure: a shiny is routine, and a valuable generous."""

    type: Literal["pay_hireling"]
    follower: str
    value: Value | None = None

    def run(self, turn: Turn) -> None:
        hireling, employer = _hireling(turn, self.follower)
        hireling.unpaid = False
        paid = f": {employer.name} {trade.pay(turn, employer, {self.value: 1})}" if self.value else ""
        turn.say(f"{hireling.name}’s cost is met{paid}.")
        if self.value not in (None, "shiny"):
            hireling.treated = "well"
            turn.say("That is generous, and the next order has advantage.")


class OweHireling(Command):
    """Notes that a hireling has gone too long without their cost. Orders have disadvantage until it is met."""

    type: Literal["owe_hireling"]
    follower: str

    def run(self, turn: Turn) -> None:
        hireling, _ = _hireling(turn, self.follower)
        hireling.unpaid = True
        turn.say(f"{hireling.name} is unpaid. Orders have disadvantage until their cost is met.")


class TreatHireling(Command):
    """A kindness gives advantage on the next order, and disrespect disadvantage. Null forgets either."""

    type: Literal["treat_hireling"]
    follower: str
    treated: Treatment | None = None

    def run(self, turn: Turn) -> None:
        hireling, _ = _hireling(turn, self.follower)
        hireling.treated = self.treated
        edge = "advantage" if self.treated == "well" else "disadvantage"
        told = f"is treated {self.treated}: the next order has {edge}" if self.treated else "lets it go"
        turn.say(f"{hireling.name} {told}.")


class MendHireling(Command):
    """Healing, or time to mend, gives back the ranks that a hireling has lost. Making camp does it too."""

    type: Literal["mend_hireling"]
    follower: str

    def run(self, turn: Turn) -> None:
        hireling, _ = _hireling(turn, self.follower)
        if not hireling.strain:
            raise Illegal(f"{hireling.name} has nothing to mend.")
        hirelings.mend(turn, hireling)


class DismissFollower(Command):
    """A follower leaves, quits or dies. What they carried is set down in a stash."""

    type: Literal["dismiss_follower"]
    follower: str

    def run(self, turn: Turn) -> None:
        follower, employer = own_follower(turn, self.follower)
        turn.say(f"{follower.name} is no longer with {employer.name}.")
        servants.send_away(turn, follower)
