"""Asks Discord about a staff channel and the staff, for `maitre doctor`. It posts nothing and opens no gateway."""

import asyncio
from collections.abc import Sequence

import discord

from adapters.discord.client import prepare_library
from core.checkup import Finding, unchecked

_PATIENCE = 20.0
_MEND = "Check its id, and let the bot view it and send messages. Until then each of the staff gets direct messages."


async def reach(
    token: str, api_url: str | None, gateway_url: str | None, channels: Sequence[str], users: Sequence[str]
) -> list[Finding]:
    prepare_library(api_url, gateway_url)
    findings: list[Finding] = []
    try:
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(_PATIENCE):
            await client.login(token)
            for channel in channels:
                findings.append(await _channel(client, int(channel)))
            for user in users:
                findings.append(await _user(client, int(user)))
    except Exception as error:  # something that is not Discord may answer, with anything
        left = (*channels, *users)[len(findings) :]
        findings += [unchecked(f"{each} on Discord", type(error).__name__) for each in left]
    return findings


async def _channel(client: discord.Client, channel_id: int) -> Finding:
    refused = Finding("failed", f"The bot cannot post in the staff channel {channel_id} on Discord.", _MEND)
    try:
        found = await client.fetch_channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        return refused
    if not isinstance(found, discord.abc.Messageable):  # a forum or a category
        return refused
    if not isinstance(found, discord.abc.GuildChannel):
        return unchecked(f"whether the bot may post in {channel_id} on Discord", "it is a thread or a DM")
    assert client.user
    # Without a gateway nothing is cached, and permissions need the server's roles and the bot's own.
    guild = await client.fetch_guild(found.guild.id, with_counts=False)
    allowed = (await guild.fetch_channel(channel_id)).permissions_for(await guild.fetch_member(client.user.id))
    if not allowed.send_messages:
        return refused
    return Finding("ok", f"The bot may post in the staff channel {channel_id} on Discord.")


async def _user(client: discord.Client, user: int) -> Finding:
    try:
        await client.fetch_user(user)
    except discord.NotFound:
        return Finding("failed", f"Discord has no user {user}.", "Correct that id under staff in the venue file.")
    return Finding("ok", f"Discord knows the member of staff {user}. It does not tell whether they accept DMs.")
