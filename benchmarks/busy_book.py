"""Acknowledgements while `maitre import` writes a large file to the same book."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.figure import Figure
from tests.harness import every_booking
from tests.production.rig import MAITRE, PATIENCE, Rig

ROWS, ROWS_A_DAY = 10_000, 40
_BETWEEN_MENTIONS = 0.25


async def measure(folder: Path) -> list[Figure]:
    async with Rig.open(folder) as rig:
        await asyncio.to_thread((folder / "bookings.csv").write_text, _sheet())
        await rig.start()
        importing = await rig.spawn(MAITRE, "import", "bookings.csv")
        mentions: list[object] = []
        while importing.returncode is None:
            mentions.append(await rig.slack.mention(f"UGUEST{len(mentions)}", "table for 2 tomorrow at 7pm"))
            await asyncio.sleep(_BETWEEN_MENTIONS)
        for mention in mentions:
            await rig.slack.acked(mention, PATIENCE)
        async with rig.database() as database:
            imported = len(await every_booking(database))
    return [
        Figure("rows not imported", ROWS - imported, at_most=0),
        Figure("mentions meanwhile", len(mentions)),
        Figure("slowest acknowledgement", max(e.acked_at - e.first_sent for e in rig.slack.envelopes), "s", at_most=3),
    ]


def _sheet() -> str:
    first = datetime.now(UTC).date() + timedelta(days=3)
    rows = (f"{first + timedelta(days=n // ROWS_A_DAY)},{18 + n % 3}:00,Guest {n},2\n" for n in range(ROWS))
    return "Date,Time,Name,Covers\n" + "".join(rows)
