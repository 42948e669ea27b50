"""Which way a delivery goes, and what happens when that way is shut."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord

from adapters.discord import errors, places
from adapters.discord.channels import Channels, joined, messages_of, snowflake
from adapters.discord.ephemeral import Ephemeral
from adapters.discord.errors import courtesy
from adapters.discord.notices import notice
from adapters.discord.render import Part, render
from adapters.discord.via import Via
from core.messages import Place
from core.platform import Delivery, Posted, Undeliverable

_log = logging.getLogger(__name__)

_SENT_BY_DM = "📬"
WITHHELD = "withheld"
"""Stands for a private reply's id if only an apology went out. An edit must not put the secret in that."""


class Sender:
    """Makes one attempt at one delivery."""

    def __init__(self, client: discord.Client, delivery: Delivery, png: bytes | None = None) -> None:
        self._client = client
        self._delivery = delivery
        self._png = png
        self._channels = Channels(client)
        self._via = Via.load(delivery.via)
        self._ephemeral = Ephemeral(client, self._via.token, thinking=self._via.thinking) if self._via.token else None

    async def send(self) -> Posted:
        delivery = self._delivery
        with errors.as_outcomes():
            if delivery.edit:
                posted = await self._edit(delivery.edit)
            elif delivery.only_for:
                posted = await self._privately(delivery.only_for)
            else:
                posted = await self._publicly()
        if self._ephemeral and self._via.thinking and "/" not in posted.id:
            await courtesy(self._ephemeral.stop_thinking())
        return posted

    async def _publicly(self) -> Posted:
        delivery, via = self._delivery, self._via
        reply_to = 0 if via.direct else via.message
        try:
            return await self._channels.post(delivery.place, self._parts(), delivery.key, reply_to=reply_to)
        except discord.HTTPException as error:
            # Commands and buttons also work where the bot may not write.
            if not self._ephemeral or not errors.is_final(error) or self._png:
                raise
            if delivery.parent and via.thinking:  # what was to follow under it cannot be shown this way
                await courtesy(self._ephemeral.send(notice("cannot_post", like=delivery.card.plain())))
            elif posted := await self._ephemerally(self._ephemeral):
                return posted
            raise

    async def _privately(self, user: str) -> Posted:
        delivery, via = self._delivery, self._via
        is_asker = user == via.user
        if is_asker and via.direct:
            return await self._channels.post(delivery.place, render(delivery.card, png=self._png), delivery.key)
        if is_asker and self._ephemeral and (posted := await self._ephemerally(self._ephemeral)):
            return posted

        try:
            dm = await self._client.create_dm(discord.Object(snowflake(user)))
            posted = await self._channels.post(places.place(dm.id), render(delivery.card, png=self._png), delivery.key)
        except discord.HTTPException as error:
            if error.code not in errors.DMS_CLOSED or delivery.place == Place.direct(user):
                raise
            _log.warning("A user's DMs are closed; saying so in place", extra={"place": delivery.place.key})
            apology = notice("dms_closed", like=delivery.card.plain(), ping=snowflake(user))
            await self._channels.post(delivery.place, apology, f"{delivery.key}!", reply_to=via.message)
            return Posted(delivery.place, WITHHELD, delivery.place)
        if is_asker and via.message:
            await courtesy(self._point_to_dm())
        return posted

    async def _ephemerally(self, ephemeral: Ephemeral) -> Posted | None:
        """None if the interaction has expired."""
        delivery, parts = self._delivery, render(self._delivery.card, png=self._png)
        # An interaction takes no nonce, but a command's first answer can be read back.
        if delivery.unsure and self._via.thinking and (first := await ephemeral.answered_with(parts[0])):
            ids = [first, *await ephemeral.send(parts[1:])]
        else:
            ids = await ephemeral.send(parts)
        # Only the token can edit an ephemeral message, so it is part of the id.
        return Posted(delivery.place, f"{joined(ids)}/{self._via.token}", delivery.place, ids[0]) if ids else None

    async def _point_to_dm(self) -> None:
        place, asked = self._delivery.place, self._via.message
        channel = place.thread or place.channel
        if place.thread == str(asked):
            # The message that opens a thread is in the channel above. One that opens a forum post is in the post.
            above = await places.find_channel(self._client, int(place.channel))
            channel = place.thread if isinstance(above, discord.ForumChannel) else place.channel
        message = self._client.get_partial_messageable(int(channel)).get_partial_message(asked)
        await message.add_reaction(_SENT_BY_DM)

    async def _edit(self, posted_id: str) -> Posted:
        delivery = self._delivery
        if posted_id == WITHHELD:
            raise Undeliverable("the user's DMs were closed, so there is nothing to edit")
        (old, token), parts = messages_of(posted_id), self._parts()
        if token:
            ephemeral = Ephemeral(self._client, token)
            try:
                left = await _rewrite(old, parts, ephemeral.edit, ephemeral.delete)
            except discord.HTTPException as error:
                if error.code != errors.INTERACTION_EXPIRED:
                    raise
                raise Undeliverable("the ephemeral message can no longer be edited") from error
            await ephemeral.send(left)
        else:
            channel = snowflake(delivery.place.thread or delivery.place.channel)
            edit, delete = partial(self._channels.edit, channel), partial(self._channels.delete, channel)
            if left := await _rewrite(old, parts, edit, delete):
                await self._channels.post(delivery.place, left, delivery.key)
        return Posted(delivery.place, posted_id, delivery.place, old[0])

    def _parts(self) -> list[Part]:
        delivery = self._delivery
        allowed = places.permissions(self._client.get_channel(snowflake(delivery.place.channel)))
        ping = snowflake(delivery.ping) if delivery.ping else None
        return render(delivery.card, ping=ping, allowed=allowed, png=self._png)


async def _rewrite(
    old: list[int],
    parts: list[Part],
    edit: Callable[[int, Part], Awaitable[None]],
    delete: Callable[[int], Awaitable[None]],
) -> list[Part]:
    """Gives the parts for which there is no message to edit."""
    for number, (message, part) in enumerate(zip(old, parts, strict=False)):
        try:
            await edit(message, part)
        except discord.NotFound:
            if number == 0:
                raise
            return parts[number:]  # an earlier, shorter edit removed it
    for message in old[len(parts) :]:
        await courtesy(delete(message))
    return parts[len(old) :]
