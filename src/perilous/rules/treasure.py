"""The treasure roll: what a monster had, in Value Tags."""

from collections.abc import Collection, Iterable, Sequence

from perilous import dice
from perilous.content.monsters import Attack, TreasureRow
from perilous.content.playbooks import Kit
from perilous.rules import gear, wealth
from perilous.rules.play import Play
from perilous.rules.state import Entity, Find, Item
from perilous.rules.wording import listed

_MOST_ROLLS = 10
"""Only a pack whose every row says to roll again is likely to meet this."""


def damage_die(attacks: Iterable[Attack]) -> int | None:
    """The sides of its largest damage die. What it adds to damage adds nothing to its treasure."""
    return max((sides for attack in attacks for sides in dice.parse(attack.damage).sides), default=None)


def notation(die: int, *, hoarder: bool, lord: bool, ancient: bool) -> str:
    return (f"b[2d{die}]" if hoarder else f"d{die}") + "+d4" * (lord + ancient)


def roll(play: Play, owner: str, notation: str, tags: Collection[str], faces: Sequence[int] | None) -> list[Find]:
    """Real dice stand for the first roll. Amounts, and any further roll, are left to the table's dice."""
    table = list(play.content.treasure)
    top = max((row.roll or 0 for row in table), default=0)
    totals: list[str] = []
    rows: list[TreasureRow] = []
    for _ in range(_MOST_ROLLS):
        total = dice.roll(notation, rng=play.rng, faces=None if totals else faces).total
        totals.append(str(total))
        rows += (found := [row for row in table if row.roll == min(total, top)])
        if not any(row.again for row in found):
            break
    rows += [row for row in table if row.when in tags]
    finds = [play.add(find) for row in rows for find in _finds(play, row, owner)]
    rolled = f"{notation}{' by hand' if faces else ''}: {', then '.join(totals)}"
    play.confide(f"Treasure{f' of {owner}' if owner else ''}, on {rolled}.")
    play.confide(f"Waiting to be dealt: {listed(map(label, finds)) or 'nothing'}.")
    return finds


def _finds(play: Play, row: TreasureRow, owner: str) -> list[Find]:
    find = Find(name=row.name, hint=row.text, owner=owner, weight=row.weight, tags=row.tags, coin=row.coin)
    coins = dice.roll(row.worth, rng=play.rng).total * row.times if row.worth else 0
    if row.coin:
        return [find.model_copy(update={"value": tag, "quantity": n}) for tag, n in wealth.from_coins(coins).items()]
    price = wealth.price_of(coins)
    find.value = None if price == "common" else price
    find.quantity = max(1, dice.roll(row.quantity, rng=play.rng).total) * row.lots
    return [find]


def label(find: Find) -> str:
    if find.coin:
        return f"{find.quantity} {find.value} in coin"
    return find.name + (f" ×{find.quantity}" if find.quantity > 1 else "") + (f" ({find.value})" if find.value else "")


def deal(play: Play, find: Find, holder: Entity) -> Item:
    play.remove(find)
    if find.coin and find.value:
        return wealth.gain(play, holder, find.value, find.quantity)
    kit = Kit(name=find.name, treasure=find.value, weight=find.weight, tags=find.tags)
    return gear.give_kit(play, holder, kit.model_copy(update={"quantity": find.quantity}))
