"""How much one server will hold, and how fast it will be asked."""

import time
from dataclasses import dataclass

from perilous.errors import TooFast

MOST_SEATS = 100
MOST_TOKENS = 20
"""For one seat. Past it, the oldest stops working."""
MOST_LISTENERS = 20
"""For one seat."""
REACH = 2_000
"""How many entries back a command can name."""


@dataclass(frozen=True)
class Limits:
    rate: float = 30
    """Commands a second for one seat. 0 lifts it."""
    tables: int = 10_000
    idle: float = 600
    """Seconds after which a table that nobody is at leaves memory."""
    sweep: float = 3
    """Seconds between checks for idle tables and lost notices."""


class Pace:
    """Lets each asker do `rate` things a second, and save up `burst` of them."""

    def __init__(self, rate: float, burst: float, refusal: str) -> None:
        self._rate, self._burst, self._refusal = rate, max(burst, 1), refusal
        self._rested: dict[str, float] = {}
        """When each asker will have the whole burst again."""

    def check(self, asker: str) -> None:
        if not self._rate:
            return
        now = time.monotonic()
        owed = max(self._rested.get(asker, now) - now, 0)
        if owed > (self._burst - 1) / self._rate:
            raise TooFast(self._refusal)
        if len(self._rested) > 1_000:
            self._rested = {each: rested for each, rested in self._rested.items() if rested > now}
        self._rested[asker] = now + owed + 1 / self._rate
