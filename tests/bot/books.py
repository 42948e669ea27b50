"""Small books for the tests of the commands that read or copy one."""

import asyncio
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

from adapters.storage.database import Database
from core.book.booking import Booking
from core.messages import Place

# A Friday, far enough ahead that commands which read the real clock see it as coming.
SEVEN_IN_TOKYO = datetime(2100, 3, 5, 10, tzinfo=UTC)
NOW = SEVEN_IN_TOKYO - timedelta(days=2)


def booking(code="KTR-479", *, starts_at=SEVEN_IN_TOKYO, **changes):
    usual = Booking(
        code=code,
        status="confirmed",
        owner="terminal:ann",
        restaurant="Sakura",
        day=date(2100, 3, 5),
        starts_at=starts_at,
        ends_at=starts_at + timedelta(hours=2),
        zone="Asia/Tokyo",
        party_size=4,
        created_at=NOW,
        place=Place("terminal", "main", "a"),
        tables=("T3",),
    )
    return replace(usual, **changes)


def opened(location):
    return Database.open(str(location), lambda: NOW)


def transact(location, work):
    async def run():
        async with opened(location) as database:
            return await database.run(work)

    return asyncio.run(run())


def store(location, *bookings):
    transact(location, lambda tx: tx.bookings.save(*bookings))
