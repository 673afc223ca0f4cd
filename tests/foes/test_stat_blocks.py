import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perilous.content.loader import core
from perilous.content.statblock import LONGEST, read_stat_block
from perilous.errors import Malformed

LAYOUTS = {
    "printed": """Bog Hulk\tSolitary, Large
Slam (d10+3 damage 1 piercing)\t20 HP\t1 Armor
Close, Forceful
Special Qualities: Breathes mud, Never tires
It smells of eggs. Instinct: To drag things under
• Heave up
• Throw a trunk""",
    "copied from a PDF, without bullets": """Bog Hulk Solitary, Large
Slam (d10+3 damage 1 piercing) 20 HP 1 Armor
Close, Forceful
Special Qualities: Breathes mud, Never tires
It smells
of eggs. Instinct: To drag
things under
Heave up
Throw a trunk""",
    "one line": "Bog Hulk Solitary, Large Slam (d10+3 damage 1 piercing) 20 HP 1 armor Close, Forceful"
    " Special Qualities: Breathes mud, Never tires It smells of eggs."
    " Instinct: To drag things under • Heave up • Throw a trunk",
    "compressed": "Bog Hulk: solitary, large. Qualities: breathes mud, never tires. Instinct: to drag things under."
    " Moves: heave up, throw a trunk. Slam (d10+3, 1 piercing, close, forceful) 20 HP, 1 Armor. It smells of eggs.",
    "Markdown": """## [Bog Hulk](https://example.com/hulk)
*Solitary, Large*

**Slam** (d10 + 3 damage, 1 piercing); **20 HP**; **1 Armor**
_Close, Forceful_

**Special Qualities:** Breathes mud, Never tires

> It smells of eggs.

**Instinct**: To drag things under.

* Heave up
* Throw a trunk""",
    "a Markdown table": """| Bog Hulk | Solitary, Large | |
|---|:-:|--:|
| Slam (d10+3 damage, 1 piercing) | 20 HP | 1 Armor |
| Close, Forceful | | |
Special Qualities: Breathes mud; Never tires
It smells of eggs.
Instinct — to drag things under
1. Heave up
2. Throw a trunk""",
    "labels": """- Name: Bog Hulk
- Tags: solitary, large
- HP: 20
- Armour: 1
- Attack: Slam 1d10+3 (1 piercing, close, forceful)
- Qualities: Breathes mud, Never tires
- Description: It smells of eggs.
- Instinct: drag things under
Moves:
– Heave up
– Throw a trunk""",
    "tags in brackets": """Bog Hulk [Solitary, Large]
Slam (d10+3 1 piercing), HP 20 Armor 1 [Close, Forceful]
It smells of eggs.
Special Qualities: Breathes mud, Never tires Instinct: To drag things under
Heave up, Throw a trunk""",
    "HTML": "<h3>Bog&nbsp;Hulk <i>Solitary, Large</i></h3><p>Slam (d10+3 damage 1 piercing) 20 HP 1 Armor"
    "<br>Close, Forceful</p><p><b>Special Qualities:</b> Breathes mud, Never tires</p><p>It smells of eggs."
    " <em>Instinct</em>: To drag things under</p><ul><li>Heave up</li><li>Throw a trunk</li></ul>",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_monster(layout):
    hulk = read_stat_block(LAYOUTS[layout])
    assert (hulk.name, hulk.hp, hulk.armor, hulk.tags) == ("Bog Hulk", 20, 1, ("solitary", "large"))
    assert [(each.name, each.damage.removeprefix("1"), each.tags) for each in hulk.attacks] == [
        ("Slam", "d10+3", ("1 piercing", "close", "forceful"))
    ]
    assert (hulk.instinct, hulk.moves) == ("drag things under", ("Heave up", "Throw a trunk"))
    assert (hulk.qualities, hulk.text) == (("Breathes mud", "Never tires"), "It smells of eggs.")


def test_the_whole_bestiary_reads_back_as_printed():
    for monster in core().monsters:
        lines = [f"{monster.name}\t{', '.join(monster.tags).title()}"]
        for attack in monster.attacks:
            lines += [f"{attack.name} ({attack.damage} damage) {monster.hp} HP {monster.armor} Armor"]
            lines += [", ".join(attack.tags).title()]
        lines += [f"{monster.text} Instinct: To {monster.instinct}", *(f"• {move}" for move in monster.moves)]
        read = read_stat_block("\n".join(lines))
        for field in ("name", "hp", "armor", "instinct", "moves", "text"):
            assert getattr(read, field) == getattr(monster, field)
        assert [each.damage for each in read.attacks] == [each.damage for each in monster.attacks]
        assert tags_of(read) == tags_of(monster)


def tags_of(monster):
    return {*monster.tags, *(tag for attack in monster.attacks for tag in attack.tags)}


@pytest.mark.parametrize(
    ("written", "damage"),
    [
        ("D8 – 1", "d8-1"),
        ("d6−2 damage", "d6-2"),
        ("B[2D10] + 2 DAMAGE", "b[2d10]+2"),
        ("w[2d8—2] damage", "w[2d8-2]"),
        ("b(2d12)+5 damage", "b[2d12]+5"),
        (r"b\[2d8\] dmg", "b[2d8]"),
        ("d6+1d4", "d6+1d4"),
        ("5 damage", "5"),
    ],
)
def test_damage_is_read_in_any_case_and_with_any_dash(written, damage):
    wisp = read_stat_block(f"MARSH WISP\nRAY ({written}) 12 hit points")
    assert (wisp.name, wisp.attacks[0].name, wisp.attacks[0].damage) == ("Marsh Wisp", "Ray", damage)
    assert (wisp.attacks[0].tags, wisp.hp, wisp.armor) == ((), 12, 0)


@pytest.mark.parametrize("joint", ["\n", " or ", ", "])
def test_each_attack_keeps_its_own_tags(joint):
    drake = read_stat_block(f"Drake\nBite (d8 damage, 1 piercing){joint}Tail (d6 damage, reach)\n12 HP 2 Armor")
    assert [(each.name, each.tags) for each in drake.attacks] == [("Bite", ("1 piercing",)), ("Tail", ("reach",))]


def test_numbers_in_a_move_are_only_words():
    troll = read_stat_block(
        "Troll\nClub (d10) 20 HP\nInstinct: To eat\n- Regain 3 HP\n- Spit (d4 damage)\n- Eat 1 armor"
    )
    assert (troll.hp, troll.armor, len(troll.attacks)) == (20, 0, 1)
    assert troll.moves == ("Regain 3 HP", "Spit (d4 damage)", "Eat 1 armor")


def test_a_word_in_a_name_is_not_a_tag_and_an_unknown_tag_is_kept():
    rat = read_stat_block("Very Large Rat Horde, Smelly\nBite (d6) 3 HP\nClose to the ground, it waits.")
    assert (rat.name, rat.tags, rat.text) == ("Very Large Rat", ("horde", "smelly"), "Close to the ground, it waits.")


def test_someone_who_does_not_fight_needs_no_numbers():
    miller = read_stat_block("Miller\nInstinct: To shave the measure\n- Blame the mice")
    assert (miller.hp, miller.attacks, miller.moves) == (None, (), ("Blame the mice",))


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("", "its name"),
        ("(d8 damage) 6 HP 1 Armor", "its name"),
        ("Solitary, Large\nBite (d8 damage) 6 HP 1 Armor", "its name"),
        ("Wolf", "no attack, HP or instinct"),
        ("Wolf\nBite (d8 damage) lots of HP 1 Armor", "its HP"),
        ("Wolf\nBite (d8 damage) 123456 HP", "its HP"),
        ("Wolf\nBite (d8 damage) 6 HP some Armor", "its armor"),
        ("Wolf\nBite (dX damage) 6 HP 1 Armor", r"its damage in “Bite \(dX damage\)”"),
        ("Wolf\nBite (d0 damage) 6 HP 1 Armor", "the damage “d0”"),
        ("Wolf\nBite (d8+ damage) 6 HP 1 Armor", "damage"),
        ("Wolf\n6 HP 1 Armor", "its damage"),
        (LAYOUTS["printed"] + "\n\n" + LAYOUTS["printed"], "one at a time"),
        ("Hydra 9 HP " + "Bite (d6) " * 13, "12 attacks"),
        ("Imp Instinct: To nag" + "\n- Nag" * 21, "20 moves"),
        ("a" * (LONGEST + 1), "too long"),
    ],
    ids=lambda value: value[:40],
)
def test_a_block_that_cannot_be_read_says_which_part(text, part):
    with pytest.raises(Malformed, match=part):
        read_stat_block(text)


PIECES = [
    *" \n\t,;:.()[]|-*•<>&",
    "d8",
    "b[2d10]",
    "+1",
    "7",
    " HP",
    " armor",
    " damage",
    "Instinct:",
    "Moves:",
    "Tags:",
]
PIECES += ["Attack:", "Name:", "Qualities:", "Solitary", "Close", " piercing", "Wolf", "\ud800", "٣", "9" * 5_000]


@st.composite
def mangled(draw):
    text = draw(st.sampled_from(list(LAYOUTS.values())))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(PIECES)) + text[at + draw(st.integers(0, 30)) :]
    return text


@settings(max_examples=300, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | mangled())
def test_any_text_is_a_monster_or_a_worded_refusal(text):
    try:
        outcome = read_stat_block(text).name
    except Malformed as refusal:
        outcome = str(refusal)
    assert outcome.encode().strip()
