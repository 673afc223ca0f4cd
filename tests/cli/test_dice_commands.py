import json
import os
import subprocess
import sys

import pytest
from support.cli import perilous

from perilous.cli import output
from perilous.version import VERSION


def spawn(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True, timeout=120)


def test_a_move_is_rolled_with_real_dice():
    done = perilous("roll", "2d6+2", "dis", "--dice", "6,4,1", "--json")
    assert json.loads(done.out) == {"total": 7, "dice": [6, 4, 1], "kept": [4, 1], "outcome": "partial"}


def test_damage_has_no_outcome():
    done = perilous("roll", "b[2d10]+2", "dis", "--dice", "3,8", "--json")
    assert json.loads(done.out) == {"total": 10, "dice": [3, 8], "kept": [8]}


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["2d6+1 climb", "adv", "--dice", "2,5,6"], "2d6+1 climb with advantage: (2) 5 6 +1 = 12, full success"),
        (["2d6", "-1", "adv", "dis", "--dice", "3 4"], "2d6-1: 3 4 -1 = 6, miss"),
        (["-1+d4", "--dice", "3"], "d4-1: 3 -1 = 2"),
        (["w[2d8]", "adv", "--dice", "3,8"], "w[2d8], which advantage does not change: 3 (8) = 3"),
    ],
)
def test_a_roll_shows_its_working(words, line):
    assert perilous("roll", *words) == (0, line + "\n", "")


def test_a_seed_repeats_a_roll():
    first, again, other = (perilous("roll", "20d20", "--seed", seed).out for seed in "001")
    assert first == again != other


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["roll", "3d6 d1"], "character 5"),
        (["roll", "1001d6"], "1,000"),
        (["roll", "2d6", "avd"], "adv or dis"),
        (["roll", "2d6", "--jsno"], "--jsno"),
        (["roll", "2d6", "adv", "--dice", "3,4"], "Roll 3d6"),
        (["roll", "2d6", "--dice", "3,x"], "whole numbers"),
        (["roll", "2d6", "--dice", "3,4", "--seed", "1"], "not both"),
        (["odds", "1000d1000"], "too many outcomes"),
        (["odds", "2d6", "adv", "--compare"], "every mode"),
    ],
)
def test_bad_input_exits_2_with_one_line(words, cause):
    done = perilous(*words)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err


def test_odds_are_fractions_in_strings():
    odds = json.loads(perilous("odds", "2d6", "adv", "--json").out)
    assert odds.pop("distribution")["12"] == "2/27"
    assert odds == {"mean": "203/24", "miss": "7/36", "partial": "97/216", "full": "77/216"}
    assert json.loads(perilous("odds", "d2", "--json").out) == {"mean": "3/2", "distribution": {"1": "1/2", "2": "1/2"}}


def test_odds_are_drawn():
    rows = {line.split()[0]: line for line in perilous("odds", "2d6").out.splitlines() if line}
    assert "16.7%" in rows["7"]
    assert rows["7"].count("█") == 6 * rows["2"].count("█") > 0
    assert rows["full"].split() == ["full", "16.7%", "1/6"]


def test_a_wide_distribution_fits_a_screen():
    assert len(perilous("odds", "10d100").out.splitlines()) <= 44


def test_modes_are_compared_with_preparation_in_hand():
    words = ["odds", "2d6", "--compare", "--preparation"]
    assert json.loads(perilous(*words, "--json").out)["normal"]["miss"] == "5/18"
    assert perilous(*words).out.splitlines()[2].split() == ["disadvantage", "-1", "normal", "+1", "advantage"]


@pytest.mark.parametrize(
    ("terminal", "no_color", "coloured"), [(True, "", True), (True, "1", False), (False, "", False)]
)
def test_colour_respects_pipes_and_no_color(monkeypatch, terminal, no_color, coloured):
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b[" in perilous("roll", "2d6", terminal=terminal).out) == coloured


def test_users_text_cannot_drive_the_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    output.say("\x1b]0;title\x07Ma\x1b[2Jra\x9b1m\r\x08\u202e\x1b")
    assert capsys.readouterr().out == "Mara\n"


def test_a_narrow_encoding_gets_the_nearest_characters():
    drawn = spawn("-m", "perilous", "odds", "d2 Åsa’s 龍", PYTHONIOENCODING="koi8-u").stdout
    assert b"d2 Asa's ?" in drawn
    assert b"50.0% ####" in spawn("-m", "perilous", "odds", "d2", PYTHONIOENCODING="cp1252").stdout


@pytest.mark.parametrize(("words", "allowed"), [(["roll", "2d6", "adv"], set()), (["--help"], {"pydantic"})])
def test_starting_loads_nothing_heavy(words, allowed):
    report = spawn("-X", "importtime", "-m", "perilous", *words).stderr.decode()
    loaded = {line.split("|")[-1].strip() for line in report.splitlines()}
    assert "perilous.dice" in loaded
    assert not loaded & {"pydantic", "fastapi", "sqlalchemy", "rich", "typst", "uvicorn", "discord"} - allowed


def test_version_help_and_completion():
    assert perilous("--version") == (0, f"perilous {VERSION}\n", "")
    assert 'perilous roll "b[2d10]+2 bite"' in perilous("roll", "--help").out
    asking = {"_PERILOUS_COMPLETE": "complete_bash", "COMP_WORDS": "perilous od", "COMP_CWORD": "1"}
    assert spawn("-m", "perilous", **asking).stdout.split() == [b"odds"]
