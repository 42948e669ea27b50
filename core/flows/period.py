"""The period of a report. Unlike a booking's date, it looks back: "March" is the last one that has begun."""

import re
import tomllib
import unicodedata
from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from typing import Any

from babel.dates import get_day_names, get_month_names
from dateutil.relativedelta import relativedelta

from core.book.venue import DateOrder
from core.catalogue import languages

Period = tuple[date, date]
"""Both ends are included."""

USUAL_DAYS = 30
_YEARS = range(1990, 2200)
_LONGEST = 80
_ONE = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_YEAR, _MONTH, _DAY = r"(?P<year>\d{4})", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
_DATES = (
    rf"{_YEAR}(?:[-/.]{_MONTH}(?:[-/.]{_DAY})?)?",
    rf"(?:{_YEAR}年)? ?(?:{_MONTH}月)? ?(?:{_DAY}日)?",
    rf"(?:{_DAY} ?)?(?P<name>[a-z]+),?(?: {_YEAR})?",
    rf"(?P<name>[a-z]+) {_DAY},?(?: {_YEAR})?",
)
_DATES_IN_ORDER = {"day_first": rf"{_DAY}[/.]{_MONTH}(?:[/.]{_YEAR})?", "month_first": rf"{_MONTH}/{_DAY}(?:/{_YEAR})?"}


def read_period(words: str, today: date, order: DateOrder | None) -> Period | None:
    """None if the words are not understood. With no words, the last thirty days."""
    text = " ".join(unicodedata.normalize("NFKC", words).casefold().split())
    if not text:
        return today - timedelta(days=USUAL_DAYS - 1), today
    if len(text) > _LONGEST:
        return None
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", re.sub(_any_of("filler"), "", text)).strip()
    if period := _single(text, today, order):
        return period
    for link in re.finditer(_any_of("link"), text):
        if period := _between(text[: link.start()].strip(), text[link.end() :].strip(), today, order):
            return period
    return None


def _between(start: str, end: str, today: date, order: DateOrder | None) -> Period | None:
    if end_day := re.fullmatch(r"(\d\d?)日?", end):  # March 1-15
        first = _single(start, today, order)
        last = first and _calendar(first[0].year, first[0].month, int(end_day[1]))
    elif (last := _single(end, today, order) if end else (today, today)) and re.fullmatch(r"\d\d?", start):
        # In "1 to 15 March", it is the first day that must have come.
        first = _single(re.sub(r"\b\d\d?\b", start, end, count=1), today, order) if end[:1].isdigit() else None
        last = first and _calendar(first[0].year, first[0].month, last[0].day)
    else:
        first = last and _single(start, last[1] if re.search(r"\d{4}", end) else today, order)
        if first and last and last[1] < first[0] and not re.search(r"\d{4}", end):  # the end is still to come
            last = _single(end, first[0] + relativedelta(years=1, days=-1), order) if _dated(end, order) else None
    return (first[0], last[1]) if first and last and first[0] <= last[1] else None


def _single(text: str, today: date, order: DateOrder | None) -> Period | None:
    for words in _words():
        if text in words["named"]:
            unit, shift = words["named"][text]
            start = _start_of(unit, today) + _ONE[unit] * shift
            return start, start + _ONE[unit] - timedelta(days=1)
        for unit, pattern in words["recent"].items():
            if (found := re.fullmatch(pattern, text)) and int(found[1]):
                return today - _ONE[unit] * int(found[1]) + timedelta(days=1), today
    if (weekday := _numbered("weekday").get(text)) is not None:
        day = today - timedelta(days=(today.weekday() - weekday) % 7)
        return day, day
    if not (parts := _dated(text, order)):
        return None
    year, month, day_of_month = parts
    tries = (_calendar(each, month, day_of_month) for each in ([year] if year else (today.year, today.year - 1)))
    return next((period for period in tries if period and (year or period[0] <= today)), None)


def _dated(text: str, order: DateOrder | None) -> tuple[int | None, int | None, int | None] | None:
    """A year, a month and a day, as far as they are given. None also if day and month could be swapped."""
    patterns = (*_DATES, *(pattern for name, pattern in _DATES_IN_ORDER.items() if order in (name, None)))
    readings = set()
    for found in filter(None, (re.fullmatch(pattern, text) for pattern in patterns)):
        year, month, day = (
            int(found[part]) if found.groupdict().get(part) else None for part in ("year", "month", "day")
        )
        if name := found.groupdict().get("name"):
            month = _numbered("month").get(name, 0)
        if (year and month is None and day is None) or month in range(1, 13):
            readings.add((year, month, day))
    return readings.pop() if len(readings) == 1 else None


def _calendar(year: int, month: int | None, day: int | None) -> Period | None:
    try:
        start = date(year, month or 1, 1 if day is None else day)
    except ValueError:
        return None
    unit = "day" if day else "month" if month else "year"
    return (start, start + _ONE[unit] - timedelta(days=1)) if year in _YEARS else None


def _start_of(unit: str, day: date) -> date:
    monday = day - timedelta(days=day.weekday())
    return {"day": day, "week": monday, "month": day.replace(day=1), "year": day.replace(month=1, day=1)}[unit]


def _any_of(key: str) -> str:
    return "|".join(pattern for words in _words() for pattern in words[key])


@cache
def _words() -> list[dict[str, Any]]:
    return [
        tomllib.loads((files("core") / "locales" / code / "periods.toml").read_text("utf-8")) for code in languages()
    ]


@cache
def _numbered(kind: str) -> dict[str, int]:
    names = get_month_names if kind == "month" else get_day_names
    tables = [names(width, locale=code) for code in languages() for width in ("wide", "abbreviated")]
    return {name.casefold(): number for table in tables for number, name in table.items()}
