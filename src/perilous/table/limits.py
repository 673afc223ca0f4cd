"""How much one table holds. Its pages are drawn between other tables' rolls, so none may grow without end."""

from collections import Counter
from collections.abc import Collection

from perilous.errors import TooLarge
from perilous.rules.state import Character, Entity, Held, Item, Monster, State

MOST_ENTITIES = 20_000
MOST_OF_A_KIND = 2_000
MOST_HELD = 500
"""Of one kind, by one holder."""
_OTHERWISE: dict[type[Entity], int] = {Character: 200, Monster: 200, Item: 10_000}


def check_room(state: State, put: Collection[Entity]) -> None:
    """Refuses, unless these new and changed things fit."""
    added = Counter(type(each) for each in put if each.id not in state.by_id)
    if added and len(state.by_id) + added.total() > MOST_ENTITIES:
        raise TooLarge(f"A table holds at most {MOST_ENTITIES:,} things. Remove some that are no longer needed.")
    for kind, count in added.items():
        if len(state.of(kind.kind, None)) + count > (most := _OTHERWISE.get(kind, MOST_OF_A_KIND)):
            raise TooLarge(f"There is no room for another {kind.noun}: a table holds at most {most:,}.")
    held = (each for each in put if isinstance(each, Held))
    gained = (each for each in held if getattr(state.by_id.get(each.id), "holder", None) != each.holder)
    for (kind, holder), count in Counter((type(each), each.holder) for each in gained).items():
        if len(state.of(kind.kind, holder)) + count > MOST_HELD:
            raise TooLarge(f"There is no room for another {kind.noun} there: the most is {MOST_HELD}.")
