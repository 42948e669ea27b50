"""A series: one request for several dates."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, datetime, time, timedelta
from itertools import combinations, islice
from math import gcd

from dateutil import rrule
from dateutil.relativedelta import relativedelta

from core.book.events import Request
from core.book.notes import Notes
from core.dialogue.commands import Command
from core.dialogue.frames import Cancellation, Frame, NewBooking
from core.reading.reading import Details, Repeat

MOST_DATES = 20


@dataclass(frozen=True, kw_only=True)
class Series(NewBooking):
    """Its `day` is the one date by which the time and the party are checked while they are asked for."""

    repeat: Repeat
    bookable: tuple[date, ...] = ()
    """The dates that were read back as free. A yes is to exactly these."""
    extends: str = ""
    """The name of a series that is booked, which these dates join."""


@dataclass(frozen=True)
class SeriesCancellation(Cancellation):
    codes: tuple[str, ...] = ()


@dataclass(frozen=True)
class StartSeriesCancel(Command):
    codes: tuple[str, ...]


@dataclass(frozen=True)
class SeriesChange(Frame):
    codes: tuple[str, ...]
    details: Details
    notes: Notes = ()
    shown: tuple[tuple[str, Request], ...] = ()
    """Each booking that was read back as changing, and to what. A yes is to exactly these."""

    @property
    def resumes(self) -> bool:
        return True


@dataclass(frozen=True)
class StartSeriesChange(Command):
    codes: tuple[str, ...]
    details: Details
    notes: Notes = ()


@dataclass(frozen=True)
class ExtendSeries(Command):
    codes: tuple[str, ...]
    count: int | None = None
    until: date | None = None


def pattern_after(days: Sequence[date]) -> Repeat | None:
    """How these dates would go on. None if they show no pattern."""
    last, weekdays = days[-1], tuple(sorted({day.weekday() for day in days}))
    gaps = [(later - day).days // 7 for day, later in combinations(days, 2) if day.weekday() == later.weekday()]
    in_months = len({(day.year, day.month) for day in days}) == len(days) > 1
    if in_months and {day.day for day in days} == {last.day}:
        return Repeat(every=1, monthly=True, first=last + relativedelta(months=1))
    if in_months and len(weekdays) == 1:
        places = set.intersection(*({(day.day + 6) // 7, -((day + timedelta(7)).month != day.month)} for day in days))
        if places - {0}:
            return Repeat(every=1, monthly=True, weekdays=weekdays, nth=max(places - {0}), first=last + timedelta(1))
    if not (weeks := gcd(*gaps)):
        return None
    return Repeat(every=weeks, weekdays=weekdays, first=last + timedelta(7 * (weeks - 1) + 1))


def dates_of(repeat: Repeat, today: date) -> list[date]:
    """At most one more than a series may have. A rule with no first date starts tomorrow."""
    days = iter(repeat.days) if repeat.days else (moment.date() for moment in _rule(repeat, today))
    return list(islice((day for day in days if day not in repeat.skip), MOST_DATES + 1))


def with_dates(draft: NewBooking, details: Details, today: date) -> tuple[NewBooking, Details]:
    """The draft with what the details say of its dates, and the details that are left for the ordinary merge."""
    before = draft.repeat if isinstance(draft, Series) else None
    repeat = _merged(before, details.repeat, draft) if details.repeat else before
    if repeat is None:
        return draft, details
    if before and not details.repeat and len({day.weekday() for day in details.dates}) == 1:
        repeat = _with_one_date(before, details.dates[-1], details, today)
    elif before and not details.repeat and details.span and not before.has_end:
        repeat = replace(before, until=details.span[1])
    shared = {each.name: getattr(draft, each.name) for each in fields(NewBooking)}
    if repeat is None:
        return NewBooking(**shared), details
    shared |= {"day": next(iter(dates_of(repeat, today)), None), "day_options": ()}
    rest = replace(details, dates=(), span=None, rejected=details.rejected - {"date"})
    return Series(**shared, repeat=repeat, extends=draft.extends if isinstance(draft, Series) else ""), rest


def _merged(before: Repeat | None, said: Repeat, draft: NewBooking) -> Repeat | None:
    """A new pattern keeps the end that was given, and a new end keeps the pattern. "Weekly" goes by the draft's day."""
    if said.days:
        return said
    if before is None or (before.days and said.every):
        if not said.every and not (said.has_end and draft.day):
            return None
        return replace(said, every=said.every or 1, first=said.first or (None if said.weekdays else draft.day))
    if said.every:
        weekdays, first = said.weekdays or before.weekdays, said.first or before.first
        before = replace(before, every=said.every, monthly=said.monthly, nth=said.nth, weekdays=weekdays, first=first)
    if said.first and not before.days:
        before = replace(before, first=said.first)
    if said.has_end and not before.days:
        before = replace(before, until=said.until, count=said.count)
    return replace(before, skip=(*before.skip, *said.skip))


def _with_one_date(repeat: Repeat, day: date, details: Details, today: date) -> Repeat | None:
    """The end, while that is being asked for. None if the guest now wants that one date only."""
    if details.times and details.party_size:  # a whole request for one table
        return None
    if repeat.every and not (repeat.weekdays or repeat.first):
        return replace(repeat, first=day)
    days = dates_of(repeat, today)
    if not repeat.has_end or not 0 < len(days) <= MOST_DATES:
        return replace(repeat, until=day, count=None)
    if day in days:
        return repeat if details.times else None
    return None if repeat.days or repeat.monthly else replace(repeat, weekdays=(day.weekday(),), first=day)


def _rule(repeat: Repeat, today: date) -> rrule.rrule:
    start = datetime.combine(repeat.first or today + timedelta(1), time())
    weekdays = [rrule.weekday(day, repeat.nth if repeat.monthly else None) for day in repeat.weekdays]
    if repeat.monthly and weekdays and not repeat.nth:
        weekdays = []
    if weekdays and not repeat.monthly:  # "every other Friday" counts from the first Friday, not from this week
        start += timedelta(min((day - start.weekday()) % 7 for day in repeat.weekdays))
    return rrule.rrule(
        rrule.MONTHLY if repeat.monthly else rrule.WEEKLY,
        start,
        interval=repeat.every,
        byweekday=weekdays or None,
        until=datetime.combine(repeat.until, time()) if repeat.until else None,
        count=None if repeat.until else repeat.count,
    )
