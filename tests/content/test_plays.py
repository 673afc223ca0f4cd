"""Every entry of the core that has mechanics is played, and its play notices when they are gone."""

from importlib import import_module
from pathlib import Path

import pytest
from support.plays import Stage, entries, has_mechanics

pytest.register_assert_rewrite("content.plays")
FILES = sorted(Path(__file__).with_name("plays").glob("*.py"))
PLAYS = [pair for file in FILES for pair in import_module(f"content.plays.{file.stem}").play]
each_play = pytest.mark.parametrize(("id", "play"), PLAYS, ids=[id for id, _ in PLAYS])


@each_play
def test_an_entry_plays_as_written(id, play):
    play(Stage())


@each_play
def test_a_play_fails_once_its_entry_does_nothing(id, play):
    game = Stage(without=id)
    with pytest.raises((Exception, pytest.fail.Exception)):
        play(game)


def test_a_narrative_entry_has_no_mechanics():
    assert [each.id for each in entries() if each.narrative and has_mechanics(each)] == []
