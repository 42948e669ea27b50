"""Discord, behind the core's `Platform` port."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import discord

from adapters.background import Background
from adapters.discord import errors, places
from adapters.discord.client import prepare_library
from adapters.discord.connection import Connection
from adapters.discord.listener import Listener
from adapters.discord.retiring import retire
from adapters.discord.sender import WITHHELD, Sender
from adapters.discord.via import Via
from adapters.drawing import drawn
from adapters.pacing import EditPace
from core.messages import Incoming, Place
from core.platform import Delivery, Inbox, Posted, TryLater

_log = logging.getLogger(__name__)

EDITS_IN_FIVE_SECONDS = 5
"""In one channel."""
_WHILE_DISCONNECTED = 5.0
_TYPING_LASTS = 8.0


class DiscordPlatform:
    name = places.PLATFORM

    def __init__(self, token: str, api_url: str | None = None, gateway_url: str | None = None) -> None:
        self._endpoints = api_url, gateway_url
        self._connection = Connection(token)
        self._listener: Listener | None = None
        self._pace = EditPace(EDITS_IN_FIVE_SECONDS, 5)
        self._background = Background()

    async def start(self, inbox: Inbox) -> None:
        prepare_library(*self._endpoints)
        self._listener = Listener(inbox)
        await self._connection.open(self._listener)

    async def send(self, delivery: Delivery) -> Posted:
        client = self._client()
        if delivery.edit:
            self._pace.take_turn(delivery.edit, delivery.place.key)
        elif png := await drawn(delivery.card.picture):
            try:
                return await Sender(client, delivery, png).send()
            except TryLater:
                raise
            except Exception as error:
                _log.warning("A card goes without its picture", extra=errors.details(error))
                delivery = replace(delivery, unsure=True)
        return await Sender(client, delivery).send()

    async def retire(self, posted: Posted) -> None:
        assert self._listener, "start() comes first"
        if posted.id == WITHHELD:
            return
        if "/" not in posted.id:  # an interaction's messages have a rate of their own
            self._pace.take_turn(f"{posted.id}:buttons", posted.place.key)
        with errors.as_outcomes():
            await retire(self._client(), posted, self._listener.tapped)

    @asynccontextmanager
    async def thinking(self, message: Incoming) -> AsyncIterator[None]:
        client, shown_already = self._connection.client, Via.load(message.via).thinking
        typing = self._background.start(_type(client, message.place)) if client and not shown_already else None
        try:
            yield
        finally:
            if typing:
                typing.cancel()

    async def stop_listening(self) -> None:
        if self._listener:
            await self._listener.stop()

    async def close(self) -> None:
        await self._background.close()
        if self._listener:
            await self._listener.close()
        await self._connection.close()

    def _client(self) -> discord.Client:
        if self._connection.client is None:
            raise TryLater(_WHILE_DISCONNECTED)
        return self._connection.client


async def _type(client: discord.Client, place: Place) -> None:
    """In the channel, while the thread is still to be made."""
    has_thread = place.thread and client.get_channel(int(place.thread))
    while True:
        await client.http.send_typing(int(place.thread if has_thread else place.channel))
        await asyncio.sleep(_TYPING_LASTS)
