"""The words that say which booking is meant."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from core.book.booking import Booking
from core.book.venue import DAY, Directory
from core.reading.reading import Reading


@dataclass(frozen=True)
class BookingFilter:
    code: str | None = None
    restaurant: str | None = None
    dates: tuple[date, ...] = ()
    span: tuple[date, date] | None = None
    times: tuple[int, ...] = ()

    @classmethod
    def of(cls, reading: Reading) -> "BookingFilter":
        """For a message in which every detail describes the booking, as in a cancellation."""
        dates, times = reading.which_dates or reading.dates, reading.which_times or reading.times
        return cls(reading.code, reading.restaurant, dates, reading.span, times)

    def __bool__(self) -> bool:
        return self != BookingFilter()

    def among(self, bookings: Iterable[Booking], directory: Directory) -> list[Booking]:
        minutes = {minute % DAY for minute in self.times}
        return [
            booking
            for booking in bookings
            if (not self.code or booking.code == self.code)
            and (not self.restaurant or is_at(directory, booking, self.restaurant))
            and (not self.dates or booking.day in self.dates or booking.local.date() in self.dates)
            and (not self.span or bool(self.dates) or self.span[0] <= booking.day <= self.span[1])
            and (not minutes or booking.minute % DAY in minutes)
        ]


def is_at(directory: Directory, booking: Booking, restaurant: str) -> bool:
    if venue := directory.find(restaurant):
        return booking.restaurant in venue.names
    return is_called(booking.restaurant, restaurant)


def is_called(name: str, words: str) -> bool:
    """By part of its name, or with a typo. Two names that only share a district are two restaurants."""
    ours, theirs = default_process(name).split(), default_process(words).split()
    rests = " ".join(w for w in ours if w not in theirs), " ".join(w for w in theirs if w not in ours)
    differs = all(rests) and len(ours) == len(theirs) > 1 and fuzz.ratio(*rests) < 65
    return not differs and fuzz.partial_ratio(words, name, processor=default_process) >= 85
