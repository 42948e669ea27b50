"""The day before and the day itself: "still coming" and "running late"."""

from core.book import arrival
from core.book.booking import Booking
from core.flows.turn import Turn
from core.replies import cards
from core.replies.staff import reaches_staff


def still_coming(turn: Turn, booking: Booking) -> None:
    say = turn.say
    turn.flow = "lookup"
    arrival.confirm_coming(turn.book, turn.actor(), booking)
    caveat = "" if booking.status == "confirmed" else cards.standing(say, booking)
    turn.answer(say.sentences(say("reminder.thanks", booking=cards.line(say, turn.now, booking)), caveat))


def running_late(turn: Turn, booking: Booking, minutes: int | None) -> None:
    say, venue = turn.say, turn.book.venue_of(booking)
    turn.flow = "modify"
    if not venue or not reaches_staff(venue):
        turn.answer(say("late.phone", restaurant=booking.restaurant))
        return
    arrival.report_late(turn.book, turn.actor(), booking, minutes)
    turn.answer(say("late.told", booking=cards.line(say, turn.now, booking)))
