"""What a venue can take on one day."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import ClassVar, Self

from core.book.booking import Booking, slots
from core.book.seating import Party, seat
from core.book.store import BookTransaction
from core.book.venue import DAY, Venue, instant, skipped
from core.store import Transaction

_ONE_DAY = timedelta(days=1)
_NEWCOMER = ""


@dataclass(frozen=True)
class Closure:
    """What staff have taken out of service for one day."""

    kind: ClassVar[str] = "closure"

    whole_day: bool = False
    tables: tuple[str, ...] = ()

    @classmethod
    def load(cls, tx: Transaction, venue: Venue, day: date) -> Self:
        found = (tx.records.get(cls, f"{day}|{name}") for name in venue.names)
        return next(filter(None, found), cls())

    def store(self, tx: Transaction, venue: Venue, day: date) -> None:
        tx.records.put(f"{day}|{venue.name}", self, until=instant(day, 3 * DAY, venue.zone))


@dataclass(frozen=True)
class Fit:
    tables: tuple[str, ...]
    moved: tuple[Booking, ...] = ()
    """Other parties, on the tables that they must move to."""


@dataclass(frozen=True)
class Floor:
    venue: Venue
    day: date
    now: datetime
    closure: Closure
    held: tuple[Booking, ...]
    """Bookings that hold tables, on this day and the two beside it."""

    @classmethod
    def load(cls, tx: BookTransaction, venue: Venue, day: date, *, without: str | None = None) -> Self:
        """`without` is a booking that is being changed, and so does not stand in its own way."""
        near = tx.bookings.on_days(venue.names, day - _ONE_DAY, day + _ONE_DAY)
        held = tuple(booking for booking in near if booking.live and booking.tables and booking.code != without)
        return cls(venue, day, tx.now, Closure.load(tx, venue, day), held)

    def fit(self, minute: int, party_size: int, *, paced: bool = True) -> Fit | None:
        start = instant(self.day, minute, self.venue.zone)
        if self.closure.whole_day or (paced and self._crowded(minute, party_size)):
            return None
        return self.fit_stay(start, start + self.venue.stay(party_size), party_size)

    def fit_stay(self, start: datetime, end: datetime, party_size: int) -> Fit | None:
        newcomer = Party(_NEWCOMER, party_size, slots(start, end), barred=self.closure.tables)
        plan = seat(self.venue, newcomer, [self._party(booking) for booking in self.held])
        if plan is None:
            return None
        return Fit(plan[_NEWCOMER], tuple(replace(b, tables=plan[b.code]) for b in self.held if b.code in plan))

    def free_times(self, party_size: int) -> list[int]:
        """The half hours that a guest could book."""
        return [minute for minute in self._times(every=30) if self.fit(minute, party_size)]

    def nearby(self, minute: int, party_size: int, most: int = 3) -> list[int]:
        """The free times nearest to `minute`, at least half an hour apart."""
        chosen: list[int] = []
        for other in sorted(self._times(every=15), key=lambda other: abs(other - minute)):
            if len(chosen) < most and all(abs(other - c) >= 30 for c in chosen) and self.fit(other, party_size):
                chosen.append(other)
        return sorted(chosen)

    def _times(self, every: int) -> Iterator[int]:
        venue = self.venue
        earliest = self.now + timedelta(minutes=venue.min_notice_minutes)
        ahead = (self.day - self.now.astimezone(venue.zone).date()).days
        if venue.max_days_ahead is not None and ahead > venue.max_days_ahead:
            return
        for first, last in sorted(venue.windows(self.day)):
            for minute in (first, *range(first - first % every + every, last + 1, every)):
                if instant(self.day, minute, venue.zone) >= earliest and not skipped(self.day, minute, venue.zone):
                    yield minute

    def _crowded(self, minute: int, party_size: int) -> bool:
        """A party above the limit may still have a quarter hour to itself, or it could never come."""
        most = self.venue.max_covers_per_quarter
        if most is None:
            return False
        arriving = sum(b.party_size for b in self.held if b.day == self.day and b.minute // 15 == minute // 15)
        return arriving > 0 and arriving + party_size > most

    def _party(self, booking: Booking) -> Party:
        # Another day has its own blocked tables, and a party whose time has come may be sitting there unmarked.
        movable = booking.status != "seated" and booking.day == self.day and booking.starts_at > self.now
        stay = slots(booking.starts_at, booking.ends_at)
        return Party(booking.code, booking.party_size, stay, booking.tables, movable, self.closure.tables)
