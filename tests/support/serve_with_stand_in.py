"""`perilous`, with discord.py pointed at the stand-in on STAND_IN_PORT. Without that variable it does not start."""

import os

import discord
import yarl

from perilous.cli import main

address = f"127.0.0.1:{int(os.environ['STAND_IN_PORT'])}"
# These are the library's only two addresses for a bot. Reading them first fails if a new version renames one.
assert discord.http.Route.BASE
assert discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY
discord.http.Route.BASE = f"http://{address}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
os.environ["PERILOUS_DISCORD_TOKEN"] = os.environ["STAND_IN_TOKEN"]
main()
