"""Bookings that an edited venue file no longer fits. They are reported, and never dropped."""

from core.booking import cards
from core.booking.booking import Booking
from core.catalogue import DEFAULT_LANGUAGE, Catalogue, catalogue
from core.turn import Desk


def misfits(desk: Desk) -> list[str]:
    say = catalogue(DEFAULT_LANGUAGE)
    return [
        f"{booking.code} ({cards.line(desk, say, booking)}): {fault}"
        for booking in desk.tx.bookings.upcoming()
        if (fault := misfit(desk, say, booking))
    ]


def misfit(desk: Desk, say: Catalogue, booking: Booking) -> str | None:
    if booking.call or not booking.live:
        return None
    venue = desk.directory.find(booking.restaurant)
    if venue is None:
        return say("misfit.venue")
    if venue.zone.key != booking.zone:
        return say("misfit.zone", zone=booking.zone)
    if not venue.seats_at(booking.day, booking.minute):
        return say("misfit.hours")
    seats = {table.name: table.seats for table in venue.tables}
    if gone := [table for table in booking.tables if table not in seats]:
        return say("misfit.table", tables=say.listing(gone))
    if booking.tables and sum(seats[table] for table in booking.tables) < booking.party_size:
        return say("misfit.seats")
    if booking.tables[1:] and not any(set(booking.tables) == set(seating.tables) for seating in venue.seatings):
        return say("misfit.joins")
    return None
