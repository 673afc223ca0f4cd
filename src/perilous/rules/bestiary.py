"""The monsters that a table can draw on, and the making of new ones."""

import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache

from rapidfuzz import process

from perilous.content.monsters import UNLISTED, Answer, Attack, StatBlock, sort_tags
from perilous.errors import Illegal, NotFound
from perilous.rules.play import Play
from perilous.rules.state import SavedMonster
from perilous.rules.world import World

_DICE = (4, 6, 8, 10, 12)


def monsters(world: World) -> list[StatBlock]:
    """The table's own, newest first, and then those of its packs."""
    return [*(saved.block for saved in reversed(world.all(SavedMonster))), *world.content.monsters]


def search(blocks: Sequence[StatBlock], text: str) -> list[StatBlock]:
    """Those with every word somewhere, matches by name first. Failing any, those with a name spelled much like it."""
    words = [word.removesuffix("s") if len(word) > 3 else word for word in _plain(text).split()]
    if not words:
        return list(blocks)
    found = [block for block in blocks if all(word in _all_of(block) for word in words)]
    if not found:
        names = [_plain(block.name) for block in blocks]
        return [blocks[index] for _, _, index in process.extract(" ".join(words), names, score_cutoff=75)]

    def rank(block: StatBlock) -> tuple[int, ...]:
        name = _plain(block.name)
        if not all(word in name for word in words):
            return (2,)
        return (not all(f" {word}" in f" {name}" for word in words), len(name))

    return sorted(found, key=rank)


def _plain(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


@lru_cache(maxsize=2_048)
def _all_of(block: StatBlock) -> str:
    said = (block.name, block.setting, block.instinct, block.text)
    return _plain(" ".join((*said, *tags_of(block), *block.qualities, *block.moves)))


def tags_of(block: StatBlock) -> set[str]:
    return {*block.tags, *(tag for attack in block.attacks for tag in attack.tags)}


def look_up(world: World, id: str) -> StatBlock:
    saved = world.find(SavedMonster, id)
    return saved.block if saved else world.content.monsters[id]


def save(play: Play, block: StatBlock) -> SavedMonster:
    """Saves over the block's own entry if it has one, and otherwise makes one."""
    saved = play.find(SavedMonster, block.id) or play.add(SavedMonster(block=block))
    saved.block = block.model_copy(update={"id": saved.id})
    return saved


def answered(world: World, ids: Collection[str]) -> list[Answer]:
    questions = world.content.monster_questions
    if unknown := set(ids) - {answer.id for question in questions for answer in question.answers}:
        raise NotFound(f"No question about a monster has the answer “{min(unknown)}”.")
    answers = []
    for question in questions:
        given = [answer for answer in question.answers if answer.id in ids]
        if question.one and len(given) != 1:
            raise Illegal(f"“{question.name}” needs exactly one answer.")
        answers += given
    return answers


def build(name: str, attack: str, answers: Sequence[Answer]) -> StatBlock:
    """The stats that these answers add up to."""
    piercing = sum(answer.piercing for answer in answers)
    weapon, tags = sort_tags(tag for answer in answers for tag in answer.tags)
    weapon = (f"{piercing} piercing", *weapon) if piercing else weapon
    return StatBlock(
        id=UNLISTED,
        name=name,
        hp=max(1, sum(answer.hp for answer in answers)),
        armor=max(0, sum(answer.armor for answer in answers)),
        attacks=(Attack(name=attack, damage=_damage(answers), tags=weapon),),
        tags=tags,
    )


def _damage(answers: Sequence[Answer]) -> str:
    start = max((answer.die for answer in answers if answer.die), default=6)
    step = sum(sides < start for sides in _DICE) + sum(answer.die_steps for answer in answers)
    die = f"d{_DICE[max(0, min(len(_DICE) - 1, step))]}"
    keeps = {answer.keep for answer in answers if answer.keep}
    if len(keeps) == 1:
        die = f"{keeps.pop()[0]}[2{die}]"
    bonus = sum(answer.damage for answer in answers)
    return f"{die}{bonus:+}" if bonus else die


def stat_line(block: StatBlock) -> str:
    """As in "12 HP, 1 armor, Bite d8+1"."""
    numbers = [] if block.hp is None else [f"{block.hp} HP", f"{block.armor or 0} armor"]
    return ", ".join([*numbers, *(f"{attack.name} {attack.damage}" for attack in block.attacks)]) or "no stats"
