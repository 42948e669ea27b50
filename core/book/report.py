"""A venue's figures for a period."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from core.book.booking import Booking
from core.book.venue import Venue


@dataclass(frozen=True)
class Report:
    venue: str
    first: date
    last: date
    bookings: int
    """Parties that came or are confirmed. Only these have covers."""
    walk_ins: int
    cancelled: int
    no_shows: int
    due: int
    """Parties that had booked and whose time has come, whether or not they did."""
    covers_by_hour: dict[int, int]
    """By the hour of arrival, in order. An hour after midnight is 24 or more."""
    covers_by_weekday: dict[int, int]

    @property
    def covers(self) -> int:
        return sum(self.covers_by_hour.values())

    @property
    def no_show_rate(self) -> float | None:
        return self.no_shows / self.due if self.due else None

    @property
    def busiest_hours(self) -> list[tuple[int, int]]:
        return Counter(self.covers_by_hour).most_common(3)


def report_on(venue: Venue, first: date, last: date, bookings: Iterable[Booking], now: datetime) -> Report:
    """A confirmed party that staff never marked counts as having come."""
    own = [b for b in bookings if not b.call and b.restaurant in venue.names and first <= b.day <= last]
    kept = [booking for booking in own if booking.status in ("confirmed", "seated", "finished")]
    statuses = Counter(booking.status for booking in own)
    came = [b for b in kept if b.source != "walk_in" and (b.status != "confirmed" or b.starts_at <= now)]
    by_hour: Counter[int] = Counter()
    by_weekday: Counter[int] = Counter()
    for booking in kept:
        by_hour[booking.minute // 60] += booking.party_size
        by_weekday[booking.day.weekday()] += booking.party_size
    no_shows = sum(booking.status == "no_show" and booking.source != "walk_in" for booking in own)
    return Report(
        venue.name,
        first,
        last,
        bookings=len(kept),
        walk_ins=sum(booking.source == "walk_in" for booking in kept),
        cancelled=statuses["cancelled"],
        no_shows=no_shows,
        due=len(came) + no_shows,
        covers_by_hour=dict(sorted(by_hour.items())),
        covers_by_weekday=dict(sorted(by_weekday.items())),
    )
