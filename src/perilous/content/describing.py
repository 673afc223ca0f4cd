"""A definition as rules text, in Markdown, for whoever looks it up."""

from collections.abc import Iterable, Iterator

from perilous.content.effects import Option
from perilous.content.goods import Goods
from perilous.content.monsters import StatBlock
from perilous.content.moves import Background, Definition, Move, Source, Spell
from perilous.content.pack import Content, Term
from perilous.content.playbooks import Drive, Heritage, Playbook

_ROLLS = {
    "any": "Roll plus the stat that fits.",
    "bonds": "Roll+bonds.",
    "loyalty": "Roll+loyalty.",
    "nothing": "Roll plus nothing.",
}
_TERMS = {"rule": "Term", "tag": "Tag", "change": "What differs"}


def heading(entry: Definition, content: Content) -> str:
    """One plain line that says what it is, such as "Wizard spell · level 1"."""
    return " · ".join(fact for fact in _facts(entry, content) if fact)


def _facts(entry: Definition, content: Content) -> list[str]:
    playbook = content.playbooks.find(getattr(entry, "playbook", None))
    whose = playbook.name if playbook else ""
    match entry:
        case Background():
            return ["Background", whose]
        case Move():
            return [f"{entry.kind.title()} move", whose, f"level {entry.level}+" if entry.kind == "advanced" else ""]
        case Spell():
            name = f"{entry.list.rpartition('/')[2].replace('-', ' ').title()} spell"
            return [name, f"level {entry.level}", entry.school, "ongoing" if entry.ongoing else ""]
        case Goods():
            weight = "" if entry.kind in ("service", "property", "transport") else f"{entry.weight} weight"
            load = "" if entry.load is None else f"load {entry.load}"
            kind = "Magic item" if entry.kind == "magic" else entry.kind.title()
            return [kind, entry.price or "", weight, load, ", ".join(entry.tags)]
        case Playbook():
            hp, load = f"{entry.base_hp}+Constitution HP", f"load {entry.base_load}+STR"
            return ["Playbook", hp, f"{entry.damage} damage", load]
        case StatBlock():
            numbers = [] if entry.hp is None else [f"{entry.hp} HP", f"{entry.armor or 0} armor"]
            return ["Monster", *numbers, ", ".join(entry.tags)]
        case Drive():
            return ["Drive", whose]
        case Term():
            return [_TERMS[entry.kind]]
    return ["Heritage" if isinstance(entry, Heritage) else "Hireling skill"]


def rules_text(entry: Definition, content: Content) -> str:
    """All that it says: its trigger, text, outcomes, options and picks."""
    return "\n\n".join(part for part in _paragraphs(entry, content) if part)


def _paragraphs(entry: Definition, content: Content) -> Iterator[str]:
    if isinstance(entry, Background):
        yield f"{entry.history} {entry.question}".strip()
    if isinstance(entry, Move):
        yield from _move(entry, content)
    else:
        yield entry.text
    if isinstance(entry, Source):
        for name in dict.fromkeys(option.list for option in entry.options):
            title = (
                "Options" if name in ("options", "before") else name.replace("-", " ").replace("_", " ").capitalize()
            )
            yield _list(title, (option.text for option in entry.options if option.list == name))
        yield _list("You can", map(_with_cost, entry.actions))
        for pick in entry.picks:
            yield _list(pick.prompt, (option.text for option in pick.options)) or f"**{pick.prompt}**"
    match entry:
        case Playbook():
            yield from _playbook(entry, content)
        case Heritage():
            yield _list("Heritage moves", entry.moves)
        case StatBlock():
            attacks = (", ".join((f"{each.name} {each.damage}", *each.tags)) for each in entry.attacks)
            yield from (_list("Attacks", attacks), _list("Special qualities", entry.qualities))
            yield from (_line("Instinct", entry.instinct), _list("Moves", entry.moves))


def _move(move: Move, content: Content) -> Iterator[str]:
    roll = _ROLLS.get(move.roll, f"Roll+{move.roll.upper()}.") if move.roll else ""
    yield f"{move.trigger} {roll and f'**{roll}**'}".strip()
    yield move.text
    for title, result in (("On a hit", move.hit), ("10+", move.full), ("7–9", move.partial), ("Miss", move.miss)):
        yield _line(title, result.text if result else "")
    for title, id in (("Requires", move.requires), ("Replaces", move.replaces)):
        yield _line(title, other.name if (other := content.find_move(id)) else "")


def _playbook(playbook: Playbook, content: Content) -> Iterator[str]:
    moves = [move for move in content.moves if move.playbook == playbook.id]
    for kind in ("starting", "advanced"):
        yield _line(f"{kind.title()} moves", ", ".join(move.name for move in moves if move.kind == kind))
    yield _line("Backgrounds", ", ".join(each.name for each in content.backgrounds if each.playbook == playbook.id))
    yield _list("Drives", (f"{each.name}: {each.text}" for each in content.drives if each.playbook == playbook.id))
    for choice in playbook.gear:
        yield _list(f"{choice.prompt} ({choice.count})", (option.text for option in choice.options))


def _with_cost(option: Option) -> str:
    hold = option.cost.hold if option.cost else None
    return f"{option.text} ({hold} hold)" if hold and hold.isdigit() else option.text


def _line(title: str, text: str) -> str:
    return f"**{title}:** {text}" if text else ""


def _list(title: str, lines: Iterable[str]) -> str:
    listed = "\n".join(f"- {line}" for line in lines)
    return f"**{title}**\n\n{listed}" if listed else ""
