import doctest
from pathlib import Path

import perilous.dice

MANUAL = Path(__file__).parents[2] / "docs" / "dice.md"


def test_the_examples_run():
    for failed, attempted in (doctest.testfile(str(MANUAL), module_relative=False), doctest.testmod(perilous.dice)):
        assert attempted > failed == 0
