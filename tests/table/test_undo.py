from perilous.errors import Forbidden, NotFound
from perilous.table.log import STRIDE


def test_undo_takes_back_a_miss_and_leaves_it_struck_out(game):
    mara = game.hero()
    slip = game.roll(mara, "spout-lore", [1, 1])
    game.do("undo", entry=slip.id)
    assert game[mara].xp == 0
    assert [entry.undone for entry in game.log() if entry.id == slip.id] == [True]
    assert "already" in game.refused("undo", entry=slip.id)


def test_a_later_change_to_the_same_field_stands_in_the_way_until_it_is_undone(game):
    mara = game.hero()
    first, second = game.roll(mara, "spout-lore", [1, 1]), game.roll(mara, "parley", [1, 1])
    assert f"entry {second.id}" in game.refused("undo", entry=first.id)
    game.do("undo", entry=second.id)
    game.do("undo", entry=first.id)
    assert game[mara].xp == 0


def test_an_unrelated_later_roll_does_not_and_never_reopens_the_undone_one(game):
    mara = game.hero()
    game.edit(mara, preparation=1)
    slip, later = game.roll(mara, "spout-lore", [3, 3]), game.roll(mara, "parley", [6, 6])
    game.do("undo", entry=slip.id)
    game.do("undo", entry=later.id)
    game.refused("spend_preparation", entry=slip.id)


def test_what_was_built_on_an_entry_comes_off_first(game):
    made = game.do("create_character", name="Mara", playbook="fighter")
    shot = game.roll(made.created, "volley", [6, 6])
    game.do("roll_damage", character=made.created, entry=shot.id)
    game.refused("undo", entry=made.id)
    game.refused("undo", entry=shot.id)


def test_undo_never_leaves_hp_above_its_maximum(game):
    mara = game.hero()
    tougher = game.edit(mara, adjust={"max_hp": 5})
    game.edit(mara, hp=28)
    game.do("undo", entry=tougher.id)
    assert (game[mara].hp, game[mara].max_hp) == (23, 23)


def test_players_undo_their_own_and_cannot_find_a_secret(game):
    ana, ben = game.join("Ana"), game.join("Ben")
    slip = game.roll(game.hero(by=ana), "spout-lore", [1, 1], by=ana)
    secret = game.do("roll_dice", notation="d6", secret=True)
    game.refused("undo", Forbidden, by=ben, entry=slip.id)
    assert game.refused("undo", NotFound, by=ana, entry=secret.id) == game.refused(
        "undo", NotFound, by=ana, entry=secret.id + 1
    )
    game.do("undo", entry=secret.id)
    game.do("undo", by=ana, entry=slip.id)
    ids = [entry.id for entry in game.log(ana)]
    assert ids == [STRIDE * (n + 1) for n in range(len(ids))]
