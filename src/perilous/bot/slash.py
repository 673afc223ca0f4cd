"""The slash commands, as Discord is told of them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind

from perilous.bot import linking, looking_up, rolling, sheets
from perilous.bot.caller import Caller, Plan

_LONGEST_TEXT = 200


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    help: str
    kind: Kind = Kind.string
    required: bool = False
    suggests: bool = True
    choices: tuple[str, ...] = ()

    @property
    def payload(self) -> dict[str, Any]:
        told = {"name": self.name, "description": self.help, "type": self.kind.value, "required": self.required}
        if self.choices:
            return told | {"choices": [{"name": each, "value": each} for each in self.choices]}
        if self.kind is Kind.string:
            return told | {"autocomplete": self.suggests, "max_length": _LONGEST_TEXT}
        return told


@dataclass(frozen=True, slots=True)
class Slash:
    help: str
    plan: Callable[[Caller], Plan]
    fields: tuple[Field, ...]


_CHARACTER = Field("character", "Which character, if you play more than one")
_EDGE = Field("edge", "What the fiction gives. The sheet adds its own", choices=("advantage", "disadvantage", "both"))
_DICE = Field("dice", "The faces of real dice, such as 6 4 1", suggests=False)
_PREPARATION = Field("preparation", "Spend 1 Preparation now. It can also be spent afterwards", Kind.boolean)
_TARGET = Field("target", "Who or what it is aimed at")
_WEAPON = Field("weapon", "Which weapon, if not the usual one")
_SPELL = Field("spell", "Which spell")
_DETAIL = Field("detail", "Whatever else it asks: an ally, a hireling, an item, a name")
_USING = (Field("using", "A move or item whose condition holds"), Field("also_using", "A second one"))

SLASHES = {
    "roll": Slash(
        "Make a move, or roll a bare stat",
        rolling.roll,
        (
            Field("move", "Which move or stat", required=True),
            Field("stat", "Which stat, where the move lets you choose"),
            _EDGE,
            _TARGET,
            _SPELL,
            _WEAPON,
            *_USING,
            _PREPARATION,
            _DICE,
            Field("intent", "To aid or to interfere"),
            Field("option", "What you choose before the roll"),
            Field("also_option", "A second one"),
            _DETAIL,
            Field("drop", "What you let fall, when far over your load"),
            _CHARACTER,
        ),
    ),
    "use": Slash(
        "Spend hold, or do what a move or an item allows",
        rolling.use,
        (Field("action", "What you do", required=True), _TARGET, _SPELL, _DETAIL, _CHARACTER),
    ),
    "damage": Slash(
        "Roll your last move’s damage, or your plain damage",
        rolling.damage,
        (_TARGET, _WEAPON, _EDGE, *_USING, _PREPARATION, _DICE, Field("attacker", "Which character or foe deals it")),
    ),
    "dice": Slash(
        "Roll any dice",
        rolling.free_dice,
        (
            Field("notation", "Such as 2d6+1, d6+d8 or b[2d10]+2 bite", required=True, suggests=False),
            _EDGE,
            _DICE,
            Field("secret", "Only you see it. At a table, this is for the GM", Kind.boolean),
        ),
    ),
    "sheet": Slash("See your sheet, in private", sheets.sheet, (_CHARACTER,)),
    "hp": Slash(
        "See or change your HP",
        sheets.hp,
        (
            Field("change", "Such as -3 or 5. Armor is not counted", Kind.integer),
            Field("set", "Your HP now", Kind.integer),
            _CHARACTER,
        ),
    ),
    "flag": Slash("Hit someone’s flag", sheets.flag, (Field("flag", "Which flag", required=True), _CHARACTER)),
    "rule": Slash(
        "Look up a move, spell, item or rule",
        looking_up.rule,
        (Field("name", "Part of its name", required=True), Field("share", "Show it to the channel", Kind.boolean)),
    ),
    "undo": Slash("Take back the last thing that you did", sheets.undo, (Field("entry", "Something earlier"),)),
    "pause": Slash(
        "Pause the table. Nobody is told who did", sheets.pause, (Field("lift", "Lift the pause", Kind.boolean),)
    ),
    "link": Slash(
        "Link your seat, and for the GM this channel, to a table",
        linking.link,
        (Field("code", "From Discord, in the table’s menu", required=True, suggests=False),),
    ),
    "unlink": Slash(
        "Unlink your seat, or this channel",
        linking.unlink,
        (Field("what", "Your seat, unless you say otherwise", choices=("seat", "channel")),),
    ),
}


def payloads() -> list[Any]:
    return [
        {"type": 1, "name": name, "description": each.help, "options": [field.payload for field in each.fields]}
        for name, each in SLASHES.items()
    ]
