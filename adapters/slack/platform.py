"""Slack as a `Platform`."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext

from slack_sdk.web.async_client import AsyncWebClient
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from adapters.background import Background
from adapters.slack.api import http_session, web_client
from adapters.slack.connection import Connection
from adapters.slack.edits import Editor
from adapters.slack.events import NAME
from adapters.slack.home import Home
from adapters.slack.listener import Intake, bolt_app
from adapters.slack.people import People
from adapters.slack.sender import Sender
from adapters.slack.thinking import SCOPE, thinking
from adapters.slack.tokens import Identity, Unreachable, check_shapes, identify, socket_address
from core.messages import Incoming
from core.platform import Delivery, Inbox, Posted

log = logging.getLogger(__name__)

_FIRST_CONNECTION = 30.0


class SlackPlatform:
    name = NAME

    def __init__(self, bot_token: str, app_token: str, api_url: str | None = None) -> None:
        self._bot_token = bot_token
        self._app_token = app_token
        self._api_url = api_url
        self._opened = AsyncExitStack()
        self._connection: Connection | None = None
        self._sender: Sender | None = None
        self._editor: Editor | None = None
        self._reacting: AsyncWebClient | None = None
        self._background = Background()

    async def start(self, inbox: Inbox) -> None:
        check_shapes(self._bot_token, self._app_token)
        async with AsyncExitStack() as opened:
            session = await opened.enter_async_context(http_session())
            client = web_client(self._bot_token, self._api_url, session)
            me, address = await self._sign_in(client)
            people = People(client)
            opened.push_async_callback(people.close)
            opened.push_async_callback(self._background.close)
            self._editor, home = Editor(client), Home(client, me, people, inbox, self._background)
            self._sender = Sender(client, me, people, self._editor, home)
            self._reacting = None if SCOPE in (me.missing_scopes or ()) else client
            intake = Intake(client, inbox, people)
            app = bolt_app(web_client(None, self._api_url, session), me, intake, self._editor, home)
            self._connection = Connection(app, self._app_token)
            opened.push_async_callback(self.stop_listening)
            try:
                await asyncio.wait_for(self._connection.open(address), _FIRST_CONNECTION)
            except TimeoutError:
                raise Unreachable(address, "its WebSocket did not open") from None
            self._opened = opened.pop_all()
        log.info("connected to Slack", extra={"team": me.team})
        if me.missing_scopes:
            log.warning("the Slack app lacks scopes; run `maitre doctor`", extra={"scopes": me.missing_scopes})

    async def send(self, delivery: Delivery) -> Posted:
        assert self._sender, "start() comes first"
        return await self._sender.send(delivery)

    async def retire(self, posted: Posted) -> None:
        assert self._editor, "start() comes first"
        await self._editor.retire(posted)

    def thinking(self, message: Incoming) -> AbstractAsyncContextManager[None]:
        return thinking(self._reacting, self._background, message) if self._reacting else nullcontext()

    async def stop_listening(self) -> None:
        if connection := self._connection:
            self._connection = None
            await connection.hang_up()

    async def close(self) -> None:
        await self._opened.aclose()

    @retry(
        retry=retry_if_exception_type(Unreachable),
        stop=stop_after_attempt(4),
        wait=wait_exponential(multiplier=0.25),
        reraise=True,
    )
    async def _sign_in(self, client: AsyncWebClient) -> tuple[Identity, str]:
        return await identify(client), await socket_address(client, self._app_token)
