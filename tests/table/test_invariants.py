"""What holds whatever is played."""

from random import Random

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from support.game import Game
from support.pages import render
from support.wander import Wanderer

from perilous import Table
from perilous.content.loader import core
from perilous.errors import Refusal
from perilous.table.log import STRIDE
from perilous.table.table import GM
from perilous.web.pages.frame import parts

seeds = st.integers(0, 2**32)
SECRET = "Zzyzx"
# These tell the players on purpose.
TELLING = ("reveal", "revealed", "known", "shared", "to", "held_up", "move_party", "remove_seat")


def evening(seed):
    """A party of any playbooks and levels, with a foe before them."""
    game, rng = Game(seed), Random(seed)
    seats = [game.join("Ana"), game.join("Ben")]
    for seat in (*seats, GM):
        playbook = rng.choice(list(core().playbooks)).id
        hero = game.hero("Hero", playbook, by=seat, blank=False, level=rng.choice([1, 4, 10]))
        game.edit(hero, preparation=2, xp=rng.choice([0, 20]))
        game.do("add_treasure", character=hero, value="valuable", weight=0, quantity=3)
    game.foe(revealed=True, instinct=SECRET, moves=[SECRET], text=SECRET, tags=[SECRET])
    return game, rng, seats


def attempt(game, seat, body):
    """The entry, or the refusal."""
    try:
        return game.do(by=seat, **body)
    except Refusal as refusal:
        return refusal


@settings(max_examples=20, deadline=None, phases=[Phase.generate])
@given(seeds)
def test_a_refusal_changes_nothing_undo_restores_and_all_of_it_can_be_stored(seed):
    game, rng, seats = evening(seed)
    wanderer, done = Wanderer(game, rng, never=["remove_seat"]), 0
    for _ in range(150):
        before, entries = game.stored(), len(game.table.log)
        entry = attempt(game, rng.choice([GM, GM, GM, *seats]), wanderer.command())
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


def keep_secrets(game, other_seat):
    game.foe(name=SECRET)
    game.do("save_monster", name=SECRET, hp=3, damage="d6")
    scene = game.do("add_scene", name=SECRET, text=SECRET).created
    game.do("add_to_scene", scene=scene, name=SECRET, hp=3, damage="d6")
    front = game.do("add_front", name=SECRET, stakes=[SECRET]).created
    game.do("add_danger", front=front, name=SECRET, portents=[SECRET], doom=SECRET)
    game.do("add_note", title=SECRET, text=SECRET)
    game.do("add_note", text=SECRET, to=other_seat)
    game.do("add_person", name=SECRET, known=False)
    game.do("add_person", name="Old Ferryman", secrets=SECRET, instinct=SECRET, known=True)
    game.do("add_place", name=SECRET, known=False)
    game.do("add_place", name="Saltmarket", secrets=SECRET, known=True)
    game.do("roll_dice", notation=f"d6 {SECRET}", secret=True)


@settings(max_examples=12, deadline=None, phases=[Phase.generate])
@given(seeds)
def test_no_secret_reaches_a_player_by_view_log_refusal_or_page(seed):
    game, rng, (ana, ben) = evening(seed)
    keep_secrets(game, ben)
    wanderer, heard = Wanderer(game, rng, never=TELLING), []
    for _ in range(150):
        seat = rng.choice([GM, GM, ana])
        answer = attempt(game, seat, wanderer.command())
        heard += [answer] * (seat == ana)
    screens = {each.name for each in parts.declared() if getattr(each, "kind", "") == "screen"}
    pages = [render(game.table, ana, screen=name, q=SECRET[:4]) for name in sorted(screens)]
    seen = [heard, game.view(ana), game.log(ana), game.world(ana).state.by_id, pages]
    assert SECRET in str(game.log())
    assert SECRET.lower() not in str(seen).lower()
    assert [entry.id for entry in game.log(ana)] == [STRIDE * (n + 1) for n in range(len(game.log(ana)))]
