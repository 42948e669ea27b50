"""Asks for a personal line on a confirmation that has already been sent."""

from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from core.book.booking import Booking
from core.book.notes import Notes
from core.flows.turn import Turn
from core.messages import Card, Place
from core.store import Transaction

LINE = "voice.line"


@dataclass(frozen=True)
class Request:
    code: str
    revision: int
    owner: str
    """Lets "forget me" find the job, whose card holds the guest's notes."""
    notes: Notes
    """Those that the card shows. The booking may have others, given somewhere more private."""
    place: Place
    card: Card
    ref: str


REQUEST = TypeAdapter(Request)


def add_voice_line(turn: Turn, booking: Booking, notes: Notes) -> None:
    """Have the turn's card edited once a model has written the line. It does nothing unless the venue has a voice."""
    venue = turn.book.venue_of(booking)
    if not venue or not venue.voice or turn.services.model is None or booking.status != "confirmed":
        return
    ref = turn.ref = f"confirmation:{booking.code}:{booking.revision}"

    def queue(card: Card) -> None:
        # Addressed to the card's own place, the edit queues behind the card and cannot overtake it.
        request = Request(
            booking.code, booking.revision, booking.owner, notes, turn.place, replace(card, attachment=None), ref
        )
        turn.tx.jobs.add(
            LINE, turn.place.platform, REQUEST.dump_python(request, mode="json"), lane=f"voice:{booking.code}"
        )

    turn.after_reply.append(queue)


def withdraw_lines(tx: Transaction, user: str) -> None:
    """Those still to be written for a card that shows this user's notes."""
    for key, payload in tx.jobs.payloads(LINE).items():
        request = REQUEST.validate_python(payload)
        if user in (request.owner, *(note.author for note in request.notes)):
            tx.jobs.withdraw(key)
