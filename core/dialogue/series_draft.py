"""A message about some of the dates of a series that is being read back."""

from dataclasses import replace
from datetime import date

from core.dialogue import commands as c
from core.dialogue.commands import Command
from core.dialogue.edits import details_of, edits
from core.dialogue.scene import Scene
from core.dialogue.series import Series, dates_of
from core.reading.reading import Details, Reading, Repeat, picked


def about_some_dates(reading: Reading, series: Series, scene: Scene) -> list[Command]:
    """They are left out or listed anew, or one becomes a draft of its own."""
    if (reading.intent == "cancel" or "date" in reading.rejected) and (skip := _among(series, reading, scene)):
        return [c.SetDetails(Details(repeat=Repeat(skip=skip))), *edits(reading.without_details(), scene)]
    if reading.dates[1:] and not reading.repeat and reading.intent == "new" and "instead" in reading.hints:
        listed = Details(repeat=Repeat(days=tuple(sorted(reading.dates))))
        return [c.SetDetails(listed), *edits(replace(reading, dates=()), scene)]
    day = _singled_out(series, reading, scene)
    return _split_off(series, day, reading, scene) if day else []


def leaves_its_date(reading: Reading, series: Series, scene: Scene) -> bool:
    """ "...and this week stays at two" asks for nothing."""
    is_as_it_is = reading.party_size in (None, series.party_size) and reading.times[:1] in ((), (series.minute,))
    rest = replace(reading.details, dates=(), span=None, times=(), party_size=None)
    return bool(_among(series, reading, scene)) and is_as_it_is and not (rest.gives_values or reading.notes)


def _among(series: Series, reading: Reading, scene: Scene) -> tuple[date, ...]:
    first, last = reading.span or (date.max, date.min)
    days = dates_of(series.repeat, scene.today(series.restaurant))
    place = len(days) // 2 + 1 if "middle" in reading.hints and len(days) % 2 else reading.choice
    if place and not reading.dates:
        return picked(days, place)
    return tuple(day for day in days if day in (*reading.dates, *reading.which_dates) or first <= day <= last)


def _singled_out(series: Series, reading: Reading, scene: Scene) -> date | None:
    """The one date that "Thursday is for 3" gives another time or party."""
    only_skips = not reading.repeat or reading.repeat.only_skips
    if series.missing or not only_skips or bool(reading.times) == bool(reading.party_size or reading.party_change):
        return None
    weekdays = {day.weekday() for day in reading.dates if reading.bare_weekday}
    days = dates_of(series.repeat, scene.today(series.restaurant))
    named = reading.dates or (_among(series, replace(reading, choice=None), scene) if reading.span else ())
    meant = [day for day in days if (day.weekday() in weekdays if weekdays else day in named)]
    return meant[0] if len(meant) == 1 < len(days) else None


def _split_off(series: Series, day: date, reading: Reading, scene: Scene) -> list[Command]:
    gone = (day, *(reading.repeat.skip if reading.repeat else ()))
    rest = tuple(other for other in dates_of(series.repeat, scene.today(series.restaurant)) if other not in gone)
    fewer = Repeat(days=rest) if series.repeat.days else Repeat(skip=gone)
    return [
        c.SetDetails(Details(repeat=fewer) if rest[1:] or series.extends else Details(dates=rest)),
        c.StartBooking(),
        c.SetDetails(replace(details_of(series), dates=(day,))),
        c.AddNotes(series.notes),
        *edits(replace(reading, dates=(), span=None, rivals=(), repeat=None), scene),
    ]
