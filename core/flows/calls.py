"""Who phones an unlisted restaurant, and what it said."""

from dataclasses import replace

from core.book import calls
from core.book.booking import Booking
from core.book.events import Event, Refusal, Request
from core.book.venue import DAY
from core.dialogue.commands import Affirm, AnswerVolunteer, CheckDeclined, ClaimCall, Discard, RecordCall
from core.dialogue.conversation import Option
from core.dialogue.frames import CallTime, Change, Declined, Draft
from core.flows.draft.merge import Merger
from core.flows.stamps import present_at, standing_booking
from core.flows.turn import Prompt, Turn
from core.messages import Card, alias
from core.reading.reading import Details
from core.replies import cards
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
    takes_it_back = command.result in ("offered", "declined") and booking.status == "confirmed" and not command.stamp
    if not booking.may_record(turn.user) or not (booking.status == "requested" or takes_it_back):
        turn.refuse(Refusal("outdated" if booking.may_record(turn.user) else "not_allowed"), booking, private=True)
        return
    turn.enter("modify")
    turn.close(lambda frame: frame in (CallTime(booking.code), Declined(booking.code)))
    turn.close(lambda frame: isinstance(frame, Change) and frame.code == booking.code and not frame.resumes)
    outcome: Event | Refusal | None = None
    if command.result == "declined":
        outcome = calls.record_declined(turn.book, turn.actor(), booking)
    elif request := _table_named(turn, booking, command):
        outcome = calls.record_table(turn.book, turn.actor(), booking, request, booked=command.result != "offered")
    if isinstance(outcome, Event):
        turn.ping = booking.owner if turn.user != booking.owner and turn.place == booking.place else None
        turn.answer(call_result(turn.say, turn.now, outcome))
    else:
        details = _with_one_day(command.details, booking)
        times = _offered(details, booking) if details.time_choice else ()
        turn.push(CallTime(booking.code, command.result == "offered", details.dates, times))


def with_agreement(turn: Turn, draft: Draft, event: Event) -> Event:
    """What a yes has just stored is confirmed too, if the restaurant had agreed to it."""
    booking = event.booking
    if not is_agreed(draft, booking):
        return event
    outcome = calls.record_table(turn.book, event.actor, booking, Request.of(booking), booked=True)
    return replace(event, booking=outcome.booking) if isinstance(outcome, Event) else event


def is_agreed(draft: Draft, booking: Booking) -> bool:
    return draft.agreed and booking.status == "requested"


def check_declined(turn: Turn, command: CheckDeclined) -> None:
    turn.enter("modify")
    turn.push(Declined(command.code))


def ask_if_declined(turn: Turn, frame: Declined) -> Prompt:
    say, booking = turn.say, turn.tx.bookings.get(frame.code)
    assert booking, "bookings are never deleted"
    question = "call.read_back_withdrawn" if booking.status == "confirmed" else "call.read_back_declined"
    card = cards.booking_card(say, turn.now, booking, say(question, restaurant=booking.restaurant))
    options = Option(say("button.rang_no"), (Affirm(),), "danger"), Option(say("button.keep_booking"), (Discard(),))
    return Prompt(frame, card, ("confirm",), options, private=turn.place != booking.place)


def confirm_declined(turn: Turn, frame: Declined) -> None:
    turn.pop()
    record(turn, RecordCall(frame.code, "declined"))


def ask_time(turn: Turn, frame: CallTime) -> Prompt:
    booking = turn.tx.bookings.get(frame.code)
    elsewhere = booking is None or turn.place != booking.place
    offer = "call.which_offer" if frame.times else "call.what_offer"
    question = turn.say(offer if frame.only_offered else "call.which_time")
    return Prompt(frame, Card(question), ("time",), private=elsewhere)


def _with_one_day(details: Details, booking: Booking) -> Details:
    """In "they're shut on Wednesday but can do Thursday", it is the nearest Thursday."""
    others = (day for day in details.dates if day.weekday() != booking.day.weekday())
    nearest = min(others, key=lambda day: abs(day - booking.day), default=None)
    is_open = nearest and len(details.dates) > 1
    return replace(details, dates=(nearest,), unsure=details.unsure - {"date"}) if nearest and is_open else details


def _offered(details: Details, booking: Booking) -> tuple[int, ...]:
    """A bare hour is in the half of the day that is nearer to the time asked for."""
    nearest = sorted(details.times, key=lambda minute: -abs(minute - booking.minute))
    return tuple(sorted({minute % (DAY // 2): minute for minute in nearest}.values()))


def _table_named(turn: Turn, booking: Booking, command: RecordCall) -> Request | None:
    """None if the words leave open when it is."""
    asked = Change(code=booking.code, **vars(Request.of(booking)))
    told = Merger(turn.book, turn.actor()).merge(asked, _with_one_day(command.details, booking))
    is_vague = told.request == asked.request and command.result != "booked" and booking.status == "requested"
    return None if told.missing or is_vague else told.request
