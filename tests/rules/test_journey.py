import pytest

from perilous.errors import Forbidden


@pytest.fixture
def party(game):
    party = game.hero(), game.hero("Finch", "thief")
    for traveller in party:
        game.item(traveller, "Trail food", "ration", "5 uses", weight=1)
    return party


def set_out(game, leader, dice, days=3, **more):
    return game.do("journey", leader=leader, days=days, destination="Harrow", dice=dice, **more)


def test_a_full_success_is_one_boon_and_no_trouble(game, party):
    trip = set_out(game, party[0], [5, 5])
    game.refused("choose", entry=trip.id, options=["provisions", "sign"])
    game.do("choose", entry=trip.id, options=["provisions"])
    assert [game[each].rations for each in party] == [3, 3]
    game.refused("choose", entry=trip.id, options=["ambush"])


@pytest.mark.parametrize(("boon", "trouble"), [("faster", "slower"), ("provisions", "hunger")])
def test_the_trouble_comes_second_and_cannot_contradict_the_boon(game, party, boon, trouble):
    trip = set_out(game, party[0], [4, 4])
    assert "first" in game.refused("choose", entry=trip.id, options=["ambush"])
    game.do("choose", entry=trip.id, options=[boon])
    game.refused("choose", entry=trip.id, options=[trouble])
    assert "danger" in game.do("choose", entry=trip.id, options=["ambush"]).text


def test_any_traveller_names_a_discovery_and_only_the_gm_the_trouble(game, party):
    ben = game.join("Ben")
    game.do("assign_character", character=party[1], seat=ben)
    trip = set_out(game, party[0], [4, 4])
    game.refused("choose", by=ben, entry=trip.id, options=["discovery"])
    game.do("choose", by=ben, entry=trip.id, options=["discovery"], text="The Drowned Belfry")
    game.refused("choose", Forbidden, by=ben, entry=trip.id, options=["hunger"])
    assert "The Drowned Belfry" in [place.name for place in game.view(ben).places]


def test_a_miss_marks_xp_offers_nothing_and_names_the_hungry(game, party):
    trip = set_out(game, party[0], [1, 2], days=7)
    assert "Finch is 2 rations short" in trip.text
    assert (game[party[0]].xp, game[party[0]].waiting) == (1, [])


def test_the_absent_eat_nothing_and_preparation_feeds_nobody_twice(game, party):
    mara, finch = party
    game.do("start_session", present=[mara])
    game.edit(mara, preparation=1)
    game.do("spend_preparation", entry=set_out(game, mara, [3, 3]).id)
    assert (game[mara].rations, game[finch].rations, len(game[mara].waiting)) == (2, 5, 2)
