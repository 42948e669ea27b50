"""What staff do to one booking, from approving it to clearing its table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from core.book import ledger
from core.book.actor import MAITRE, Actor
from core.book.book import Book
from core.book.booking import Booking, Group, Status
from core.book.events import Event, Refusal
from core.book.floor import OVERSTAY, Floor
from core.book.placement import Placement, at, place, place_at
from core.book.reservations import Order, quote, wanted_booking
from core.book.rules import check_allowed
from core.book.sittings import minute_of, service_day
from core.book.venue import Venue

_EARLIEST_ARRIVAL = timedelta(hours=3)
"""Only matters before midnight, for a booking that is on the next day's sheet."""


def approve(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    if refusal := _check(book, actor, booking, "pending"):
        return refusal
    if booking.ends_at <= book.now:
        return Refusal("over")
    return ledger.write(book, actor, replace(booking, status="confirmed", agreed=None), "approved")


def decline(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    """Where only a change was waiting, the guest keeps what they had, if that is still free."""
    if refusal := _check(book, actor, booking, "pending"):
        return refusal
    if restored := _as_agreed(book, actor, booking):
        return ledger.write(book, actor, restored.booking, "change_declined", moved=restored.moved)
    return ledger.write(book, actor, replace(booking, status="declined"), "declined")


def note_unanswered(book: Book, booking: Booking) -> Event | None:
    """A pending party's time has come. It keeps its tables, since staff may yet approve or seat it."""
    history = book.tx.bookings.history(booking.code)
    if any(entry.what == "unanswered" and entry.at >= booking.starts_at for entry in history):
        return None  # a script starts on the real clock, and so may have had the timer set again
    return ledger.write(book, MAITRE, booking, "unanswered")


def seat(book: Book, actor: Actor, booking: Booking, tables: Sequence[str] = ()) -> Event | Refusal:
    """At its own tables, unless others are named. This also undoes a no-show or a slip of "done", if there is room."""
    if refusal := _check(book, actor, booking, "confirmed", "pending", "waitlisted", "no_show", "finished"):
        return refusal
    venue = book.venue_of(booking)
    assert venue, "staff belong to a listed venue"
    if booking.day > book.today(venue.name) and booking.starts_at - book.now > _EARLIEST_ARRIVAL:
        return Refusal("not_yet")
    if booking.status == "waitlisted" and booking.by_staff:  # its time was only the wait that it was quoted
        booking = at(booking, venue, *venue.sheet_of(*now_at(book, venue)))
    elif booking.status == "finished":
        booking = replace(booking, ends_at=booking.starts_at + venue.stay(booking.party_size, booking.menus))
    if isinstance(plan := _seats_for(book, venue, booking, tables), Refusal):
        return plan
    seated = replace(plan.booking, status="seated", agreed=None, offer_until=None)
    return ledger.write(book, actor, seated, "seated", moved=plan.moved)


def seat_walk_in(book: Book, actor: Actor, order: Order) -> Event | Refusal:
    if isinstance(plan := quote(book, actor, order), Refusal):
        return plan
    return ledger.write(book, actor, replace(plan.booking, status="seated"), "seated", moved=plan.moved)


def queue_walk_in(book: Book, actor: Actor, order: Order, wait: timedelta) -> Event | Refusal:
    """The party holds no table. Its time is the one that it was told."""
    if refusal := check_allowed(book, actor, order.request):
        return refusal
    wanted = wanted_booking(book, actor, order, None)
    on_the_day = book.tx.bookings.on_days((wanted.restaurant,), wanted.day, wanted.day)
    number = max((booking.queue_number for booking in on_the_day), default=0) + 1
    later = replace(wanted, starts_at=wanted.starts_at + wait, ends_at=wanted.ends_at + wait)
    return ledger.write(book, actor, replace(later, status="waitlisted", queue_number=number), "waitlisted")


def door_queue(bookings: Iterable[Booking]) -> list[Booking]:
    """Those of them who wait at the door, in turn."""
    waiting = (booking for booking in bookings if booking.status == "waitlisted" and booking.by_staff)
    return sorted(waiting, key=lambda booking: booking.queue_number)


def now_at(book: Book, venue: Venue) -> tuple[date, int]:
    day = service_day(venue, book.now)
    return day, minute_of(venue, day, book.now)


def finish(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    if refusal := _check_begun(book, actor, booking, "seated", "confirmed"):
        return refusal
    left_at = min(booking.ends_at, book.now)
    return ledger.write(book, actor, replace(booking, status="finished", ends_at=left_at), "finished")


def mark_no_show(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    if refusal := _check_begun(book, actor, booking, "confirmed", "pending"):
        return refusal
    return ledger.write(book, actor, replace(booking, status="no_show"), "no_show")


def mark_allergies_read(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    if refusal := _check(book, actor, booking, booking.status):
        return refusal
    if not booking.unread_allergy:
        return Refusal("nothing_unread")
    return ledger.write(book, actor, replace(booking, allergies_read=True), "allergies_read")


def _check(book: Book, actor: Actor, booking: Booking, *wanted: Status) -> Refusal | None:
    if not actor.is_staff or not book.may_manage(actor, booking):
        return Refusal("not_allowed")
    return None if booking.status in wanted else Refusal("wrong_status")


def _check_begun(book: Book, actor: Actor, booking: Booking, *wanted: Status) -> Refusal | None:
    """Before its time it is a slip, and would free a table that its guest still counts on."""
    return _check(book, actor, booking, *wanted) or (Refusal("not_yet") if booking.starts_at > book.now else None)


def _seats_for(book: Book, venue: Venue, booking: Booking, named: Sequence[str]) -> Placement | Refusal:
    """Whoever is seated is at their table now, whatever the book says of their time."""
    floor = Floor.load(book.tx, venue, booking.day, without=booking.code)
    seated = (other for other in floor.held if other.status == "seated" and other.day == booking.day)
    floor = floor.holding(*(replace(b, ends_at=max(b.ends_at, booking.starts_at + OVERSTAY)) for b in seated))
    stay = booking.starts_at, booking.ends_at, booking.party_size
    if named:
        plan = place_at(book, booking, named, override=True)
        if isinstance(plan, Placement) and not floor.fit_at(named, *stay):
            return Refusal("table_taken", others=floor.in_the_way(named, *stay), about=tuple(named))
        return plan
    in_the_way = floor.in_the_way(booking.tables, *stay) if booking.live and booking.tables else ()
    if booking.live and booking.tables and not in_the_way:
        return Placement(booking)
    blocked = set(booking.tables) & set(floor.closure.tables)
    own = None if blocked or not booking.tables else floor.fit_at(booking.tables, *stay)
    if not (fit := own or floor.refit(booking)):
        return Refusal("table_in_use" if in_the_way else "table_gone", others=in_the_way)
    return Placement(replace(booking, tables=fit.tables, pinned=booking.pinned and own is not None), fit.moved)


def _as_agreed(book: Book, actor: Actor, booking: Booking) -> Placement | None:
    if booking.agreed is None:
        return None
    day, minute, size = booking.agreed
    wanted = at(replace(booking, party_size=size), book.venue_of(booking), day, minute)
    if booking.group:  # the last to join are those who no longer have a seat
        staying = max(len(booking.members) - max(booking.party_size - size, 0), 0)
        wanted = replace(wanted, group=Group(booking.members[:staying]))
    return place(book, actor, wanted, booking)
