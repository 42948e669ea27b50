"""Dates and times as spreadsheets hold them and as people type them there."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from dateutil.parser import parserinfo

from adapters.spreadsheets.files import Cell
from adapters.spreadsheets.problems import Problem
from adapters.spreadsheets.words import meaning
from core.book.venue import DAY, DateOrder

_YEARS = range(1990, 2200)
_SERIAL_ZERO = datetime.fromisoformat("1899-12-30")
_REIWA_ZERO = 2018
_ENGLISH = parserinfo()
_JAPANESE_WEEKDAYS = "月火水木金土日"

_TIME_IN_DATE = re.compile(
    r"(?:(?<=\d)t|\b(?:at|am|pm) ?|午[前後] ?|(?<![\d./-]))\d{1,2}(?::\d\d|時|(?:\.\d\d)? ?[ap]m).*"
)
_WEEKDAY = re.compile(r"\((.)[^)]*\)|(.)曜日?|\s([月火水木金土日])$")
_CLOCK = re.compile(
    r"(?P<before>午前|午後|夜|am|pm)?(?P<hour>\d{1,2})"
    r"(?:[:.h時]?(?P<minute>\d\d)分?(?::\d\d(?:\.\d+)?)?|(?P<half>時半)|時|h)?(?P<after>[ap]m?|午前|午後)?(?:h|hrs)?"
)
_STAY = re.compile(
    r"(?P<number>\d{1,4}(?:\.\d+)?)(?:(?P<hours>:|h|hrs?|hours?|時間)(?P<minutes>\d\d?)?(?::00)?)?"
    r"(?P<unit>m|mins?|minutes|分)?"
)


@dataclass(frozen=True)
class Clock:
    minute: int
    may_be_pm: bool = False
    """As a bare 7:30 may."""


@dataclass(frozen=True)
class WrittenDate:
    readings: dict[DateOrder | None, date]
    """By the order of day and month that each needs, or under None if the order does not matter."""
    time: str = ""
    """What the cell also says of the time."""


def exact_moment(cell: Cell | None) -> datetime | None:
    """That of a timestamp with its zone, such as `export` writes."""
    if isinstance(cell, str):
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell)
            return moment if moment.tzinfo and moment.year in _YEARS else None
    return None


def read_date(cell: Cell, *, japanese: bool, year: int | None) -> WrittenDate:
    """`year` is for dates that have none. Raises `Problem`."""
    if isinstance(cell, str) and re.fullmatch(r"\d{5}(\.\d+)?", cell):
        cell = float(cell)
    if isinstance(cell, int | float) and 30_000 < cell < 100_000:  # a date whose format was lost
        cell = _SERIAL_ZERO + timedelta(minutes=round(cell * DAY))
    if isinstance(cell, datetime):
        cell += timedelta(seconds=30)  # 19:00 may be stored as 18:59:59.999
        cell = f"{cell:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    return _date_in(_folded(cell), japanese, year)


@lru_cache(maxsize=4096)
def _date_in(text: str, japanese: bool, usual_year: int | None) -> WrittenDate:
    clock = ""
    if found := _TIME_IN_DATE.search(text):
        text, clock = text[: found.start()].strip(), found[0].removeprefix("t").removeprefix("at")
    text, weekday = _without_weekday(text)
    text = re.sub(r"^(?:令和|r)(\d+|元)", lambda era: str(_REIWA_ZERO + int(era[1].replace("元", "1"))), text)
    readings: dict[DateOrder | None, date] = {}
    for order, (year, month, day) in _orders(text, japanese).items():
        if not year and not usual_year:
            raise Problem("no_year")
        with suppress(ValueError, OverflowError):
            readings[order] = date(int(year) + 2000 * (len(year) == 2) if year else usual_year or 0, month, day)
    if not readings:
        raise Problem("no_such_date")
    if any(day.year not in _YEARS for day in readings.values()):
        raise Problem("odd_year")
    if not (readings := {order: day for order, day in readings.items() if weekday in (None, day.weekday())}):
        raise Problem("wrong_weekday")
    if len(readings) > len(days := set(readings.values())):
        readings = {None: days.pop()}
    return WrittenDate(readings, clock)


def _without_weekday(text: str) -> tuple[str, int | None]:
    if (found := _WEEKDAY.search(text)) and (name := found[1] or found[2] or found[3]) in _JAPANESE_WEEKDAYS:
        return text.replace(found[0], " "), _JAPANESE_WEEKDAYS.index(name)
    for word in re.findall("[a-z]+", text):
        if (weekday := _ENGLISH.weekday(word[:3])) is not None:
            return text.replace(word, " "), weekday
    return text, None


def _orders(text: str, japanese: bool) -> dict[DateOrder | None, tuple[str, int, int]]:
    """The year as written, the month and the day."""
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    numbers = re.findall(r"\d+", text)
    words = re.findall(r"[^\W\d年月日]+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the)\b", " ", text))
    if len(words) == 1 and (month := _ENGLISH.month(words[0])) and len(numbers) in (1, 2):
        day, year = sorted([*numbers, ""][:2], key=lambda number: len(number) == 4)
        if not day:
            raise Problem("not_a_date")
        return {None: (year, month, int(day))}
    if words or len(numbers) not in (2, 3):
        raise Problem("not_a_date")
    year_first = japanese or "月" in text
    if len(numbers) == 3 and (len(numbers[0]) == 4 or (year_first and len(numbers[2]) < 4)):
        return {None: (numbers[0], int(numbers[1]), int(numbers[2]))}
    first, second, year = int(numbers[0]), int(numbers[1]), "".join(numbers[2:])
    if year_first and not year:
        return {None: (year, first, second)}
    return {"day_first": (year, second, first), "month_first": (year, first, second)}


def read_times(cell: Cell) -> tuple[Clock, Clock | None]:
    """The start, and the end if the cell gives a range. Raises `Problem`."""
    if isinstance(cell, str) and re.fullmatch(r"0[.,]\d{3,}|0[.,][5-9]\d?", cell):
        cell = float(cell.replace(",", "."))
    if isinstance(cell, datetime):  # a time from 24:00 on is stored as a day in January 1900
        cell = cell - _SERIAL_ZERO - timedelta(days=1) if cell.year == 1900 else cell.time()
    if isinstance(cell, time):
        cell = timedelta(hours=cell.hour, minutes=cell.minute, seconds=cell.second)
    if isinstance(cell, float):
        cell = timedelta(days=cell) if 0 < cell < 1 else f"{cell:.2f}"
    if isinstance(cell, timedelta):
        cell = "{}:{:02}".format(*divmod(round(cell.total_seconds() / 60), 60))
    start, *rest = re.split(r"[-~〜–—]|to|から", _folded(cell).replace(" ", ""))
    if len(rest) > 1:
        raise Problem("not_a_time")
    return _clock(start), _clock(rest[0]) if any(rest) else None


def read_stay(cell: Cell) -> timedelta:
    """A bare number up to 12 is hours, and a larger one minutes. Raises `Problem`."""
    if not (found := _STAY.fullmatch(_folded(cell).replace(" ", "").replace("時間半", "時間30"))):
        raise Problem("odd_stay")
    number = float(found["number"])
    in_hours = found["hours"] or (number <= 12 and not found["unit"])
    return timedelta(minutes=number * (60 if in_hours else 1) + int(found["minutes"] or 0))


def _clock(text: str) -> Clock:
    text = {"noon": "12:00", "midnight": "24:00"}.get(meaning("cell", text) or "", text)
    if not (found := _CLOCK.fullmatch(re.sub(r"([ap])\.m\.?", r"\1m", text))):
        raise Problem("not_a_time")
    hour, minute = int(found["hour"]), 30 if found["half"] else int(found["minute"] or 0)
    half_of_day = found["before"] or found["after"]
    morning = half_of_day in ("a", "am", "午前")
    if hour >= 30 or minute >= 60 or (morning and hour > 12):
        raise Problem("no_such_time")
    if half_of_day == "夜" and (hour == 12 or hour < 4):
        hour = hour % 12 + 24
    elif half_of_day and hour <= 12:
        hour = hour % 12 + (0 if morning else 12)
    return Clock(hour * 60 + minute, not half_of_day and 0 < hour < 12 and not found["hour"].startswith("0"))


def _folded(cell: Cell) -> str:
    return unicodedata.normalize("NFKC", str(cell)[:100]).casefold().strip(" '")
