"""Joining the waitlist, and answering its offer."""

from core.book import waitlist
from core.book.booking import Booking, Group
from core.book.events import Refusal
from core.book.personal_notes import edit_notes
from core.book.reservations import Order
from core.dialogue.commands import AnswerOffer
from core.dialogue.frames import TableOffer
from core.flows.stamps import standing_booking
from core.flows.turn import Prompt, Turn
from core.replies import cards, offers, outcomes


def join(turn: Turn, order: Order, current: Booking | None, group: Group | None) -> None:
    outcome = waitlist.join(turn.book, turn.actor(), order, current, group)
    if isinstance(outcome, Refusal):
        for twin in filter(None, map(turn.tx.bookings.get, outcome.others)):
            edit_notes(turn.book, turn.actor(), twin, add=order.add_notes)
        turn.refuse(outcome, current)
        return
    venue = turn.book.venue_of(outcome.booking)
    text = turn.say("waitlist.joined", count=venue.waitlist_hold_minutes if venue else 0)
    turn.focus_on(outcome.booking)
    turn.answer(cards.booking_card(turn.say, turn.now, outcome.booking, text, notes=order.add_notes))


def answer_offer(turn: Turn, command: AnswerOffer) -> None:
    booking = standing_booking(turn, command.code, command.stamp, lambda booking: booking.terms)
    if not booking:
        return
    turn.enter("new" if command.take else "cancel")
    event = turn.accepted(waitlist.answer_offer(turn.book, turn.actor(), booking, take=command.take), booking)
    if event and command.take:
        turn.focus_on(booking)
        turn.answer(outcomes.confirmation(turn.say, turn.now, event))
    elif event:
        turn.answer(turn.say("waitlist.passed"))


def ask_again(turn: Turn, frame: TableOffer) -> Prompt:
    booking = turn.tx.bookings.get(frame.code)
    assert booking, "bookings are never deleted"
    return Prompt(frame, offers.table_offer(turn.say, turn.now, booking))
