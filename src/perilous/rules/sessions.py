"""The start and end of an evening's play."""

from collections.abc import Sequence

from perilous.content.effects import When
from perilous.errors import Illegal
from perilous.rules import actions, bonds, heritage, lasting, levels
from perilous.rules.openings import time_passes
from perilous.rules.play import Play
from perilous.rules.rest import Using
from perilous.rules.situation import Offer, Situation, consult, one_each
from perilous.rules.state import Character, Checklist, FlagHit
from perilous.rules.wording import listed
from perilous.rules.world import World

GROUP_QUESTIONS = {
    "learned": "Do we know something about the world that we did not, and that matters?",
    "overcame": "Did we get the better of a foe worth remembering?",
    "looted": "Did we come away with a treasure worth the telling?",
}


def start_session(play: Play, present: Sequence[Character]) -> None:
    campaign = play.campaign
    if campaign.in_session:
        raise Illegal(f"Session {campaign.session} is still open. End it first.")
    campaign.session, campaign.in_session = campaign.session + 1, True
    here = f", with {listed(each.name for each in present)}" if present else ""
    play.say(f"Session {campaign.session} begins{here}.")
    for character in play.all(Character):
        character.absent = character.in_play and character not in present
    for character in present:
        arrive(play, character)


def arrive(play: Play, character: Character) -> None:
    """What each character gets once a session, whether they were there from the start or not."""
    character.absent = False
    if play.campaign.in_session and character.last_session != play.campaign.session:
        character.last_session = play.campaign.session
        if heritage.can_mark(play, character):
            heritage.mark(play, character)
        actions.fire(play, Situation(character), "session_start")


def questions(world: World, character: Character) -> tuple[Offer, ...]:
    """What this character's own moves ask at End of Session."""
    return one_each(consult(world, Situation(character), When, lambda effect: effect.on == "session_end").offers)


def earned(world: World, character: Character, *, drive: bool, yeses: int) -> dict[str, int]:
    """XP, by what it is for."""
    return {"Drive": int(drive), "flags": int(bonds.earns_flag_xp(world, character)), "group": yeses}


def end_session(play: Play, drives: Sequence[Character], yeses: int, using: Using) -> None:
    """1 XP for the Drive, 1 for flags, and 1 for each of the group's three questions. The absent earn none."""
    campaign, party = play.campaign, play.party()
    if away := [each.name for each in drives if each not in party]:
        raise Illegal(f"{away[0]} is not here this session, so earns no XP.")
    play.title = play.content.move_for("end_session").name
    play.say(f"Session {campaign.session} ends." if campaign.in_session else "The session ends.")
    for character in party:
        marks = earned(play, character, drive=character in drives, yeses=yeses)
        if total := sum(marks.values()):
            character.xp += total
            why = ", ".join(f"{source} {xp}" for source, xp in marks.items() if xp)
            play.say(f"{character.name} marks {total} XP ({why}).")
        actions.fire(play, Situation(character, using=tuple(using.get(character.id, ()))), "session_end")
    if ready := [each.name for each in party if levels.can_level(play, each)]:
        play.say(f"{listed(ready)} can level up.")
    everyone = play.all(Character)
    lasting.lapse(play, everyone, "session")
    time_passes(play, everyone)
    play.remove(*play.all(FlagHit), *play.all(Checklist))
    campaign.in_session = False
    for character in everyone:
        character.absent = False
