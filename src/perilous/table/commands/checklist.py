"""The shared checklist that leads up to End of Session. It marks no XP: `end_session` does."""

from typing import Literal

from perilous.content.words import Name
from perilous.errors import Illegal, NotFound
from perilous.rules import sessions
from perilous.rules.state import CHECKLIST, Checklist
from perilous.table.command import Command
from perilous.table.turn import Turn


class SetChecklist(Command):
    """Calls the table to the End of Session checklist, or with `open: false` puts it away."""

    gm_only = True
    type: Literal["set_checklist"]
    open: bool = True

    def run(self, turn: Turn) -> None:
        checklist = turn.find(Checklist, CHECKLIST)
        if self.open and not checklist:
            turn.add(Checklist(id=CHECKLIST))
        elif checklist and not self.open:
            turn.remove(checklist)
        turn.say("The session is drawing to a close." if self.open else "The session goes on.")


class TickChecklist(Command):
    """Answers one question on the checklist, for the group or for a `character`."""

    type: Literal["tick_checklist"]
    question: Name
    """For the group: `learned`, `overcame` or `looted`. For a character: `drive`, or the id of a move that asks."""
    character: str | None = None
    yes: bool = True

    def run(self, turn: Turn) -> None:
        who, questions = "The table", sessions.GROUP_QUESTIONS
        if self.character:
            character = turn.actor(self.character)
            if character.absent:
                raise Illegal(f"{character.name} is not here this session, so earns no XP.")
            own = {offer.id: offer.ask for offer in sessions.questions(turn, character)}
            who, questions = character.name, {"drive": "Did you meet your Drive?", **own}
        if self.question not in questions:
            raise NotFound("There is no such question on the checklist.")
        checklist = turn.find(Checklist, CHECKLIST) or turn.add(Checklist(id=CHECKLIST))
        checklist.answer(self.question, self.character or None, yes=self.yes)
        turn.say(f"{who} says {'yes' if self.yes else 'no'} to “{questions[self.question]}”")
