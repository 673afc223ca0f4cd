"""A character's own sheet, filled in as it stands, with room to carry on in pencil."""

from perilous.content.effects import Score
from perilous.content.moves import Source
from perilous.content.words import DEBILITIES, STATS, VALUES
from perilous.printing import blocks as b
from perilous.printing import reminders
from perilous.printing.blocks import Block, Handout
from perilous.printing.moves import hold_line, move_entry, move_text, open_pick, spell_list
from perilous.rules import bonds, gear, levels, spellbook, wealth
from perilous.rules.armor import armor
from perilous.rules.heritage import heritage_of
from perilous.rules.picks import Picking, pickings
from perilous.rules.sources import own_moves
from perilous.rules.state import Bond, Character, Flag, Follower, Item, Lasting, OngoingSpell
from perilous.rules.stats import STAT_NAMES, max_hp, max_load, modifier, named_scores
from perilous.rules.wording import signed
from perilous.rules.world import World

_SPARE_LINES = 4
_FATES = {"stable": "Stable", "bargaining": "Weighing Death’s bargain", "marked": "Marked for death", "dead": "Dead"}


def character_sheet(world: World, character: Character) -> Handout:
    playbook, picks = world.content.playbooks[character.playbook], pickings(world, character)
    moves = [
        move_entry(move, _kept(world, character, move, picks))
        for move in own_moves(world, character)
        if move.id != character.background.move
    ]
    body = [
        *b.section("Drive", [b.entry(character.drive.name, [b.line(character.drive.deed)])], reminders.DRIVE),
        *b.section("Background", [_background(world, character, picks)]),
        *_heritage(world, character),
        *_bonds_and_flags(world, character),
        *_in_effect(world, character),
        *_gear(world, character),
        *_treasure(world, character),
        *b.section("Followers", [_follower(world, f) for f in world.all(Follower) if f.employer == character.id]),
        *b.section("Moves", [*_kept(world, character, playbook, picks), *moves]),
        *_spells(world, character),
        *b.section("Notes", b.prose(character.notes)),
    ]
    top = b.masthead(character.name, f"{playbook.name}, level {character.level}", character.look)
    return Handout(character.name, [top, *_numbers(world, character)], body)


def _numbers(world: World, character: Character) -> list[Block]:
    scores = [
        b.panel(
            STAT_NAMES[stat],
            signed(modifier(character, stat)),
            [b.box(DEBILITIES[stat] in character.debilities), f" {DEBILITIES[stat].title()}"],
            str(character.scores[stat]),
        )
        for stat in STATS
    ]
    most, needed = max_hp(world, character), levels.xp_needed(world, character)
    vitals = [
        b.panel("Hit points", "", [f"{character.hp} of {most} when printed"], str(most), share=2),
        b.panel("Armor", str(armor(world, character)), ["off each blow"]),
        b.panel("Damage", world.content.playbooks[character.playbook].damage, ["before extras"]),
        b.panel("Load", str(gear.load(world, character)), [f"of {max_load(world, character)}"]),
        b.panel("Preparation", str(character.preparation or ""), ["+1 to one roll"]),
    ]
    xp = b.track("XP", character.xp, min(needed, 25), f"{character.xp} of {needed} to level up. {reminders.XP}")
    return [b.panels(scores), b.panels(vitals), xp]


def _kept(world: World, character: Character, source: Source, picks: list[Picking]) -> list[Block]:
    """What the sheet remembers for one move: its picks, the numbers that they set, and its hold."""
    text = []
    for each in picks:
        if each.source.id == source.id:
            if each.picked:
                text.append(b.line(b.italic(f"{each.pick.prompt} "), b.bold("; ".join(each.names))))
            if each.owed:
                left = tuple(o for o in each.options.values() if o.id not in each.picked and o.text not in each.picked)
                text += open_pick(each.pick.model_copy(update={"options": left}), str(each.owed))
    effects = (effect for pick in source.picks for option in pick.options for effect in option.effects)
    named = {effect.name for effect in effects if isinstance(effect, Score)}
    if now := [f"{name.replace('_', ' ')} {n}" for name, n in named_scores(world, character).items() if name in named]:
        text.append(b.line(b.italic("With every move counted: "), b.bold(", ".join(now))))
    return text + hold_line(source, character.hold.get(source.id, 0))


def _background(world: World, character: Character, picks: list[Picking]) -> Block:
    text = []
    if past := world.content.backgrounds.find(character.background.move):
        text += [b.line(b.faint(past.history)), *move_text(past), *_kept(world, character, past, picks)]
        text += [b.line(b.italic(past.question))] if past.question else []
    return b.entry(character.background.name, text + (b.prose(character.background.text) or b.blanks(1)))


def _heritage(world: World, character: Character) -> list[Block]:
    if not (heritage := heritage_of(world, character)):
        return []
    marks = b.track("Marks", heritage.marked, heritage.boxes)
    text = [*map(b.bullet, heritage.moves), marks, b.line(b.faint(reminders.HERITAGE))]
    return b.section("Heritage", [b.entry(heritage.name, text)])


def _bonds_and_flags(world: World, character: Character) -> list[Block]:
    tied = []
    for bond in world.held(Bond, character):
        other = world.find(Character, bond.target)
        unnamed = other and not bonds.named_in(bond.text, [other])
        tied.append(b.bullet(bond.text, b.faint(f" ({other.name})" if other and unnamed else "")))
    flags = [b.bullet(each.text) for each in world.held(Flag, character)]
    counted, most = len(bonds.counting_bonds(world, character)), bonds.most_bonds(world, character)
    most_flags = bonds.most_flags(character)
    return [
        *b.section(
            "Bonds", tied + b.blanks(min(_SPARE_LINES, most - counted)), f"at most {most}; for Aid or Interfere"
        ),
        *b.section(
            "Flags",
            flags + b.blanks(min(_SPARE_LINES, most_flags - len(flags))),
            f"at most {most_flags}; for others to hit",
        ),
    ]


def _in_effect(world: World, character: Character) -> list[Block]:
    own = {move.id for move in own_moves(world, character)} | {character.playbook}
    spells = (world.content.spells.find(each.spell) for each in world.held(OngoingSpell, character))
    notes = [
        _FATES.get(character.fate),
        character.bargain and f"Death’s bargain: {character.bargain}",
        *(each.label for each in world.held(Lasting, character)),
        *(f"{spell.name} is ongoing" for spell in spells if spell),
        *(
            f"{source.name}: {held} {source.hold_name.lower()}"
            for id, held in character.hold.items()
            if held and id not in own and (source := world.content.source(id))
        ),
    ]
    return b.section("In effect", [b.bullet(each) for each in dict.fromkeys(notes) if each])


def _gear(world: World, character: Character) -> list[Block]:
    items = gear.carried(world, character)
    rows: list[list[b.Run]] = [
        [_item(each), "" if (uses := gear.uses_left(each)) is None else str(uses), str(each.weight * each.quantity)]
        for each in items
    ]
    for stash in gear.stashes(world, character):
        inside = ", ".join(gear.label(each, each.quantity) for each in world.held(Item, stash))
        rows.append([b.line(stash.name, b.faint(f"  {inside}")), "", str(gear.load(world, stash))])
    load = f"load {gear.load(world, character)} of {max_load(world, character)}"
    return b.section("Gear", [b.table(("Item", "Uses", "Weight"), rows, (11, 2, 2), spare=3)], load)


def _item(item: Item) -> Block:
    tags = [*item.tags, *(["not worn"] if gear.is_armor(item) and not item.worn else [])]
    name = b.line(gear.label(item, item.quantity), b.italic(f"  {', '.join(tags)}"))
    return b.stack([name, *b.prose(item.text)], small=True)


def _treasure(world: World, character: Character) -> list[Block]:
    pieces = wealth.pieces(world, character)
    things = [
        b.bullet(gear.label(each, each.quantity), b.italic(f"  {each.weight * each.quantity} weight"))
        for each in wealth.treasure(world, character)
        if not each.coin
    ]
    tally = b.panels(b.panel(value.title(), str(pieces.get(value) or ""), []) for value in VALUES)
    return b.section("Treasure", [tally, *things], reminders.exchange(world.settings))


def _follower(world: World, follower: Follower) -> Block:
    skills = [(world.content.skills.find(id), rank, follower.strain.get(id)) for id, rank in follower.skills.items()]
    facts = [
        follower.role == "hireling" and f"loyalty {signed(follower.loyalty)}",
        follower.cost and f"cost: {follower.cost}",
        follower.unpaid and "unpaid",
        follower.max_hp and f"{follower.hp} of {follower.max_hp} HP",
        follower.armor and f"{follower.armor} armor",
        follower.damage and f"{follower.damage} damage",
        follower.max_load is not None and f"load {gear.load(world, follower)} of {follower.max_load}",
        *(f"{stat.upper()} {signed(amount)}" for stat, amount in follower.modifiers.items()),
        *follower.tags,
    ]
    text = [b.line(b.italic("; ".join(str(each) for each in facts if each))), *b.prose(follower.text)]
    for skill, rank, lost in skills:
        if skill:
            text += [b.line(b.bold(f"{skill.name} {rank}"), f" ({lost} lost for now)" if lost else "")]
            text += b.prose(skill.text)
    if carried := [gear.label(each, each.quantity) for each in world.held(Item, follower)]:
        text.append(b.line(b.italic("Carries "), ", ".join(carried)))
    return b.entry(follower.name, text, follower.role)


def _spells(world: World, character: Character) -> list[Block]:
    text, books = [], spellbook.spellbooks(world, character)
    for book in books:
        castable = {each.id for each in spellbook.castable(world, character, book.list)}
        text += spell_list(
            f"{book.list.title()} spells" if len(books) > 1 else "Spells",
            [each.spell for each in book.spells.values()],
            {id: id in castable for id in book.spells},
            {id: each.cost for id, each in book.spells.items()},
        )
    return text
