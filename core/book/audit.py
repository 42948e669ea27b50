"""Bookings that an edited venue file no longer fits. They are reported, and never dropped."""

from typing import Literal

from core.book.booking import Booking
from core.book.venue import Directory

Misfit = Literal["venue", "zone", "hours", "table", "seats", "joins"]


def misfit_of(directory: Directory, booking: Booking) -> Misfit | None:
    if booking.call or not booking.live:
        return None
    venue = directory.find(booking.restaurant)
    if venue is None:
        return "venue"
    if venue.zone.key != booking.zone:
        return "zone"
    if not venue.seats_at(booking.day, booking.minute):
        return "hours"
    if missing_tables(directory, booking):
        return "table"
    if booking.tables and sum(t.seats for t in venue.tables if t.name in booking.tables) < booking.party_size:
        return "seats"
    if booking.tables[1:] and not any(set(booking.tables) == set(seating.tables) for seating in venue.seatings):
        return "joins"
    return None


def missing_tables(directory: Directory, booking: Booking) -> list[str]:
    venue = directory.find(booking.restaurant)
    names = {table.name for table in venue.tables} if venue else set()
    return [name for name in booking.tables if name not in names]
