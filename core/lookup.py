"""Read-only questions about the book, for the steps that a model drives. Nothing here can write."""

from dataclasses import dataclass
from datetime import date, timedelta

from core.book.booking import Booking
from core.book.floor import Floor
from core.book.store import BookTransaction
from core.book.venue import Venue
from core.services import Services

MOST_DAYS = 14


@dataclass(frozen=True)
class Lookup:
    services: Services
    user: str

    async def free_times(self, venue: Venue, first: date, last: date, party_size: int) -> dict[date, list[int]]:
        """The bookable half hours of each day, as minutes from its midnight. At most `MOST_DAYS` days."""
        days = [first + timedelta(days=n) for n in range(min((last - first).days + 1, MOST_DAYS))]

        def look(tx: BookTransaction) -> dict[date, list[int]]:
            return {day: Floor.load(tx, venue, day).free_times(party_size) for day in days}

        return await self.services.store.run(look)

    async def my_bookings(self) -> list[Booking]:
        return await self.services.store.run(lambda tx: tx.bookings.upcoming(owner=self.user))
