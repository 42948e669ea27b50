"""Asks for a personal line on a confirmation that has already been sent."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from core.book.booking import Booking
from core.book.notes import Note
from core.book.venue import Venue
from core.flows.turn import Turn, UnitOfWork
from core.messages import Card, Place

LINE = "voice.line"


@dataclass(frozen=True)
class Request:
    code: str
    revision: int
    owner: str
    """Lets "forget me" find the job, whose card holds the guest's notes."""
    notes: tuple[Note, ...]
    """Those that the card shows. The booking may have others, given somewhere more private."""
    place: Place
    card: Card
    ref: str


REQUEST = TypeAdapter(Request)


def request_line(work: UnitOfWork, booking: Booking, venue: Venue, card: Card, ref: str) -> None:
    """Call this after `card` was posted under `ref`. It does nothing unless the venue has a voice."""
    if not venue.voice or work.services.model is None:
        return
    saved = work.tx.bookings.get(booking.code)
    if saved is None or saved.status != "confirmed":
        return
    # Addressed to the card's own place, the edit queues behind the card and cannot overtake it.
    place = work.place if isinstance(work, Turn) else saved.place
    request = Request(
        saved.code, saved.revision, saved.owner, booking.notes, place, replace(card, attachment=None), ref
    )
    work.tx.jobs.add(LINE, place.platform, REQUEST.dump_python(request, mode="json"), lane=f"voice:{saved.code}")
