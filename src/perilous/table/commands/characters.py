"""Making characters, and how they grow."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.words import Id, Name, Sentence, Stat
from perilous.errors import Illegal, Malformed
from perilous.rules import casting, creation, heritage, levels, picks, spellbook, surprise
from perilous.rules.armor import armor, armor_effects
from perilous.rules.creation import Concept, Picks
from perilous.rules.openings import time_passes
from perilous.rules.state.characters import Level
from perilous.table.command import Command
from perilous.table.turn import Turn


class CreateCharacter(Command, Concept):
    """Makes a character for this seat. A choice that is left out takes the playbook's first option."""

    type: Literal["create_character"]
    level: Level = 1
    """Each level past the first is taken at random."""

    def run(self, turn: Turn) -> None:
        character = creation.create(turn, self, None if turn.seat.gm else turn.seat.id)
        surprise.grow(turn, character, self.level)
        turn.character = turn.created = character.id


class RetireCharacter(Command):
    """Puts a character away, or with `retired: false` brings them back. Nothing on the sheet is lost."""

    type: Literal["retire_character"]
    character: str
    retired: bool = True

    def run(self, turn: Turn) -> None:
        character = turn.own(self.character)
        character.retired = self.retired
        time_passes(turn, [character])
        turn.say(f"{character.name} {'leaves' if self.retired else 'returns to'} the story.")


class LevelUp(Command):
    """Spends XP on a level: +1 to a score, and an advanced `move` or a third `heritage_move`."""

    type: Literal["level_up"]
    character: str
    score: Stat
    move: Id | None = None
    heritage_move: Sentence | None = None
    picks: Picks = Field(default={})
    """Any that the new level opens. Those left out wait on the sheet."""

    def run(self, turn: Turn) -> None:
        character = turn.actor(self.character)
        if (self.move is None) == (self.heritage_move is None):
            raise Malformed("A level gives either a move or a third heritage move.")
        levels.level_up(turn, character, self.score, self.heritage_move or turn.content.move(self.move or ""))
        picks.make_all(turn, character, self.picks)


class GoBeyond(Command):
    """Spends the XP for a level after the tenth: retire to safety, take an apprentice, or change playbook."""

    type: Literal["go_beyond"]
    character: str
    path: Literal["retire", "apprentice", "change"]
    playbook: Id | None = None
    """The apprentice's, or the new one."""
    name: Name | None = None
    """The apprentice's."""
    keep: Annotated[tuple[Id, ...], Field(max_length=30)] = ()
    """On a change: the moves that stay."""

    def run(self, turn: Turn) -> None:
        character = turn.actor(self.character)
        levels.pass_level_ten(turn, character)
        if self.path == "retire":
            character.retired = True
            turn.say(f"{character.name} retires to safety, a legend.")
        elif self.playbook is None:
            raise Malformed("Say which playbook.")
        elif self.path == "change":
            kept = [turn.content.move(id) for id in self.keep]
            levels.change_playbook(turn, character, turn.content.playbooks[self.playbook], kept)
        elif self.name is None:
            raise Malformed("The apprentice needs a name.")
        else:
            turn.say(f"{character.name} takes an apprentice.")
            turn.created = creation.create(turn, Concept(name=self.name, playbook=self.playbook), character.seat).id


class MakePicks(Command):
    """Makes or changes the picks that stay on a sheet, by `move#pick`."""

    type: Literal["make_picks"]
    character: str
    picks: Annotated[Picks, Field(min_length=1)]

    def run(self, turn: Turn) -> None:
        character = turn.own(self.character)
        turn.say(f"{character.name} chooses.")
        picks.make_all(turn, character, self.picks)


class PrepareSpells(Command):
    """Communes, or studies the spellbook: these spells replace those prepared."""

    type: Literal["prepare_spells"]
    character: str
    spells: Annotated[tuple[Id, ...], Field(max_length=100)] = ()
    list: Id | None = None
    """Which spell list, for someone who has two."""

    def run(self, turn: Turn) -> None:
        character = turn.actor(self.character)
        books = [book for book in spellbook.spellbooks(turn, character) if self.list in (None, book.list)]
        if len(books) != 1:
            raise Illegal(f"{character.name} has " + ("two spell lists. Say which." if books else "no such spells."))
        turn.title = f"{character.name} · {books[0].prepare.name}"
        casting.prepare(turn, character, books[0], self.spells)


class SetStance(Command):
    """Answers a standing question that armor depends on, such as whether the character is outnumbered."""

    type: Literal["set_stance"]
    character: str
    source: str
    on: bool = True

    def run(self, turn: Turn) -> None:
        character = turn.own(self.character)
        offer = next((each for each in armor_effects(turn, character).offers if self.source in each.origin.keys), None)
        if offer is None:
            raise Illegal(f"{character.name} has nothing that depends on that.")
        others = tuple(id for id in character.stances if id != offer.id)
        character.stances = (*others, offer.id) if self.on else others
        answer = "yes" if self.on else "no"
        turn.say(f"{offer.ask.rstrip('?')}: {answer}. {character.name} has {armor(turn, character)} armor.")


class UseHeritage(Command):
    """Erases a mark for a heritage move, given by its text, or for a 10+ on `spout-lore` about that heritage."""

    type: Literal["use_heritage"]
    character: str
    move: Sentence

    def run(self, turn: Turn) -> None:
        heritage.use(turn, turn.actor(self.character), self.move)


class MarkHeritage(Command):
    """Marks a box for bringing a real downside of one's heritage into play."""

    type: Literal["mark_heritage"]
    character: str

    def run(self, turn: Turn) -> None:
        heritage.mark(turn, turn.actor(self.character))
