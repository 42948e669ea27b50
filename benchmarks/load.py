"""200 conversations at once, beside 10 battles."""

import asyncio
import re
import time
from pathlib import Path
from statistics import median

from benchmarks.figure import Figure
from tests.fakes import cooks
from tests.production.crowd import NEVER_AGREE, Battle, Guest, check_all
from tests.production.rig import PATIENCE, Rig

GUESTS, BATTLES = 200, 10


async def measure(folder: Path) -> list[Figure]:
    """All the guests write in the same instant, and each writes again as soon as it is answered."""
    async with Rig.open(folder) as rig:
        cooks.script_battle(rig.model, NEVER_AGREE, delay=0.5)
        process = await rig.start()
        guests, battles = [Guest(rig.slack) for _ in range(GUESTS)], [Battle(rig.slack) for _ in range(BATTLES)]
        await asyncio.gather(*(battle.start() for battle in battles))
        await rig.until(lambda: all(len(battle.posts) > 1 for battle in battles))
        began = time.perf_counter()
        await asyncio.gather(*(_converse(rig, guest) for guest in guests))
        seconds = time.perf_counter() - began
        await check_all(rig, guests, battles)
        memory = _peak_memory(process.pid)
    waits = [answer.at - sent.message.at for g in guests for sent, answer in zip(g.sent, g.answers, strict=True)]
    expected = sum(len(guest.script) for guest in guests)
    return [
        Figure("turns", len(waits)),
        Figure("turns lost or doubled", abs(expected - len(waits)), at_most=0),
        Figure("turns a second", len(waits) / seconds),
        Figure("wait for an answer, median", median(waits), "s"),
        Figure("slowest acknowledgement", max(e.acked_at - e.first_sent for e in rig.slack.envelopes), "s", at_most=3),
        *([Figure("peak resident memory", memory, "MB", at_most=250)] if memory else []),
    ]


async def _converse(rig: Rig, guest: Guest) -> None:
    for _ in guest.script:
        await guest.say_next()
        await rig.slack.next_answer(guest.user, PATIENCE)


def _peak_memory(pid: int) -> float | None:
    """Only Linux tells."""
    status = Path(f"/proc/{pid}/status")
    found = re.search(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else None
    return int(found[1]) * 1024 / 1e6 if found else None
