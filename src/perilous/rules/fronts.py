"""Dangers move toward their dooms, one grim portent at a time."""

from perilous.content.gm import DangerType, Threat
from perilous.content.pack import Content
from perilous.errors import Illegal
from perilous.rules.play import Play
from perilous.rules.state import Danger, Front
from perilous.rules.wording import counted, sentence
from perilous.rules.world import World


def typed(content: Content, threat: str) -> tuple[DangerType, Threat] | None:
    """A type of danger by its name, such as Cult, with its family. A GM's own type is not found."""
    known = ((family, each) for family in content.dangers for each in family.threats)
    return next((each for each in known if each[1].name.casefold() == threat.casefold()), None)


def moves_of(content: Content, danger: Danger) -> tuple[str, ...]:
    found = typed(content, danger.threat)
    return found[0].moves if found else ()


def active(world: World) -> list[Front]:
    return [front for front in world.all(Front) if not front.resolved]


def tick(play: Play, danger: Danger, number: int) -> None:
    """The grim portent of that number, counting from 1, comes to pass. With the last one the doom sets in."""
    portent = _portent(danger, number)
    if danger.averted:
        raise Illegal(f"{danger.name} has been stopped. Bring it back first.")
    if number <= danger.passed:
        raise Illegal(f"“{portent}” has already come to pass.")
    if number > danger.passed + 1:
        raise Illegal(f"Grim portents come in order, and “{danger.portents[danger.passed]}” is next.")
    danger.passed = number
    play.confide(sentence(f"A grim portent of {danger.name} comes to pass: {portent}"))
    if danger.doomed:
        play.confide(sentence(f"Its doom sets in: {danger.doom}" if danger.doom else "Its doom sets in"))


def untick(play: Play, danger: Danger, number: int) -> None:
    portent = _portent(danger, number)
    if number > danger.passed:
        raise Illegal(f"“{portent}” has not come to pass.")
    if number < danger.passed:
        raise Illegal(f"Grim portents come in order. First take back “{danger.portents[danger.passed - 1]}”.")
    danger.passed -= 1
    play.confide(sentence(f"A grim portent of {danger.name} is still to come after all: {portent}"))


def _portent(danger: Danger, number: int) -> str:
    if number > len(danger.portents):
        raise Illegal(f"{danger.name} has {counted(len(danger.portents), 'grim portent')}.")
    return danger.portents[number - 1]
