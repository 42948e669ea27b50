"""Discord resets the token of a bot that identifies 1,000 times in a day."""

import asyncio
import logging
import time
from contextlib import suppress

import discord

from adapters.discord import errors

_log = logging.getLogger(__name__)

GAP = 5.0
"""The least number of seconds between two identifies."""

_FREE = 0.1
_RESERVE = 20


def delay(total: int, remaining: int, reset_after: float) -> float:
    """A tenth of the day's allowance goes at once. The rest is spread out, so that it lasts until the reset."""
    return 0.0 if remaining > total * (1 - _FREE) else reset_after / max(remaining - _RESERVE, 1)


class IdentifyPace:
    """Goes by Discord's own count, so it also slows a process that keeps crashing and being restarted."""

    def __init__(self) -> None:
        self._last = float("-inf")
        self._due: float | None = None

    async def wait(self, client: discord.Client) -> None:
        # discord.py gives up on a connection after a minute and tries again, so the moment is kept.
        if self._due is None:
            seconds = 0.0
            with suppress(*errors.UNREACHABLE):
                *_, limit = await client.http.get_bot_gateway()
                seconds = delay(limit["total"], limit["remaining"], limit["reset_after"] / 1000)
            if seconds:
                _log.warning("Connected to Discord very often today; waiting first", extra={"seconds": round(seconds)})
            self._due = max(time.monotonic() + seconds, self._last + GAP)
        await asyncio.sleep(self._due - time.monotonic())
        self._last, self._due = time.monotonic(), None
