"""A turn with 100,000 stored bookings, beside one with 1,000."""

import asyncio
from datetime import UTC, datetime, time, timedelta
from itertools import product
from pathlib import Path
from statistics import median

import sqlalchemy as sa

from adapters.storage import schema
from adapters.storage.bookings import holds_of, row_of
from adapters.storage.transaction import SqlTransaction
from benchmarks.figure import Figure
from benchmarks.timing import Conversation
from core.book.booking import Booking
from core.messages import Place
from tests.production.rig import TABLES, VENUE, Rig

SMALL, LARGE = 1000, 100_000
_A_DAY = 50
_DAYS_AHEAD = 200  # the larger book's other 1,800 days are in the past
_GUESTS = 5000
_OLD_MESSAGES = 100_000
_WARM_UP, _CONVERSATIONS = 5, 80
_TURNS = {"request": "table for 2 on {day} at 9pm", "confirmation": "yes", "question": "what time is my booking?"}


async def measure(folder: Path) -> list[Figure]:
    """The days that are booked are equally full in both books, and the guests are regulars."""
    async with Rig.open(folder / "small") as small, Rig.open(folder / "large") as large:
        for rig, size in ((small, SMALL), (large, LARGE)):
            async with rig.database() as database:
                await database.run(lambda tx, size=size: _fill(tx, size))
            await rig.start()
        waits: dict[tuple[Rig, str], list[float]] = {key: [] for key in product((small, large), _TURNS)}
        for number, rig in product(range(_WARM_UP + _CONVERSATIONS), (small, large)):
            day = datetime.now(UTC).date() + timedelta(days=2 + number % (SMALL // _A_DAY))
            conversation = Conversation(rig, f"UGUEST{number}")
            for turn, text in _TURNS.items():
                waits[rig, turn].append(await conversation.wait_for(text.format(day=day)) * 1000)
                await asyncio.sleep(0.03)
            assert "21:00" in conversation.last_answer, conversation.last_answer
        async with large.database() as database:
            left = await database.errand(_stale_rows)
    medians = {key: median(times[_WARM_UP:]) for key, times in waits.items()}
    return [
        *(
            Figure(f"{turn} with {size:,} bookings, median", medians[rig, turn], "ms")
            for turn, (rig, size) in product(_TURNS, ((small, SMALL), (large, LARGE)))
        ),
        Figure("worst ratio", max(medians[large, turn] / medians[small, turn] for turn in _TURNS), at_most=1.5),
        Figure("old inbox and outbox rows left", left, at_most=0),
    ]


def _fill(tx: SqlTransaction, size: int) -> None:
    for first in range(0, size, 1000):
        bookings = [_booking(number, tx.now) for number in range(first, first + 1000)]
        tx.connection.execute(schema.bookings.insert(), [row_of(booking) for booking in bookings])
        events = [
            {"code": b.code, "at": b.created_at, "who": b.owner, "what": "booked", "detail": ""} for b in bookings
        ]
        tx.connection.execute(schema.history.insert(), events)
        if holds := [row for booking in bookings if booking.ends_at > tx.now for row in holds_of(booking)]:
            tx.connection.execute(schema.holds.insert(), holds)
    last_month = tx.now - timedelta(days=30)
    tx.connection.execute(schema.seen.insert(), [{"key": f"old:{n}", "at": last_month} for n in range(_OLD_MESSAGES)])


def _booking(number: int, now: datetime) -> Booking:
    days, seat = divmod(number, _A_DAY)
    day = now.date() + timedelta(days=2 + days if days < _DAYS_AHEAD else _DAYS_AHEAD - 2 - days)
    sitting, table = divmod(seat, len(TABLES))
    start = datetime.combine(day, time(17 + 2 * sitting), UTC)
    return Booking(
        code=f"B{number:06}",
        status="confirmed",
        owner=f"slack:UGUEST{number % _GUESTS}",
        restaurant=VENUE,
        day=day,
        starts_at=start,
        ends_at=start + timedelta(minutes=90),
        zone="UTC",
        party_size=2,
        created_at=min(now, start),
        place=Place("slack", "C0DINING", f"1700000000.{number:06}"),
        tables=(TABLES[table],),
    )


def _stale_rows(tx: SqlTransaction) -> int:
    """Ids of last month's messages, and jobs other than the timers of bookings to come."""
    old_ids = sa.select(schema.seen).where(schema.seen.c.at < tx.now - timedelta(days=7))
    spent_jobs = sa.select(schema.jobs).where(schema.jobs.c.lane.is_not(None), schema.jobs.c.due_at < tx.now)
    return sum(len(tx.connection.execute(query).all()) for query in (old_ids, spent_jobs))
