"""Posting and editing lasting messages: in a thread, in a channel or in a DM."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from adapters.discord import errors, places
from adapters.discord.markup import shorten
from adapters.discord.render import Part
from core.messages import Place
from core.platform import Posted, Undeliverable

_log = logging.getLogger(__name__)

_THREAD_NAME = 100


def snowflake(text: str) -> int:
    """The number in an id, with or without its platform."""
    digits = text.removeprefix(f"{places.PLATFORM}:")
    if not digits.isdecimal():
        raise Undeliverable(f"{text!r} is not a Discord id")
    return int(digits)


def joined(ids: list[int]) -> str:
    """A card that was split is known by the ids of all its messages."""
    return ",".join(map(str, ids))


def messages_of(posted_id: str) -> tuple[list[int], str]:
    """With the token that reaches them, if they are ephemeral."""
    listed, _, token = posted_id.partition("/")
    return [int(message) for message in listed.split(",")], token


def _posted(place: Place, ids: list[int], thread: Place) -> Posted:
    return Posted(place, joined(ids), thread, order=ids[0])


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def post(self, place: Place, parts: list[Part], key: str, *, reply_to: int = 0) -> Posted:
        """`reply_to` is a message to quote if `place` has no thread."""
        channel = snowflake(place.channel)
        if not place.thread:
            ids = await self._send(channel, parts, key, reply_to)
            # The thread is made when the first reply goes under the message, so that none stays empty.
            threaded = places.can_have_threads(self._client.get_channel(channel))
            return _posted(place, ids, places.place(channel, ids[0]) if threaded else place)

        thread = snowflake(place.thread)
        try:
            return _posted(place, await self._send(thread, parts, key), place)
        except discord.NotFound as error:
            if error.code != errors.UNKNOWN_CHANNEL:
                raise
        root = await self._root(channel, thread)
        try:
            await self._open_thread(root)
            return _posted(place, await self._send(thread, parts, key), place)
        except discord.HTTPException as error:
            # An unread root may be a private thread that was deleted, whose talk must not surface in the channel.
            if not errors.is_final(error) or not isinstance(root, discord.Message):
                raise
            _log.warning("Discord refused a thread; replying in place", extra={"place": place.key, "code": error.code})
        return _posted(places.place(channel), await self._send(channel, parts, key, thread), place)

    async def edit(self, channel: int, message: int, part: Part) -> None:
        await self._change(channel, message, part.to_edit)

    async def clear_buttons(self, channel: int, message: int) -> None:
        await self._change(channel, message, lambda: {"view": None})

    async def _change(self, channel: int, message: int, changes: Callable[[], dict[str, Any]]) -> None:
        target = self._client.get_partial_messageable(channel).get_partial_message(message)
        try:
            await target.edit(**changes())
        except discord.HTTPException as error:
            if error.code != errors.THREAD_ARCHIVED:
                raise
            # Sending reopens an archived thread, but editing does not.
            await self._client.http.edit_channel(channel, archived=False)
            await target.edit(**changes())

    async def delete(self, channel: int, message: int) -> None:
        await self._client.get_partial_messageable(channel).get_partial_message(message).delete()

    async def _send(self, channel: int, parts: list[Part], key: str, reply_to: int = 0) -> list[int]:
        quoted = discord.MessageReference(message_id=reply_to, channel_id=channel, fail_if_not_exists=False)
        ids = []
        for number, part in enumerate(parts):
            # For a few minutes, Discord answers a repeated nonce with the message that it already has.
            send = partial(self._client.get_partial_messageable(channel).send, nonce=f"{key}.{number}")
            try:
                message = await send(**part.to_send(), **({"reference": quoted} if reply_to else {}))
            except discord.HTTPException as error:
                if error.code != errors.REPLY_NEEDS_HISTORY:
                    raise
                message = await send(**part.to_send())
            ids.append(message.id)
        return ids

    async def _root(self, channel_id: int, message: int) -> discord.PartialMessage:
        """The whole message, if the bot may read it."""
        channel = await places.find_channel(self._client, channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise Undeliverable("the thread was deleted")
        try:
            return await channel.fetch_message(message)
        except discord.Forbidden:
            return channel.get_partial_message(message)

    async def _open_thread(self, root: discord.PartialMessage) -> None:
        try:
            await root.create_thread(name=shorten(self._thread_name(root), _THREAD_NAME))
        except discord.HTTPException as error:
            if error.code != errors.THREAD_EXISTS:
                raise

    def _thread_name(self, root: discord.PartialMessage) -> str:
        """A guest's words stay out of it: they may name an allergy, and the list of threads is for all to see."""
        bot = self._client.user.display_name if self._client.user else "Maitre"
        if not isinstance(root, discord.Message):
            return bot
        if root.author != self._client.user:
            return f"{root.author.display_name} · {bot}"
        title = root.embeds[0].title if root.embeds else None
        return title.replace("\\", "") if title else bot
