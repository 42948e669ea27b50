"""An allergy is never dropped, so one that concerns a booking is stored at once, without waiting for a yes."""

from collections.abc import Iterable

from core.book.booking import Booking
from core.book.events import Event
from core.book.notes import Note, allergies_in
from core.book.personal_notes import edit_notes
from core.flows.turn import Turn


def attach(turn: Turn, booking: Booking, notes: Iterable[Note], *, as_staff: bool = False) -> Booking:
    outcome = edit_notes(turn.book, turn.actor(as_staff), booking, add=allergies_in(notes))
    if not isinstance(outcome, Event):
        return booking
    word = turn.say("call.mention_allergy" if booking.call else "change.allergy_kept")
    if word not in turn.asides:
        turn.asides.append(word)
    return outcome.booking
