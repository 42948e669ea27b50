"""From the gateway to the inbox: in order, and with nothing dropped that can be saved."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import TypeVar
from weakref import WeakValueDictionary

import discord
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_delay, wait_exponential

from adapters.discord import at_once, errors, incoming, places
from adapters.discord.ephemeral import Ephemeral
from adapters.discord.errors import courtesy
from adapters.discord.notices import notice
from adapters.recent import Recent
from core.messages import OPENS_FORM, Incoming, Place
from core.platform import Inbox

_log = logging.getLogger(__name__)

T = TypeVar("T")

STORE_FOR = 300.0
"""Seconds for which a message is offered to a failing database. Discord never resends."""
THINK_FOR = 45.0
"""Seconds after which "thinking..." gives way to a word of explanation."""

_CATCH_UP_FOR = 15.0
_CATCH_UP_AT_ONCE = 8
_CATCH_UP_MESSAGES = 500
_DRAIN_FOR = 5.0
_FOLLOW_UP_WITHIN = timedelta(minutes=10)
_EDIT_IS_NEWS_FOR = timedelta(hours=1)
_REMEMBERED_MESSAGES = 5000


class Listener:
    def __init__(self, inbox: Inbox) -> None:
        self.tapped: Recent[str] = Recent(2000)
        """By an ephemeral message's id, the token of its latest tap, which reaches it when its own has expired."""
        self._inbox = inbox
        self._listening = True
        self._caught_up = asyncio.Event()
        self._gaps = 0
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._in_hand: set[asyncio.Task[object]] = set()
        self._thinking: set[asyncio.Task[None]] = set()
        self._talking: dict[tuple[int, int], datetime] = {}
        """When each (channel, user) last addressed the bot, in channels that cannot have threads."""
        self._heard_in: dict[int, Place] = {}
        """The conversations of the latest messages, for their edits."""

    async def message(self, client: discord.Client, message: discord.Message) -> None:
        await self._take(client, message, self._store_message, queue=message.channel.id)

    async def edit(self, client: discord.Client, message: discord.Message) -> None:
        # An unfurl, a pin or a new thread is announced like an edit, but keeps the time of the last real one, if any.
        # The inbox knows a recent edit by its id, and may have forgotten an old one.
        if message.edited_at is None or message.edited_at < discord.utils.utcnow() - _EDIT_IS_NEWS_FOR:
            return
        # A thread's first message is in the channel above, but a "yes" in the thread must not overtake its edit.
        await self._take(client, message, self._store_edit, queue=(message.thread or message.channel).id)

    async def interaction(self, client: discord.Client, interaction: discord.Interaction) -> None:
        if not self._listening:
            return
        match interaction.type:
            case discord.InteractionType.autocomplete:
                await at_once.complete(client, interaction, self._inbox.views)
            case discord.InteractionType.modal_submit:
                await self._take_form(client, interaction)
            case discord.InteractionType.application_command:
                await self._defer_and_take(client, interaction, is_command=True)
            case discord.InteractionType.component:
                opens_form = incoming.pressed(interaction).startswith(OPENS_FORM)
                if not (opens_form and await at_once.open_form(client, interaction, self._inbox.views)):
                    await self._defer_and_take(client, interaction, is_command=False)

    async def _take_form(self, client: discord.Client, interaction: discord.Interaction) -> None:
        """It is stored first: without a response, the modal stays open with what was typed, to be sent again."""
        deadline = time.monotonic() + at_once.ANSWER_WITHIN
        try:
            async with Ephemeral(client, interaction.token).lock:  # an answer must not overtake the response
                async with asyncio.timeout(at_once.ANSWER_WITHIN), self._in_turn(interaction.channel_id or 0):
                    await _persist(lambda: self._store_interaction(client, interaction), deadline)
                await courtesy(interaction.response.defer(ephemeral=True))
        except Exception as error:
            _log.error("A form was not stored, and so not acknowledged", extra=errors.details(error))

    async def _defer_and_take(
        self, client: discord.Client, interaction: discord.Interaction, *, is_command: bool
    ) -> None:
        deadline = time.monotonic() + STORE_FOR
        ephemeral, locale = Ephemeral(client, interaction.token, thinking=is_command), interaction.locale.value
        # Discord waits 3 s, so this cannot queue. If it fails, because another process was first or
        # it came too late, the interaction is stored all the same.
        deferred = asyncio.create_task(courtesy(interaction.response.defer(ephemeral=True)))
        if is_command:
            watch = asyncio.create_task(courtesy(_explain_delay(deferred, ephemeral, locale)))
            self._thinking.add(watch)
            watch.add_done_callback(self._thinking.discard)

        async with self._in_turn(interaction.channel_id or 0):
            await deferred  # an answer that overtook it would be refused
            try:
                await _persist(lambda: self._store_interaction(client, interaction), deadline)
            except Exception as error:
                _log.error("Lost a Discord interaction", extra={"message_id": interaction.id, **errors.details(error)})
                await courtesy(ephemeral.send(notice("not_stored", locale=locale)))

    def hold(self) -> None:
        """A new session has begun, so there is a gap. Live messages wait until `catch_up` has filled it."""
        self._gaps += 1
        self._caught_up.clear()

    async def catch_up(self, client: discord.Client) -> None:
        gap, deadline = self._gaps, time.monotonic() + _CATCH_UP_FOR
        room = asyncio.Semaphore(_CATCH_UP_AT_ONCE)

        async def replay(place: Place, heard: str) -> None:
            try:
                async with room:
                    await _persist(lambda: self._replay(client, place, heard), deadline)
            except Exception as error:
                # A thread may be gone, or not yet made because the first reply is still waiting.
                level = logging.INFO if errors.is_final(error) else logging.WARNING
                _log.log(level, "Could not catch up a thread", extra={"place": place.key, **errors.details(error)})

        try:
            threads = await _persist(lambda: self._inbox.open_threads(places.PLATFORM), deadline)
            await asyncio.gather(*(replay(place, heard) for place, heard in threads))
        finally:
            if gap == self._gaps:
                self._caught_up.set()

    async def stop(self) -> None:
        """Take nothing new, and store what has already arrived."""
        self._listening = False
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_DRAIN_FOR)

    async def close(self) -> None:
        self._listening = False
        tasks = [*self._in_hand, *self._thinking]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _take(
        self,
        client: discord.Client,
        message: discord.Message,
        store: Callable[[discord.Client, discord.Message], Awaitable[None]],
        *,
        queue: int,
    ) -> None:
        if not self._listening or not incoming.is_talk(message):
            return
        deadline = time.monotonic() + STORE_FOR
        async with self._in_turn(queue):
            try:
                await _persist(lambda: store(client, message), deadline)
            except Exception as error:
                _log.error("Lost a Discord message", extra={"message_id": message.id, **errors.details(error)})
                if message.guild is None or incoming.mentions_bot(client, message, message.guild):
                    await courtesy(message.reply(**notice("not_stored", like=message.content)[0].to_send()))

    @asynccontextmanager
    async def _in_turn(self, channel: int) -> AsyncIterator[None]:
        """discord.py starts a task for each event, in order. A lock, being fair, keeps that order."""
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)
        async with self._queues.setdefault(channel, asyncio.Lock()):
            await self._caught_up.wait()
            yield

    async def _replay(self, client: discord.Client, place: Place, heard: str) -> None:
        """From the message that was heard on. The inbox drops those that it already has."""
        channel = await places.find_channel(client, int(place.thread or place.channel))
        if not isinstance(channel, discord.abc.Messageable):
            return
        # A tap's id serves as well as a message's: both count time in the same way.
        async for message in channel.history(after=discord.Object(int(heard) - 1), limit=_CATCH_UP_MESSAGES):
            if self._listening and incoming.is_talk(message):
                await self._store_message(client, message)

    async def _store_interaction(self, client: discord.Client, interaction: discord.Interaction) -> None:
        if interaction.message and interaction.message.flags.ephemeral:
            self.tapped.put(str(interaction.message.id), interaction.token)
        channel = interaction.channel or await places.find_channel(client, interaction.channel_id or 0)
        await self._inbox.receive(incoming.from_interaction(client, interaction, channel))

    async def _store_message(self, client: discord.Client, message: discord.Message) -> None:
        channel = await _channel_of(client, message)
        talker, oldest = (channel.id, message.author.id), message.created_at - _FOLLOW_UP_WITHIN
        awaited = self._talking.get(talker, oldest) > oldest
        if heard := incoming.from_message(client, message, channel, awaited=awaited):
            is_new = await self._store(heard, message, message.created_at)
            if is_new and incoming.is_withheld(client, message):
                await courtesy(message.reply(**notice("unreadable", locale=_locale(message))[0].to_send()))

    async def _store_edit(self, client: discord.Client, message: discord.Message) -> None:
        assert message.edited_at
        channel = await _channel_of(client, message)
        if heard := incoming.from_edit(client, message, channel, heard_in=self._heard_in.get(message.id)):
            await self._store(heard, message, message.edited_at)

    async def _store(self, heard: Incoming, message: discord.Message, written: datetime) -> bool:
        if heard.addressed and not heard.place.thread:
            talker, oldest = (message.channel.id, message.author.id), written - _FOLLOW_UP_WITHIN
            self._talking = {who: when for who, when in self._talking.items() if when > oldest}
            self._talking[talker] = max(written, self._talking.get(talker, written))
        self._heard_in[message.id] = heard.place
        if len(self._heard_in) > _REMEMBERED_MESSAGES:
            del self._heard_in[next(iter(self._heard_in))]
        return await self._inbox.receive(heard)


def _locale(message: discord.Message) -> str:
    return message.guild.preferred_locale.value if message.guild else ""


async def _channel_of(client: discord.Client, message: discord.Message) -> places.Channel:
    known = message.channel
    return await places.find_channel(client, known.id) if isinstance(known, discord.PartialMessageable) else known


async def _persist(attempt: Callable[[], Awaitable[T]], deadline: float) -> T:
    """Try once, and again until the deadline."""

    def report(state: RetryCallState) -> None:
        if state.outcome and (error := state.outcome.exception()):
            _log.warning("Could not take in a Discord message; trying again", extra=errors.details(error))

    async def once() -> T:
        return await attempt()

    retrying = AsyncRetrying(
        retry=retry_if_exception(lambda error: isinstance(error, Exception) and not errors.is_final(error)),
        wait=wait_exponential(multiplier=0.1, max=10),
        stop=stop_after_delay(deadline - time.monotonic()),
        before_sleep=report,
        reraise=True,
    )
    return await retrying(once)


async def _explain_delay(deferred: Awaitable[None], ephemeral: Ephemeral, locale: str) -> None:
    await deferred
    await asyncio.sleep(THINK_FOR)
    await ephemeral.replace_thinking(notice("slow", locale=locale)[0])
