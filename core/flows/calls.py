"""Who phones an unlisted restaurant, and what it said."""

from core.book import calls
from core.book.booking import Booking
from core.book.events import Event, Refusal, Request
from core.dialogue.commands import AnswerVolunteer, ClaimCall, RecordCall
from core.dialogue.frames import CallTime, Change
from core.flows.draft.merge import Merger
from core.flows.stamps import present_at, standing_booking
from core.flows.turn import Prompt, Turn
from core.messages import Card, alias
from core.replies.call_sheet import sheet_card
from core.replies.outcomes import call_result


def claim(turn: Turn, command: ClaimCall) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    turn.enter("modify")
    if isinstance(outcome := calls.claim(turn.book, turn.actor(), booking), Refusal):
        turn.refuse(outcome, booking, private=True)
    elif booking.may_record(turn.user):
        turn.answer(sheet_card(turn.say, turn.now, booking), private=True)
    else:
        turn.answer(turn.say("call.owner_asked"), private=True)


def answer_volunteer(turn: Turn, command: AnswerVolunteer) -> None:
    booking = standing_booking(
        turn, command.code, command.stamp, lambda b: alias(b.call.volunteer or "") if b.call else ""
    )
    if not booking:
        return
    turn.enter("modify")
    if turn.accepted(calls.answer_volunteer(turn.book, turn.actor(), booking, accept=command.accept), booking):
        name = booking.call.volunteer_name if booking.call else ""
        turn.answer(turn.say("call.accepted" if command.accept else "call.refused", name=name))


def record(turn: Turn, command: RecordCall) -> None:
    """A time that the restaurant only offered is not yet a table."""
    if not (booking := standing_booking(turn, command.code, command.stamp, lambda booking: booking.terms)):
        return
    if not booking.may_record(turn.user) or booking.status != "requested":
        turn.refuse(Refusal("outdated" if booking.may_record(turn.user) else "not_allowed"), booking, private=True)
        return
    turn.enter("modify")
    turn.close(lambda frame: frame == CallTime(booking.code))
    outcome: Event | Refusal | None = None
    if command.result == "declined":
        outcome = calls.record_declined(turn.book, turn.actor(), booking)
    elif request := _table_named(turn, booking, command):
        outcome = calls.record_table(turn.book, turn.actor(), booking, request, booked=command.result != "offered")
    if isinstance(outcome, Event):
        turn.ping = booking.owner if turn.user != booking.owner and turn.place == booking.place else None
        turn.answer(call_result(turn.say, turn.now, outcome))
    else:
        turn.push(CallTime(booking.code))


def ask_time(turn: Turn, frame: CallTime) -> Prompt:
    booking = turn.tx.bookings.get(frame.code)
    elsewhere = booking is None or turn.place != booking.place
    return Prompt(frame, Card(turn.say("call.which_time")), ("time",), private=elsewhere)


def _table_named(turn: Turn, booking: Booking, command: RecordCall) -> Request | None:
    """None if the words leave open when it is."""
    asked = Change(code=booking.code, **vars(Request.of(booking)))
    told = Merger(turn.book, turn.actor()).merge(asked, command.details)
    is_vague = told.request == asked.request and command.result != "booked"
    return None if told.missing or is_vague else told.request
