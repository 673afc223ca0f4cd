"""Plausible commands at random, made from the commands' own models, so that a new command is played unasked."""

import json
import types
from random import Random
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from support.game import Game

from perilous.content.loader import core
from perilous.errors import Refusal
from perilous.rules import levels, picks
from perilous.rules.sources import own_moves, sources
from perilous.rules.state import Character, Choice, Due, Homebrew, Place
from perilous.table import character_file
from perilous.table.commands import known
from perilous.table.commands.pictures import AddPicture
from perilous.table.table import GM

# The kinds of entity that a field of each name is likely to mean. Any other id is taken from the kind of that name.
FIELDS = {
    "character": "characters ally present drives among travellers",
    "character monster": "target targets",
    "monster": "monsters attackers foe",
    "item": "weapon drop pay_with",
    "character stash follower seat": "to holder carrier employer",
    "place": "start end",
    "scene_group": "group",
    "find": "finds",
    "pack": "homebrew",
    "lasting ongoing_spell choice due": "id",
}
KINDS = {field: kinds.split() for kinds, fields in FIELDS.items() for field in fields.split()}
WORDS = ["Harrow", "a <b>bold</b> plan", "Žofia 李", "close", "2 armor", "ration"]
# Most moves refuse these, since only a few have a use for them.
SELDOM = ("intent", "entry", "extra_die", "follower", "spell", "goods", "debility", "stats")
OFTEN = ["roll_move"] * 14 + ["choose", "roll_damage", "use_move", "undo"] * 6 + ["spend_preparation", "use_item"] * 2

PACK = {"id": "own", "name": "Odds and ends", "items": [{"id": "own/lamp", "name": "Lamp"}]}


def evening(seed, word="Harrow"):
    """A party of any playbooks and levels, at a furnished table."""
    game, rng = Game(seed), Random(seed)
    seats = [game.join("Ana"), game.join("Ben")]
    for seat in (GM, *seats):
        playbook, fen = rng.choice(list(core().playbooks)).id, {"name": "Fen folk", "moves": ["Hold my breath", "Wade"]}
        hero = game.hero("Hero", playbook, by=seat, blank=False, level=rng.choice([1, 4, 10]), heritage=fen)
        game.edit(hero, preparation=2, xp=rng.choice([0, 20, 20]))
        game.do("add_treasure", character=hero, value="valuable", weight=0, quantity=3)
    furnish(game, hero, word)
    return game, rng, seats


def attempt(game, seat, body):
    """The entry, or the refusal."""
    try:
        return game.do(by=seat, **body)
    except Refusal as refusal:
        return refusal


def add_picture(game, blob="none", **fields):
    decision = game.table.decide(GM, AddPicture(blob=blob, width=1, height=1, **fields))
    game.table.apply(decision)
    return decision.entry.gm.created


def furnish(game, hero, word="Harrow"):
    """One of each thing that commands act on. `word` is in all that players may not know, and in nothing else."""
    do = game.do
    game.foe(name=word)
    game.foe(revealed=True, instinct=word, moves=[word], text=word, tags=[word], qualities=[word])
    do("save_monster", name=word, hp=3, damage="d6")
    do("add_to_scene", scene=do("add_scene", name=word, text=word).created, name=word, hp=3, damage="d6")
    move = {"what": "move", "name": word, "roll": "wis", "full": {"text": word}}
    piece = do("write_homebrew", recipe=move).created
    front = do("add_front", name=word, stakes=[word], rolls=[game.world().get(Homebrew, piece).secret]).created
    do("add_danger", front=front, name=word, portents=[word, word], doom=word)
    do("add_note", title=word, text=word)
    add_picture(game, of=do("add_person", name=word).created)
    add_picture(game, caption=word)
    do("add_person", name="Old Ferryman", secrets=word, instinct=word, knack=word, known=True)
    town = do("add_steading", name="Saltmarket", size="town", secrets=word, known=True).created
    do("move_party", place=town)
    do("set_route", start=town, end=do("add_steading", name=word, size="keep").created, known=True)
    do("roll_dice", notation=f"d6 {word}", secret=True)
    do("roll_treasure", die=6)
    do("add_pack", pack=PACK)
    do("hire", character=hero, skills={"warrior": 2})
    do("add_mount", character=hero, name="Mule", max_load=10)
    do("set_stash", name="The cart")
    do("add_flag", character=hero, text="Proud")
    do("call_for_roll", characters=[hero], stat="dex")


class Wanderer:
    def __init__(self, game, rng, never=()):
        self.game, self.rng, self.never, self.deck = game, rng, never, []

    def command(self):
        """Each kind comes up once before any comes up again, but for those of `OFTEN`."""
        if not self.deck:
            self.deck = [each for each in [*known(), *OFTEN] if each not in self.never]
            self.rng.shuffle(self.deck)
        name = self.deck.pop()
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
        if self.rng.random() < 0.8:
            body = self._sensible(name, body, world)
        if name == "use_move" and (pairs := [(s.id, a.id) for s, _ in sources(world, self.hero) for a in s.actions]):
            body |= dict(zip(("move", "action"), self.rng.choice(pairs), strict=True))
        return {**body, "type": name}

    def seat(self):
        """Someone who may well be allowed to give the last command."""
        return GM if known()[self.name].gm_only else self.rng.choice([GM, self.hero.seat or GM])

    def _sensible(self, name, body, world):
        """For the commands whose fields must agree with each other, or with the table."""
        hero, pick = self.hero, self.rng.choice
        mine = {"character": hero.id}
        match name:
            case "build_monster":
                return body | {"answers": [pick(each.answers).id for each in world.content.monster_questions]}
            case "paste_monster":
                return {"text": "Mire Rat Horde, Small\nGnaw (d6 damage) 3 HP 0 Armor\nClose\nInstinct: To swarm"}
            case "level_up" if moves := [move.id for move, why_not in levels.advances(world, hero) if not why_not]:
                return mine | {"score": body["score"], "move": pick(moves)}
            case "make_picks" if open_to := picks.pickings(world, hero):
                picking = pick(open_to)
                return mine | {"picks": {picking.key: picks.first_candidates(picking)}}
            case "prepare_spells" | "add_item" | "buy":
                return mine | ({} if name == "prepare_spells" else {"item": self._id("item")})
            case "set_stance":
                return body | {"source": pick(sources(world, hero))[0].id}
            case "tick_checklist":
                return mine | {"question": "drive"}
            case "roll_healing" if dues := [each for each in world.all(Due) if each.what == "heal"]:
                return {"character": dues[0].holder, "entry": dues[0].entry, "target": hero.id}
            case "add_pack":
                return {"pack": PACK}
            case "write_homebrew":
                return mine | {"recipe": {"what": "move", "name": "Mend", "roll": "wis", "miss": {"heal": "d4"}}}
            case "import_character":
                return {"file": json.loads(character_file.write(self.game.world(hero.seat or GM), hero))}
            case "untag_steading" if towns := [it for it in world.all(Place) if it.steading and it.steading.tags]:
                tagged = pick(towns[0].steading.tags)
                return {"place": towns[0].id, "tag": tagged.tag, "detail": tagged.detail}
            case "exchange":
                return mine | {"value": "valuable", "into": "shiny"}
            case "reveal" | "hide" | "remove_monster":
                return {"monster": self._id("monster")}
            case "add_monster" | "add_to_scene":
                return body | {"monster": pick(list(world.content.monsters)).id, "foe": None}
            case "call_for_roll" | "roll_follower":
                return body | {"move": None, "stat": "wis"}
        return body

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
            "keep": own_moves(world, self.hero),
            "size": content.steadings,
            "tag": content.steading_tags,
        }
        if self.name in ("add_item", "buy"):
            shelves["item"] = content.items
        if self.name == "use_heritage":
            return "Hold my breath"
        if name in shelves:
            return rng.choice([each.id for each in shelves[name]] or WORDS)
        if (self.name, name) == ("set_stash", "place"):
            return rng.choice(WORDS)
        kinds = ["saved_monster"] if self.name == "forget_monster" else KINDS.get(name, [name])
        entities = [each for kind in kinds for each in world.state.by_kind.get(kind, {}).values()]
        own = [each for each in entities if getattr(each, "holder", None) == self.hero.id]
        return rng.choice(own or entities).id if entities else rng.choice(WORDS)
