"""The day before and the day itself: "still coming" and "running late"."""

from core.book import arrival
from core.book.events import Refusal
from core.dialogue.commands import ReportLate, StillComing
from core.flows.stamps import present_at, standing_booking
from core.flows.telling import tell_staff
from core.flows.turn import Turn
from core.replies import cards
from core.replies.offers import hour_of
from core.replies.staff import passed_on, reaches_staff


def still_coming(turn: Turn, command: StillComing) -> None:
    if not (booking := standing_booking(turn, command.code, command.stamp, hour_of)):
        return
    if isinstance(outcome := arrival.confirm_coming(turn.book, turn.actor(), booking), Refusal):
        turn.refuse(outcome, booking, private=True)
        return
    say = turn.say
    turn.enter("lookup")
    caveat = "" if booking.status == "confirmed" else cards.standing(say, booking)
    turn.answer(say.sentences(say("reminder.thanks", booking=cards.line(say, turn.now, booking)), caveat))


def report_late(turn: Turn, command: ReportLate) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    say, venue = turn.say, turn.book.venue_of(booking)
    turn.enter("modify")
    if not venue:
        turn.answer(say("late.phone", restaurant=booking.restaurant))
    elif turn.accepted(arrival.report_late(turn.book, turn.actor(), booking, command.minutes), booking):
        if command.words:
            tell_staff(turn, passed_on(venue, turn.actor(), "message", command.words))
        turn.focus_on(booking)
        if reaches_staff(turn.book, venue):  # if not, the end of the turn says so
            turn.answer(say("late.told", booking=cards.line(say, turn.now, booking)))
