"""The pencil: every value on a sheet can be changed by hand, and the log says so."""

from typing import Annotated, Literal

from pydantic import Field

from perilous.content.words import DEBILITIES, Count, Debility, Id, Line, Name, Offset, Prose, Stat
from perilous.errors import Illegal, Malformed
from perilous.rules import actions, creation, health, heritage, lasting, levels
from perilous.rules.creation import WrittenBackground
from perilous.rules.state import Aim, Character, Choice, OwnDrive, OwnHeritage
from perilous.rules.state.characters import Fate, Level, Score
from perilous.rules.stats import STAT_NAMES, max_hp
from perilous.rules.wording import listed, sentence, signed
from perilous.table.command import Command
from perilous.table.turn import Turn

Moves = Annotated[tuple[Id, ...], Field(max_length=50)]
_PLAIN = {"name": "name", "level": "level", "xp": "XP", "preparation": "Preparation"}
_WRITTEN = {"look": "look", "notes": "notes", "bargain": "Death's bargain"}
_ADJUSTED = {"armor": "armor", "max_hp": "maximum HP", "max_load": "load"}


class EditCharacter(Command):
    """Changes whichever fields are given."""

    type: Literal["edit_character"]
    character: str
    name: Name | None = None
    look: Line | None = None
    hp: Count | None = None
    hp_change: Annotated[int, Field(ge=-9_999, le=9_999)] | None = None
    xp: Count | None = None
    level: Level | None = None
    preparation: Count | None = None
    debilities: Annotated[tuple[Debility, ...], Field(max_length=12)] | None = None
    scores: dict[Stat, Score] = Field(default={})
    adjust: dict[Literal["armor", "max_hp", "max_load"], Offset] = Field(default={})
    """Offsets from what the rules work out."""
    hold: Annotated[dict[Id, Count], Field(max_length=50)] = Field(default={})
    drive: Id | OwnDrive | None = None
    background: Id | WrittenBackground | None = None
    answer: Prose | None = None
    """To the Background's question."""
    heritage: OwnHeritage | None = None
    no_heritage: bool = False
    add_moves: Moves = ()
    remove_moves: Moves = ()
    notes: Prose | None = None
    fate: Fate | None = None
    bargain: Line | None = None

    def run(self, turn: Turn) -> None:
        character = turn.own(self.character)
        was = character.hp
        told = [*self._numbers(turn, character), *self._words(turn, character), *self._moves(turn, character)]
        told += self._health(turn, character)
        turn.title = f"{character.name} · Pencil"
        if told:
            turn.open_with(f"{character.name}: {sentence('; '.join(told))}")
        elif not turn.lines:
            turn.say(f"{character.name}'s sheet stays as it was.")
        if character.hp != was:
            health.tell_if_fallen(turn, character, was=was)

    def _numbers(self, turn: Turn, character: Character) -> list[str]:
        told = []
        for field, word in _PLAIN.items():
            if (value := getattr(self, field)) not in (None, getattr(character, field)):
                told.append(f"{word} {getattr(character, field)} → {value}")
                setattr(character, field, value)
        for stat, score in self.scores.items():
            if score != character.scores[stat]:
                told.append(f"{STAT_NAMES[stat]} {character.scores[stat]} → {score}")
                character.scores[stat] = score
        for what, offset in self.adjust.items():
            if offset != character.adjust.get(what, 0):
                told.append(f"{_ADJUSTED[what]} adjusted by {signed(offset)}")
                character.adjust[what] = offset
        for id, amount in self.hold.items():
            if amount != character.hold.get(id, 0):
                told.append(f"{(turn.content.source(id) or turn.content.move(id)).name} hold {amount}")
                lasting.set_hold(turn, character, id, amount)
        return told

    def _words(self, turn: Turn, character: Character) -> list[str]:
        wanted: dict[str, object] = {field: value for field in _WRITTEN if (value := getattr(self, field)) is not None}
        if self.drive:
            wanted["drive"] = creation.drive_from(turn, character.playbook, self.drive)
        answer = character.background.text if self.answer is None else self.answer
        if self.background:
            wanted["background"] = creation.background_from(turn, character.playbook, self.background, answer)
        else:
            wanted["background"] = character.background.model_copy(update={"text": answer})
        if self.heritage:
            heritage.check_allowed(turn)
            if self.heritage.marked > self.heritage.boxes:
                raise Malformed(f"Only {self.heritage.boxes} Heritage boxes can be marked.")
        if self.heritage or self.no_heritage:
            wanted["heritage"] = None if self.no_heritage else self.heritage
        changed = [field for field, value in wanted.items() if value != getattr(character, field)]
        for field in changed:
            setattr(character, field, wanted[field])
        if "bargain" in changed and character.bargain:
            turn.say(f"The bargain: “{character.bargain}”")
        return [f"{listed(_WRITTEN.get(field, field.title()) for field in changed)} rewritten"] if changed else []

    def _moves(self, turn: Turn, character: Character) -> list[str]:
        told = []
        for id in self.remove_moves:
            move = turn.content.find_move(id)
            if character.moves.pop(id, None) is None:
                raise Illegal(f"{turn.content.move(id).name} is not one of the moves that {character.name} has taken.")
            lasting.end_source(turn, character, id)
            told.append(f"{move.name if move else 'a move'} erased")
        levels.learn(turn, character, *(turn.content.move(id) for id in self.add_moves if id not in character.moves))
        return told

    def _health(self, turn: Turn, character: Character) -> list[str]:
        was, most, told = character.hp, max_hp(turn, character), []
        if self.hp is not None and self.hp > most:
            raise Malformed(f"{character.name} can have at most {most} HP.")
        health.change_hp(turn, character, (0 if self.hp is None else self.hp - was) + (self.hp_change or 0))
        if character.hp != was:
            told.append(f"HP {was} → {character.hp}")
        if self.debilities is not None:
            told += [f"no longer {each.title()}" for each in character.debilities if each not in self.debilities]
            character.debilities = tuple(each for each in character.debilities if each in self.debilities)
            for debility in DEBILITIES.values():
                if debility in self.debilities and debility not in character.debilities:
                    actions.afflict(turn, character, debility, Aim())
        if self.fate and self.fate != character.fate:
            turn.remove(*turn.held(Choice, character))
            health.set_fate(turn, character, self.fate)
        elif character.fate == "dead" and character.hp:
            health.set_fate(turn, character, "alive")
        return told
