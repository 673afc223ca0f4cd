"""Runs the bot on whichever server holds its lease, and brings it back when it falls."""

import asyncio
import logging
import time

import aiohttp
import discord

from perilous.bot import slash
from perilous.bot.answering import Answerer
from perilous.bot.backoff import LONGEST_WAIT, Backoff
from perilous.bot.feed import Feeds
from perilous.errors import Unauthorized
from perilous.hosting import Host
from perilous.hosting.links import Links

LEASE = "discord"
ASK_EVERY = 2

logger = logging.getLogger(__name__)

# There is no voice, so its missing libraries are no news.
discord.VoiceClient.warn_nacl = False
setattr(discord.VoiceClient, "warn_dave", False)  # noqa: B010  (Only the later versions have it.)


class Bot(discord.Client):
    """It asks for no privileged intent, and is never sent what people write."""

    def __init__(self, links: Links) -> None:
        intents = discord.Intents(guilds=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none(), max_messages=None)
        self.feeds = Feeds(self, links)
        self._answerer = Answerer(links, self.feeds)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        try:
            await self._answerer.answer(interaction)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            # It names neither the command nor its giver, since it may have been the pause.
            logger.warning("Discord did not take an answer: %s", error)


async def run_bot(host: Host, token: str) -> None:
    """Runs until it is cancelled."""
    links = Links(host)
    while True:
        while not await host.hold(LEASE):
            await asyncio.sleep(ASK_EVERY)
        async with asyncio.TaskGroup() as group:
            connected = group.create_task(_stay_connected(links, token))
            while await host.hold(LEASE):
                await asyncio.sleep(ASK_EVERY)
            connected.cancel()


async def _stay_connected(links: Links, token: str) -> None:
    """discord.py resumes a dropped session by itself. This is for what it gives up on, and for a failed start."""
    backoff = Backoff()
    while True:
        began = time.monotonic()
        try:
            await _connect(links, token)
        except Exception as error:
            if time.monotonic() - began > LONGEST_WAIT:
                backoff.reset()
            await backoff.wait("The Discord bot is not connected", error)


async def _connect(links: Links, token: str) -> None:
    async with Bot(links) as bot:
        try:
            await bot.login(token)
        except discord.LoginFailure:
            raise Unauthorized("Discord does not accept PERILOUS_DISCORD_TOKEN") from None
        assert bot.application_id
        await bot.http.bulk_upsert_global_commands(bot.application_id, slash.payloads())
        posting = asyncio.create_task(bot.feeds.run())
        try:
            await bot.connect()
        finally:
            posting.cancel()
            await asyncio.gather(posting, return_exceptions=True)
    raise ConnectionError("Discord closed the connection")
