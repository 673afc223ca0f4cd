"""Converts whatever is on no character's sheet into a pack. Every entry ends in it, or in a note, or both."""

from collections import Counter, defaultdict
from typing import Any, TypeVar

from perilous.content.goods import Goods
from perilous.content.moves import Background, Definition
from perilous.content.pack import Content, Pack
from perilous.content.playbooks import Drive, Playbook
from perilous.errors import Malformed
from perilous.importers import definitions, goods
from perilous.importers.classic import (
    ClassicClass,
    ClassicItem,
    ClassicMonster,
    ClassicMove,
    ClassicRace,
    ClassicSpell,
    Entry,
)
from perilous.importers.fitting import damage_dice, fitted
from perilous.importers.loose import quoted
from perilous.importers.markup import plain
from perilous.importers.names import IMPORTED, Names, bare, became, fingerprint, id_for, key
from perilous.rules import gear
from perilous.table.character_format import FiledDrive

D = TypeVar("D", bound=Definition)


class Packer:
    """`new` holds what the table lacks, and `every` what each entry became, ours included. Both are by shelf."""

    def __init__(self, entries: list[Entry], content: Content, title: str) -> None:
        # The id follows from the entries' names, so that importing a file again updates its pack.
        self.id = f"{IMPORTED}-{fingerprint(sorted(each.name for each in entries))}"
        self.names = Names(Content(*(pack for pack in content.packs if pack.id != self.id)))
        self.new: dict[str, list[Any]] = defaultdict(list)
        self.every: dict[str, list[Any]] = defaultdict(list)
        self.notes: list[str] = []
        self._known: dict[str, list[str]] = defaultdict(list)
        self._playbooks: dict[str, Playbook] = {}
        self._ids: Counter[str] = Counter()
        self._requires: dict[str, str] = {}
        self._lists = {move.prepares for move in self.names.content.moves if move.prepares}
        self._add_all(entries)
        name = title.strip()[:100]
        data = {"id": self.id, "name": name if any(map(str.isalnum, name)) else "Imported", **self.new}
        self.pack = Pack.model_validate(data) if self.new else None

    def _add_all(self, entries: list[Entry]) -> None:
        # Classes go first, since the rest may belong to one.
        for entry in sorted(entries, key=lambda each: not isinstance(each, ClassicClass)):
            try:
                self._add(entry)
            except Malformed as fault:
                self.notes.append(f"Left out: {fault}")
        self._link_moves()
        self._reach_spells()
        if self.new.keys() & {"drives", "backgrounds"}:
            self.notes.append("A class's alignments become its Drives, and its races its Backgrounds.")
        for shelf, known in self._known.items():
            self.notes.append(f"These {shelf} are here already, with our wording and effects: {'; '.join(known)}.")

    def _add(self, entry: Entry) -> None:
        match entry:
            case ClassicClass():
                self._class(entry)
            case ClassicMove():
                self._move(entry)
            case ClassicSpell():
                self._spell(entry)
            case ClassicItem():
                self._item(entry)
            case ClassicMonster():
                self._monster(entry)
            case ClassicRace():
                self._race(entry, self._playbook(entry.of_class))

    def _id(self, name: str) -> str:
        self._ids[own := id_for(name)] += 1
        return f"{self.id}/{own}" + (f"_{self._ids[own]}" if self._ids[own] > 1 else "")

    def _keep(self, shelf: str, made: D) -> D:
        self.new[shelf].append(made)
        self.every[shelf].append(made)
        return made

    def _ours(self, shelf: str, entry: Entry, ours: Definition) -> None:
        self.every[shelf].append(ours)
        self._known[shelf].append(became(entry, ours))

    def _playbook(self, name: str) -> Playbook | None:
        """The latest of that name, so that a pack of moves finds the pack of classes that came before it."""
        return self._playbooks.get(key(name)) or next(reversed(self.names.playbooks.all(Entry(name=name))), None)

    def _class(self, entry: ClassicClass) -> None:
        """A translation, or a class with other numbers, stands beside ours."""
        known = self.names.playbooks.all(Entry(name=entry.name))
        numbers = (entry.hp, entry.load, damage_dice(entry.damage, entry.name, []))
        if playbook := next((each for each in known if numbers == (each.base_hp, each.base_load, each.damage)), None):
            self._ours("playbooks", entry, playbook)
        else:
            name = f"{known[0].name[:100]} (imported)" if known else bare(entry.name) or "Adventurer"
            playbook = self._keep(
                "playbooks", definitions.playbook(entry, self._id(name), name, self.names, self.notes)
            )
            if known:
                self.notes.append(f"{entry.name[:120]} has other numbers than ours, so it is kept as {playbook.name}.")
            for each in entry.alignments:
                name = each.name[:1].upper() + each.name[1:] or "Drive"
                deed = fitted(FiledDrive, {"name": name, "deed": plain(each.text) or name}, self.notes)
                self._keep("drives", Drive(id=self._id(name), name=deed.name, text=deed.deed, playbook=playbook.id))
            for each in entry.races:
                self._race(each, playbook)
        self._playbooks[key(entry.name)] = playbook
        for move in entry.moves:
            self._move(move)

    def _race(self, entry: Entry, playbook: Playbook | None) -> None:
        owner = playbook.id if playbook else None
        if ours := self.names.background(owner or "", entry.name):
            self._ours("backgrounds", entry, ours)
        else:
            data = {"id": self._id(entry.name), "name": entry.name or "Background", "text": entry.text}
            self._keep("backgrounds", fitted(Background, data | {"playbook": owner, "narrative": True}, self.notes))

    def _move(self, entry: ClassicMove) -> None:
        playbook, known = self._playbook(entry.of_class), self.names.moves.all(entry)
        owner = playbook.id if playbook else None
        if ours := next((each for each in known if not entry.of_class or each.playbook in (owner, None)), None):
            self._ours("moves", entry, ours)
            return
        name, kind = entry.name[:120], entry.kind
        if kind in ("starting", "advanced") and not playbook:
            kind = "custom"
            why = f"its class, {quoted(entry.of_class)}, is not at this table" if entry.of_class else "it has no class"
            self.notes.append(f"{name} is a custom move for the GM to hand out, since {why}.")
        elif kind in ("basic", "special"):
            self.notes.append(f"{name} is a {kind} move, so everyone will have it.")
        elif kind == "starting" and playbook and playbook.id in self.names.content.playbooks:
            self.notes.append(f"{name} is a starting move, so every new {playbook.name} will have it.")
        place = {"kind": kind, "playbook": owner, "level": max(2, entry.level)}
        made = self._keep("moves", definitions.move(entry, self._id(name), self.notes, **place))
        self._requires[made.id] = entry.requires

    def _link_moves(self) -> None:
        every = {(each.playbook, key(each.name)): each for each in (*self.names.content.moves, *self.every["moves"])}
        linked: dict[str | None, str] = {}
        for at, move in enumerate(self.new.get("moves", [])):
            if not (name := self._requires[move.id]):
                continue
            needed = every.get((move.playbook, key(name)))
            root = needed.id if needed else None
            while root in linked:
                root = linked[root]
            if needed and root != move.id:
                linked[move.id] = needed.id
                self.new["moves"][at] = move.model_copy(update={"requires": needed.id})
            else:
                self.notes.append(f"{move.name} requires {quoted(name)}, which cannot be had first, so it does not.")
        latest = {each.id: each for each in self.new.get("moves", [])}
        self.every["moves"] = [latest.get(each.id, each) for each in self.every["moves"]]

    def _spell(self, entry: ClassicSpell) -> None:
        of_list = key(entry.of_class) if key(entry.of_class) in self._lists else IMPORTED
        known = self.names.spells.all(entry)
        if ours := next((each for each in known if of_list in (IMPORTED, each.list)), None):
            self._ours("spells", entry, ours)
        else:
            self._keep("spells", definitions.spell(entry, self._id(entry.name), of_list, self.notes))

    def _reach_spells(self) -> None:
        if loose := [each for each in self.new.get("spells", []) if each.list == IMPORTED]:
            move = definitions.further_spells(self._id("further spells"), loose, sorted(self._lists), self.notes)
            self.new["moves"].append(move)
            self.notes.append(
                f"These spells are on no list here, so the GM can give a caster the move {move.name} for them: "
                f"{'; '.join(each.name for each in loose)}."
            )

    def _item(self, entry: ClassicItem) -> None:
        """A pack's own take on one of our items is kept as it is. A translation needs our tags to work."""
        translated = key(entry.original) not in ("", key(entry.name))
        made = goods.convert(entry, self.names, gains_tags=translated)
        self.notes += [f"{made.name[:120]}: {remark}" for remark in made.remarks]
        if entry.quantity != 1:
            self.notes.append(f"{made.name[:120]}: a catalogue lists one of each, not {entry.quantity}.")
        if made.ours and made.unchanged and not translated:
            self._ours("items", entry, made.ours)
            return
        data = made.ours.model_dump(mode="json", exclude_defaults=True) if made.ours else {}
        data |= {"id": self._id(made.name), "name": made.name, "text": entry.text or data.get("text", "")}
        item = fitted(Goods, data | {"tags": list(made.tags), "weight": made.weight, "price": made.price}, self.notes)
        if made.ours:
            self.notes.append(f"{item.name} is kept beside our {made.ours.name}, with the file's tags and weight.")
        elif gear.is_weapon(item) or gear.is_ammo(item):
            item = item.model_copy(update={"kind": "weapon"})
        elif gear.is_armor(item):
            item = item.model_copy(update={"kind": "armor"})
        self._keep("items", item)

    def _monster(self, entry: ClassicMonster) -> None:
        """A GM's own goblin is kept beside ours, unless the file has no numbers for it."""
        if entry.hp is None and not entry.damage and (ours := self.names.monsters.first(entry)):
            self._ours("monsters", entry, ours)
        else:
            self._keep("monsters", definitions.monster(entry, self._id(entry.name), self.names, self.notes))
