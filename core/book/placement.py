"""Gives a wanted booking its time, its tables and its status. Nothing here writes."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, Status
from core.book.floor import Fit, Floor
from core.book.venue import Venue, instant

OUTSIDE_STAY = timedelta(hours=2)


@dataclass(frozen=True)
class Placement:
    booking: Booking
    moved: tuple[Booking, ...] = ()
    """Other parties, on the tables that they must move to."""


def at(booking: Booking, venue: Venue | None, day: date, minute: int) -> Booking:
    """The same booking at another time."""
    if venue:
        day, minute = venue.sheet_of(day, minute)
        booking = replace(booking, zone=venue.zone.key)
    start = instant(day, minute, booking.time_zone)
    stay = venue.stay(booking.party_size) if venue else OUTSIDE_STAY
    return replace(booking, day=day, starts_at=start, ends_at=start + stay)


def place(book: Book, actor: Actor, wanted: Booking, current: Booking | None) -> Placement | None:
    """None if it does not fit. A party that only shrinks always does."""
    if current and current.asked == wanted.asked:
        return Placement(wanted)
    if wanted.call:
        return Placement(replace(wanted, status="requested", call=replace(wanted.call, confirmed_by="")))
    shrinks = current is not None and current.starts_at == wanted.starts_at and wanted.party_size <= current.party_size
    if not (venue := book.venue_of(wanted)):
        return Placement(wanted) if shrinks else None
    floor = Floor.load(book.tx, venue, wanted.day, without=wanted.code)
    ends_at = wanted.starts_at + venue.stay(wanted.party_size)
    if current and shrinks and current.tables:
        # It gives up its tables only for smaller ones that stand free.
        ends_at = min(ends_at, current.ends_at)
        smaller = None if current.status == "seated" else floor.fit_stay(wanted.starts_at, ends_at, wanted.party_size)
        fit: Fit | None = smaller if smaller and not smaller.moved else Fit(current.tables)
    else:
        fit = floor.fit(wanted.minute, wanted.party_size, paced=not actor.is_staff)
    if fit is None:
        return Placement(wanted) if shrinks else None  # a smaller party stays on the waitlist
    agreed = current.asked if current and current.status == "confirmed" else wanted.agreed
    status = _status(actor, venue, replace(wanted, agreed=agreed), current)
    placed = replace(wanted, status=status, tables=fit.tables, ends_at=ends_at, offer_until=None)
    return Placement(replace(placed, agreed=agreed if status == "pending" else None), fit.moved)


def status_at(venue: Venue | None, party_size: int) -> Status:
    return "pending" if venue and venue.approve_from and party_size >= venue.approve_from else "confirmed"


def _status(actor: Actor, venue: Venue, wanted: Booking, current: Booking | None) -> Status:
    if current and current.status == "seated":
        return "seated"
    if actor.is_staff and (current is None or current.status == "confirmed"):
        return "confirmed"
    if wanted.agreed and wanted.agreed[:2] == wanted.asked[:2] and wanted.party_size <= wanted.agreed[2]:
        return "confirmed"
    return status_at(venue, wanted.party_size)
