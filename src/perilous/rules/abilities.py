"""What a character can do at any time with a move, an item or an ongoing spell: spend hold, drink, take a blow."""

from dataclasses import dataclass, replace

from perilous.content.effects import Amend, Choices, Guard, Option
from perilous.content.moves import Move, Source
from perilous.errors import Illegal
from perilous.rules import choices
from perilous.rules.actions import Doing
from perilous.rules.needs import Needs, needs_of
from perilous.rules.play import Play
from perilous.rules.situation import blow_on
from perilous.rules.sources import Origin, actives, sources
from perilous.rules.state import Aim, Blow, Character, OpenRoll
from perilous.rules.wording import sentence
from perilous.rules.world import World, recalled


@dataclass(frozen=True, slots=True)
class Ability:
    doing: Doing
    option: Option
    obstacle: str | None

    @property
    def key(self) -> str:
        return self.key_of(self.option.id)

    def key_of(self, option: str) -> str:
        return f"{self.doing.actor.id}#{self.doing.origin.id}#{option}"

    @property
    def needs(self) -> Needs:
        return needs_of(self.option.then, self.option.cost)

    @property
    def amends(self) -> list[str]:
        """How it changes an open roll, if it does."""
        return [action.how for action in self.option.then if isinstance(action, Amend)]


def abilities_of(world: World, character: Character, source: Source, origin: Origin) -> list[Ability]:
    doing = Doing(character, origin, source if isinstance(source, Move) else None)
    added = choices.additions(world, doing.now, source.id, "actions")[0] if isinstance(source, Move) else []
    options = [*source.actions, *added]
    return [Ability(doing, option, choices.obstacle(world, doing, option)) for option in options]


def abilities(world: World, character: Character) -> list[Ability]:
    return [each for source in _with_actions(world, character) for each in abilities_of(world, character, *source)]


@recalled
def _with_actions(world: World, character: Character) -> list[tuple[Source, Origin]]:
    added = [each.effect for each in actives(world, character, Choices) if each.effect.list == "actions"]
    return [
        (source, origin)
        for source, origin in sources(world, character)
        if source.actions or any(source.id in (effect.moves or (source.id,)) for effect in added)
    ]


@recalled
def can_amend(world: World, character: Character) -> bool:
    """Whether they have any way to change an open roll. Few do, and the rest need not be asked at every roll."""
    added = [option for each in actives(world, character, Choices) for option in each.effect.options]
    own = [option for source, _ in _with_actions(world, character) for option in source.actions]
    return any(isinstance(action, Amend) for option in (*own, *added) for action in option.then)


def answers(world: World, character: Character, blow: Blow) -> list[Ability]:
    """What this character can still do about a blow."""
    return [
        each
        for each in abilities(world, character)
        if choices.answers_a_blow(each.option) and not each.obstacle and not _out_of_reach(each, blow)
    ]


def _out_of_reach(ability: Ability, blow: Blow) -> str | None:
    guards = [action for action in ability.option.then if isinstance(action, Guard)]
    own = blow.holder == ability.doing.actor.id
    if blow.cancelled or ability.key in blow.answered or (blow.halved and any(each.how == "halve" for each in guards)):
        return "That blow has already been answered that way."
    if own and any(each.how == "redirect" for each in guards):
        return f"That blow is already on {ability.doing.actor.name}."
    if not own and all(each.target == "self" and each.how != "redirect" for each in guards):
        return f"That works only on a blow against {ability.doing.actor.name}."
    return None


def use(play: Play, ability: Ability, aim: Aim) -> None:
    doing, option = ability.doing, ability.option
    if ability.obstacle:
        raise Illegal(ability.obstacle)
    spared = play.find(Character, aim.ally) if "ally" not in ability.needs else None
    blow = _blow_meant(play, spared or doing.actor, aim.entry)
    if choices.answers_a_blow(option):
        if blow is None:
            raise Illegal("There is no open blow to answer.")
        if why := _out_of_reach(ability, blow):
            raise Illegal(why)
        blow.answered += (ability.key, *(ability.key_of(id) for id in option.rules_out))
    if blow and (aim.entry or choices.answers_a_blow(option)) and not ability.amends:
        aim = aim.over(Aim(target=blow.attacker, entry=blow.entry))
        play.amends, play.answering = blow.entry, blow.id
    play.title = f"{doing.actor.name} · {doing.origin.name}"
    play.say(f"{doing.actor.name} uses {doing.origin.name}: {sentence(option.text)}")
    # Once its hold is being spent, a roll's outcome can no longer be swapped for another.
    play.remove(*(each for each in play.held(OpenRoll, doing.actor) if each.move == doing.origin.id))
    choices.take(play, replace(doing, aim=aim), option)


def _blow_meant(world: World, character: Character, entry: int | None) -> Blow | None:
    """The blow of that entry, or with no entry the latest: on this character if there is one, else on a friend."""
    own = blow_on(world, character)
    if own and entry in (None, own.entry):
        return own
    blows = [blow for blow in world.all(Blow) if entry in (None, blow.entry) and world.find(Character, blow.holder)]
    return blows[-1] if blows else None
