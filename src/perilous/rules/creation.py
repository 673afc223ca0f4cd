"""Makes a character. A choice that is left out takes the playbook's first option."""

from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import Field

from perilous.content.moves import Background
from perilous.content.playbooks import Drive, Playbook
from perilous.content.words import STATS, Id, Line, Model, Name, Prose, Sentence, Stat
from perilous.errors import Illegal
from perilous.rules import casting, gear, heritage, levels, picks, sessions, spellbook
from perilous.rules.picks import Picking
from perilous.rules.play import Play
from perilous.rules.state import Character, Item, OwnBackground, OwnDrive, OwnHeritage
from perilous.rules.state.characters import Score
from perilous.rules.stats import max_hp
from perilous.rules.world import World

Picks = Annotated[dict[Name, Annotated[tuple[Sentence, ...], Field(max_length=40)]], Field(max_length=60)]


class WrittenHeritage(Model):
    name: Name
    moves: Annotated[tuple[Sentence, ...], Field(min_length=2, max_length=2)]


class WrittenBackground(Model):
    name: Name
    text: Prose = ""


class Concept(Model):
    """Everything that a player decides about a new character."""

    name: Name
    playbook: Id
    look: Line = ""
    scores: dict[Stat, Score] = Field(default={})
    drive: Id | OwnDrive | None = None
    """A Drive's id, or one of the player's own."""
    background: Id | WrittenBackground | None = None
    answer: Prose = ""
    """To the Background's question."""
    heritage: WrittenHeritage | None = None
    gear: Picks = Field(default={})
    """The options taken, by the id of each of the playbook's gear choices."""
    picks: Picks = Field(default={})
    """By `move#pick`."""
    spells: Annotated[tuple[Id, ...], Field(max_length=40)] | None = None
    """Those prepared at the start."""
    blank: bool = False
    """Leaves out all gear, and gives a written Background with no effects."""


def drives_for(world: World, playbook: str) -> list[Drive]:
    """The playbook's own first, then those open to everyone."""
    return [drive for owner in (playbook, None) for drive in world.content.drives if drive.playbook == owner]


def backgrounds_for(world: World, playbook: str) -> list[Background]:
    return [each for owner in (playbook, None) for each in world.content.backgrounds if each.playbook == owner]


def drive_from(world: World, playbook: str, wanted: str | OwnDrive | None) -> OwnDrive:
    if isinstance(wanted, OwnDrive):
        return wanted
    drive = world.content.drives[wanted] if wanted else next(iter(drives_for(world, playbook)), None)
    if drive is None:
        raise Illegal("This playbook offers no Drive. Write one.")
    return OwnDrive(name=drive.name, deed=drive.text)


def background_from(world: World, playbook: str, wanted: str | WrittenBackground | None, answer: str) -> OwnBackground:
    offered = backgrounds_for(world, playbook)
    if isinstance(wanted, WrittenBackground):
        return OwnBackground(name=wanted.name, text=wanted.text)
    if not wanted and not offered:
        return OwnBackground(name="Unwritten", text=answer)
    background = world.content.backgrounds[wanted] if wanted else offered[0]
    if background not in offered:
        raise Illegal(f"{background.name} is another playbook's Background.")
    return OwnBackground(name=background.name, move=background.id, text=answer)


def create(
    play: Play,
    concept: Concept,
    seat: str | None,
    otherwise: Callable[[Picking], Sequence[str]] = picks.first_candidates,
) -> Character:
    playbook = play.content.playbooks[concept.playbook]
    if playbook.withdrawn:
        raise Illegal(f"The {playbook.name} is no longer on offer at this table.")
    if concept.heritage:
        heritage.check_allowed(play)
    past = concept.background or (WrittenBackground(name="Unwritten") if concept.blank else None)
    character = Character(
        name=concept.name,
        playbook=playbook.id,
        seat=seat,
        look=concept.look,
        hp=1,
        scores=dict(zip(STATS, playbook.scores, strict=True)) | concept.scores,
        drive=drive_from(play, playbook.id, concept.drive),
        background=background_from(play, playbook.id, past, concept.answer),
        heritage=concept.heritage and OwnHeritage(**dict(concept.heritage)),
    )
    play.add(character)
    with play.quietly():
        character.moves = {move.id: 1 for move in levels.starting_moves(play, playbook)}
        picks.learned(play, character, set())
        picks.make_all(play, character, concept.picks, otherwise)
        _outfit(play, character, playbook, concept)
        if concept.blank:
            play.remove(*play.held(Item, character))
        for book in spellbook.spellbooks(play, character):
            casting.prepare(play, character, book, book.strongest() if concept.spells is None else concept.spells)
        character.hp = max_hp(play, character)
        sessions.arrive(play, character)
    play.say(f"{character.name} the {playbook.name} joins the party.")
    return character


def _outfit(play: Play, character: Character, playbook: Playbook, concept: Concept) -> None:
    if unknown := [id for id in concept.gear if id not in {choice.id for choice in playbook.gear}]:
        raise Illegal(f"The {playbook.name} has no gear choice “{unknown[0]}”.")
    kit = list(playbook.kit)
    for choice in playbook.gear:
        ids = concept.gear.get(choice.id, [option.id for option in choice.options[: choice.count]])
        taken = [option for option in choice.options if option.id in ids]
        if not len(taken) == len(ids) == choice.count:
            raise Illegal(f"{choice.prompt.rstrip('.:')}: take {choice.count} of the options, each once.")
        kit += [piece for option in taken for piece in option.kit]
    for piece in kit:
        gear.give_kit(play, character, piece)
