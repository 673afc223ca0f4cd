import json

import pytest
from support.cli import perilous
from support.paper import Pdf

from perilous.content.loader import core

TINKER = """
id = "workshop"
name = "Workshop"

[[playbooks]]
id = "workshop/tinker"
name = "Tinker"
base_hp = 6
base_load = 9
damage = "d6"

[[moves]]
id = "workshop/jury-rig"
name = "Jury-Rig"
kind = "starting"
playbook = "workshop/tinker"
text = "It holds, **for now**."
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def filed(folder, playbook="thief", level=1, **changes):
    character = json.loads(perilous("character", "--playbook", playbook, "--level", level, "--seed", 1).out) | changes
    (folder / "hero.json").write_text(json.dumps(character))
    return character


@pytest.mark.parametrize(("options", "size"), [((), (595, 842)), (("--paper", "Letter"), (612, 792))])
def test_a_character_file_is_printed_with_every_move_and_spell(tmp_path, options, size):
    wizard = filed(tmp_path, "wizard", 10)

    assert perilous("sheet", "hero.json", "-o", "out.pdf", *options) == (0, "out.pdf\n", "")

    pdf = Pdf((tmp_path / "out.pdf").read_bytes())
    assert pdf.size == size
    names = [core().source(id).name for id in (*wizard["moves"], *wizard["spells"])]
    assert [each for each in (wizard["name"], *names) if each not in pdf] == []


def test_what_no_font_can_draw_is_a_warning_and_not_a_failure(tmp_path):
    filed(tmp_path, name="Rook \U0010fffd")

    done = perilous("sheet", "hero.json", "-o", "out.pdf")

    assert done.status == 0
    assert "U+10FFFD" in done.err


def test_a_pack_prints_its_own_playbooks(tmp_path):
    (tmp_path / "workshop.toml").write_text(TINKER)

    assert perilous("print", "playbooks", "--pack", "workshop.toml", "-o", "out.pdf").status == 0

    pdf = Pdf((tmp_path / "out.pdf").read_bytes())
    assert "Jury-Rig It holds, for now." in pdf
    assert "Fighter" not in pdf


@pytest.mark.parametrize(
    ("words", "printed"), [(("playbooks", "Bard"), "Arcane Art"), (("moves",), "Defy Danger"), (("gm",), "Agenda")]
)
def test_each_kind_of_blank_is_printed(tmp_path, words, printed):
    assert perilous("print", *words, "-o", "out.pdf").status == 0
    assert printed in Pdf((tmp_path / "out.pdf").read_bytes())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("sheet", "gone.json", "-o", "out.pdf"), "gone.json cannot be read"),
        (("sheet", "other.json", "-o", "out.pdf"), "not a character file"),
        (("sheet", "hero.json", "-o", "hero.json"), "over hero.json"),
        (("sheet", "hero.json", "-o", "nowhere/out.pdf"), "cannot be written"),
        (("print", "playbooks", "figther", "-o", "out.pdf"), "Did you mean “fighter”?"),
        (("print", "moves", "--pack", "gone.toml", "-o", "out.pdf"), "gone.toml"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(tmp_path, words, cause):
    hero = filed(tmp_path)
    (tmp_path / "other.json").write_text("[]")

    done = perilous(*words)

    assert done.status == 2
    assert cause in done.err
    assert not (tmp_path / "out.pdf").exists()
    assert json.loads((tmp_path / "hero.json").read_text()) == hero
