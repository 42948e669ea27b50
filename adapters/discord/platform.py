"""Discord, behind the core's `Platform` port."""

from adapters.discord import places
from adapters.discord.client import prepare_library
from adapters.discord.connection import Connection
from adapters.discord.listener import Listener
from adapters.discord.sender import Sender
from core.platform import Delivery, Inbox, Posted, TryLater

_WHILE_DISCONNECTED = 5.0


class DiscordPlatform:
    name = places.PLATFORM

    def __init__(self, token: str, api_url: str | None = None, gateway_url: str | None = None) -> None:
        self._endpoints = api_url, gateway_url
        self._connection = Connection(token)
        self._listener: Listener | None = None

    async def start(self, inbox: Inbox) -> None:
        prepare_library(*self._endpoints)
        self._listener = Listener(inbox)
        await self._connection.open(self._listener)

    async def send(self, delivery: Delivery) -> Posted:
        if self._connection.client is None:
            raise TryLater(_WHILE_DISCONNECTED)
        return await Sender(self._connection.client, delivery).send()

    async def stop_listening(self) -> None:
        if self._listener:
            await self._listener.stop()

    async def close(self) -> None:
        if self._listener:
            await self._listener.close()
        await self._connection.close()
