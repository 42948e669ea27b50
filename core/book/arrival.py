"""The day before and the day itself: the reminder, "still coming" and "running late"."""

from dataclasses import replace

from core.book import ledger
from core.book.actor import MAITRE, Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Event, Refusal


def remind(book: Book, booking: Booking) -> Event | None:
    if booking.starts_at <= book.now:  # the bot was down until too late
        return None
    return ledger.write(book, MAITRE, replace(booking, reminded=True), "reminded")


def confirm_coming(book: Book, actor: Actor, booking: Booking) -> Event | Refusal | None:
    """None if they have said so already."""
    if not book.may_manage(actor, booking):
        return Refusal("not_allowed")
    if booking.still_coming:
        return None
    return ledger.write(book, actor, replace(booking, still_coming=True), "still_coming")


def report_late(book: Book, actor: Actor, booking: Booking, minutes: int | None) -> Event | Refusal:
    if not book.may_manage(actor, booking):
        return Refusal("not_allowed")
    late = replace(booking, late_minutes=minutes or 0)
    return ledger.write(book, actor, late, "late", detail=f"+{minutes}" if minutes else "")
