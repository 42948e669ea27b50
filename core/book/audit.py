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
    layout = venue.layout
    own = layout.named(booking.tables)
    if booking.tables and not booking.pinned and layout.seats(own) < booking.party_size:
        return "seats"
    if not booking.pinned and len(list(layout.runs(own))) > 1:
        return "joins"
    return None


def missing_tables(directory: Directory, booking: Booking) -> list[str]:
    venue = directory.find(booking.restaurant)
    return [name for name in booking.tables if not venue or not venue.table(name)]
