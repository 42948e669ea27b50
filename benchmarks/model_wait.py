"""The mean wait with a model that takes a second, beside a plain chain of three calls."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.figure import Figure
from benchmarks.timing import PLAIN_BOT, Conversation
from tests.fakes.openai_server import ANY, Reply
from tests.production.rig import Rig

Case = dict[str, Any]

MODEL_SECONDS = 1
_AT_ONCE = 3
_CHAIN_SAMPLE = 50  # one message in this many: the chain's wait does not depend on the words
_NOTHING_NEW = dict.fromkeys(("about", "restaurant", "date", "time", "party")) | {
    "safety": "ok",
    "intent": "new",
    "allergies": [],
    "requests": [],
}


async def measure(folder: Path, slots: Path) -> list[Figure]:
    cases = [json.loads(line) for line in (await asyncio.to_thread(slots.read_text, "utf-8")).splitlines() if line]
    async with Rig.open(folder / "chain") as chain, Rig.open(folder / "maitre", venue=False) as maitre:
        chain.model.script(ANY, Reply("Certainly.", delay=MODEL_SECONDS))
        maitre.model.script(ANY, Reply(_NOTHING_NEW, delay=MODEL_SECONDS))
        await chain.start(*PLAIN_BOT, "chain")
        await maitre.start()

        async def ask_the_chain(user: str, case: Case) -> float:
            return await Conversation(chain, user).wait_for(_as_slack_sends(case["text"]))

        async def ask_maitre(user: str, case: Case) -> float:
            conversation = Conversation(maitre, user)
            if case["stage"] != "opening":
                await conversation.wait_for(_lead_in(case["asked"]))
            return await conversation.wait_for(_as_slack_sends(case["text"]))

        plain = await _a_few_at_a_time(ask_the_chain, cases[::_CHAIN_SAMPLE])
        own = await _a_few_at_a_time(ask_maitre, cases)
    return [
        Figure("messages", len(cases)),
        Figure("Maitre's model calls", len(maitre.model.requests)),
        Figure("three-call chain, mean", mean(plain) * 1000, "ms"),
        Figure("Maitre, mean", mean(own) * 1000, "ms"),
        Figure("ratio of the means", mean(own) / mean(plain), at_most=1 / 6),
    ]


async def _a_few_at_a_time(ask: Callable[[str, Case], Awaitable[float]], cases: Sequence[Case]) -> list[float]:
    """Enough to finish in minutes, and too few to form a queue."""
    waiting, waits = enumerate(cases), []

    async def take_turns() -> None:
        for number, case in waiting:
            waits.append(await ask(f"UGUEST{number}", case))

    await asyncio.gather(*(take_turns() for _ in range(_AT_ONCE)))
    return waits


def _lead_in(asked: Sequence[str]) -> str:
    """A request that leaves out just what the bot should then ask for. Its own wait is not counted."""
    day = datetime.now(UTC).date() + timedelta(days=7)
    parts = {"restaurant": "at Luigi's", "party_size": "for 2", "date": f"on {day}", "time": "at 7pm"}
    return " ".join(["book a table", *(words for field, words in parts.items() if field not in asked)])


def _as_slack_sends(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
