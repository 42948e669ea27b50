"""When a row's party comes and how long it stays, by the venue's hours."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from adapters.spreadsheets.dates import Clock, WrittenDate, exact_moment, read_date, read_stay, read_times
from adapters.spreadsheets.files import Cell, Row
from adapters.spreadsheets.notes import text_of
from adapters.spreadsheets.problems import Problem
from core.book.venue import DAY, DateOrder, Venue, instant, skipped

_NOON = DAY // 2
_T = TypeVar("_T")


def date_orders(rows: Iterable[Row], year: int | None) -> dict[DateOrder | None, Row]:
    """A row that can be read only in each order, and under None one that can be read in both."""
    examples: dict[DateOrder | None, Row] = {}
    for row in rows:
        with suppress(Problem):
            if None not in (readings := read_date(date_cell(row), japanese=row.japanese, year=year).readings):
                examples.setdefault(next(iter(readings)) if len(readings) == 1 else None, row)
    return examples


def date_cell(row: Row) -> Cell:
    return row.cells.get("date") or row.cells.get("starts_at", "")


def schedule_of(
    row: Row, venue: Venue | None, zone: ZoneInfo, order: DateOrder | None, year: int | None
) -> tuple[date, int, timedelta | None]:
    """The day of the sheet, the minute of that day, and the stay if the row gives one."""
    cell = date_cell(row)
    if moment := exact_moment(cell):
        written = WrittenDate({None: moment.astimezone(zone).date()}, f"{moment.astimezone(zone):%H:%M}")
    else:
        written = _read(lambda cell: read_date(cell, japanese=row.japanese, year=year), cell, "no_date")
    if not (day := written.readings.get(None) or written.readings.get(order)):
        raise Problem(f"not_{order}", value=text_of(cell))
    time = row.cells.get("time", written.time)
    start, end = _read(read_times, time, "no_time")
    minute = _by_the_hours(start, venue, day) if not row.from_export else start.minute
    if skipped(day, minute, zone):
        raise Problem("skipped_time", value=text_of(time))
    if venue and not row.from_export and minute < 6 * 60 and venue.seats_at(day, minute + DAY):
        # On a venue's own sheet, Friday 0:30 may be the end of Friday night as well as of Thursday's.
        if venue.seats_at(*venue.sheet_of(day, minute)) and "time" in row.cells:
            raise Problem("which_night", value=text_of(time), late=f"{minute // 60 + 24}:{minute % 60:02}")
        minute += DAY * ("time" in row.cells)
    stay = _stay(row, start=instant(day, minute, zone), minute=minute, end=end)
    return *(venue.sheet_of(day, minute) if venue else (day, minute)), stay


def _read(reader: Callable[[Cell], _T], cell: Cell, if_empty: str) -> _T:
    if cell == "":
        raise Problem(if_empty)
    try:
        return reader(cell)
    except Problem as problem:
        raise Problem(problem.key, value=text_of(cell)) from None


def _by_the_hours(clock: Clock, venue: Venue | None, day: date) -> int:
    """A bare 7:30 is in the evening, unless the venue serves at that time of the morning."""
    if not clock.may_be_pm or not venue:
        return clock.minute
    windows = venue.windows(day) or [window for windows in venue.hours.values() for window in windows]
    early, late = (
        min((max(first - minute, minute - last, 0) for first, last in windows for minute in minutes), default=0)
        for minutes in ((clock.minute, clock.minute + DAY), (clock.minute + _NOON,))
    )
    return clock.minute + _NOON * (late < early)


def _stay(row: Row, *, start: datetime, minute: int, end: Clock | None) -> timedelta | None:
    cell, stay = row.cells.get("ends_at") or row.cells.get("minutes", ""), None
    if exact := exact_moment(cell):
        stay = exact - (exact_moment(row.cells.get("starts_at")) or start)
    elif "ends_at" in row.cells:
        end = _read(read_times, cell, "no_time")[0]
    elif cell != "":
        stay = _read(read_stay, cell, "no_time")
    if end and stay is None:
        stay = timedelta(minutes=(end.minute - minute) % (_NOON if end.may_be_pm else DAY))
    if stay is not None and not timedelta() < stay <= timedelta(hours=24 if exact else 16):
        if row.from_export:  # a party that left as soon as it was seated
            return None
        raise Problem("odd_stay", value=text_of(cell or row.cells.get("time", "")))
    return stay
