import re
from pathlib import Path

from perilous.rules.state import Settings

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def rows(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")][2:]
    return [[cell.strip(" `") for cell in line.strip("|").split("|")] for line in lines]


def test_each_change_points_at_code_and_a_test_that_exist():
    changes = rows("Where each change lives")
    assert changes
    for change, code, test in changes:
        file, name = test.split("::")
        assert (ROOT / "src" / "perilous" / code).is_file(), change
        assert re.search(rf"^def {name}\(", (ROOT / "tests" / file).read_text(encoding="utf-8"), re.MULTILINE), change


def test_every_setting_is_listed_with_its_default():
    listed = {name: default for name, default, *_ in rows("Table settings")}
    assert listed == {name: str(value).lower() for name, value in Settings()}
