"""What holds for the whole of the core pack."""

import re
import tomllib

import pytest

from perilous.content.loader import CORE, core

RETIRED = re.compile(
    r"\balignments?\b|\blawful\b|\bchaotic (good|neutral|evil)\b|\brac(e|es|ial)\b|\bdemihuman"
    r"|\d[\d,]* (gold )?coins?\b|[-+−]\d+ (\w+ )?(forward|ongoing)\b|\btakes? [-+−]\d"
    r"|\btrailblazer|\bquartermaster|\b(stunned|confused|scarred) \((int|wis|cha)\)",
    re.IGNORECASE,
)

# Base HP, base load, damage, and how many moves are starting, of levels 2 to 5, and of levels 6 to 10.
NUMBERS = {
    "barbarian": (8, 8, "d10", 6, 12, 8),
    "bard": (6, 9, "d6", 4, 10, 10),
    "fighter": (10, 12, "d10", 3, 10, 9),
    "paladin": (10, 12, "d10", 4, 10, 10),
    "ranger": (8, 11, "d8", 4, 11, 9),
    "thief": (6, 9, "d8", 5, 9, 9),
}
each_playbook = pytest.mark.parametrize("playbook", core().playbooks, ids=lambda playbook: playbook.id)


def texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts(each)


@pytest.mark.parametrize(
    "old",
    [
        "Take +1 forward.",
        "+2 armor forward",
        "−1 ongoing",
        "10 coins",
        "your Alignment",
        "Choose a race",
        "Trailblazer",
    ],
)
def test_the_old_rules_words_are_recognised(old):
    assert RETIRED.search(old)


def test_no_text_speaks_of_the_old_rules():
    # The terms that explain what has changed have to name it.
    packs = [tomllib.loads(file.read_text(encoding="utf-8")) for file in CORE.rglob("*.toml")]
    for pack in packs:
        pack["terms"] = [term for term in pack.get("terms", []) if term.get("kind") != "change"]
    assert [text for text in texts(packs) if RETIRED.search(text)] == []


@pytest.mark.parametrize("id", NUMBERS)
def test_a_playbook_keeps_the_base_games_numbers(id):
    playbook, moves = core().playbooks[id], [move for move in core().moves if move.playbook == id]
    tiers = [move.level if move.kind == "advanced" else move.kind for move in moves]
    counts = [tiers.count(tier) for tier in ("starting", 2, 6)]
    assert (playbook.base_hp, playbook.base_load, playbook.damage, *counts) == NUMBERS[id]


@each_playbook
def test_a_playbook_has_all_that_a_new_character_chooses_from(playbook):
    drives = [each for each in core().drives if each.playbook == playbook.id]
    backgrounds = [
        each for each in core().backgrounds if each.playbook == playbook.id and each.history and each.question
    ]
    offered = (drives, backgrounds, playbook.bonds, playbook.flags, playbook.names, playbook.looks)
    assert min(map(len, offered)) >= 3
    assert sorted(playbook.scores) == [8, 9, 12, 13, 15, 16]
    assert all("{name}" in bond for bond in playbook.bonds)
    kits = [*playbook.kit, *(kit for choice in playbook.gear for option in choice.options for kit in option.kit)]
    assert [kit.item for kit in kits if kit.item and kit.item not in core().items] == []


def test_there_are_39_magic_items_and_no_shop_sells_one():
    prices = [goods.price for goods in core().items if goods.kind == "magic"]
    assert (len(prices), set(prices)) == (39, {None, "priceless"})


def test_every_heritage_suggests_a_third_move():
    assert len(core().heritages) >= 8
    assert {len(heritage.moves) for heritage in core().heritages} == {3}
