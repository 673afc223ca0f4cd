from support.game import Game

from perilous.errors import Forbidden, NotFound

PORTENTS = ["Bells ring", "The ferry stops", "The causeway sinks"]


def prepped(**danger):
    game = Game()
    front = game.do("add_front", name="The Drowned Choir", stakes=["Who rings last?"]).created
    fields = {"name": "The ringers", "threat": "cult", "portents": PORTENTS, "doom": "Harrow drowns", **danger}
    return game, front, game.do("add_danger", front=front, **fields).created


def first_danger(game):
    return game.view().fronts[0].dangers[0]


def test_portents_are_ticked_in_order_and_the_last_brings_the_doom():
    game, _, danger = prepped()
    assert "“Bells ring” is next" in game.refused("tick_portent", danger=danger, portent=2)
    game.do("tick_portent", danger=danger, portent=1)
    assert "already" in game.refused("tick_portent", danger=danger, portent=1)
    game.do("tick_portent", danger=danger)
    assert not first_danger(game).doomed
    assert "Its doom sets in: Harrow drowns." in game.do("tick_portent", danger=danger).text
    assert first_danger(game).doomed
    assert "has 3 grim portents" in game.refused("tick_portent", danger=danger)


def test_only_the_latest_tick_is_taken_back():
    game, _, danger = prepped()
    assert "has not come to pass" in game.refused("tick_portent", danger=danger, passed=False)
    game.do("tick_portent", danger=danger)
    game.do("tick_portent", danger=danger)
    assert "The ferry stops" in game.refused("tick_portent", danger=danger, portent=1, passed=False)
    game.do("tick_portent", danger=danger, passed=False)
    assert first_danger(game).passed == 1


def test_a_stopped_danger_goes_no_further():
    game, _, danger = prepped()
    game.do("edit_danger", danger=danger, averted=True)
    assert "has been stopped" in game.refused("tick_portent", danger=danger)


def test_erasing_portents_erases_their_ticks():
    game, _, danger = prepped()
    game.do("tick_portent", danger=danger)
    game.do("edit_danger", danger=danger, portents=[])
    assert (first_danger(game).passed, first_danger(game).doomed) == (0, False)


def test_an_impulse_follows_the_type_until_the_gm_writes_their_own():
    game, _, danger = prepped()
    assert (first_danger(game).threat, "convert" in first_danger(game).impulse) == ("Cult", True)
    game.do("edit_danger", danger=danger, threat="Dragon")
    assert "hoard" in first_danger(game).impulse
    game.do("edit_danger", danger=danger, impulse="to sing")
    game.do("edit_danger", danger=danger, threat="Cabal")
    assert first_danger(game).impulse == "to sing"


def test_a_danger_moves_to_the_campaign_front_and_outlives_its_old_one():
    game, front, danger = prepped()
    campaign = game.do("add_front", name="The Long Tide", scope="campaign").created
    game.do("edit_danger", danger=danger, front=campaign)
    game.do("remove_front", front=front)
    assert first_danger(game).id == danger


def test_removing_a_front_is_undone_with_its_dangers():
    game, front, _ = prepped()
    before = game.stored()
    game.do("undo", entry=game.do("remove_front", front=front).id)
    assert game.stored() == before


def test_a_front_links_only_moves_that_the_table_has():
    game, front, _ = prepped()
    game.refused("edit_front", NotFound, front=front, rolls=["own/nothing"])
    game.do("edit_front", front=front, rolls=["defy-danger"], resolved=True)
    assert game.view().fronts[0].rolls == ("defy-danger",)
    assert game.view().fronts[0].stakes == ("Who rings last?",)


def test_players_know_nothing_of_fronts():
    game, _, danger = prepped()
    ana = game.join("Ana")
    game.do("undo", entry=game.do("tick_portent", danger=danger).id)
    game.refused("tick_portent", Forbidden, by=ana, danger=danger)
    assert game.view(ana).fronts == []
    assert [each.type for each in game.log(ana)] == ["open_table", "join"]


def test_the_books_dangers_are_all_there():
    kinds = {each.name: (len(each.threats), len(each.moves)) for each in Game().table.content.dangers}
    assert kinds == {
        "Ambitious Organizations": (6, 8),
        "Planar Forces": (6, 8),
        "Arcane Enemies": (6, 7),
        "Hordes": (4, 9),
        "Cursed Places": (6, 10),
    }
