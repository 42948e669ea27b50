"""`/host report`: covers, no-shows and the busiest hours of a period."""

from core.book.report import report_on
from core.book.sittings import service_day
from core.book.venue import Venue
from core.flows.period import read_period
from core.flows.turn import Turn
from core.replies.report import report_card


def show_report(turn: Turn, venue: Venue, words: str) -> None:
    order = "month_first" if turn.say.language == "ja" else venue.date_order
    if period := read_period(words, service_day(venue, turn.now), order):
        bookings = turn.tx.bookings.on_days(venue.names, *period)
        turn.answer(report_card(turn.say, report_on(venue, *period, bookings, turn.now)))
    else:
        turn.answer(turn.say("report.which_period"))
