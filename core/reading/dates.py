"""Resolves date phrases on the calendar."""

from calendar import monthrange
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from dateutil.easter import easter

from core.book.venue import DateOrder
from core.reading.chart import Slots

Span = tuple[date, date]

_SATURDAY = 5
_JUST_GONE = timedelta(7)
"""Such a date is more likely a slip than meant for next year."""
_YEARS_TO_A_LEAP_DAY = 8
_COUNTS = (("after", "days_before"), ("weeks_after", "weeks_before"))
_KEPT_LOCALLY: dict[str, tuple[tuple[str, ...], Slots]] = {
    "mothers": (("Europe/London", "Europe/Dublin"), {"easter": 1, "after": -21}),
    "fathers": (("Australia/", "Pacific/Auckland"), {"month": 9, "nth": 1, "weekday": 6}),
}
"""Feasts that fall on another day in some time zones."""


def as_kept_in(zone: str, slots: Slots) -> Slots:
    return next(
        (day for name, (zones, day) in _KEPT_LOCALLY.items() if name in slots and zone.startswith(zones)), slots
    )


def resolve_date(slots: Slots, today: date, order: DateOrder | None, offered: Sequence[date] = ()) -> list[date]:
    """Every live reading, the likeliest first. None at all means that there is no such day."""
    if picked := among(offered, slots):
        return picked
    try:
        days = _days(slots, today, order)
        if "weekday" in slots:
            days = _checked(days, slots["weekday"], today)[-1 if "closest" in slots else 0 :]
        return [_counted_from(day, slots) for day in days]
    except (OverflowError, ValueError):
        return []


def resolve_span(slots: Slots, today: date) -> Span:
    if "week" in slots or "week_of" in slots:
        monday = _week_of(slots, today) if "week_of" in slots else _monday(today, slots["week"])
        first, last = monday + timedelta(_SATURDAY if "weekend" in slots else 0), monday + timedelta(6)
        last -= timedelta(2 if "workdays" in slots else 0)
    else:
        parts = [_part_of_month(date(year, month, 1), slots) for year, month in _months(slots, today)]
        first, last = next((part for part in parts if part[1] >= today), parts[0])
    return (max(first, today) if last >= today else first), last


def _part_of_month(first: date, slots: Slots) -> Span:
    last = _month_end(first)
    if "nth" in slots:
        saturdays = [day for n in range(last.day) if (day := first + timedelta(n)).weekday() == _SATURDAY]
        saturday = saturdays[min(slots["nth"], len(saturdays)) - 1 if slots["nth"] > 0 else -1]
        return saturday, saturday + timedelta(1)
    if "nth_week" in slots:
        start = first + timedelta(weeks=slots["nth_week"] - 1) if slots["nth_week"] > 0 else last - timedelta(6)
        return start, start + timedelta(6)
    return first.replace(day=slots.get("from_day", 1)), last.replace(day=min(slots.get("to_day", last.day), last.day))


def _counted_from(day: date, slots: Slots) -> date:
    """As in "two days before the 20th" and "the Friday after Christmas"."""
    days, weeks = (slots.get(on, 0) - slots.get(back, 0) for on, back in _COUNTS)
    day = _months_on(day, slots.get("months_after", 0)) + timedelta(days, weeks=weeks)
    if steps := slots.get("steps"):
        way = 1 if steps > 0 else -1
        return day + timedelta(way * ((way * (slots["then"] - day.weekday()) - 1) % 7 + 1), weeks=steps - way)
    return day


def among(offered: Sequence[date], slots: Slots) -> list[date]:
    if not slots.keys() <= {"day", "weekday", "first", "second", "morning", "lunch", "evening"}:
        return []
    fitting = [day for day in offered if fits(day, slots)]
    return fitting if len(fitting) == 1 and "first" not in slots else []


def fits(day: date, slots: Slots) -> bool:
    """By its weekday and its day of the month, where those are given."""
    return slots.get("day", day.day) == day.day and slots.get("weekday", day.weekday()) == day.weekday()


def _days(slots: Slots, today: date, order: DateOrder | None) -> list[date]:
    if "week_of" in slots and "weekday" in slots:
        return [_week_of(slots, today) + timedelta(slots["weekday"])]
    if "first" in slots:
        first, second = slots["first"], slots["second"]
        month_first, day_first = (
            list(_calendar({**slots, "month": month, "day": day}, today))[:1]
            for month, day in ((first, second), (second, first))
        )
        if order is None:
            return sorted({*month_first, *day_first})
        return (month_first or day_first) if order == "month_first" else (day_first or month_first)
    if "easter" in slots:
        sundays = [easter(year) for year, _ in _months({**slots, "month": 1}, today)]
        return [day for day in sundays if _counted_from(day, slots) >= today][:1] or sundays[:1]
    if "equinox" in slots:
        days = [_equinox(year, month) for year, month in _months(slots, today)]
        return [day for day in days if _counted_from(day, slots) >= today][:1] or days[:1]
    if "nth" in slots:
        return _nth_weekday(slots, today)
    if "day" in slots or "month_end" in slots:
        return list(_calendar(slots, today))[:1]
    if slots.keys() & {"days", "weeks", "months", "years"}:
        day = _months_on(today, slots.get("months", 0) + 12 * slots.get("years", 0))
        day += timedelta(slots.get("days", 0), weeks=slots.get("weeks", 0))
        # "Friday in two weeks" names a week, not a day that Friday could contradict.
        return [_monday(day, 0) + timedelta(slots["weekday"])] if "weekday" in slots and "days" not in slots else [day]
    return _weekday(slots, today)


def _calendar(slots: Slots, today: date) -> Iterator[date]:
    """The days that fit. Only a month or a year that was left unsaid is moved on to avoid the past."""
    stated = bool(slots.keys() & {"year", "year_shift", "month_shift"})
    for year, month in _months(slots, today):
        with suppress(ValueError):
            day = _month_end(date(year, month, 1)) if "month_end" in slots else date(year, month, slots["day"])
            if stated or day >= today - (_JUST_GONE if "month" in slots else timedelta()):
                yield day


def _months(slots: Slots, today: date) -> Iterable[tuple[int, int]]:
    if "month" not in slots:
        shifts = [slots["month_shift"]] if "month_shift" in slots else range(3)
        return ((day.year, day.month) for day in (_months_on(today, shift) for shift in shifts))
    if "year" in slots:
        return [(slots["year"] + (2000 if slots["year"] < 100 else 0), slots["month"])]
    shifts = [slots["year_shift"]] if "year_shift" in slots else range(_YEARS_TO_A_LEAP_DAY + 1)
    return ((today.year + shift, slots["month"]) for shift in shifts)


def _nth_weekday(slots: Slots, today: date) -> list[date]:
    for year, month in _months(slots, today):
        days = [date(year, month, day + 1) for day in range(monthrange(year, month)[1])]
        fitting = [day for day in days if day.weekday() == slots["weekday"]]
        picked = fitting[-1:] if slots["nth"] < 0 else fitting[slots["nth"] - 1 : slots["nth"]]
        if picked and (picked[0] >= today or slots.keys() & {"month_shift", "year"}):
            return picked
    return []


def _weekday(slots: Slots, today: date) -> list[date]:
    weekday = slots["weekday"]
    nearest = today + timedelta((weekday - today.weekday()) % 7)
    coming = nearest if nearest > today else nearest + timedelta(7)
    if "week" in slots:
        sooner = [coming + timedelta(7)] if "or_sooner" in slots else []  # "after next" is as open as "next"
        return list(dict.fromkeys([*sooner, _monday(today, slots["week"]) + timedelta(weekday)]))
    if "last" in slots:
        return [nearest - timedelta(7)]
    if "next" in slots:
        return list(dict.fromkeys([_monday(today, 1) + timedelta(weekday), coming]))
    if slots.keys() & {"coming", "nth_next"}:
        return [coming + timedelta(weeks=slots.get("nth_next", 1) - 1)]
    return [nearest] if "this" in slots else list(dict.fromkeys([nearest, coming]))


def _checked(days: list[date], weekday: int, today: date) -> list[date]:
    """A weekday picks among readings. If it fits none, either it or the date was a slip."""
    if not days or (fitting := [day for day in days if day.weekday() == weekday]):
        return fitting if days else []
    closest = days[0] + timedelta((weekday - days[0].weekday() + 3) % 7 - 3)
    return [*days, closest if closest >= today else closest + timedelta(7)]


def _week_of(slots: Slots, today: date) -> date:
    """Its Monday. The day may have passed, and one beyond the end of its month stands for the last."""
    monday = _monday(today, 0)
    days = resolve_date({name: n for name, n in slots.items() if name != "weekday"}, monday, None)
    day = (days or [*_calendar({**slots, "month_end": 1}, monday), today])[0]
    return _monday(day, slots.get("week_shift", 0))


def _monday(day: date, weeks_on: int) -> date:
    return day + timedelta(-day.weekday(), weeks=weeks_on)


def _months_on(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def _equinox(year: int, month: int) -> date:
    """In Japan, where both are public holidays. The usual approximation holds from 1980 to 2099."""
    years, in_1980 = year - 1980, {3: 20.8431, 9: 23.2488}[month]
    return date(year, month, int(in_1980 + 0.242194 * years) - years // 4)
