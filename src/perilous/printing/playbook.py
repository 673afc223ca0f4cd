"""A blank playbook: all that it takes to build a character with a pencil, and to bring them to level 10."""

from itertools import groupby

from perilous.content.moves import Background, Move, Source
from perilous.content.playbooks import Kit, Playbook
from perilous.content.words import DEBILITIES, STATS, VALUES
from perilous.printing import blocks as b
from perilous.printing import reminders
from perilous.printing.blocks import Block, Handout
from perilous.printing.moves import hold_line, move_entry, move_text, open_pick, roll_of, spell_list
from perilous.rules import creation, gear, levels
from perilous.rules.state import Stash
from perilous.rules.stats import STAT_NAMES, modifier_for
from perilous.rules.wording import listed, signed
from perilous.rules.world import World


def blank_playbook(world: World, playbook: Playbook) -> Handout:
    drives = [b.tick(b.bold(f"{d.name}. "), d.text) for d in world.content.drives if d.playbook == playbook.id]
    backgrounds = [_background(each) for each in creation.backgrounds_for(world, playbook.id)]
    starting = levels.starting_moves(world, playbook)
    body = [
        *b.prose(playbook.text),
        *b.section("Name and look", _names_and_looks(playbook), "circle one of each, or write your own"),
        *b.section("Scores", b.whole(_scores(playbook))),
        *b.section("Drive", [*drives, b.tick(b.gap(0))], reminders.DRIVE),
        *b.section("Background", [*backgrounds, b.tick(b.gap(0))], "choose one, and answer its question"),
        *_heritage(world),
        *b.section("Bonds", _suggested(playbook.bonds), "at most 4+CHA; for Aid or Interfere"),
        *b.section("Flags", _suggested(playbook.flags), "at most 4+CHA; for others to hit"),
        *_gear(world, playbook),
        *b.section("Starting moves", [*_to_fill(playbook), *(_move(world, each, True) for each in starting)]),
        *_advanced(world, playbook),
    ]
    for name in dict.fromkeys(move.prepares for move in starting if move.prepares):
        body += spell_list("Spells", [each for each in world.content.spells if each.list == name], {}, {})
    return Handout(playbook.name, [b.masthead(playbook.name, blank=True), *_numbers(world, playbook)], body)


def _numbers(world: World, playbook: Playbook) -> list[Block]:
    scores = [b.panel(STAT_NAMES[stat], "", [b.box(), f" {DEBILITIES[stat].title()}"], "") for stat in STATS]
    vitals = [
        b.panel("Hit points", "", [f"at most {playbook.base_hp} + Constitution"], "", share=2),
        b.panel("Armor", "", ["off each blow"]),
        b.panel("Damage", playbook.damage, ["before extras"]),
        b.panel("Load", "", [f"of {playbook.base_load} + STR"]),
        b.panel("Preparation", "", ["+1 to one roll"]),
    ]
    cost = world.settings.level_cost
    xp = b.track("XP", 0, min(10 + cost, 25), f"Level up at your level + {cost}. {reminders.XP}")
    return [b.panels(scores), b.panels(vitals), xp]


def _names_and_looks(playbook: Playbook) -> list[Block]:
    names = [b.line(b.italic(", ".join(playbook.names)))] if playbook.names else []
    return [*names, *(b.bullet(" / ".join(row)) for row in playbook.looks), *b.blanks(1)]


def _scores(playbook: Playbook) -> list[Block]:
    array = listed(str(each) for each in sorted(playbook.scores, reverse=True))
    suggested = ", ".join(f"{stat.upper()}\u00a0{score}" for stat, score in zip(STATS, playbook.scores, strict=True))
    steps = [(signed(modifier), list(scores)) for modifier, scores in groupby(range(1, 19), modifier_for)]
    spans = [f"{scores[0]}–{scores[-1]}" if scores[1:] else str(scores[0]) for _, scores in steps]
    return [
        b.line(f"Share out {array}, in the small frames. ", b.faint(f"If in doubt: {suggested}.")),
        b.table(("Score", *spans), [["Modifier", *(modifier for modifier, _ in steps)]], [3] + [2] * len(steps)),
    ]


def _to_fill(source: Source) -> list[Block]:
    return [block for pick in source.picks for block in open_pick(pick)] + hold_line(source)


def _background(past: Background) -> Block:
    text = [b.line(b.faint(past.history)), *move_text(past), *_to_fill(past), b.line(b.italic(past.question))]
    return b.entry(past.name, text, roll_of(past), ticked=False)


def _heritage(world: World) -> list[Block]:
    if not world.settings.heritage:
        return []
    examples = ", ".join(each.name for each in world.content.heritages)
    like = next((f", like “{each.moves[0]}”" for each in world.content.heritages), "")
    text = [
        b.line(f"Name a people or a culture, and write two small moves{like}. ", b.italic(examples)),
        b.line(b.bold("People "), b.gap(13), b.bold("  Marks "), b.box(), " ", b.box()),
        *b.blanks(2, "Move"),
        b.line(b.faint(reminders.HERITAGE)),
    ]
    return b.section("Heritage", b.whole(text), "optional: you are human otherwise")


def _suggested(texts: tuple[str, ...]) -> list[Block]:
    rows = [[run for part in text.split("{name}") for run in (b.gap(5), part)][1:] for text in texts]
    return b.whole([*(b.tick(*runs) for runs in rows), *b.blanks(max(2, 6 - len(rows)))])


def _gear(world: World, playbook: Playbook) -> list[Block]:
    given = [_kit(world, each) for each in playbook.kit]
    text = [b.tick(name, b.faint(f" ({detail})"), ticked=True) for name, detail in given]
    for choice in playbook.gear:
        text.append(b.lead(b.italic(choice.prompt), b.faint(f" Pick\u00a0{choice.count}.")))
        for option in choice.options:
            facts = [_kit(world, each) for each in option.kit if not each.treasure]
            told = [f"{name}: {detail}" if len(facts) > 1 else detail for name, detail in facts]
            text.append(b.tick(option.text, b.faint(f" ({'; '.join(told)})" if told else "")))
    tally = b.panels(b.panel(value.title(), "", []) for value in VALUES)
    return [
        *b.section("Gear", [*text, *b.blanks(6)]),
        *b.section("Treasure", [tally], reminders.exchange(world.settings)),
    ]


def _kit(world: World, kit: Kit) -> tuple[str, str]:
    """A piece of starting gear: its name, and its tags and weight."""
    item = gear.from_kit(world, Stash(name="Kit"), kit)
    return gear.label(item, item.quantity), ", ".join([*item.tags, f"{item.weight * item.quantity}\u00a0weight"])


def _move(world: World, move: Move, ticked: bool) -> Block:
    def name(id: str) -> str:
        return found.name if (found := world.content.find_move(id)) else id

    terms = [
        f"requires {name(move.requires)}" if move.requires else "",
        f"replaces {name(move.replaces)}" if move.replaces else "",
        "first advance only" if move.first_advance else "",
    ]
    return move_entry(move, _to_fill(move), ticked, terms)


def _advanced(world: World, playbook: Playbook) -> list[Block]:
    own = [move for move in world.content.moves if move.playbook == playbook.id]
    text = []
    advanced = sorted((move for move in own if move.kind == "advanced"), key=lambda move: move.level)
    for level, moves in groupby(advanced, key=lambda move: move.level):
        entries = [_move(world, move, False) for move in moves]
        text += b.section(f"Advanced moves, from level {level}", entries, "one a level")
    if world.settings.heritage:
        third = "Once, from level 6, as your advance: add a third box and a third move, and mark all three."
        text.append(b.entry("A deeper Heritage", [b.line(third), *b.blanks(1, "Move")], ticked=False))
    granted = [move_entry(move, _to_fill(move)) for move in own if move.kind == "granted"]
    return text + b.section("Moves that others grant", granted)
