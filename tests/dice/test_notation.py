import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perilous.dice import Mode, NotationError, parse


@pytest.mark.parametrize(
    ("text", "read_as", "label"),
    [
        ("D6+D4", "d6+d4", ""),
        ("2d6 + 1", "2d6+1", ""),
        (" 2 D 6 ", "2d6", ""),
        *((f"2d6{minus}1", "2d6-1", "") for minus in ("-", "−", "–", "—", "‑", "+-", " + − ")),
        ("3d6dh1", "3d6kl2", ""),
        ("3d6 DL 1", "3d6kh2", ""),
        ("2d20kh", "2d20kh1", ""),
        ("1D20+4 perception", "d20+4", "perception"),
        ("B [ 2d10 ] + 2", "b[2d10]+2", ""),
        ("w[2d8-2]", "w[2d8]-2", ""),
        ("10-w[2d8-2]", "-w[2d8]+12", ""),
        ("-1+d4+3", "d4+2", ""),
        ("0", "0", ""),
        ("2 damage", "2", "damage"),
        ("d6 dhole bite", "d6", "dhole bite"),
        ("2d6 hack-and-slash", "2d6", "hack-and-slash"),
        ("d8+2 skada på 3 orcher", "d8+2", "skada på 3 orcher"),
        ("1000d1000", "1000d1000", ""),
    ],
)
def test_notation_is_read_in_full(text, read_as, label):
    assert (str(parse(text)), parse(text).label) == (read_as, label)


@pytest.mark.parametrize(
    ("text", "position", "cause"),
    [
        ("3d6 d1", 4, "character 5"),
        ("", 0, "expected dice"),
        ("2d6+", 4, "its end"),
        ("2d", 2, "sides"),
        ("2d6++1", 4, "expected dice"),
        ("2d6+str", 4, "expected dice"),
        ("2d6*2", 3, "expected +"),
        ("2d6!", 3, "expected +"),
        ("2d6r1", 3, "expected +"),
        ("1.5d6", 1, "expected +"),
        ("2d6 1", 4, "expected +"),
        ("2d6 x 2", 4, "join"),
        ("4d6 k3", 4, "join"),
        ("4d6kh3 kl1", 7, "join"),
        ("2d6 fire +1", 9, "join"),
        ("2d6 and 1d4", 8, "join"),
        ("2d6 fire\x1b[2J", 8, "join"),
        ("2d6 adv", 4, "advantage"),
        ("٢d٦", 0, "expected dice"),
        ("b[2d6", 5, "expected ]"),
        ("b[3]", 2, "expected dice"),
        ("0d6", 0, "at least one"),
        ("d0", 1, "sides"),
        ("d1001", 1, "1,000 sides"),
        ("1001d6", 0, "1,000"),
        ("600d6+401d4", 6, "1,000"),
        ("9" * 150 + "d6", 0, "1,000"),
        ("d6+1000001", 3, "1,000,000"),
        ("999992+9", 7, "add up to 1,000,000"),
        ("2d6kh3", 3, "cannot keep 3"),
        ("2d6dl3", 3, "cannot drop 3"),
        ("2d6dl2", 3, "at least one"),
        ("1+" * 100 + "1", 200, "200 characters"),
    ],
)
def test_anything_else_is_refused_at_its_place(text, position, cause):
    with pytest.raises(NotationError, match=re.escape(cause)) as refusal:
        parse(text)
    assert refusal.value.position == position


PIECES = [*"dD+-−[] bw0126\n\x00é", "d6", "2d8", "kh", "dl", "b[", "999", "fire", "İ", "\u212a", "\ud800"]


@settings(max_examples=1000, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.sampled_from(Mode))
def test_any_text_is_either_rolled_or_refused(text, mode):
    try:
        expression = parse(text)
    except NotationError as refusal:
        position, message = refusal.position, str(refusal)
    else:
        again = parse(str(expression))
        assert (str(again), again.sides) == (str(expression), expression.sides)
        assert expression.with_mode(mode).roll().total <= expression.with_mode(mode).highest
        return
    assert 0 <= position <= len(text)
    assert message.isprintable()
