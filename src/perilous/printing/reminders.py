"""The rules that belong to no move, in few words, as this table's settings have them."""

from perilous.content.pack import Content
from perilous.content.words import DEBILITIES, PRICES
from perilous.printing import blocks as b
from perilous.printing.blocks import Block
from perilous.rules.state import Settings

DRIVE = "do its deed: 1 XP at End of Session"
XP = "Mark one on every miss."
HERITAGE = (
    "Mark a box as each session starts, and when your heritage costs you something. Erase a mark to make one of its "
    "moves without rolling, or to take a 10+ when you Spout Lore about it."
)
_FLAG_XP = {
    "hitter": "whoever hit a flag marks 1 XP",
    "owner": "whoever had a flag hit marks 1 XP",
    "both": "whoever hit a flag or had one hit marks 1 XP",
}


def exchange(settings: Settings) -> str:
    return f"{settings.exchange_rate} of a tag make 1 of the next"


def rule(name: str, text: str) -> Block:
    return b.line(b.bold(f"{name}. "), text)


def rolling() -> list[Block]:
    debilities = ", ".join(f"{name.title()} ({stat.upper()})" for stat, name in DEBILITIES.items())
    rules = [
        rule("A move", "Roll 2d6 and add one number. 7+ is a hit, and 10+ a full one. 6 or less is a miss: mark 1 XP."),
        rule("Advantage", "Roll one extra die and drop the lowest."),
        rule("Disadvantage", "Roll one extra die and drop the highest. Neither stacks, and with both, roll normally."),
        rule("Preparation", "The only flat bonus: spend 1 for +1, before or after the dice fall, once a roll."),
        rule("Debilities", f"Each gives disadvantage with its stat, and leaves the modifier alone: {debilities}."),
    ]
    return b.section("Rolling", rules)


def damage(settings: Settings) -> list[Block]:
    extras = "are added once, afterwards" if settings.damage_bonuses == "add" else "give advantage instead of adding"
    return [
        rule(
            "Damage",
            f"With advantage, roll the die twice and keep the higher; with disadvantage, the lower. "
            f"Extras such as +1d4 {extras}.",
        ),
        rule(
            "Armor",
            "Take it off each blow: the best suit worn, plus every +armor, less piercing. Halve a blow "
            "before armor, rounding up. At 0 HP, roll Last Breath.",
        ),
    ]


def ties(settings: Settings) -> list[Block]:
    rules = [
        rule("Bonds", f"At most 4+CHA. They earn no XP, and add up to +{settings.bond_cap} to Aid or Interfere."),
        rule(
            "Flags",
            "At most 4+CHA. A flag invites the others to draw something out of you. Nobody hits their own. "
            f"At End of Session, {_FLAG_XP[settings.flag_xp]}.",
        ),
        *([rule("Heritage", HERITAGE)] if settings.heritage else []),
        rule("Levels", f"The next one costs your level + {settings.level_cost} XP."),
    ]
    return b.section("Your character", rules)


def value_tags(content: Content, settings: Settings) -> list[Block]:
    rows = [[b.bold(term.name), b.stack(b.prose(term.text))] for id in PRICES if (term := content.terms.find(id))]
    paying = "Pay with the smallest treasure that covers the price. Used gear sells for one tag less."
    return b.section("Value Tags", [b.table((), rows, (2, 8)), b.line(paying)], exchange(settings))
