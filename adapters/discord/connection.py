"""Keeps a client connected. discord.py resumes a dropped socket; this deals with what it gives up on."""

import asyncio
import logging

import discord
from discord.backoff import ExponentialBackoff

from adapters.discord import errors
from adapters.discord.client import Client, may_read_content
from adapters.discord.listener import Listener
from adapters.discord.pace import IdentifyPace
from core.errors import SetupError

_log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004


class Connection:
    def __init__(self, token: str) -> None:
        self.client: Client | None = None
        """None while nothing can be sent."""
        self._token = token
        self._pace = IdentifyPace()
        self._opened = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def open(self, listener: Listener) -> None:
        self._task = asyncio.create_task(self._keep_up(listener))
        opened = asyncio.create_task(self._opened.wait())
        try:
            await asyncio.wait([self._task, opened], return_when=asyncio.FIRST_COMPLETED)
        finally:
            opened.cancel()
        if self._task.done():
            self._task.result()

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def _keep_up(self, listener: Listener) -> None:
        message_content, backoff = True, ExponentialBackoff()
        while True:
            try:
                await self._session(Client(listener, self._pace, message_content=message_content))
            except discord.PrivilegedIntentsRequired:
                _log.warning("%s %s", errors.INTENT_OFF, errors.INTENT_MEND)
                message_content = False
                continue
            except Exception as error:
                if _is_token_refused(error):
                    problem = f"{errors.TOKEN_REFUSED} {errors.TOKEN_MEND}"
                    if self._opened.is_set():
                        _log.critical("%s Then restart the bot; its replies wait until then.", problem)
                    raise SetupError(problem) from error
                if not self._opened.is_set():
                    raise SetupError(f"{errors.unreachable(error)} {errors.NETWORK_MEND}") from error
                _log.warning("Lost the connection to Discord; trying again", extra=errors.details(error))
            await asyncio.sleep(backoff.delay())

    async def _session(self, client: Client) -> None:
        async with client:
            await client.login(self._token)
            if client.intents.message_content and client.application and not may_read_content(client.application):
                raise discord.PrivilegedIntentsRequired(None)  # saves an identify that is bound to fail
            await client.register_commands()
            await self._pace.wait(client)
            offer = asyncio.create_task(self._offer(client))
            try:
                await client.connect()
            finally:
                offer.cancel()
                self.client = None

    async def _offer(self, client: Client) -> None:
        await client.usable.wait()
        self.client = client
        self._opened.set()


def _is_token_refused(error: Exception) -> bool:
    closed = isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED
    return closed or isinstance(error, discord.LoginFailure)
