"""The core as a whole: nothing is missing, and nothing is left of the rules that were replaced."""

import re
from collections import Counter

import pytest

from perilous.content.loader import CORE, core


@pytest.mark.parametrize(
    ("playbook", "numbers", "moves"),
    [
        ("cleric", (8, 10, "d6"), (5, 11, 10)),
        ("wizard", (4, 7, "d4"), (5, 10, 10)),
        ("druid", (6, 6, "d6"), (5, 10, 9)),
        ("immolator", (4, 9, "d8"), (5, 9, 4)),
    ],
)
def test_a_caster_has_the_numbers_and_moves_of_the_book(playbook, numbers, moves):
    book = core().playbooks[playbook]
    own = Counter((move.kind, move.level) for move in core().moves if move.playbook == playbook)
    assert (book.base_hp, book.base_load, book.damage) == numbers
    assert (own["starting", 2], own["advanced", 2], own["advanced", 6]) == moves


@pytest.mark.parametrize("playbook", core().playbooks, ids=lambda playbook: playbook.id)
def test_a_playbook_offers_enough_to_make_someone(playbook):
    backgrounds = [each for each in core().backgrounds if each.playbook == playbook.id]
    drives = [each for each in core().drives if each.playbook == playbook.id]
    assert min(map(len, (backgrounds, drives, playbook.bonds, playbook.flags, playbook.names, playbook.looks))) >= 3
    assert all(each.history and each.question for each in backgrounds)
    assert sorted(playbook.scores) == [8, 9, 12, 13, 15, 16]


def test_there_are_63_spells_of_which_13_must_be_sustained():
    assert Counter(spell.list for spell in core().spells) == {"cleric": 33, "wizard": 30}
    assert sum(spell.while_ongoing == "upkeep" for spell in core().spells) == 13


def test_no_playbook_or_spell_speaks_of_the_old_rules():
    old = re.compile(r"alignment|\brace\b|\d coins|[+−-]\d (forward|ongoing)|trailblazer|quartermaster", re.IGNORECASE)
    files = [*CORE.glob("playbooks/*.toml"), *CORE.glob("spells/*.toml")]
    assert len(files) == 12
    assert [(file.name, found[0]) for file in files if (found := old.search(file.read_text(encoding="utf-8")))] == []
