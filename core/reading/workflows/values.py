"""Resolves the values that a model gives, and compares them with the reader's. The calendar is code's job."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import TypeVar

from core.book.events import Request
from core.book.rules import FURTHEST_DAYS
from core.book.venue import DAY
from core.reading.reading import A_SITTING, Details, Field, Meal, Wish
from core.reading.wishes import done_by
from core.reading.workflows.evidence import COUNTED, Evidence

D = TypeVar("D", bound=Details)

PARTS: Mapping[Field, tuple[str, ...]] = {
    "date": ("dates", "span", "day_shift"),
    "time": ("times", "time_choice", "time_shift"),
    "party_size": ("party_size", "party_change"),
    "restaurant": ("restaurant",),
}
"""The attributes of `Details` that make up each field. A wish is shared by the date and the time."""
_SHIFT = re.compile(r"([+-]\d{1,3})(?: ?(?:days?|min|minutes))?")
_CLOCK = r"([0-2]?\d):([0-5]\d)"
_OUT_BY = re.compile(f"out by {_CLOCK}")
_MEALS: dict[str, Meal] = {
    **dict.fromkeys(("breakfast", "brunch", "morning"), "morning"),
    **dict.fromkeys(("lunch", "afternoon"), "lunch"),
    **dict.fromkeys(("dinner", "evening", "night"), "evening"),
}
_NEARBY = 3
_USUAL, _CLOSING = 19 * 60, 23 * 60
_ANY_DAY = re.compile(
    "(?:any|any day|(?P<weekday>any weekday)|earliest|soonest)"
    "(?: (?:from |after |between |(?=\\d.* to ))(?P<first>.+?)(?: (?:to|until|and) (?P<last>.+))?)?"
)
_BEFORE = re.compile("(?:(?:last|latest|any) (?:open )?day )?before (.+)")
_AFTER = re.compile("(?:(?:first|earliest|next|any) (?:open )?(?:day )?)?after (.+)")
_SOON, _A_MONTH = timedelta(6), timedelta(31)
_SATURDAY = 5
_NUDGES = {"earlier": "-30", "later": "+30"}
_WISHES = {
    "any": Wish(any_time=True),
    "earliest": Wish(lean="early", any_time=True),
    "latest": Wish(lean="late", any_time=True),
}


def resolve(field: Field, value: str, evidence: Evidence) -> Details | None:
    """None if it is no value of this field."""
    value = value.strip().lower()
    value = _NUDGES.get(value, value) if field == "time" else value
    if value.partition(" ")[0] == "other":
        return Details(rejected=frozenset({field}))
    if shift := _SHIFT.fullmatch(value):
        by = int(shift[1])
        moved = {"date": Details(day_shift=by), "time": Details(time_shift=by), "party_size": Details(party_change=by)}
        return moved[field] if by else None
    if field == "party_size":
        size = re.fullmatch(r"(?:\d{1,3} ?- ?)?([1-9]\d{0,2})", value)  # "4-6" needs six seats
        return Details(party_size=int(size[1])) if size else None
    if field == "date" and (days := _any_of_some_days(value, evidence)):
        return days
    if field == "time" and (end := _OUT_BY.fullmatch(value)):
        return Details(wish=done_by(int(end[1]) * 60 + int(end[2]), evidence.context))
    exact = _time(value) if field == "time" else _iso_date(value, evidence.context.now.date())
    if exact or re.match(r"\d{4}-", value):
        return exact
    reading = evidence.as_answer(value, field)
    if value.startswith("any ") and reading.dates[1:]:  # "any Saturday in July"
        reading = replace(reading, wish=Wish(any_day=True))
    return only(reading, field) if reading.complete and gives(reading, field) else None


def gives(details: Details, field: Field) -> bool:
    wished = details.wish is not None and field in details.wish.settles
    return wished or any(getattr(details, part) for part in PARTS[field])


def only(details: Details, field: Field) -> Details:
    return with_field(Details(), field, details)


def with_field(details: D, field: Field, source: Details) -> D:
    """`details` with this one field as `source` has it, even if that is empty."""
    old, new = details.wish or Wish(), source.wish or Wish()
    if field == "date":
        old = replace(old, any_day=new.any_day)
    elif field == "time":
        old = replace(new, any_day=old.any_day)
    return replace(
        details,
        **{part: getattr(source, part) for part in PARTS[field]},
        wish=old if old.settles else None,
        rejected=(details.rejected - {field}) | (source.rejected & {field}),
        impossible=details.impossible - {field},
        unsure=(details.unsure - {field}) | (source.unsure & {field}),
        rivals=tuple(rival for rival in details.rivals if not gives(rival, field)),
    )


def settled(details: Details, field: Field, current: Request) -> Details:
    """One field, with a shift counted from the table in hand, so that "two more" and "6" can be compared."""
    details = only(details, field)
    if details.day_shift and current.day and abs(details.day_shift) <= FURTHEST_DAYS:
        return Details(dates=(current.day + timedelta(details.day_shift),))
    if details.time_shift and current.minute is not None and not details.times:
        return Details(times=(max(current.minute + details.time_shift, 0),))
    if details.party_change and current.party_size and not details.party_size:
        return Details(party_size=max(current.party_size + details.party_change, 0))
    return details


def counted_from(details: D, table: Request) -> D:
    """With every shift counted from that table."""
    for field in COUNTED:
        if is_shift(only(details, field)):
            details = with_field(details, field, settled(details, field, table))
    return details


def allows(reader: Details, model: Details) -> bool:
    """Whether the model's value is one that the reader's leaves open. Both hold the same one field."""
    windows = reader.wish.windows if reader.wish else ()
    if model.wish and model.wish.windows:
        first, last = model.wish.windows[0]
        is_inside = not windows and any(first <= minute < last for minute in reader.times)
        return is_inside or any(abs(first - start) <= 1 or abs(last - end) <= 1 for start, end in windows)
    if model.times and windows:
        return all(any(start <= minute <= end + 1 for start, end in windows) for minute in model.times)
    if model.times:
        return bool({minute % DAY for minute in model.times} & {minute % DAY for minute in reader.times})
    if model.dates and reader.span and not reader.dates:
        return all(reader.span[0] <= day <= reader.span[1] for day in model.dates)
    return bool(set(model.dates) & set(reader.dates)) or reader == model


def is_exact(details: Details) -> bool:
    """Whether it could stand on a button."""
    return bool(details.dates or details.times or details.party_size or details.restaurant) and not details.wish


def is_shift(details: Details) -> bool:
    return bool(details.day_shift or details.time_shift or details.party_change)


def as_table(details: Details) -> Request:
    """With the likeliest day and time."""
    day, minute = next(iter(details.dates), None), next(iter(details.times), None)
    return Request(details.restaurant, day, minute, details.party_size)


def is_near(day: date, other: date | None) -> bool:
    """In the same week, or just over its edge."""
    return other is not None and (day.isocalendar()[:2] == other.isocalendar()[:2] or abs(day - other).days <= _NEARBY)


def is_that_of(details: Details, table: Request) -> bool:
    same_party = details.party_size is not None and details.party_size == table.party_size
    return same_party or table.day in details.dates or table.minute in details.times


def _any_of_some_days(value: str, evidence: Evidence) -> Details | None:
    """A week of them, unless both ends are given. Those before a day are counted back from it."""
    today = evidence.context.now.date()

    def day_of(words: str | None) -> date | None:
        return next(iter(evidence.as_answer(words, "date").dates), None) if words else today

    if (before := _BEFORE.fullmatch(value)) and (until := day_of(before[1])):
        days = tuple(day for n in range(_SOON.days + 1) if (day := until - timedelta(n + 1)) >= today)
        return Details(dates=days, wish=Wish(any_day=True)) if days else None
    if (after := _AFTER.fullmatch(value)) and (since := day_of(after[1])):
        return Details(dates=tuple(since + timedelta(n + 1) for n in range(_SOON.days + 1)), wish=Wish(any_day=True))
    if not ((found := _ANY_DAY.fullmatch(value)) and (first := day_of(found["first"]))):
        return None
    last = day_of(found["last"]) if found["last"] else first + _SOON
    if not last or not timedelta() <= last - first <= _A_MONTH:
        return None
    weekdays = (day for n in range((last - first).days + 1) if (day := first + timedelta(n)).weekday() < _SATURDAY)
    return Details(dates=tuple(weekdays) if found["weekday"] else (), span=(first, last), wish=Wish(any_day=True))


def _time(value: str) -> Details | None:
    if value in _MEALS:
        return Details(meal=_MEALS[value])
    lean, _, meal = value.partition(" ")
    if lean in _WISHES and meal in ("", *_MEALS):
        return Details(wish=_WISHES[lean], meal=_MEALS.get(meal))
    if lean in ("earliest", "latest") and (window := _time(meal)) and window.wish:
        return Details(wish=replace(window.wish, lean=_WISHES[lean].lean))
    if bound := re.fullmatch(f"(before|after) {_CLOCK}", value):
        edge = int(bound[2]) * 60 + int(bound[3]) or DAY
        before, after = Wish(((edge - A_SITTING, edge - 1),)), Wish(((edge, edge + A_SITTING),), lean="early")
        return Details(wish=replace(before if bound[1] == "before" else after, any_time=True))
    if not re.fullmatch(f"{_CLOCK}(?: ?- ?{_CLOCK})?", value):
        return None
    first, *until = (int(hour) * 60 + int(minute) for hour, minute in re.findall(_CLOCK, value))
    if not until:
        return Details(times=(first or DAY,))
    last = until[0] + DAY * (until[0] < first)
    is_open_ended = _USUAL < first < _CLOSING <= last  # a model's way to say "after 8"
    return Details(wish=Wish(((first, last),), lean="early" if is_open_ended else "usual", any_time=True))


def _iso_date(value: str, today: date) -> Details | None:
    with suppress(ValueError):
        if 0 <= ((day := date.fromisoformat(value)) - today).days <= FURTHEST_DAYS:
            return Details(dates=(day,))
    return None
