"""Plausible commands at random, made from the commands' own models, so that a new command is played unasked."""

import types
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from perilous.rules.sources import own_moves, sources
from perilous.rules.state import Character, Choice
from perilous.table.commands import known

# The kinds of entity that a field of each name is likely to mean. Any other id is taken from the kind of that name.
FIELDS = {
    "character": "characters ally present drives among travellers",
    "character monster": "target targets",
    "monster": "monsters attackers foe",
    "item": "weapon drop pay_with",
    "character stash follower seat": "to holder carrier employer",
    "place": "start end",
    "lasting ongoing_spell choice due": "id",
}
KINDS = {field: kinds.split() for kinds, fields in FIELDS.items() for field in fields.split()}
WORDS = ["Harrow", "a <b>bold</b> plan", "Žofia 李", "close", "2 armor", "ration"]
# Most moves refuse these, since only a few have a use for them.
SELDOM = ("intent", "entry", "extra_die", "follower", "spell", "goods", "debility", "stats")
OFTEN = ["roll_move"] * 14 + ["choose", "roll_damage", "use_move", "undo"] * 6 + ["spend_preparation", "use_item"] * 2


class Wanderer:
    def __init__(self, game, rng, never=()):
        self.game, self.rng, self.never = game, rng, never

    def command(self):
        name = self.rng.choice([each for each in [*known(), *OFTEN] if each not in self.never])
        self.name, world = name, self.game.world()
        self.hero = self.rng.choice(world.all(Character))
        body = self._fields(known()[name], 1.5 / len(known()[name].model_fields) + 0.05)
        if name in ("roll_move", "roll_stat", "journey") and self.rng.random() < 0.8:
            body = {field: value for field, value in body.items() if field not in SELDOM}
        if name == "choose" and (waiting := world.all(Choice)):
            choice = self.rng.choice(waiting)
            body |= {
                "entry": choice.entry,
                "options": [each.id for each in self.rng.sample(choice.options, choice.count)],
            }
        if name == "roll_damage":
            side = self.rng.choice(["character", "monster"])
            body = {side: self._id(side), "target": self._id("target")} | (
                {"entry": self._entry()} if "entry" in body else {}
            )
        if name == "use_move" and (pairs := [(s.id, a.id) for s, _ in sources(world, self.hero) for a in s.actions]):
            body |= dict(zip(("move", "action"), self.rng.choice(pairs), strict=True))
        return {**body, "type": name}

    def _fields(self, model, chance):
        return {
            name: self._value(name, field.annotation)
            for name, field in model.model_fields.items()
            if name not in ("type", "dice", *self.never) and (field.is_required() or self.rng.random() < chance)
        }

    def _value(self, name, kind):
        origin, arguments, rng = get_origin(kind), get_args(kind), self.rng
        if origin is Annotated:
            return self._value(name, arguments[0])
        if origin in (Union, types.UnionType):
            return self._value(name, rng.choice([each for each in arguments if each is not type(None)]))
        if origin is Literal:
            return rng.choice(arguments)
        if origin in (tuple, list):
            return [self._value(name, arguments[0]) for _ in range(rng.randint(1, 2))]
        if origin is dict:
            return {self._value(name, arguments[0]): self._value(name, arguments[1])}
        if isinstance(kind, type) and issubclass(kind, BaseModel):
            return self._fields(kind, 0.3)
        if kind is bool:
            return rng.random() < 0.7
        if kind in (int, float):
            return self._entry() if name == "entry" else rng.choice([0, 1, 1, 2, 3, 9])
        return self._id(name)

    def _entry(self):
        return self.rng.choice(self.game.table.log[-4:]).id

    def _id(self, name):
        world, rng = self.game.world(), self.rng
        content = world.content
        if name in ("character", "leader"):
            return self.hero.id
        if name in ("damage", "hazard", "notation", "die"):
            return rng.choice(["d6", "b[2d10]+2", "2d4-1"])
        shelves = {
            "move": [*content.common_moves, *own_moves(world, self.hero) * 2],
            "playbook": content.playbooks,
            "spell": content.spells,
            "spells": content.spells,
            "goods": content.items,
            "add_moves": content.moves,
        }
        if self.name == "level_up":
            shelves["move"] = [move for move in content.moves if move.playbook == self.hero.playbook]
        if self.name in ("add_item", "buy"):
            shelves["item"] = content.items
        if name in shelves:
            return rng.choice([each.id for each in shelves[name]] or WORDS)
        entities = [each for kind in KINDS.get(name, [name]) for each in world.state.by_kind.get(kind, {}).values()]
        own = [each for each in entities if getattr(each, "holder", None) == self.hero.id]
        return rng.choice(own or entities).id if entities else rng.choice(WORDS)
