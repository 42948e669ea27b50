"""Days of the week and seating hours, as they are written on a restaurant's door."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import pairwise

from adapters.venue_file.dates import date_range
from adapters.venue_file.limits import MAX_DATED_HOURS
from adapters.venue_file.spelling import folded, likely
from core.book.hours import DatedHours, SpecialHours, Window, Windows
from core.book.venue import DAY
from core.catalogue import clock_time

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_WORDS = {
    word: number
    for number, (english, japanese) in enumerate(zip(_DAYS, "月火水木金土日", strict=True))
    for word in (english[:3], english, japanese, f"{japanese}曜", f"{japanese}曜日")
} | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
_HOLIDAY_WORDS = {
    **dict.fromkeys(("holiday", "holidays", "public_holiday", "public_holidays", "祝", "祝日"), "holiday"),
    **dict.fromkeys(("holiday_eve", "祝前", "祝前日"), "holiday_eve"),
}
_Day = str | tuple[date, date]
"""The name of a weekday, `holiday`, `holiday_eve`, or the first and the last of some dates."""
_CLOSED = ("closed", "休み", "定休日", "定休", "休業")
_UNTIL = re.compile(r"\s*(?:[-‐–—−ー~〜]|\bto\b|から)\s*")
_AND = re.compile(r"\s*[,、・/;]\s*")
_TIME = re.compile(
    r"(?P<next_day>翌日?)?\s*(?P<before>午前|午後)?\s*(?P<hour>[0-9]{1,2})"
    r"(?:[:.時]?(?P<minute>[0-5][0-9])分?|時(?P<half>半)?)?\s*(?:(?P<after>[ap])\.?m\.?)?(?:まで)?"
)
_NOON = DAY // 2
_DAWN = 6 * 60


def week(entries: Mapping[str, list[str]]) -> dict[int, Windows]:
    """The open days, from Monday as 0."""
    hours, special = _by_day(entries), special_hours(entries)
    weekdays = {day: hours[name] for day, name in enumerate(_DAYS) if hours.get(name)}
    _refuse_overlaps(weekdays)
    if not weekdays and not special.windows:
        raise ValueError('no day is open. Add a line such as fri = ["17:00-21:30"].')
    return weekdays


def special_hours(entries: Mapping[str, list[str]]) -> SpecialHours:
    hours = _by_day(entries)
    dated = tuple(DatedHours(*days, windows) for days, windows in hours.items() if isinstance(days, tuple))
    if len(dated) > MAX_DATED_HOURS:
        raise ValueError(f"there are {len(dated):,} dates and ranges, and the limit is {MAX_DATED_HOURS:,}.")
    return SpecialHours(dated, hours.get("holiday"), hours.get("holiday_eve"))


def _by_day(entries: Mapping[str, list[str]]) -> dict[_Day, Windows]:
    hours: dict[_Day, Windows] = {}
    for key, texts in entries.items():
        days = _days(key)
        try:
            windows = sorted(window(part) for text in texts for part in _parts(text))
            if days[0] not in _DAYS and any(first < last for (_, last), (first, _) in pairwise(windows)):
                raise ValueError("two ranges overlap. Shorten one, or make them one.")
        except ValueError as error:
            raise ValueError(f"on {key}, {error}") from None
        for day in days:
            if day in hours:
                name = day.title() if isinstance(day, str) and day in _DAYS else f'"{key}"'
                raise ValueError(f"{name} is given twice. Put all its hours in one list.")
            hours[day] = tuple(windows)
    return hours


def _days(key: str) -> list[_Day]:
    """One day, a run such as `fri-sun`, holidays, or several of these. Or else dates and ranges of them."""
    if folded(key)[:1].isdigit():
        return [date_range(part) for part in re.split("[,、・;]", folded(key))]
    days: list[_Day] = []
    for run in _AND.split(folded(key)):
        if holiday := _HOLIDAY_WORDS.get(re.sub("[ -]", "_", run)):
            days.append(holiday)
        else:
            ends = [_day(word) for word in _UNTIL.split(run, maxsplit=1)]
            days += [_DAYS[(ends[0] + step) % 7] for step in range((ends[-1] - ends[0]) % 7 + 1)]
    return days


def _day(word: str) -> int:
    if (day := _DAY_WORDS.get(word.rstrip("."))) is not None:
        return day
    meant = likely(word, _DAY_WORDS) or likely(word, _HOLIDAY_WORDS, cutoff=0.8)
    fix = f'Did you mean "{meant}"?' if meant else "Write mon, tue, wed, thu, fri, sat or sun, or a run: mon-fri."
    raise ValueError(f'"{word}" is not a day of the week. {fix}')


def _parts(text: str) -> list[str]:
    return [part for part in _AND.split(folded(text)) if part and part not in _CLOSED]


@dataclass(frozen=True)
class _Time:
    minute: int
    next_day: bool
    half_named: bool
    """It says am or pm."""
    two_digits: bool

    @property
    def open_to_pm(self) -> bool:
        """Like "5" or "11:30", and unlike "05:00", "17:00" or "5am"."""
        padded = self.two_digits and self.minute < 10 * 60
        return not (self.half_named or self.next_day or padded) and 60 <= self.minute < 13 * 60


def _time(word: str, whole: str) -> _Time:
    match = _TIME.fullmatch({"noon": "12pm", "正午": "12pm", "midnight": "12am"}.get(word, word))
    half = match and (match["after"] or match["before"])
    if not match or int(match["hour"]) > (12 if half else 36):
        raise ValueError(f'"{whole}" cannot be read as hours. Write them like "17:00-21:30" or "5pm-9:30pm".')
    hour = int(match["hour"])
    if half == "午後" or half == "p":
        hour = hour % 12 + 12
    elif half:
        hour %= 12
    minute = hour * 60 + (30 if match["half"] else int(match["minute"] or 0))
    return _Time(minute, bool(match["next_day"]), bool(half), len(match["hour"]) == 2)


def window(text: str) -> Window:
    """A lone time is a single sitting."""
    ends = [_time(word, text) for word in _UNTIL.split(text, maxsplit=1)]
    start, end = ends[0], ends[-1]
    first, last = start.minute + DAY * start.next_day, end.minute + DAY * end.next_day
    if start.open_to_pm and end.half_named:  # 5-10pm
        first = (last - (last - first) % _NOON) % DAY
    elif end.open_to_pm and start.half_named:  # 午後5時〜10時
        last = (first + (last - first) % _NOON) % DAY
    elif start.open_to_pm and end.open_to_pm and (not start.two_digits or last < first):
        raise ValueError(f'"{text}" could be morning or evening. Add am and pm, or write both like "07:00" or "19:00".')
    if last < first:
        if last > _DAWN and not end.half_named:
            raise ValueError(
                f'"{text}" ends before it starts. If it does run until the next day, end it at'
                f' "{last // 60 + 24}:{last % 60:02}".'
            )
        last += DAY
    if last - first > DAY:
        raise ValueError(f'"{text}" is longer than a day.')
    if len(ends) == 2 and first == last == 0:
        raise ValueError(f'"{text}" starts and ends at once. For the whole day, write "00:00-24:00".')
    return first, last


def _refuse_overlaps(hours: Mapping[int, Windows]) -> None:
    """A moment belongs on one day's sheet, so Friday night may not run into Saturday's hours either."""
    spans = sorted(
        (day * DAY + first, day * DAY + last, f"{_DAYS[day % 7].title()} {clock_time(first)}-{clock_time(last)}")
        for day in range(8)
        for first, last in hours.get(day % 7, ())
    )
    for (_, last, earlier), (first, _, later) in pairwise(spans):
        if first < last:
            raise ValueError(f"{earlier} overlaps {later}. Shorten one, or make them one.")
