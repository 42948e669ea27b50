"""Mention to reply with no model call, beside a bare Bolt echo bot."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median, quantiles

from benchmarks.figure import Figure
from benchmarks.timing import PLAIN_BOT, Conversation
from tests.production.rig import Rig

WARM_UP, MENTIONS = 20, 300
_REST = 0.02  # each bot finishes its bookkeeping before the other is timed


async def measure(folder: Path) -> list[Figure]:
    """Every mention is a new guest's whole request, so Maitre looks them up, finds a table and reads it back."""
    async with Rig.open(folder / "echo") as echo, Rig.open(folder / "maitre") as maitre:
        await echo.start(*PLAIN_BOT, "echo")
        await maitre.start()
        waits: dict[Rig, list[float]] = {echo: [], maitre: []}
        for number in range(WARM_UP + MENTIONS):
            day = datetime.now(UTC).date() + timedelta(days=2 + number % 30)
            for rig, its_waits in waits.items():
                conversation = Conversation(rig, f"UGUEST{number}")
                its_waits.append(await conversation.wait_for(f"table for 2 on {day} at 7pm") * 1000)
                await asyncio.sleep(_REST)
            assert "19:00" in conversation.last_answer, conversation.last_answer
    bare, own = waits[echo][WARM_UP:], waits[maitre][WARM_UP:]
    return [
        Figure("bare Bolt echo bot, median", median(bare), "ms"),
        Figure("Maitre, median", median(own), "ms"),
        Figure("Maitre, 95th percentile", quantiles(own, n=20)[-1], "ms"),
        Figure("model calls", len(maitre.model.requests), at_most=0),
        Figure("ratio of the medians", median(own) / median(bare), at_most=6),
    ]
