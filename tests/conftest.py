import pytest
from support.game import Game


@pytest.fixture
def game():
    return Game()
