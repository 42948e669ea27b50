"""Joining the waitlist, and answering its offer."""

from core.book import waitlist
from core.book.booking import Booking
from core.book.events import Refusal
from core.book.reservations import Order
from core.booking import allergies, focus
from core.flows.turn import Turn
from core.replies import cards, outcomes


def join(turn: Turn, order: Order, current: Booking | None) -> None:
    outcome = waitlist.join(turn.book, turn.actor(), order, current)
    if isinstance(outcome, Refusal):
        for code in outcome.others:
            if twin := turn.tx.bookings.get(code):
                allergies.attach(turn, twin, order.add_notes)
        turn.refuse(outcome, current)
        return
    venue = turn.book.venue_of(outcome.booking)
    focus.set_on(turn, turn.user, turn.place, outcome.booking)
    text = turn.say("waitlist.joined", count=venue.waitlist_hold_minutes if venue else 0)
    turn.answer(cards.booking_card(turn.say, turn.now, outcome.booking, text, notes=order.add_notes))


def take(turn: Turn, booking: Booking) -> None:
    turn.flow = "new"
    if event := turn.accepted(waitlist.answer_offer(turn.book, turn.actor(), booking, take=True), booking):
        focus.set_on(turn, turn.user, turn.place, booking)
        turn.answer(outcomes.confirmation(turn.say, turn.now, event))


def pass_on(turn: Turn, booking: Booking) -> None:
    turn.flow = "cancel"
    if turn.accepted(waitlist.answer_offer(turn.book, turn.actor(), booking, take=False), booking):
        turn.answer(turn.say("waitlist.passed"))
