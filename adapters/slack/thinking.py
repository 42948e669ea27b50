"""Slack gives a bot no way to show that it is typing, so it reacts to the message until it has an answer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from slack_sdk.web.async_client import AsyncWebClient

from adapters.background import Background
from adapters.slack.api import Refused, sorting_failures
from adapters.slack.events import written_at
from core.messages import Incoming

SCOPE = "reactions:write"
_SIGN = "thinking_face"


@asynccontextmanager
async def thinking(client: AsyncWebClient, background: Background, message: Incoming) -> AsyncIterator[None]:
    done = asyncio.Event()

    async def react(ts: str) -> None:
        sign = {"channel": message.place.channel, "timestamp": ts, "name": _SIGN}
        with suppress(Refused), sorting_failures():  # it may still be there from before a crash
            await client.api_call("reactions.add", params=sign)
        await done.wait()
        with sorting_failures():
            await client.api_call("reactions.remove", params=sign)

    if ts := written_at(message):
        background.start(react(ts))
    try:
        yield
    finally:
        done.set()
