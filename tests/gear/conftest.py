import pytest
from support.game import Game


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def mara(game):
    return game.hero()
