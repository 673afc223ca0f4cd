"""Custom moves, items and spells that are written at the table. Each is a small pack of its own."""

from collections.abc import Collection

from perilous.content.checking import faults_in
from perilous.content.faults import did_you_mean
from perilous.content.goods import Goods
from perilous.content.loader import Draft
from perilous.content.pack import Entry, Pack
from perilous.content.recipes import MoveRecipe, Recipe, SpellRecipe
from perilous.content.words import slug
from perilous.errors import Illegal, Malformed
from perilous.rules import gear, homebrew, lasting, levels, spellbook
from perilous.rules.play import Play
from perilous.rules.state import Character, Front, Homebrew, Item
from perilous.rules.world import World

HOUSE = Pack(id="house", name="House rules")


def written(world: World) -> list[Homebrew]:
    return [each for each in world.all(Homebrew) if each.recipe and not each.removed]


def id_of(piece: Homebrew) -> str:
    """A spell's id is shorter than that of the move that knows it."""
    return min((each.id for _, each in piece.pack.entries()), key=len)


def spell_lists(world: World) -> list[str]:
    return list(dict.fromkeys(move.prepares for move in world.content.moves if move.prepares))


def _pack(play: Play, recipe: Recipe, id: str) -> Pack:
    if isinstance(recipe, SpellRecipe) and recipe.casters not in spell_lists(play):
        raise Illegal(f"Nobody casts “{recipe.casters}” spells." + did_you_mean(recipe.casters, spell_lists(play)))
    pack = HOUSE.holding(recipe.entries(id))
    if faults := faults_in(Draft.of(pack), play.content):
        raise Malformed(faults[0].problem)
    return pack


def _for_the_few(recipe: Recipe) -> bool:
    return isinstance(recipe, MoveRecipe) and not recipe.everyone


def write(play: Play, recipe: Recipe, author: str | None) -> Homebrew:
    # The random part keeps it apart from a namesake at any table that its character moves to.
    id = f"{HOUSE.id}/{slug(recipe.name)[:60] or recipe.what}-{play.rng.getrandbits(24):06x}"
    piece = homebrew.define(play, _pack(play, recipe, id))
    piece.recipe, piece.author = recipe, author
    piece.secret = id if author is None and _for_the_few(recipe) else None
    return piece


def rewrite(play: Play, piece: Homebrew, recipe: Recipe) -> None:
    if piece.recipe is None or piece.recipe.what != recipe.what:
        raise Illegal(f"That is not a custom {recipe.what}. Write a new one.")
    before, pack = piece.pack, _pack(play, recipe, id_of(piece))
    homebrew.revise(play, piece, pack)
    piece.recipe = recipe
    piece.secret = piece.secret if _for_the_few(recipe) else None
    for old, new in zip(before.items, pack.items, strict=True):
        _update_carried(play, old, new)


def _update_carried(play: Play, old: Goods, new: Goods) -> None:
    """Those that are carried follow the change, but for what was pencilled on them."""
    for item in (each for each in play.all(Item) if each.source == old.id):
        for field in ("name", "weight", "tags", "price"):
            if getattr(item, field) == getattr(old, field):
                setattr(item, field, getattr(new, field))
        if item.uses is not None and item.uses >= (gear.full_uses(item) or 0):
            item.uses = None


def give(play: Play, piece: Homebrew, character: Character) -> None:
    lists = [book.list for book in spellbook.spellbooks(play, character)]
    if isinstance(recipe := piece.recipe, SpellRecipe) and recipe.casters not in lists:
        raise Illegal(f"{character.name} casts no {recipe.casters} spells. Write it as a move instead.")
    piece.secret = None
    for move in piece.pack.moves:
        if move.kind != "special" and move.id not in character.moves:
            levels.learn(play, character, move)
    for goods in piece.pack.items:
        gear.stow(play, gear.item_of(character, goods))
        play.say(f"{character.name} gains {goods.name}.")


def link(piece: Homebrew, front: Front) -> None:
    if not isinstance(piece.recipe, MoveRecipe):
        raise Illegal("Only a move can belong to a front.")
    front.rolls = tuple(dict.fromkeys((*front.rolls, id_of(piece))))


def erase(play: Play, piece: Homebrew, sheets: list[Character], fronts: list[Front]) -> list[Entry]:
    """Takes it off these sheets and fronts. Anyone else who has it keeps it, as does whoever carries an item."""
    ids = {each.id for _, each in piece.pack.entries()}
    for character in sheets:
        for id in ids:
            character.moves.pop(id, None)
            lasting.end_source(play, character, id)
        character.prepared = tuple(id for id in character.prepared if id not in ids)
        character.forgotten = tuple(id for id in character.forgotten if id not in ids)
    for front in fronts:
        front.rolls = tuple(id for id in front.rolls if id not in ids)
    return homebrew.remove(play, piece)


def spring(play: Play, named: Collection[str]) -> None:
    """A secret move that the GM names before the table, to call for it, roll it or give it, is a secret no more."""
    for piece in play.all(Homebrew):
        if piece.secret in named:
            piece.secret = None


def house_pack(world: World) -> Pack:
    """All that was written at the table, as one pack for another."""
    return HOUSE.holding(entry for each in written(world) for entry in each.pack.entries())
