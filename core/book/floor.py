"""What a venue can take on one day."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import ClassVar, Self

from core.book.booking import Booking, slots
from core.book.hours import Windows
from core.book.layout import TableSet
from core.book.seating import Party, Room
from core.book.store import BookTransaction
from core.book.venue import DAY, Venue, instant, skipped
from core.book.wishes import NO_WISHES, Wishes
from core.store import Transaction

OVERSTAY = timedelta(minutes=15)
"""How much longer a party that is still at its table, after its time, is expected to stay."""

_ONE_DAY = timedelta(days=1)
_NEWCOMER = ""


@dataclass(frozen=True)
class Closure:
    """What staff have taken out of service for one day."""

    kind: ClassVar[str] = "closure"

    whole_day: bool = False
    tables: tuple[str, ...] = ()
    shut: Windows = ()
    """Services at which nobody sits down."""
    paused: Windows = ()
    """Services for which only staff still take bookings."""
    reason: str = ""

    @classmethod
    def load(cls, tx: Transaction, venue: Venue, day: date) -> Self:
        found = (tx.records.get(cls, f"{day}|{name}") for name in venue.names)
        return next(filter(None, found), cls())

    def store(self, tx: Transaction, venue: Venue, day: date) -> None:
        tx.records.put(f"{day}|{venue.name}", self, until=instant(day, 3 * DAY, venue.zone))

    def closes(self, minute: int) -> bool:
        return self.whole_day or any(first <= minute <= last for first, last in self.shut)

    def pauses(self, minute: int) -> bool:
        return any(first <= minute <= last for first, last in self.paused)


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
        return cls.of(tx, venue, day, (booking for booking in near if booking.code != without))

    @classmethod
    def besides(cls, tx: BookTransaction, venue: Venue, day: date, current: Booking | None) -> Self:
        """Without the booking that is being changed, if there is one."""
        return cls.load(tx, venue, day, without=current.code if current else None)

    @classmethod
    def of(cls, tx: Transaction, venue: Venue, day: date, bookings: Iterable[Booking]) -> Self:
        held = tuple(booking for booking in bookings if booking.live and booking.tables)
        return cls(venue, day, tx.now, Closure.load(tx, venue, day), held)

    def holding(self, *bookings: Booking) -> Self:
        """The floor once these, new or moved, are on their tables. Each needs a code."""
        floor = replace(self, held=tuple((self._by_code | {booking.code: booking for booking in bookings}).values()))
        floor.__dict__["_parties"] = self._parties | {booking.code: self._party(booking) for booking in bookings}
        return floor

    def with_overstays(self) -> Self:
        """For seating a party this minute: a table is not free until those at it have left."""
        late = (b for b in self.held if b.status == "seated" and b.day == self.day and b.ends_at <= self.now)
        return self.holding(*(replace(booking, ends_at=self.now + OVERSTAY) for booking in late))

    def fit(self, minute: int, party_size: int, wishes: Wishes = NO_WISHES, *, staff: bool = False) -> Fit | None:
        if self.closure.closes(minute) or not (staff or self.takes_guests(minute, party_size)):
            return None
        start = instant(self.day, minute, self.venue.zone)
        return self.fit_stay(start, start + self.venue.stay(party_size, wishes.menus), party_size, wishes, staff=staff)

    def fit_stay(
        self, start: datetime, end: datetime, party_size: int, wishes: Wishes = NO_WISHES, *, staff: bool = False
    ) -> Fit | None:
        """Tables that only staff give out are the last resort."""
        choices = dict.fromkeys(self._allowed(party_size, wishes.areas, staff=each) for each in (False, staff))
        fits = (self._seat(Party(_NEWCOMER, party_size, slots(start, end), allowed)) for allowed in choices)
        return next(filter(None, fits), None)

    def refit(self, booking: Booking) -> Fit | None:
        """Other tables for a booking that has lost its own, in its area if that can be. It is not on this floor."""
        stay = booking.starts_at, booking.ends_at, booking.party_size
        return self.fit_stay(*stay, Wishes.of(booking), staff=True) or self.fit_stay(*stay, staff=True)

    def fit_at(self, tables: Iterable[str], start: datetime, end: datetime, party_size: int) -> Fit | None:
        """These very tables, whatever their size. Those who are on them move, if they can."""
        party = self._at(tables, start, end, party_size)
        return self._seat(party) if party.tables else None

    def in_the_way(self, tables: Iterable[str], start: datetime, end: datetime, party_size: int) -> tuple[str, ...]:
        """The codes of those who keep the party from these tables."""
        party = self._at(tables, start, end, party_size)
        return tuple(other.id for other in self._room.in_the_way(party, party.tables, {}))

    def takes_guests(self, minute: int, party_size: int) -> bool:
        """A party above the limit on arrivals may still have a quarter hour to itself, or it could never come."""
        most = self.venue.max_covers_per_quarter
        crowded = most is not None and (arriving := self._arrivals[minute // 15]) > 0 and arriving + party_size > most
        return not crowded and not self.closure.pauses(minute)

    def free_times(self, party_size: int, wishes: Wishes = NO_WISHES, every: int = 30) -> list[int]:
        """The times, so many minutes apart, that a guest could book; or the nearest that the venue's grid has."""
        return [minute for minute in self._times(every) if self.fit(minute, party_size, wishes)]

    def nearby(self, minute: int, party_size: int, most: int = 3, wishes: Wishes = NO_WISHES) -> list[int]:
        """The free times nearest to `minute`: half an hour apart, or for a time off the grid, those on either side."""
        off_grid = self.venue.seats_at(self.day, minute) and not self.venue.on_grid(self.day, minute)
        every, apart = (1, 1) if off_grid else (15, 30)
        chosen: list[int] = []
        for other in sorted(self._times(every), key=lambda other: abs(other - minute)):
            wanted = len(chosen) < most and all(abs(other - each) >= apart for each in chosen)
            if wanted and self.fit(other, party_size, wishes):
                chosen.append(other)
        if not self.venue.seats_at(self.day, minute) and chosen[1:] and max(chosen) < minute:  # between two services
            later = (other for other in self._times(every) if other > minute and self.fit(other, party_size, wishes))
            chosen[-1] = next(later, chosen[-1])
        return sorted(chosen)

    def _times(self, every: int) -> Iterator[int]:
        venue = self.venue
        earliest = self.now + timedelta(minutes=venue.min_notice_minutes)
        ahead = (self.day - self.now.astimezone(venue.zone).date()).days
        if venue.max_days_ahead is not None and ahead > venue.max_days_ahead:
            return
        for first, last in sorted(venue.windows(self.day)):
            minutes: Iterable[int] = (first, *range(first - first % every + every, last + 1, every))
            if grid := venue.slot_minutes:
                minutes = range(first, last + 1, grid * max(every // grid, 1))
            is_a_sitting = venue.on_grid(self.day, last) and not last % 15  # the last may be at a quarter past
            for minute in dict.fromkeys((*minutes, *[last] * is_a_sitting)):
                if instant(self.day, minute, venue.zone) >= earliest and not skipped(self.day, minute, venue.zone):
                    yield minute

    def _seat(self, newcomer: Party) -> Fit | None:
        if (plan := self._room.seat(newcomer)) is None:
            return None
        names = self.venue.layout.names
        others = (p for p in plan.values() if p.id != _NEWCOMER and p.tables != self._parties[p.id].tables)
        moved = tuple(replace(self._by_code[party.id], tables=names(party.tables)) for party in others)
        return Fit(names(plan[_NEWCOMER].tables), moved)

    def _at(self, tables: Iterable[str], start: datetime, end: datetime, party_size: int) -> Party:
        chosen = self.venue.layout.named(tables)
        return Party(_NEWCOMER, party_size, slots(start, end), chosen, chosen)

    def _allowed(self, party_size: int, areas: tuple[str, ...], *, staff: bool = False) -> TableSet:
        return self.venue.layout.suiting(party_size, self.day, self.venue.known_areas(areas), staff) & ~self._blocked

    def _party(self, booking: Booking) -> Party:
        # Another day has its own blocked tables, and a party whose time has come may be sitting there unmarked.
        to_come = booking.status != "seated" and booking.day == self.day and booking.starts_at > self.now
        movable, layout = to_come and not booking.pinned, self.venue.layout
        tables = layout.named(booking.tables)
        size = booking.party_size if movable else min(booking.party_size, layout.seats(tables))
        allowed = self._allowed(size, booking.areas) if movable else 0
        return Party(booking.code, size, slots(booking.starts_at, booking.ends_at), allowed, tables, movable)

    @cached_property
    def _blocked(self) -> TableSet:
        return self.venue.layout.named(self.closure.tables)

    @cached_property
    def _by_code(self) -> dict[str, Booking]:
        return {booking.code: booking for booking in self.held}

    @cached_property
    def _parties(self) -> dict[str, Party]:
        return {booking.code: self._party(booking) for booking in self.held}

    @cached_property
    def _room(self) -> Room:
        return Room(self.venue.layout, self._parties)

    @cached_property
    def _arrivals(self) -> Counter[int]:
        """Guests by quarter of an hour."""
        arrivals: Counter[int] = Counter()
        for booking in self.held:
            if booking.day == self.day:
                arrivals[booking.minute // 15] += booking.party_size
        return arrivals
