"""The Socket Mode connection."""

import asyncio
from contextlib import suppress

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from adapters.slack.api import sdk_logger

_PING_INTERVAL = 5.0  # also how soon the SDK notices a socket that died without a goodbye
_ADDRESS_LIFE = 15.0
_LAST_ACKNOWLEDGEMENTS = 3.0  # after which Slack has given up on them


class _Socket(SocketModeClient):
    async def connect(self) -> None:
        """The SDK tries one address for ever, but an address soon expires."""
        while not self.closed:
            with suppress(TimeoutError):
                async with asyncio.timeout(_ADDRESS_LIFE):
                    await super().connect()  # type: ignore[no-untyped-call]
                return
            self.wss_uri = None


class Connection(AsyncSocketModeHandler):
    """Bolt's handler, made to acknowledge what it has stored before it hangs up."""

    def __init__(self, app: AsyncApp, app_token: str) -> None:
        self.app = app
        self.client = _Socket(app_token, sdk_logger(), app.client, ping_interval=_PING_INTERVAL)
        self.client.proxy = app.client.proxy
        self.client.socket_mode_request_listeners.append(self.handle)  # type: ignore[arg-type]
        self._listening = True
        self._in_hand: set[asyncio.Task[None]] = set()

    async def open(self, address: str) -> None:
        self.client.wss_uri = address
        await self.client.connect()  # type: ignore[no-untyped-call]

    async def handle(self, client: SocketModeClient, req: SocketModeRequest) -> None:  # type: ignore[override]
        if self._listening and (task := asyncio.current_task()):  # the SDK gives each envelope a task
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
            await super().handle(client, req)

    async def hang_up(self) -> None:
        self._listening = False
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_LAST_ACKNOWLEDGEMENTS)
        await self.client.close()  # type: ignore[no-untyped-call]
