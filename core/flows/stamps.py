"""Checks a button against its booking as that stands now."""

from collections.abc import Callable

from core.book.booking import Booking
from core.flows.turn import Turn


def standing_booking(turn: Turn, code: str, stamp: str | None, stamp_of: Callable[[Booking], str]) -> Booking | None:
    """None, once the writer has been told why: it is none of their business, it is over, or it has changed since."""
    booking = turn.tx.bookings.get(code)
    if booking is None or not _is_concerned(turn, booking):
        turn.answer(turn.say("talk.not_your_button"), private=True)
    elif not booking.live or stamp not in (None, stamp_of(booking)):
        turn.answer(turn.say("talk.outdated"), private=True)
    else:
        return booking
    return None


def present_at(turn: Turn, code: str) -> Booking | None:
    """For a button that holds whatever becomes of the booking's terms."""
    return standing_booking(turn, code, None, lambda booking: "")


def _is_concerned(turn: Turn, booking: Booking) -> bool:
    """Whoever can see the booking's thread, or has a part in it. Knowing its code elsewhere is not enough."""
    tied = any(other.code == booking.code for other in turn.scene.tied)
    return turn.place == booking.place or turn.book.may_manage(turn.actor(), booking) or tied
