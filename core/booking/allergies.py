"""An allergy is never dropped, so one that concerns a booking is stored at once, without waiting for a yes."""

from collections.abc import Iterable
from dataclasses import replace

from core.booking import ledger
from core.booking.booking import Booking
from core.booking.call_sheet import renew_sheet
from core.booking.merge import added
from core.reading.reading import Note
from core.turn import Turn


def among(notes: Iterable[Note]) -> tuple[Note, ...]:
    return tuple(note for note in notes if note.kind == "allergy")


def attach(turn: Turn, booking: Booking, notes: Iterable[Note]) -> Booking:
    """The booking with the allergies among these notes. The answer to the message says that they were kept."""
    kept = added(booking.notes, among(notes))
    if kept == booking.notes:
        return booking
    booking = ledger.write(turn, replace(booking, notes=kept), "changed")
    renew_sheet(turn, booking)
    word = turn.say("call.mention_allergy" if booking.call else "change.allergy_kept")
    if word not in turn.asides:
        turn.asides.append(word)
    return booking
