"""Random prep, done with marked words, reaches a player by no road."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from support.game import Game
from support.pages import render

from perilous.errors import Refusal
from perilous.table.commands import read
from perilous.table.recap import recap
from perilous.table.table import GM

MARK = "Xyzzy"
SCREENS = ("places", "notes", "safety", "recaps")


def commands(id, other, bo):
    """Whatever holds the mark is never revealed. The ids are any that the table has made, of the right kind or not."""
    return [
        ("add_front", {"name": MARK, "stakes": [MARK]}),
        ("add_danger", {"front": id, "name": MARK, "portents": [MARK], "doom": MARK}),
        ("tick_portent", {"danger": id}),
        ("edit_front", {"front": id, "resolved": True}),
        ("remove_front", {"front": id}),
        ("add_place", {"name": f"{MARK} {id}"}),
        ("add_place", {"known": True, "secrets": MARK}),
        ("add_steading", {"place": id, "size": "city", "problem": "random", "secrets": MARK}),
        ("edit_place", {"place": id, "secrets": MARK, "prosperity": "rich"}),
        ("tag_steading", {"place": id, "tag": "safe"}),
        ("move_place", {"place": id, "x": 1, "y": 1}),
        ("set_route", {"start": id, "end": other}),
        ("remove_route", {"route": id}),
        ("remove_place", {"place": id}),
        ("add_person", {"name": MARK}),
        ("add_person", {"known": True, "instinct": MARK, "knack": MARK, "secrets": MARK}),
        ("edit_person", {"person": id, "secrets": MARK}),
        ("remove_person", {"person": id}),
        ("add_note", {"title": MARK}),
        ("add_note", {"to": bo, "text": MARK}),
        ("edit_note", {"note": id, "text": MARK, "read": True}),
        ("remove_note", {"note": id}),
    ]


@settings(max_examples=8, deadline=None)
@given(st.integers(0, 2**32))
def test_no_secret_of_the_campaign_reaches_a_player(seed):
    game = Game(seed)
    ana, bo, rng = game.join("Ana"), game.join("Bo"), game.table.rng
    made, told = ["none"], []
    for _ in range(250):
        undo = ("undo", {"entry": rng.choice(game.table.log).id})
        type, fields = rng.choice([undo, *commands(rng.choice(made), rng.choice(made), bo)])
        if type != "add_note":  # What she writes herself is no secret from her.
            try:
                told.append(game.table.decide(ana, read({"type": type, **fields})).entry.players)
            except Refusal as refusal:
                told.append(refusal)
        with suppress(Refusal):
            made += filter(None, [game.do(type, by=rng.choice([GM, GM, GM, bo]), **fields).created])

    def roads(seat):
        log = game.log(seat)
        pages = [render(game.table, seat, screen=screen) for screen in SCREENS]
        return [game.view(seat), game.world(seat).state.by_id, log, recap("", 0, log, for_gm=False).markdown(), pages]

    assert all(MARK in str(road) for road in roads(GM))
    assert MARK not in str([roads(ana), told])
    hidden = set(made[1:]) & set(game.stored()) - set(game.world(ana).state.by_id)
    assert not [id for id in hidden if id in game.view(ana).model_dump_json()]
