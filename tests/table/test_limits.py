"""No table can grow, or work, until it holds the others up."""

import pytest
from support.game import Game
from support.pages import render

from perilous import Table
from perilous.errors import TooLarge
from perilous.table import limits
from perilous.web.pages.frame import templates


def test_a_full_table_takes_no_more_foes_until_one_goes():
    game = Game()
    last = [game.foe(count=50) for _ in range(4)][-1]
    assert "at most 200" in game.refused("add_monster", TooLarge, name="Rat")
    game.do("remove_monster", monster=last)
    game.foe()


def test_a_full_pack_takes_nothing_new_given_or_imported(monkeypatch):
    game = Game()
    mara, odo = game.hero(), game.hero("Odo")
    rope, _, lamp = game.item(mara, "Rope"), game.item(mara, "Chalk"), game.item(odo, "Lamp")
    monkeypatch.setattr(limits, "MOST_HELD", 2)
    game.refused("add_item", TooLarge, character=mara, name="Pole")
    game.refused("give_item", TooLarge, item=lamp, to=mara)
    game.do("edit_item", item=rope, weight=1)
    monkeypatch.setattr(limits, "MOST_HELD", 1)
    with pytest.raises(TooLarge):
        Table.load(game.export())


def test_effects_that_multiply_are_cut_short():
    casts, holds = ", ".join(['{ do = "cast" }'] * 50), ", ".join(['{ do = "hold", amount = 1 }'] * 50)
    game = Game(
        pack=f"""
        id = "own"
        name = "Own"
        spells = [{{ id = "own/hum", name = "Hum", list = "own", level = 0, then = [{holds}] }}]
        [[moves]]
        id = "own/study"
        name = "Study"
        kind = "custom"
        prepares = "own"
        [[moves]]
        id = "own/echo"
        name = "Echo"
        kind = "custom"
        casts = "own"
        then = [{casts}]
        effects = [{{ do = "spell_access", list = "own", spells = ["own/hum"] }}]
        """
    )
    game.edit(mara := game.hero(), add_moves=["own/echo", "own/study"])
    assert "without end" in game.refused("use_move", character=mara, move="own/echo", spell="own/hum")


def test_a_table_takes_only_so_many_definitions():
    moves = [{"id": f"own/m{number}", "name": "Move", "kind": "special"} for number in range(3_001)]
    assert "3,000" in Game().refused("add_pack", TooLarge, pack={"id": "own", "name": "Own", "moves": moves})


def test_a_page_that_is_out_of_time_shows_its_texts_as_typed(monkeypatch):
    game = Game()
    game.do("add_note", text="**Run** <b>")
    assert "<strong>Run</strong> &lt;b&gt;" in render(game.table, "gm", screen="notes")
    monkeypatch.setattr(templates, "MARKDOWN_TIME", 0)
    assert "**Run** &lt;b&gt;" in render(game.table, "gm", screen="notes")
