"""Closing days or services, and blocking tables. Nothing happens to a guest that staff have not seen and agreed to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import takewhile

from core.book import closures
from core.book.booking import Booking
from core.book.closures import ALL_DAY, ClosurePlan
from core.book.events import Refusal
from core.book.floor import Closure
from core.book.rules import within_reach
from core.book.sittings import service_day, sittings
from core.book.venue import Venue, Window
from core.catalogue import Catalogue, clock_time
from core.dialogue.commands import Affirm, Discard
from core.dialogue.conversation import Option
from core.dialogue.host_commands import Close, Closing, Period, Reopen
from core.flows.turn import Prompt, Turn
from core.messages import Card, Section
from core.replies import cards, host_lines
from core.replies.staff import area_wish

MOST_DAYS = 366


def close(turn: Turn, venue: Venue, command: Close) -> None:
    """More than one day is always read back, since it is a long way to have been misread."""
    if not (period := _checked(turn, venue, command.period)) or not period.first:
        return
    if command.only_guests:
        for day in _days(period):
            closures.close(
                turn.book,
                turn.actor(as_staff=True),
                closures.plan_stop(turn.book, venue, day, _hours(venue, day, period)),
                command.reason,
            )
        turn.answer(Card(turn.say("host.stop.done", restaurant=venue.name, when=_when(turn, period)), tone="done"))
        return
    first_table, *more = command.tables or (None,)
    frame = Closing(
        venue.name, period.first, first_table, "", tuple(filter(None, more)), period.last, period.meal, period.hours
    )
    frame = replace(frame, reason=command.reason)
    plans = _plans(turn, venue, frame)
    if plans[1:] or plans[0].moved or plans[0].lost:
        turn.push(frame)
    else:
        _carry_out(turn, frame, plans)


def ask(turn: Turn, frame: Closing) -> Prompt | None:
    if not (venue := _venue(turn, frame)):
        turn.pop()
        turn.answer(turn.say("host.staff_only"), private=True)
        return None
    say, plans = turn.say, _plans(turn, venue, frame)
    displaced, lost = [b for plan in plans for b in plan.displaced], [b for plan in plans for b in plan.lost]
    moved = [b for plan in plans for b in plan.moved if b not in displaced]
    sections = _listing(turn, ("will_lose_area", displaced), ("will_move", moved), ("will_cancel", lost))
    options = Option(say("button.confirm"), (Affirm(),), "danger"), Option(say("button.discard"), (Discard(),))
    text = say.sentences(_sentence(turn, frame, "ask"), "" if sections else say("host.affected.nobody"))
    return Prompt(
        replace(frame, terms=_terms(plans)), Card(text, sections=sections, tone="read_back"), ("confirm",), options
    )


def confirm(turn: Turn, frame: Closing) -> None:
    """If other guests would now be affected, the question stays open and is asked afresh."""
    if (venue := _venue(turn, frame)) and _terms(plans := _plans(turn, venue, frame)) == frame.terms:
        turn.pop()
        _carry_out(turn, frame, plans)


def reopen(turn: Turn, venue: Venue, command: Reopen) -> None:
    if not command.tables and command.period == Period():
        _resume(turn, venue)
        return
    if not (period := _checked(turn, venue, command.period)):
        return
    say, actor = turn.say, turn.actor(as_staff=True)
    left = {
        day: closures.reopen(turn.book, actor, venue, day, _hours(venue, day, period), command.tables)
        for day in _days(period)
    }
    opened = {day: closure for day, closure in left.items() if not isinstance(closure, Refusal)}
    values = {"restaurant": venue.name, "when": _when(turn, period), "tables": _tables(say, command.tables)}
    if not opened:
        turn.answer(Card(say("host.open.by_file", **values), tone="refusal"))
        return
    still = dict.fromkeys(closure_text(say, venue, day, closure) for day, closure in opened.items())
    usual = say("host.open.usual_days") if len(opened) < len(left) else ""
    turn.answer(
        Card(
            say.sentences(say("host.open.table" if command.tables else "host.open.day", **values), usual, *still),
            tone="done",
        )
    )


def closure_text(say: Catalogue, venue: Venue, day: date, closure: Closure) -> str:
    def hours(key: str, windows: Sequence[Window]) -> str:
        parts = closures.within_hours(venue, day, windows)
        listed = say.listing(say("card.window", first=clock_time(a), last=clock_time(b)) for a, b in parts)
        return say(key, hours=listed) if parts else ""

    if closure.whole_day or not venue.windows(day):
        return say.sentences(say("sheet.closed"), _reason(say, closure.reason))
    blocked = say("sheet.blocked", tables=say.listing(closure.tables)) if closure.tables else ""
    shut, stopped = hours("sheet.closed_hours", closure.shut), hours("sheet.stopped", closure.paused)
    return say.sentences(shut, stopped, blocked, _reason(say, closure.reason))


def _reason(say: Catalogue, words: str) -> str:
    return say("host.reason", words=words) if words else ""


def _resume(turn: Turn, venue: Venue) -> None:
    """With no day given, it is the nearest stop that is lifted, over as many days as it runs."""

    def is_stopped(day: date) -> bool:
        return bool(Closure.load(turn.tx, venue, day).paused)

    today = service_day(venue, turn.now)
    first = next(filter(is_stopped, (today + timedelta(n) for n in range(MOST_DAYS))), None)
    if not first:
        turn.answer(turn.say("host.open.nothing_stopped"))
        return
    days = list(takewhile(is_stopped, (first + timedelta(n) for n in range(MOST_DAYS))))
    for day in days:
        closures.close(turn.book, turn.actor(as_staff=True), closures.plan_resumption(turn.book, venue, day))
    text = turn.say("host.open.resumed", restaurant=venue.name, when=_day_range(turn, days))
    turn.answer(Card(text, tone="done"))


def _checked(turn: Turn, venue: Venue, period: Period) -> Period | None:
    """With both of its days. None once the host has been told what is wrong with it."""
    say, today = turn.say, service_day(venue, turn.now)
    first, last = period.first or today, period.last or today
    period = replace(period, first=first, last=last)
    if first < today:
        turn.answer(say("refused.past_day", day=cards.day_text(say, turn.now, first)))
    elif not within_reach(turn.book, last) or (last - first).days >= MOST_DAYS:
        turn.answer(say("host.close.too_long", count=MOST_DAYS))
    elif (period.meal or period.hours) and not any(
        closures.within_hours(venue, day, [_hours(venue, day, period)]) for day in _days(period)
    ):
        turn.answer(say("host.close.no_service", restaurant=venue.name, when=_when(turn, period)))
    else:
        return period
    return None


def _days(period: Period) -> Iterator[date]:
    assert period.first and period.last, "it has been checked"
    return (period.first + timedelta(days=n) for n in range((period.last - period.first).days + 1))


def _hours(venue: Venue, day: date, period: Period) -> Window:
    return period.hours or (sittings(venue, day)[period.meal] if period.meal else ALL_DAY)


def _venue(turn: Turn, frame: Closing) -> Venue | None:
    venue = turn.directory.find(frame.restaurant)
    return venue if venue and turn.user in venue.staff else None


def _plans(turn: Turn, venue: Venue, frame: Closing) -> list[ClosurePlan]:
    if frame.tables:
        return [closures.plan_block(turn.book, venue, day, frame.tables) for day in _days(frame.period)]
    return [
        closures.plan_closure(turn.book, venue, day, _hours(venue, day, frame.period)) for day in _days(frame.period)
    ]


def _terms(plans: Sequence[ClosurePlan]) -> str:
    return "/".join(plan.terms for plan in plans)


def _carry_out(turn: Turn, frame: Closing, plans: Sequence[ClosurePlan]) -> None:
    """Each day is planned afresh, as a stay that runs past midnight is on two days' floors."""
    moved: list[Booking] = []
    displaced: list[Booking] = []
    lost: list[Booking] = []
    for planned in plans:
        (plan,) = _plans(turn, planned.venue, replace(frame, day=planned.day, last=planned.day))
        closures.close(turn.book, turn.actor(as_staff=True), plan, frame.reason)
        moved += (booking for booking in plan.moved if booking not in plan.displaced)
        displaced += plan.displaced
        lost += plan.lost
    told, to_phone = ([b for b in lost if b.by_staff == phoned] for phoned in (False, True))
    sections = _listing(
        turn,
        ("moved", moved),
        ("lost_area", [booking for booking in displaced if not booking.by_staff]),
        ("lost_area_to_phone", [booking for booking in displaced if booking.by_staff]),
        ("cancelled", told),
        ("to_phone", to_phone),
    )
    nobody = "" if sections else turn.say("host.nobody")
    text = turn.say.sentences(_sentence(turn, frame, "done"), nobody, _reason(turn.say, frame.reason))
    turn.answer(Card(text, sections=sections, tone="done"))


def _sentence(turn: Turn, frame: Closing, step: str) -> str:
    key, tables = f"host.{'block' if frame.table else 'close'}.{step}", _tables(turn.say, frame.tables)
    return turn.say(key, restaurant=frame.restaurant, when=_when(turn, frame.period), tables=tables)


def _tables(say: Catalogue, names: Sequence[str]) -> str:
    return say.all_of(say("host.table", tables=name) if name.isdecimal() else name for name in names)


def _day_range(turn: Turn, days: Sequence[date]) -> str:
    first, last = (cards.day_text(turn.say, turn.now, day) for day in (days[0], days[-1]))
    return turn.say("host.when.range", first=first, last=last) if days[1:] else turn.say("host.when.day", day=first)


def _when(turn: Turn, period: Period) -> str:
    say, days = turn.say, _day_range(turn, list(_days(period)))
    if not period.hours:
        return say(f"host.when.{period.meal or 'all_day'}", days=days)
    start, end = period.hours
    key = "until" if start == ALL_DAY[0] else "from" if end == ALL_DAY[1] else "between"
    return say(f"host.when.{key}", days=days, first=clock_time(start), last=clock_time(end + 1))


def _listing(turn: Turn, *groups: tuple[str, Sequence[Booking]]) -> tuple[Section, ...]:
    def entry(booking: Booking, key: str) -> str:
        contact = (booking.phone, *(note.text for note in booking.notes)) if key.endswith("to_phone") else ()
        area = area_wish(turn.say, booking) if "area" in key else ""
        return " · ".join(filter(None, (host_lines.dated(turn.say, turn.now, booking), area, *contact)))

    return tuple(
        Section(turn.say(f"host.affected.{key}"), "\n".join(entry(booking, key) for booking in bookings))
        for key, bookings in groups
        if bookings
    )
