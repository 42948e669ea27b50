"""How Discord's channels map to conversations.

A thread shares the id of the message that it grows from, so a mention has its `Place` before the
thread exists. A channel in which the bot can have no threads is one conversation, like a DM.
"""

import discord

from core.messages import Place

PLATFORM = "discord"

Channel = discord.abc.GuildChannel | discord.Thread | discord.abc.PrivateChannel


def place(channel: int, thread: int | None = None) -> Place:
    return Place(PLATFORM, str(channel), str(thread or ""))


def user(user_id: int) -> str:
    return f"{PLATFORM}:{user_id}"


def place_of(channel: Channel, root: int | None) -> Place:
    """The conversation in `channel`, or the one under its message `root` if that can have a thread."""
    if isinstance(channel, discord.Thread):
        return place(channel.parent_id, channel.id)
    return place(channel.id, root if can_have_threads(channel) else None)


def can_have_threads(channel: Channel | None) -> bool:
    if not isinstance(channel, discord.TextChannel):
        return False
    allowed = permissions(channel)
    return allowed is None or (allowed.create_public_threads and allowed.send_messages_in_threads)


def permissions(channel: Channel | None) -> discord.Permissions | None:
    """What the bot may do there, or None if there is no telling but to try."""
    if not isinstance(channel, discord.abc.GuildChannel) or not channel.guild.me:
        return None
    allowed = channel.permissions_for(channel.guild.me)
    # Without Send Messages, discord.py also reports no embeds or files, though a thread may allow them.
    return allowed if allowed.send_messages else None


async def find_channel(client: discord.Client, channel_id: int) -> Channel:
    """Archived threads are not in the cache."""
    return client.get_channel(channel_id) or await client.fetch_channel(channel_id)
