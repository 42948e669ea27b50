"""A new booking that takes over from one at another restaurant."""

from dataclasses import replace

from core.book.booking import Booking, Group
from core.book.notes import added, allergies_in, without
from core.dialogue.frames import Draft, NewBooking
from core.flows.turn import Turn


def earlier_booking(turn: Turn, draft: Draft) -> Booking | None:
    code = draft.follows if isinstance(draft, NewBooking) else ""
    earlier = turn.tx.bookings.get(code) if code else None
    return earlier if earlier and earlier.owner == turn.user else None


def group_of(turn: Turn, draft: Draft) -> Group | None:
    earlier = earlier_booking(turn, draft)
    return replace(earlier.group, came_from=earlier.code) if earlier and earlier.group else None


def caught_up(turn: Turn, draft: NewBooking) -> NewBooking:
    """With whoever has joined or left the earlier booking meanwhile, and any allergy that it has gained."""
    if not (earlier := earlier_booking(turn, draft)):
        return draft
    size = earlier.party_size if draft.party_size == draft.earlier_size else draft.party_size
    notes = added(draft.notes, without(allergies_in(earlier.notes), draft.removed))
    return replace(draft, party_size=size, earlier_size=earlier.party_size, notes=notes)


def given_up(turn: Turn, draft: NewBooking, booking: Booking) -> Booking | None:
    """The earlier one, if the yes to `booking` cancels it. A sure table never goes for one that may be refused."""
    earlier = earlier_booking(turn, draft)
    if not earlier or not (earlier.expected or earlier.status == "waitlisted") or draft.earlier_fate == "stays":
        return None
    is_sure = booking.status == "confirmed" or earlier.status != "confirmed"
    return earlier if is_sure and (draft.earlier_fate == "moves" or earlier.overlaps(booking)) else None


def has_notes_from_elsewhere(turn: Turn, draft: NewBooking) -> bool:
    """A note is shown only where it was written, so such a draft is read back privately."""
    earlier = earlier_booking(turn, draft)
    return bool(earlier and earlier.notes and earlier.place != turn.place)
