"""Several dates with one read-back and one yes. Each becomes an ordinary booking, to be changed or skipped alone."""

import secrets
from dataclasses import replace
from datetime import date, timedelta
from statistics import mode

from core.book import reservations
from core.book.booking import Booking
from core.book.events import Event, Reason, Refusal, Request
from core.book.placement import Placement
from core.book.reservations import Order
from core.book.rules import check_fields
from core.catalogue import Catalogue, clock_time
from core.dialogue.commands import Command, SetDetails
from core.dialogue.conversation import Option
from core.dialogue.frames import Frame
from core.dialogue.series import (
    MOST_DATES,
    ExtendSeries,
    Series,
    SeriesCancellation,
    StartSeriesCancel,
    dates_of,
    pattern_after,
)
from core.flows import new
from core.flows.cancel import cancel_or_keep
from core.flows.draft.advance import advance, confirm_or_discard, note_options
from core.flows.draft.ask import so_far
from core.flows.draft.wishes import order_of
from core.flows.routes import Handler, QuestionFlow
from core.flows.turn import Prompt, Turn
from core.messages import Card, Section
from core.reading.reading import Details, Field, Repeat
from core.replies import cards
from core.replies.calendar import with_series_calendar

_USUAL_COUNTS = (4, 8, 12)
_REASONS: dict[Reason, str] = {
    "full": "full",
    "closed_day": "closed",
    "closed_hour": "closed",
    "past_day": "past",
    "past_time": "past",
    "too_far": "too_far",
}


def ask(turn: Turn, series: Series) -> Prompt | None:
    days = _days(turn, series)
    if question := _about_its_dates(series.repeat, days):
        return _ask_for_dates(turn, series, question)
    passing = (day for day in days if not check_fields(turn.book, turn.actor(), replace(series.request, day=day)))
    return advance(turn, replace(series, day=next(passing, days[0])), None, _read_back)


def confirm(turn: Turn, series: Series) -> None:
    if free_dates(turn, series) != series.bookable:
        turn.answer(turn.say("series.changed_meanwhile"))
        return
    say, name = turn.say, series.extends or secrets.token_hex(6)
    actor = replace(turn.actor(), place=turn.scene.conversation.place)
    orders = [replace(_on(turn, series, day), series=name) for day in series.bookable]
    made = (reservations.reserve(turn.book, actor, order) for order in orders)
    bookings = [event.booking for event in made if isinstance(event, Event)]
    turn.pop()
    first = bookings[0]
    lines = (say("series.booked", day=cards.day_text(say, turn.now, b.local.date()), code=b.code) for b in bookings)
    card = Card(
        cards.standing(say, first),
        lead=_lead(turn, series),
        facts=_particulars(turn, series, first),
        sections=(Section("", "\n".join(lines)),),
        footer=say("series.how_to_change", day=say.day(bookings[-1].day)) if bookings[1:] else "",
        tone="done",
    )
    turn.answer(with_series_calendar(card, bookings, turn.now))


def free_dates(turn: Turn, series: Series) -> tuple[date, ...]:
    return _bookable(_refusals(turn, series))


def extend(turn: Turn, command: ExtendSeries) -> None:
    """The new dates have the usual time and party, and the last one's notes except for an occasion."""
    turn.enter("new")
    booked = [booking for booking in turn.book.owned_by(turn.user) if booking.code in command.codes]
    last = booked[-1]
    repeat = pattern_after([booking.day for booking in booked]) or Repeat(every=1, first=last.day + timedelta(7))
    notes = tuple(note for note in last.notes_of(turn.user) if note.kind != "occasion")
    repeat = replace(repeat, count=command.count, until=command.until)
    usual = replace(
        Request.of(last),
        minute=mode(booking.minute for booking in reversed(booked)),
        party_size=mode(booking.party_size for booking in reversed(booked)),
    )
    new.open_draft(turn, Series(**vars(usual), notes=notes, repeat=repeat, extends=last.series))
    turn.private |= bool(notes) and turn.place != last.place  # a note shows only where it was written


def reason_for(say: Catalogue, refusal: Refusal) -> str:
    return say(f"series.reason.{_REASONS.get(refusal.reason, 'other')}")


def start_cancelling(turn: Turn, command: StartSeriesCancel) -> None:
    turn.enter("cancel")
    turn.close(lambda frame: isinstance(frame, SeriesCancellation))
    turn.push(SeriesCancellation("", codes=command.codes))


def ask_to_cancel(turn: Turn, frame: SeriesCancellation) -> Prompt | None:
    say, actor = turn.say, turn.actor()
    left = [booking for booking in turn.book.owned_by(turn.user) if booking.code in frame.codes]
    if not (left := [booking for booking in left if not reservations.check_cancel(turn.book, actor, booking)]):
        turn.pop()
        turn.answer(say("series.none_left"))
        return None
    lines = Section("", "\n".join(cards.line(say, turn.now, booking) for booking in left))
    options = cancel_or_keep(turn)
    shown = replace(frame, code=left[0].code, codes=tuple(booking.code for booking in left))
    return Prompt(shown, Card(say("series.cancel", count=len(left)), sections=(lines,)), ("confirm",), options)


def cancel(turn: Turn, frame: SeriesCancellation) -> None:
    left = [booking for booking in turn.book.owned_by(turn.user) if booking.code in frame.codes]
    outcomes = [reservations.cancel(turn.book, turn.actor(), booking) for booking in left]
    if ended := [event.booking for event in outcomes if isinstance(event, Event)]:
        turn.pop()
        say, first = turn.say, ended[0]
        phone = say("cancel.phone_if_asked", restaurant=first.restaurant) if first.call else ""
        card = Card(say.sentences(say("series.cancelled", count=len(ended)), phone), tone="done")
        turn.answer(with_series_calendar(card, ended, turn.now))


def _days(turn: Turn, series: Series) -> list[date]:
    return dates_of(series.repeat, turn.book.today(series.restaurant))


def _about_its_dates(repeat: Repeat, days: list[date]) -> str | None:
    """The key of what must be asked first."""
    if not (repeat.days or repeat.weekdays or repeat.first):
        return "which_day"
    if not repeat.has_end:
        return "until_when"
    return "no_dates" if not days else "too_many" if len(days) > MOST_DATES else None


def _ask_for_dates(turn: Turn, series: Series, question: str) -> Prompt:
    say = turn.say
    others: list[Field] = [field for field in series.missing if field != "date"]
    also = say("ask.several", parts=say.all_of(say(f"ask.part.{field}") for field in others)) if others else ""
    known = so_far(turn, replace(series, day=None), None)
    card = Card(say.sentences(say(f"series.{question}", most=MOST_DATES), also), facts=known)
    counts = () if question == "which_day" else _USUAL_COUNTS
    options = (Option(say("series.times", count=n), (SetDetails(Details(repeat=Repeat(count=n))),)) for n in counts)
    return Prompt(series, card, ("date", *others), tuple(options))


def _read_back(turn: Turn, series: Series, placement: Placement) -> Prompt:
    say, booking, refusals = turn.say, placement.booking, _refusals(turn, series)
    bookable = _bookable(refusals)
    lines = {day: _line(turn, day, refusal) for day, refusal in refusals.items()}
    apart = {each.day for each in (*turn.scene.own, *(event.booking for event in turn.book.events)) if each.live}
    for day in series.repeat.skip:
        lines[day] = say("series.apart" if day in apart else "series.skipped", day=cards.day_text(say, turn.now, day))
    text = say.sentences(
        say("series.read_back", count=len(bookable)),
        say("new.must_phone", restaurant=booking.restaurant) if booking.status == "requested" else "",
        say("new.needs_approval") if booking.status == "pending" else "",
    )
    card = Card(
        text,
        lead=_lead(turn, series),
        facts=_particulars(turn, series, booking),
        sections=(Section("", "\n".join(lines[day] for day in sorted(lines))),),
    )
    skips = tuple(
        Option(say.day(day), (SetDetails(Details(repeat=Repeat(skip=(day,)))),), menu=say("series.skip"))
        for day in (bookable if len(bookable) > 1 else ())
    )
    options = confirm_or_discard(turn) + note_options(turn, series.notes, series.removed) + skips
    return Prompt(replace(series, bookable=bookable), card, ("confirm",), options)


def _on(turn: Turn, series: Series, day: date) -> Order:
    return replace(order_of(turn, series, None), request=replace(series.request, day=day))


def _refusals(turn: Turn, series: Series) -> dict[date, Refusal | None]:
    quotes = {day: reservations.quote(turn.book, turn.actor(), _on(turn, series, day)) for day in _days(turn, series)}
    return {day: quote if isinstance(quote, Refusal) else None for day, quote in quotes.items()}


def _bookable(refusals: dict[date, Refusal | None]) -> tuple[date, ...]:
    return tuple(day for day, refusal in refusals.items() if refusal is None)


def _line(turn: Turn, day: date, refusal: Refusal | None) -> str:
    say, text = turn.say, cards.day_text(turn.say, turn.now, day)
    if refusal is None:
        return say("series.free", day=text)
    return say("series.not_free", day=text, reason=reason_for(say, refusal))


def _particulars(turn: Turn, series: Series, booking: Booking) -> cards.Facts:
    """What all the dates have in common, beyond the lead."""
    say = turn.say
    areas = booking.areas if all(booking.areas) else ()  # the rest of the room has no name to list
    ordered = (("card.area", say.any_of(areas)), ("card.menus", say.listing(booking.menus)))
    return (
        *cards.name_facts(say, booking, turn.name),
        *((say(key), value) for key, value in ordered if value),
        *cards.note_facts(say, series.notes),
        *cards.removed_facts(say, series.removed, series.notes),
    )


def _lead(turn: Turn, series: Series) -> str:
    party = cards.party(turn.say, series.party_size or 0)
    return turn.say("series.lead", restaurant=series.restaurant, time=clock_time(series.minute or 0), party=party)


COMMANDS: dict[type[Command], Handler] = {StartSeriesCancel: start_cancelling, ExtendSeries: extend}
QUESTIONS: dict[type[Frame], QuestionFlow] = {
    Series: QuestionFlow("new", ask, confirm, new.discard, new.deny),
    SeriesCancellation: QuestionFlow("cancel", ask_to_cancel, cancel, "talk.dropped.cancel"),
}
