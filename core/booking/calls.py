"""Who phones an unlisted restaurant, and what it said."""

from core.book import calls
from core.book.booking import Booking
from core.book.events import Event, Refusal
from core.booking import draft as drafts
from core.booking.draft import Draft
from core.booking.merge import merge
from core.flows.turn import Turn
from core.messages import Reply
from core.reading.reading import Reading
from core.replies.call_sheet import sheet_card
from core.replies.outcomes import call_result


def may_record(turn: Turn, booking: Booking) -> bool:
    return booking.may_record(turn.user)


def claim(turn: Turn, booking: Booking) -> None:
    turn.flow = "modify"
    outcome = calls.claim(turn.book, turn.actor(), booking)
    if isinstance(outcome, Refusal):
        turn.refuse(outcome, booking, private=True)
    elif booking.may_record(turn.user):
        turn.answer(sheet_card(turn.say, turn.now, booking), private=True)
    else:
        turn.answer(turn.say("call.owner_asked"), private=True)


def answer_volunteer(turn: Turn, booking: Booking, *, accept: bool) -> None:
    turn.flow = "modify"
    if turn.accepted(calls.answer_volunteer(turn.book, turn.actor(), booking, accept=accept), booking) and booking.call:
        turn.answer(turn.say("call.accepted" if accept else "call.refused", name=booking.call.volunteer_name))


def record_time(turn: Turn, booking: Booking, reading: Reading, *, agreed: bool) -> None:
    turn.flow = "modify"
    asked = Draft(turn.user, turn.place, "call_time").about(booking)
    draft = merge(turn, asked, reading)
    if draft.missing or (not agreed and draft.substance == asked.substance):
        ask_time(turn, booking)
    elif isinstance(event := calls.record_table(turn.book, turn.actor(), booking, draft.request, booked=agreed), Event):
        _report(turn, event)
    else:
        ask_time(turn, booking)


def ask_time(turn: Turn, booking: Booking) -> None:
    turn.flow = "modify"
    drafts.keep(turn, Draft(turn.user, turn.place, "call_time").about(booking), "time")
    turn.answer(turn.say("call.which_time"), private=turn.place != booking.place)


def record_declined(turn: Turn, booking: Booking) -> None:
    turn.flow = "modify"
    if event := turn.accepted(calls.record_declined(turn.book, turn.actor(), booking), booking):
        _report(turn, event)


def _report(turn: Turn, event: Event) -> None:
    booking = event.booking
    ping = booking.owner if turn.user != booking.owner and turn.place == booking.place else None
    turn.post(Reply(turn.place, call_result(turn.say, turn.now, event), ping=ping, via=turn.message.via))
