"""Where a creature's effects come from: moves, Background, picks, gear, spells, and whatever is lasting."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from perilous.content.effects import Choices, Grant, Option, Standing
from perilous.content.moves import Move, Pick, Source
from perilous.rules import gear, hirelings, steadings
from perilous.rules.state import Call, Character, Follower, Item, Lasting, OngoingSpell
from perilous.rules.world import Creature, World

S = TypeVar("S", bound=Standing, covariant=True)


@dataclass(frozen=True, slots=True)
class Origin:
    """The move, item or spell that an effect belongs to."""

    id: str
    name: str
    item: Item | None = None
    lasting: Lasting | None = None
    hireling: Follower | None = None

    @classmethod
    def of(cls, source: Source, item: Item | None = None) -> "Origin":
        return cls(source.id, item.name if item else source.name, item)

    @property
    def keys(self) -> tuple[str, ...]:
        """What `using` can call it. The first is its own."""
        entity = self.lasting or self.item
        return (entity.id, self.id) if entity else (self.id,)


@dataclass(frozen=True, slots=True)
class Active(Generic[S]):
    effect: S
    origin: Origin


def pick_key(source: Source, pick: Pick) -> str:
    return f"{source.id}#{pick.id}"


def taken_at(world: World, character: Character) -> dict[str, int]:
    """The ids of a character's own moves and Backgrounds, each with the level at which it was gained."""
    return world.recall(("taken", character.id), lambda: _taken_at(world, character))


def _taken_at(world: World, character: Character) -> dict[str, int]:
    content = world.content
    queue = [(character.playbook, 1), (character.background.move or "", 1), *character.moves.items()]
    queue += [(id, character.level) for id in lent(world, character)]
    # A granted move stays for as long as its hold does, though the item that it came from is used up.
    held = (content.moves.find(id) for id in character.hold)
    queue += [(move.id, character.level) for move in held if move and move.kind == "granted"]
    taken: dict[str, int] = {}
    for id, level in queue:
        source = content.find_move(id) or content.playbooks.find(id)
        if source and id not in taken:
            taken[id] = level
            queue += [(granted, level) for granted in _granted(character, source)]
    replaced = {move.replaces for id in taken if (move := content.find_move(id))}
    return {id: level for id, level in taken.items() if id not in replaced and id != character.playbook}


def lent(world: World, character: Character) -> list[str]:
    """The moves that they have for as long as they carry some item."""
    carried = (world.content.items.find(item.source) for item in world.held(Item, character))
    return [id for goods in carried if goods for id in _granted(character, goods)]


def _granted(character: Character, source: Source) -> Iterator[str]:
    effects = list(source.effects)
    for pick in source.picks:
        picked = character.picks.get(pick_key(source, pick), ())
        effects += [effect for option in pick.options if option.id in picked for effect in option.effects]
        if pick.of in ("moves", "backgrounds"):
            yield from picked
    for effect in effects:
        if isinstance(effect, Grant) and character.playbook in (effect.playbooks or (character.playbook,)):
            yield from effect.grants
    if isinstance(source, Move):
        yield from source.comes_with


def own_moves(world: World, character: Character) -> list[Move]:
    """Their Background and playbook moves, without those that everyone has."""
    return [world.content.move(id) for id in taken_at(world, character)]


def origin_of(world: World, character: Character, move: Move) -> Origin:
    """A move that an item grants is paid for from that item's uses."""
    for item in world.held(Item, character) if move.kind == "granted" else ():
        if (goods := world.content.items.find(item.source)) and move.id in _granted(character, goods):
            return Origin(move.id, move.name, item)
    return Origin.of(move)


def of_the_trade(character: Character, move: Move) -> bool:
    """Casting and the moves of their own playbook: what a spell with `no_moves` takes away."""
    return bool(move.casts or move.prepares) or (move.playbook == character.playbook and move.kind != "background")


def knows(world: World, character: Character, move: Move) -> bool:
    """A custom move, such as a front's, is anyone's to make when the GM calls on them for it."""
    if move.kind in ("basic", "special") or move.id in taken_at(world, character):
        return True
    return move.kind == "custom" and any(call.move == move.id for call in world.held(Call, character))


def levels_with(world: World, character: Character, source: str) -> int:
    """Their level as far as one move goes: a Ranger who takes up spells casts as a level 1 cleric."""
    return max(1, character.level - taken_at(world, character).get(source, 1) + 1)


def sources(world: World, character: Character) -> Iterator[tuple[Source, Origin]]:
    content = world.content
    playbook = content.playbooks[character.playbook]
    # The same spell cast twice does its work once.
    ongoing = [content.spells.find(id) for id in dict.fromkeys(s.spell for s in world.held(OngoingSpell, character))]
    own = own_moves(world, character)
    if any(spell and spell.while_ongoing == "no_moves" for spell in ongoing):
        own = [move for move in own if not of_the_trade(character, move)]
    for source in (playbook, *content.common_moves, *own, *ongoing):
        if source:
            yield source, Origin.of(source)
    for item in world.held(Item, character):
        if (goods := content.items.find(item.source)) and (item.worn or not gear.is_armor(item)):
            yield goods, Origin.of(goods, item)
    for hireling, skill in hirelings.at_work(world, character):
        yield skill, Origin(skill.id, skill.name, hireling=hireling)


def actives(world: World, creature: Creature, kind: type[S]) -> list[Active[S]]:
    """Every standing effect of one kind that reaches a creature, whether or not it applies just now."""
    found = world.recall(("actives", creature.id), lambda: _reaching(world, creature))
    return [each for each in found if isinstance(each.effect, kind)]  # type: ignore[misc]


def _reaching(world: World, creature: Creature) -> list[Active[Standing]]:
    found = [each for each in _own(world, creature) if each.effect.reaches != "others"]
    if isinstance(creature, Character):
        found += [Active(effect, Origin(id, name)) for id, name, effect in steadings.effects_here(world)]
        for other in world.party():
            if other.id != creature.id:
                found += [each for each in _own(world, other) if each.effect.reaches != "self"]
    return found


def _own(world: World, creature: Creature) -> list[Active[Standing]]:
    def gather() -> list[Active[Standing]]:
        found: list[Active[Standing]] = []
        if isinstance(creature, Character):
            owned = list(sources(world, creature))
            found += [Active(effect, origin) for source, origin in owned for effect in source.effects]
            added = [each.effect for each in found if isinstance(each.effect, Choices)]
            for source, origin in owned:
                for option in _picked(creature, source, added):
                    found += [Active(effect, origin) for effect in option.effects]
        for lasting in world.held(Lasting, creature):
            origin = Origin(lasting.source, lasting.label, lasting=lasting)
            found += [Active(effect, origin) for effect in lasting.effects]
        return found

    return world.recall(("own effects", creature.id), gather)


def _picked(character: Character, source: Source, added: list[Choices]) -> Iterator[Option]:
    for pick in source.picks:
        picked = character.picks.get(pick_key(source, pick), ())
        more = (option for each in added if each.list == pick.id and source.id in each.moves for option in each.options)
        yield from (option for option in (*pick.options, *more) if option.id in picked)
