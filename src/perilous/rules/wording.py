"""Words that read one way for the GM and another for the players."""

import re
from collections.abc import Iterable

from perilous.rules.state import Character, Monster

# Control characters never survive in users' text, so nobody can forge these marks.
_VEILED = re.compile("\x02([^\x02\x1f]*)\x1f([^\x02\x03]*)\x03")


def veiled(for_gm: str, for_players: str = "") -> str:
    return f"\x02{unveil(for_gm, gm=True)}\x1f{unveil(for_players, gm=False)}\x03"


def unveil(text: str, *, gm: bool) -> str:
    return _VEILED.sub(r"\1" if gm else r"\2", text)


def is_hidden(creature: Character | Monster) -> bool:
    return isinstance(creature, Monster) and not creature.revealed


def name(creature: Character | Monster, *, opening: bool = False) -> str:
    """A name for the log, which keeps a hidden foe's from the players."""
    if is_hidden(creature):
        return veiled(creature.name, "Something unseen" if opening else "something unseen")
    return creature.name


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def sentence(text: str) -> str:
    """Ends someone's words with a full stop, unless they end with one of their own."""
    return text if text.endswith((".", "!", "?", "…", ".”")) else f"{text}."
