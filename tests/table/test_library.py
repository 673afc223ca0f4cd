import doctest
from pathlib import Path

import pytest

from perilous import Malformed, Table


def test_the_manuals_examples_run():
    result = doctest.testfile(str(Path(__file__).parents[2] / "docs" / "library.md"), module_relative=False)
    assert (result.failed, result.attempted > 5) == (0, True)


def test_a_seed_gives_the_same_game():
    first, second = (Table(seed=7).do("roll_dice", notation="20d20").roll for _ in range(2))
    assert first == second


def test_a_nameless_table_or_seat_is_refused():
    for nameless in (Table, Table().join):
        with pytest.raises(Malformed, match="Name is needed"):
            nameless(" ")
