"""Cancelling a booking."""

from dataclasses import replace

from core.book import reservations
from core.book.booking import Booking
from core.book.events import Event, Request
from core.book.notes import Notes
from core.dialogue.commands import Affirm, Discard, StartCancel
from core.dialogue.conversation import Option
from core.dialogue.frames import Cancellation, Change
from core.flows.lookup import find_managed
from core.flows.turn import Prompt, Turn
from core.replies import cards
from core.replies.outcomes import cancellation


def start(turn: Turn, command: StartCancel) -> None:
    turn.enter("cancel")
    booking, as_staff = find_managed(turn, command.code)
    if booking:
        open_cancellation(turn, booking, as_staff=as_staff, reason=command.reason)


def open_cancellation(turn: Turn, booking: Booking, *, as_staff: bool = False, reason: Notes = ()) -> None:
    turn.close(lambda frame: isinstance(frame, Cancellation) and frame.code == booking.code)
    for_staff = () if booking.call else reason
    turn.push(Cancellation(booking.code, Request.of(booking), as_staff, for_staff))


def ask(turn: Turn, frame: Cancellation) -> Prompt | None:
    say, booking = turn.say, turn.tx.bookings.get(frame.code)
    assert booking, "bookings are never deleted"
    if refusal := reservations.check_cancel(turn.book, turn.actor(frame.as_staff), booking):
        turn.pop()
        turn.refuse(refusal, booking, as_staff=frame.as_staff)
        return None
    if Request.of(booking) != frame.was:
        turn.answer(say("change.meanwhile"))
    text = say("cancel.read_back_waitlist" if booking.status == "waitlisted" else "cancel.read_back")
    card = cards.booking_card(say, turn.now, booking, text)
    reason = ((say("card.reason"), say.listing(note.text for note in frame.reason)),) if frame.reason else ()
    options = cancel_or_keep(turn)
    return Prompt(
        replace(frame, was=Request.of(booking)), replace(card, facts=card.facts + reason), ("confirm",), options
    )


def cancel_or_keep(turn: Turn) -> tuple[Option, ...]:
    return (
        Option(turn.say("button.cancel_booking"), (Affirm(),), "danger"),
        Option(turn.say("button.keep_booking"), (Discard(),)),
    )


def confirm(turn: Turn, frame: Cancellation) -> None:
    """If the booking has changed or the book refuses, the question stays open and its next card says why."""
    booking = turn.tx.bookings.get(frame.code)
    if booking is None or Request.of(booking) != frame.was:
        return
    if isinstance(event := reservations.cancel(turn.book, turn.actor(frame.as_staff), booking, frame.reason), Event):
        turn.close(lambda other: isinstance(other, Cancellation | Change) and other.code == frame.code)
        next_up = sum(isinstance(question.frame, Cancellation) for question in turn.stack)
        turn.answer(cancellation(turn.say, turn.now, event, 0 if next_up else len(turn.book.owned_by(turn.user))))
