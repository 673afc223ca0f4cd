"""Plays for the core's entries. Each file in tests/content/plays/ has a `play = Plays()` of its own:

    @play("fighter/iron-hide")
    def _(game):
        assert game[game.having("fighter/iron-hide")].armor == 1

A play must pass with the core, and fail once its entry has lost its mechanics.
"""

from random import Random

from support.game import Game

from perilous.content.goods import Goods
from perilous.content.loader import core
from perilous.content.moves import Background, Move, Spell
from perilous.content.pack import Pack
from perilous.rules.state import Blow, Homebrew
from perilous.table.table import Table

# Whatever the modifier, from -1 to +2. With SCORES and a stat of +0, FULL is an 11 and TWELVE a 12.
MISS, PARTIAL, FULL, TWELVE = [1, 1], [4, 3], [6, 5], [6, 6]

_ANY = ("effects", "actions", "options", "picks")
_ROLLED = ("roll", "attack", "cost", "before", "then", "hit", "full", "partial", "miss")
_MOVE = (*_ANY, *_ROLLED, "role", "comes_with", "casts", "prepares", "from_book")
_MECHANICS = {
    Move: ("moves", _MOVE),
    Background: ("backgrounds", _MOVE),
    Spell: ("spells", (*_ANY, "ongoing", "while_ongoing", "ends", "then")),
    Goods: ("items", _ANY),
}


class Plays(list):
    """Pairs of an entry's id and its play. A play for several entries is given the id as well."""

    def __call__(self, *ids):
        def add(function):
            for id in ids:
                self.append((id, function if len(ids) == 1 else lambda game, id=id: function(game, id)))
            return function

        return add


def entries():
    content = core()
    return [*content.moves, *content.backgrounds, *content.spells, *content.items]


def stripped(entry):
    fields = type(entry).model_fields
    return entry.model_copy(update={name: fields[name].default for name in _MECHANICS[type(entry)][1]})


def has_mechanics(entry):
    return stripped(entry) != entry


class Stage(Game):
    """A game with shortcuts for plays. In it, the entry named by `without` does nothing."""

    def __init__(self, without=None, seed=0):
        own = []
        if without:
            entry = core().source(without)
            pack = Pack(id="stripped", name="Stripped", **{_MECHANICS[type(entry)][0]: (stripped(entry),)})
            own = [Homebrew(id="own", pack=pack)]
        self.table = self._table = Table(own, rng=Random(seed))
        self.table.apply(self.table.opening("The Salt Road"))

    def having(self, *ids, level=1, picks=None, **fields):
        """A character of the first entry's playbook, with no gear, who has these moves or this Background."""
        wanted = [core().move(id) for id in ids]
        fields = {"playbook": wanted[0].playbook or "fighter", **fields}
        fields["background"] = next((each.id for each in wanted if each.kind == "background"), None)
        hero = self.hero(**fields)
        self.edit(hero, add_moves=[each.id for each in wanted if each.kind != "background"])
        self.edit(hero, level=level)
        if picks:
            self.do("make_picks", character=hero, picks=picks)
        return hero

    def use(self, character, move, action=None, **fields):
        return self.do("use_move", character=character, move=move, action=action, **fields)

    def choose(self, entry, *options, **fields):
        return self.do("choose", entry=entry.id, options=options, **fields)

    def offered(self, character):
        """The option ids of each choice that is waiting."""
        return [[option.id for option in each.options] for each in self[character].waiting if each.options]

    def mode(self, character, move="defy-danger", **fields):
        """Rolls a move, and says whether it had `advantage`, `disadvantage` or was `normal`."""
        fields = {"stat": "str", **fields} if move == "defy-danger" else fields
        return self.do("roll_move", character=character, move=move, **fields).roll.mode

    def damage(self, character, dice, entry=None, **fields):
        """Rolls a character's damage, or what a move left to be rolled. Returns the total."""
        return self.do("roll_damage", character=character, dice=dice, entry=entry and entry.id, **fields).roll.total

    def healing(self, character, dice, entry, **fields):
        return self.do("roll_healing", character=character, dice=dice, entry=entry.id, **fields).roll.total

    def hurt(self, target, amount, **fields):
        """A hazard strikes for exactly this much, before armor."""
        return self.do("roll_damage", hazard="d20", dice=[amount], target=target, **fields)

    def lost(self, id):
        return self[id].max_hp - self[id].hp

    def give(self, character, goods):
        return self.do("add_item", character=character, item=goods).created

    def carried(self, character, name):
        return next(item for item in self[character].items if item.name == name)

    def pick(self, character, key, *ids):
        return self.do("make_picks", character=character, picks={key: ids})

    def dice(self, character, **fields):
        """Rolls a character's damage, and returns the sides of each die."""
        return self.do("roll_damage", character=character, **fields).roll.sides

    def blow(self):
        return self.world().all(Blow)[-1]
