"""/link and /unlink."""

import discord

from perilous.bot.caller import Caller, Plan, Reply
from perilous.bot.words import note
from perilous.errors import Forbidden, Illegal
from perilous.hosting import links


def link(caller: Caller) -> Plan:
    interaction = caller.interaction

    async def redeem() -> Reply:
        member = links.Member(id=interaction.user.id, name=interaction.user.name)
        live, seat, channel = await caller.links.redeem(caller.typed["code"], member, _here(interaction))
        if seat.gm:
            said = f"This channel now follows {live.head.name}, and sees what a player sees. You are its GM."
        else:
            where = f"Play in #{channel.name}." if channel else "The GM has yet to link a channel."
            said = f"You are {seat.name} at {live.head.name}. {where}"
        return Reply(note(said))

    return redeem


def _here(interaction: discord.Interaction) -> links.Channel | Illegal:
    """This channel, or why a table cannot be linked to it."""
    if interaction.guild_id is None or interaction.channel_id is None:
        return Illegal("Give the GM’s code in the server channel where you will play.")
    may, channel = interaction.app_permissions, interaction.channel
    writes = may.send_messages_in_threads if isinstance(channel, discord.Thread) else may.send_messages
    if not (may.view_channel and writes and may.embed_links):
        return Illegal("The bot needs View Channel, Send Messages and Embed Links here. Allow them, and /link again.")
    if not interaction.permissions.send_messages and not interaction.permissions.send_messages_in_threads:
        return Illegal("Link a channel that you can write in.")
    return links.Channel(id=interaction.channel_id, name=getattr(channel, "name", ""))


def unlink(caller: Caller) -> Plan:
    live = caller.live

    async def own_seat() -> Reply:
        await links.unlink_seat(live, caller.seat.id)
        return Reply(note(f"You are no longer linked to {live.head.name}. Your seat on the page is as it was."))

    async def channel() -> Reply:
        await links.unlink_channel(live)
        return Reply(note(f"This channel no longer follows {live.head.name}."))

    if caller.typed.get("what") != "channel":
        return own_seat
    if not (caller.interaction.permissions.manage_channels or (caller.seat_here and caller.seat.gm)):
        raise Forbidden("Only the GM, or whoever manages this channel, can unlink it.")
    return channel
