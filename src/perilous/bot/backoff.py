"""Waiting longer after each failure."""

import asyncio
import logging
import random

import aiohttp
import discord

from perilous.errors import Refusal

LONGEST_WAIT = 300
"""Seconds. Even at this rate, a day's attempts stay well under the 1,000 that Discord allows."""
_EXPECTED = (discord.DiscordException, aiohttp.ClientError, OSError, Refusal)

logger = logging.getLogger(__name__)


class Backoff:
    def __init__(self, longest: float = LONGEST_WAIT) -> None:
        self._longest = longest
        self.reset()

    def reset(self) -> None:
        self._seconds = 1.0

    async def wait(self, what: str, error: Exception) -> None:
        seconds = self._seconds * random.uniform(0.5, 1)
        self._seconds = min(self._seconds * 2, self._longest)
        trace = None if isinstance(error, _EXPECTED) else error
        logger.warning("%s: %s. Trying again in %.0f s.", what, str(error).rstrip("."), seconds, exc_info=trace)
        await asyncio.sleep(seconds)
