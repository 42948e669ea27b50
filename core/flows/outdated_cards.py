"""A card loses its buttons once its question is answered, or its booking has moved on."""

from core.book.booking import Booking
from core.dialogue.frames import Unprompted
from core.flows.turn import Turn
from core.flows.turn_start import is_settled
from core.outbox import retire, retire_all

_SHOWN_WHOLE = ("booked", "changed")


def subject_of(turn: Turn, *, asks: bool) -> str:
    """The name by which the turn's card will be retired."""
    if asks:
        return f"question:{turn.stack[-1].token}"
    shown = (event.booking for event in turn.book.events if event.what in _SHOWN_WHOLE)
    return next((_confirmation(booking) for booking in shown if booking.owner == turn.user), "")


def retire_used_cards(turn: Turn) -> None:
    still_open = {question.token for question in turn.stack}
    for question in turn.scene.conversation.stack:
        if question.token in still_open:
            continue
        if not isinstance(question.frame, Unprompted):
            retire_all(turn.tx, f"question:{question.token}")
        elif is_settled(turn.book, question.frame):
            retire(turn.tx, question.card)
    for event in turn.book.events:
        if event.was and (not event.booking.live or _confirmation(event.was) != _confirmation(event.booking)):
            retire_all(turn.tx, _confirmation(event.was))


def _confirmation(booking: Booking) -> str:
    return f"confirmation:{booking.code}:{booking.starts_at.timestamp():.0f}:{booking.party_size}"
