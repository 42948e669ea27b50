"""One message's reading, for a person."""

from collections.abc import Iterator
from datetime import date

from rich.table import Table
from rich.text import Text

from bot.evaluation.bench import Result
from core.catalogue import DEFAULT_LANGUAGE, catalogue, clock_time
from core.reading.reading import Details, Reading

_SAY = catalogue(DEFAULT_LANGUAGE)
_ALWAYS = ("Restaurant", "Date", "Time", "Party")


def describe(result: Result, workflow: str | None) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    table.add_column(overflow="fold")
    requests = (row for reading in result.readings for row in _rows(reading, result))
    for label, value in (("Refused", result.verdict.reply(_SAY)), *requests, ("Read by", _read_by(result, workflow))):
        if value or label in _ALWAYS:
            table.add_row(label, Text(printable(value)) if value else Text("not given", "dim"))
    return table


def printable(text: str) -> str:
    """Without the control characters with which a message could take over the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _rows(reading: Reading, result: Result) -> Iterator[tuple[str, str]]:
    yield "Request", reading.text if len(result.readings) > 1 else ""
    yield "Intent", (reading.intent if result.verdict.passed else "off_topic").replace("_", "-")
    yield "Subject", reading.subject
    yield "Restaurant", reading.restaurant or ""
    yield "Date", _days(reading.dates) or " to ".join(_days((day,)) for day in reading.span or ())
    shift = f"{reading.time_shift:+} minutes" if reading.time_shift else ""
    yield "Time", _times(reading.times) or shift or reading.meal or ""
    yield "Party", str(reading.party_size or (f"{reading.party_change:+}" if reading.party_change else ""))
    yield from (("Or", _value(rival)) for rival in reading.rivals)
    yield from (("Note", f"{note.text} ({note.kind})") for note in reading.notes)
    yield from (("Question", question.topic or question.words) for question in reading.questions)
    if (reading.which_dates, reading.which_times) != (reading.dates, reading.times):
        yield "Booking on", ", ".join(filter(None, (_days(reading.which_dates), _times(reading.which_times))))
    yield "Code", reading.code or ""
    yield "Guest", reading.guest_name or ""
    for label, words in (("Says", reading.acts), ("Turns down", reading.rejected), ("Impossible", reading.impossible)):
        yield label, ", ".join(sorted(words)).replace("_", " ")


def _value(rival: Details) -> str:
    return rival.restaurant or _days(rival.dates) or _times(rival.times) or f"a party of {rival.party_size}"


def _days(days: tuple[date, ...]) -> str:
    return " or ".join(_SAY.day(day, year=True) for day in days)


def _times(times: tuple[int, ...]) -> str:
    return " or ".join(map(clock_time, times))


def _read_by(result: Result, workflow: str | None) -> str:
    if result.failure:
        return f"the built-in reader; the model failed ({result.failure})"
    if result.calls:
        calls = f"{result.calls} call{'s' * (result.calls > 1)}"
        return (
            f"the built-in reader and the model ({workflow}: {calls}, {result.tokens:,} tokens, {result.seconds:.1f} s)"
        )
    if not result.needs_model:
        return "the built-in reader, which accounts for every word"
    unset = result.verdict.passed and workflow is None
    return "the built-in reader" + "; a model would be asked about the rest, but none is set" * unset
