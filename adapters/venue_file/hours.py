"""Days of the week and seating hours, as they are written on a restaurant's door."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from adapters.venue_file.spelling import folded, likely
from core.book.venue import DAY, Window
from core.catalogue import clock_time

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_DAY_WORDS = {
    word: number
    for number, (english, japanese) in enumerate(zip(_DAYS, "月火水木金土日", strict=True))
    for word in (english[:3], english, japanese, f"{japanese}曜", f"{japanese}曜日")
} | {"tues": 1, "weds": 2, "thur": 3, "thurs": 3}
_CLOSED = ("closed", "休み", "定休日", "定休", "休業")
_UNTIL = re.compile(r"\s*(?:[-‐–—−ー~〜]|\bto\b|から)\s*")
_AND = re.compile(r"\s*[,、・/;]\s*")
_TIME = re.compile(
    r"(?P<next_day>翌日?)?\s*(?P<before>午前|午後)?\s*(?P<hour>[0-9]{1,2})"
    r"(?:[:.時]?(?P<minute>[0-5][0-9])分?|時(?P<half>半)?)?\s*(?:(?P<after>[ap])\.?m\.?)?(?:まで)?"
)
_NOON = DAY // 2
_DAWN = 6 * 60


def week(entries: Mapping[str, list[str]]) -> dict[int, tuple[Window, ...]]:
    """The open days, from Monday as 0."""
    hours: dict[int, tuple[Window, ...]] = {}
    for key, texts in entries.items():
        days = _days(key)
        try:
            windows = sorted(_window(part) for text in texts for part in _parts(text))
        except ValueError as error:
            raise ValueError(f"on {key}, {error}") from None
        for day in days:
            if day in hours:
                raise ValueError(f"{_DAYS[day].title()} is given twice. Put all its hours in one list.")
            hours[day] = tuple(windows)
    _refuse_overlaps(hours)
    if not any(hours.values()):
        raise ValueError('no day is open. Add a line such as fri = ["17:00-21:30"].')
    return {day: windows for day, windows in sorted(hours.items()) if windows}


def _days(key: str) -> list[int]:
    """One day, a run such as `fri-sun`, or several of either."""
    days: list[int] = []
    for run in _AND.split(folded(key)):
        ends = [_day(word) for word in _UNTIL.split(run, maxsplit=1)]
        days += [(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)]
    return days


def _day(word: str) -> int:
    if (day := _DAY_WORDS.get(word.rstrip("."))) is not None:
        return day
    meant = likely(word, _DAY_WORDS)
    mend = f'Did you mean "{meant}"?' if meant else "Write mon, tue, wed, thu, fri, sat or sun, or a run: mon-fri."
    raise ValueError(f'"{word}" is not a day of the week. {mend}')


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


def _window(text: str) -> Window:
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


def _refuse_overlaps(hours: Mapping[int, tuple[Window, ...]]) -> None:
    """A moment belongs on one day's sheet, so Friday night may not run into Saturday's hours either."""
    spans = sorted(
        (day * DAY + first, day * DAY + last, f"{_DAYS[day % 7].title()} {clock_time(first)}-{clock_time(last)}")
        for day in range(8)
        for first, last in hours.get(day % 7, ())
    )
    for (_, last, earlier), (first, _, later) in pairwise(spans):
        if first < last:
            raise ValueError(f"{earlier} overlaps {later}. Shorten one, or make them one.")
