"""The waitlist. The ledger holds a freed table for the first party that fits; here they take it or let it go."""

from dataclasses import replace

from core.book import ledger
from core.book.actor import MAITRE, Actor
from core.book.book import Book
from core.book.booking import Booking, Group
from core.book.events import Event, Refusal
from core.book.groups import write_with_group
from core.book.placement import status_at
from core.book.reservations import Order, wanted_booking
from core.book.rules import check_allowed


def may_wait(actor: Actor, current: Booking | None) -> bool:
    """A guest who holds a table would lose it by waiting for another, and one who phoned cannot be sent an offer."""
    return not actor.is_staff and (current is None or current.status == "waitlisted")


def join(
    book: Book, actor: Actor, order: Order, current: Booking | None = None, group: Group | None = None
) -> Event | Refusal:
    """Wait for a time that is full. `current` is a place on the waitlist that is being moved."""
    venue = book.directory.find(order.request.restaurant)
    if not venue or not may_wait(actor, current):
        return Refusal("not_allowed", order.request)
    if refusal := check_allowed(book, actor, order.request, current):
        return refusal
    wanted = wanted_booking(book, actor, order, current)
    on_the_day = book.tx.bookings.on_days(venue.names, wanted.day, wanted.day)
    twins = [b.code for b in on_the_day if (b.status, b.owner, b.asked) == ("waitlisted", actor.user, wanted.asked)]
    if twins and not current:
        return Refusal("already_waiting", order.request, tuple(twins))
    last = max((booking.queue_number for booking in on_the_day), default=0)
    waiting = replace(wanted, status="waitlisted", tables=(), offer_until=None, queue_number=last + 1)
    return write_with_group(book, actor, waiting, group, "waitlisted")


def answer_offer(book: Book, actor: Actor, booking: Booking, *, take: bool) -> Event | Refusal:
    if not book.may_manage(actor, booking):
        return Refusal("not_allowed")
    if not booking.on_offer(book.now):
        return Refusal("outdated")
    if not take:
        return ledger.write(book, actor, _off_the_list(booking), "passed")
    status = status_at(book.venue_of(booking), booking.party_size)
    return ledger.write(book, actor, replace(booking, status=status, offer_until=None), "booked")


def lapse(book: Book, booking: Booking) -> Event | None:
    """The offer was not taken in time, or the hour came and no table had."""
    return ledger.write(book, MAITRE, _off_the_list(booking), "lapsed") if booking.status == "waitlisted" else None


def _off_the_list(booking: Booking) -> Booking:
    return replace(booking, status="cancelled", tables=(), offer_until=None)
