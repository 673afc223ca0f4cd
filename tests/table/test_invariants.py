"""What holds whatever is played."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.wander import Wanderer, attempt, evening

from perilous import Table
from perilous.errors import Refusal
from perilous.table.commands import known


@settings(max_examples=15, deadline=None, phases=[Phase.generate])
@given(st.integers(0, 2**32))
def test_a_refusal_changes_nothing_undo_restores_and_all_of_it_can_be_stored(seed):
    game, rng, seats = evening(seed)
    wanderer, done = Wanderer(game, rng, never=["remove_seat"]), 0
    for _ in range(160):
        before, entries, body = game.stored(), len(game.table.log), wanderer.command()
        entry = attempt(game, rng.choice([wanderer.seat()] * 8 + seats), body)
        if isinstance(entry, Refusal):
            assert (game.stored(), len(game.table.log)) == (before, entries)
            continue
        done += 1
        assert entry.text
        if entry.can_undo and rng.random() < 0.3:
            game.do("undo", entry=entry.id)
            assert game.stored() == before
    assert done > 20
    assert all(0 <= each.hp <= each.max_hp for each in game.view().characters)
    copy = Table.load(game.export())
    assert (copy.view(), copy.log()) == (game.view(), game.log())


def test_random_play_succeeds_with_nearly_every_command():
    """Or the properties would hold of little more than refusals."""
    done = set()
    for seed in range(15):
        game, rng, _ = evening(seed)
        wanderer, furnished = Wanderer(game, rng), len(game.table.log)
        for _ in range(160):
            body = wanderer.command()
            attempt(game, wanderer.seat(), body)
        done |= {entry.type for entry in game.table.log[furnished:]}
    assert len(never := set(known()) - done) <= len(known()) // 15, never
