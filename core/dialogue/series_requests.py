"""Requests about several dates of a series that is booked. Each function gives an empty list for any other."""

from collections.abc import Sequence
from dataclasses import replace

from core.book.booking import Booking
from core.book.notes import Notes, added
from core.dialogue import commands as c
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.commands import Command
from core.dialogue.edits import details_in, edits, only_allergies
from core.dialogue.frames import Change
from core.dialogue.scene import Scene
from core.dialogue.series import ExtendSeries, SeriesChange, StartSeriesCancel, StartSeriesChange
from core.reading.reading import Details, Reading, Repeat


def series_in_hand(scene: Scene) -> list[Booking]:
    """The dates to come of the series that this thread is about, or of the writer's only one."""
    named = {booking.series for booking in scene.here} - {""} or {booking.series for booking in scene.own} - {""}
    return [booking for booking in scene.own if booking.series in named] if len(named) == 1 else []


def are_one_series(bookings: Sequence[Booking]) -> bool:
    names = {booking.series for booking in bookings}
    return len(names) == 1 and "" not in names


def cancel_several(reading: Reading, scene: Scene) -> list[Command]:
    which, series = BookingFilter.of(reading), series_in_hand(scene)
    if "keeps" in reading.hints and which and (kept := scene.matching(which, series)):
        return [StartSeriesCancel(_codes([booking for booking in series if booking not in kept]))]
    if _speaks_of_several(reading, series, scene):
        return [StartSeriesCancel(_codes(_from_then_on(reading, series)))]
    in_the_span = scene.matching(which, series) if reading.span else []
    return [StartSeriesCancel(_codes(in_the_span))] if len(in_the_span) > 1 else []


def change_several(reading: Reading, scene: Scene) -> list[Command]:
    series, repeat = series_in_hand(scene), reading.repeat or Repeat()
    if reading.code or not series or reading.intent in ("question", "lookup", "availability"):
        return []
    if "extends" in reading.hints:
        until = repeat.until or (reading.span[1] if reading.span else next(iter(reading.dates), None))
        if not (until or repeat.count or reading.complete):  # "extend it by an hour"
            return []
        return [ExtendSeries(_codes(series), repeat.count, None if repeat.count else until)]
    if reading.stated and reading.intent == "new":
        return []
    named = set(repeat.days or reading.which_dates or reading.dates)
    if len(named) > 1 and named <= {booking.day for booking in series} and "new_day" not in reading.hints:
        changes = edits(replace(reading, dates=(), repeat=None), scene, "")
        return as_one_request(changes, [booking for booking in series if booking.day in named])
    if not _speaks_of_several(reading, series, scene):
        return []
    says_from_when = "onwards" in reading.hints and not (reading.which_dates or "new_day" in reading.hints)
    dates = () if says_from_when else reading.dates
    changes = edits(replace(reading, dates=dates, span=None, repeat=None), scene, "")
    return as_one_request(changes, _from_then_on(replace(reading, dates=() if dates else reading.dates), series))


def as_one_request(then: Sequence[Command], bookings: Sequence[Booking]) -> list[Command]:
    """What would be asked about once for each booking, where all are of one series."""
    if not are_one_series(bookings):
        return []
    details, notes, commands = Details(), Notes(), list[Command]()
    for command in then:
        match command:
            case c.StartCancel():
                commands.append(StartSeriesCancel(_codes(bookings)))
            case c.AddOwnNotes():
                commands += (replace(command, code=booking.code) for booking in bookings)
            case c.SetDetails() if not command.details.restaurant:
                details = command.details
            case c.AddNotes():
                notes = added(notes, command.notes)
            case c.StartChange():
                pass
            case _:
                return []
    return [
        *commands,
        *([StartSeriesChange(_codes(bookings), details, notes)] if details != Details() or notes else []),
    ]


def widened(reading: Reading, change: Change, scene: Scene) -> list[Command]:
    """ "Not just that one, all of them", under the read-back of a change to one date."""
    series = series_in_hand(scene)
    if not reading.hints & {"every", "the_rest", "onwards"} or change.code not in _codes(series) or change.removed:
        return []
    if details_in(reading).gives_values or (change.request == change.was and not change.notes):
        return []
    was = change.was
    details = Details(
        dates=(change.day,) if change.day and change.day != was.day else (),
        times=(change.minute,) if change.minute is not None and change.minute != was.minute else (),
        party_size=change.party_size if change.party_size != was.party_size else None,
    )
    codes = _codes(series)[0 if "every" in reading.hints else _codes(series).index(change.code) :]
    return [c.Discard(quietly=True), StartSeriesChange(codes, details, change.notes)]


def corrected(reading: Reading, change: SeriesChange, scene: Scene) -> list[Command]:
    """ "No, 1pm" and "except the 23rd", under the read-back of a change to several dates."""
    repeat, details = reading.repeat or Repeat(), change.details
    dates = [booking for booking in scene.own if booking.code in change.codes and booking.day not in repeat.skip]
    if repeat.first or "onwards" in reading.hints:
        dates = _from_then_on(reading, dates)
    if reading.times:
        details = replace(details, times=reading.times, meal=reading.meal, time_shift=None, wish=None)
    if reading.party_size:
        details = replace(details, party_size=reading.party_size, party_change=None)
    changes = edits(reading.without_details(), scene, "") if reading.notes else []
    allergies = as_one_request(changes, dates) if changes and only_allergies(changes) else []
    notes = change.notes if allergies else added(change.notes, reading.notes)
    if (_codes(dates), details, notes) == (change.codes, change.details, change.notes):
        return allergies
    return [*allergies, StartSeriesChange(_codes(dates), details, notes)]


def _speaks_of_several(reading: Reading, series: list[Booking], scene: Scene) -> bool:
    means_all = "every" in reading.hints and (series == [*scene.own] or series == scene.here)
    starts = reading.repeat is not None and reading.repeat.first is not None
    return len(series) > 1 and (means_all or starts or bool(reading.hints & {"the_rest", "onwards"}))


def _from_then_on(reading: Reading, series: list[Booking]) -> list[Booking]:
    named = reading.which_dates or reading.dates or (reading.span or ())[:1]
    since = (reading.repeat and reading.repeat.first) or min(named, default=None)
    return [booking for booking in series if not since or booking.day >= since]


def _codes(bookings: Sequence[Booking]) -> tuple[str, ...]:
    return tuple(booking.code for booking in bookings)
