import html

from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support.game import Game

from perilous.table.recap import escaped, recap


def test_a_recap_tells_one_session_as_it_stood_in_the_end():
    game = Game()
    ana, mara = game.join("Ana"), game.hero()
    game.edit(mara, preparation=1)
    game.do("start_session")
    game.do("add_front", name="The Drowned Choir")
    game.do("undo", entry=game.roll(mara, "parley", [1, 1]).id)
    missed = game.roll(mara, "spout-lore", [3, 3])
    game.do("set_pause", by=ana)
    game.do("spend_preparation", entry=missed.id)
    theirs = recap("The Salt Road", 1, game.log(ana), for_gm=False)
    assert [(beat.entry.type, len(beat.then)) for beat in theirs.beats] == [("start_session", 0), ("roll_move", 1)]
    assert theirs.tally == "1 roll: 0 successes, 1 at a cost, 0 misses."
    assert theirs.markdown().startswith("# The Salt Road: Session 1\n")
    assert "Drowned" not in theirs.markdown()
    assert "Drowned" in recap("The Salt Road", 1, game.log(), for_gm=True).markdown()


@given(st.text('ab1 .:)(![]<>#*_`~|&;-+=\\/\n"', min_size=1).filter(str.strip))
@example("[click](http://example.com) <script>alert(1)</script>")
@example("1. one")
@example("- - -")
@example("&amp; ~~gone~~")
def test_users_text_stays_text_in_markdown(text):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(f"- {escaped(text)}")
    plain = html.escape(" ".join(text.split()), quote=False).replace('"', "&quot;")
    assert rendered == f"<ul>\n<li>{plain}</li>\n</ul>\n"


def test_a_file_name_holds_nothing_but_words():
    names = [recap(table, 2, [], for_gm=True).file_name for table in ('../a"; b\\c', "Ödemark", "???")]
    assert names == ["a-b-c-session-2-gm.md", "ödemark-session-2-gm.md", "table-session-2-gm.md"]
