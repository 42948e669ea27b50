"""One change to several dates of a series, with one read-back and one yes."""

from dataclasses import replace
from datetime import timedelta

from core.book import reservations
from core.book.booking import Booking
from core.book.events import Event, Refusal, Request
from core.book.placement import Placement
from core.book.reservations import Order
from core.dialogue.commands import Command
from core.dialogue.frames import Change, Frame
from core.dialogue.series import SeriesChange, StartSeriesChange
from core.flows.draft.advance import confirm_or_discard
from core.flows.draft.merge import Merger
from core.flows.draft.wishes import order_of
from core.flows.routes import Handler, QuestionFlow
from core.flows.series import reason_for
from core.flows.turn import Prompt, Turn
from core.messages import Card, Section
from core.replies import cards
from core.replies.calendar import with_series_calendar
from core.replies.roll_call import too_few_seats


def start(turn: Turn, command: StartSeriesChange) -> None:
    turn.enter("modify")
    turn.close(lambda frame: isinstance(frame, SeriesChange))
    turn.push(SeriesChange(command.codes, command.details, command.notes))


def ask(turn: Turn, change: SeriesChange) -> Prompt | None:
    say, quotes = turn.say, _quotes(turn, change)
    possible, sections = _possible(quotes), (Section("", "\n".join(_line(turn, *each) for each in quotes)),)
    if not possible:
        turn.pop()
        turn.answer(Card(say("series.none_changes"), sections=sections) if quotes else say("series.none_left"))
        return None
    wanted = [quote.booking for _, quote in quotes if isinstance(quote, Placement)]
    text = say.sentences(
        say("series.change", count=len(possible)),
        say("change.must_phone", restaurant=wanted[0].restaurant) if wanted[0].status == "requested" else "",
        say("new.needs_approval") if any(booking.status == "pending" for booking in wanted) else "",
        *dict.fromkeys(too_few_seats(say, booking) for booking in wanted),
    )
    card = Card(text, facts=cards.note_facts(say, change.notes), sections=sections)
    return Prompt(replace(change, shown=possible), card, ("confirm",), confirm_or_discard(turn))


def confirm(turn: Turn, change: SeriesChange) -> None:
    if _possible(_quotes(turn, change)) != change.shown:
        turn.answer(turn.say("series.differs_now"))
        return
    say, agreed = turn.say, dict(change.shown)
    bookings = [booking for booking in turn.book.owned_by(turn.user) if booking.code in agreed]
    outcomes = [reservations.reserve(turn.book, turn.actor(), _order(turn, change, each), each) for each in bookings]
    changed = [event.booking for event in outcomes if isinstance(event, Event)]
    turn.pop()
    unsettled = dict.fromkeys(cards.standing(say, booking) for booking in changed if booking.status != "confirmed")
    card = Card(
        say.sentences(say("series.changed", count=len(changed)), *unsettled),
        facts=cards.note_facts(say, change.notes),
        sections=(Section("", "\n".join(cards.line(say, turn.now, booking) for booking in changed)),),
        tone="done",
    )
    turn.answer(with_series_calendar(card, changed, turn.now))


Quotes = list[tuple[Booking, Placement | Refusal | None]]
"""None where the words give no one time, day or party for that date."""


def _quotes(turn: Turn, change: SeriesChange) -> Quotes:
    bookings = [booking for booking in turn.book.owned_by(turn.user) if booking.code in change.codes]
    orders = [(booking, _order(turn, change, booking)) for booking in bookings]
    return [
        (booking, reservations.quote(turn.book, turn.actor(), order, booking) if _is_whole(order.request) else None)
        for booking, order in orders
    ]


def _order(turn: Turn, change: SeriesChange, booking: Booking) -> Order:
    """A day stands for its weekday, in the booking's own week."""
    was, details = Request.of(booking), change.details
    assert was.day, "a booking has one"
    days = tuple(was.day + timedelta(day.weekday() - was.day.weekday()) for day in details.dates[:1])
    draft = Change(code=booking.code, was=was, notes=change.notes, **vars(was))
    return order_of(turn, Merger(turn.book, turn.actor()).merge(draft, replace(details, dates=days)), booking)


def _is_whole(request: Request) -> bool:
    return bool(request.day and request.minute is not None and request.party_size)


def _possible(quotes: Quotes) -> tuple[tuple[str, Request], ...]:
    return tuple(
        (booking.code, Request.of(quote.booking))
        for booking, quote in quotes
        if isinstance(quote, Placement) and _differs(quote.booking, booking)
    )


def _differs(wanted: Booking, booking: Booking) -> bool:
    return (wanted.asked, wanted.notes, wanted.guest_name) != (booking.asked, booking.notes, booking.guest_name)


def _line(turn: Turn, booking: Booking, quote: Placement | Refusal | None) -> str:
    say = turn.say
    if isinstance(quote, Placement) and _differs(quote.booking, booking):
        return say("series.free", day=cards.line(say, turn.now, quote.booking))
    reason = (
        reason_for(say, quote) if isinstance(quote, Refusal) else say(f"series.reason.{'same' if quote else 'unclear'}")
    )
    return say("series.stays", booking=cards.line(say, turn.now, booking), reason=reason)


COMMANDS: dict[type[Command], Handler] = {StartSeriesChange: start}
QUESTIONS: dict[type[Frame], QuestionFlow] = {
    SeriesChange: QuestionFlow("modify", ask, confirm, "talk.dropped.modify"),
}
