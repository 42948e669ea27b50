"""What staff do to one booking, from approving it to clearing its table."""

from dataclasses import replace

from core.book import ledger
from core.book.actor import MAITRE, Actor
from core.book.book import Book
from core.book.booking import Booking, Group, Status
from core.book.events import Event, Refusal
from core.book.floor import Fit, Floor
from core.book.placement import Placement, at, place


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


def seat(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    """Seating also undoes a no-show or a slip of "done", if there is still room."""
    if refusal := _check_today(book, actor, booking, "confirmed", "pending", "no_show", "finished"):
        return refusal
    venue = book.venue_of(booking)
    assert venue, "staff belong to a listed venue"
    if booking.status == "finished":
        booking = replace(booking, ends_at=booking.starts_at + venue.stay(booking.party_size))
    floor = Floor.load(book.tx, venue, booking.day, without=booking.code)
    at_table = [b for b in floor.held if b.status == "seated" and b.day == booking.day]
    in_the_way = tuple(b.code for b in at_table if set(b.tables) & set(booking.tables))
    fit: Fit | None = Fit(booking.tables)
    if in_the_way or not booking.live:
        taken = (*floor.closure.tables, *(table for other in at_table for table in other.tables))
        floor = replace(floor, closure=replace(floor.closure, tables=taken))
        fit = floor.fit_stay(booking.starts_at, booking.ends_at, booking.party_size)
    if fit is None or floor.closure.whole_day:
        return Refusal("table_in_use" if in_the_way and booking.live else "table_gone", others=in_the_way)
    seated = replace(booking, status="seated", tables=fit.tables, agreed=None)
    return ledger.write(book, actor, seated, "seated", moved=fit.moved)


def finish(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    if refusal := _check_today(book, actor, booking, "seated", "confirmed"):
        return refusal
    left_at = max(min(booking.ends_at, book.now), booking.starts_at)
    return ledger.write(book, actor, replace(booking, status="finished", ends_at=left_at), "finished")


def mark_no_show(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    if refusal := _check_today(book, actor, booking, "confirmed", "pending"):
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


def _check_today(book: Book, actor: Actor, booking: Booking, *wanted: Status) -> Refusal | None:
    """A code for a later day is a slip, and would free a table that its guest still counts on."""
    later = (booking.day - book.today(booking.restaurant)).days > 1
    return _check(book, actor, booking, *wanted) or (Refusal("not_yet") if later else None)


def _as_agreed(book: Book, actor: Actor, booking: Booking) -> Placement | None:
    if booking.agreed is None:
        return None
    day, minute, size = booking.agreed
    wanted = at(replace(booking, party_size=size), book.venue_of(booking), day, minute)
    if booking.group:  # the last to join are those who no longer have a seat
        staying = max(len(booking.members) - max(booking.party_size - size, 0), 0)
        wanted = replace(wanted, group=Group(booking.members[:staying]))
    return place(book, actor, wanted, booking)
