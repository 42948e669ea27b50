"""The table that a question is about, as the message has left it."""

from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import without
from core.book.placement import Placement
from core.book.reservations import quote
from core.book.rules import time_fault
from core.book.venue import Venue
from core.dialogue.commands import AskVenue
from core.dialogue.frames import Change, Draft, NewBooking
from core.flows.draft.wishes import order_of, understood
from core.flows.turn import Turn
from core.reading.builtin import read


def seated_in_hand(turn: Turn, venue: Venue) -> Booking | None:
    """A whole draft has the tables that a yes would give it now."""
    booking, draft = _booking_in_hand(turn), turn.frame
    if isinstance(draft, Draft):
        current = booking if isinstance(draft, Change) else None
        actor, order = turn.actor(draft.as_staff), order_of(turn, draft, current)
        outcome = None if draft.missing else quote(turn.book, actor, order, current)
        booking = outcome.booking if isinstance(outcome, Placement) else None if outcome else current
    return booking if booking and booking.restaurant in venue.names else None


def table_in_hand(turn: Turn, venue: Venue, command: AskVenue) -> tuple[Draft, tuple[str, ...]]:
    """With the values that the message only supposes and all its notes; and its menus."""
    booking, said = _booking_in_hand(turn), command.details
    start = Change(code=booking.code, **vars(Request.of(booking))) if booking else NewBooking(restaurant=venue.name)
    draft = turn.frame if isinstance(turn.frame, Draft) else start
    if draft.restaurant not in venue.names:
        return NewBooking(), ()
    # The midnight of "can we stay until midnight?" is no time to come at.
    times = [time for time in said.times if not time_fault(turn.book, turn.actor(), venue, draft.day, time)]
    minute = times[0] if times and len(said.times) == 1 else None if said.time_shift else draft.minute
    size = said.party_size or (draft.party_size and max(draft.party_size + (said.party_change or 0), 1))
    size = size or read(turn.message.text, turn.scene.context()).party_size  # "what would it be for 8?"
    size = size or command.terms.payers
    current, notes = booking if isinstance(draft, Change) else None, (*draft.notes, *command.notes)
    table = replace(draft, minute=minute, party_size=size, notes=notes)
    stored = without(current.notes, draft.removed) if current else ()
    return replace(table, notes=(*stored, *notes)), understood(turn, table, current).menus


def _booking_in_hand(turn: Turn) -> Booking | None:
    codes = [event.booking.code for event in turn.book.events if event.booking.owner == turn.user][-1:]
    codes = [turn.frame.code] if isinstance(turn.frame, Change) else codes or [b.code for b in turn.scene.here]
    if not codes and turn.private and len(turn.scene.own) == 1:  # the same card lists it, to their eyes alone
        codes = [turn.scene.own[0].code]
    return next((booking for code in codes if (booking := turn.tx.bookings.get(code)) and booking.live), None)
