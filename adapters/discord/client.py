"""The discord.py client: what it asks Discord for, and where its events go."""

import asyncio
import logging

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from adapters.discord import commands, errors
from adapters.discord.listener import Listener
from adapters.discord.pace import IdentifyPace

_log = logging.getLogger(__name__)

_LONGEST_RATE_LIMIT = 30.0  # a longer wait goes back to the outbox
WAIT_FOR_SERVERS = 0.5  # live messages are held meanwhile, and a late server's channels are fetched


def prepare_library(api_url: str | None, gateway_url: str | None) -> None:
    """discord.py keeps these for the whole process."""
    if api_url:
        Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def may_read_content(application: discord.AppInfo) -> bool:
    return application.flags.gateway_message_content or application.flags.gateway_message_content_limited


class Client(discord.Client):
    def __init__(self, listener: Listener, pace: IdentifyPace, *, message_content: bool) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
            guild_ready_timeout=WAIT_FOR_SERVERS,
        )
        self.usable = asyncio.Event()
        self._listener = listener
        self._pace = pace

    async def register_commands(self) -> None:
        try:
            await self.http.bulk_upsert_global_commands(self.application_id or 0, commands.definitions())
        except errors.UNREACHABLE as error:
            _log.warning("Could not register the slash commands; mentions still work", extra=errors.details(error))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if not initial:  # the first is paced before the socket opens
            await self._pace.wait(self)

    async def on_connect(self) -> None:
        """Not called when a session resumes: Discord then replays what was missed."""
        self._listener.hold()

    async def on_ready(self) -> None:
        _log.info("Connected to Discord", extra={"servers": len(self.guilds)})
        self.usable.set()
        await self._listener.catch_up(self)

    async def on_message(self, message: discord.Message) -> None:
        await self._listener.message(self, message)

    async def on_raw_message_edit(self, update: discord.RawMessageUpdateEvent) -> None:
        """`on_message_edit` is called only for messages in the cache, and there is none."""
        await self._listener.edit(self, update.message)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._listener.interaction(self, interaction)
