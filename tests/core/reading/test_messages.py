"""Chat messages and how each must be read, from messages_<language>.txt.

A line is `text | intent facts...`, where the intent `*` takes any. A heading gives the stage, or the fields asked for.
A date, time, party, place or note that a line does not mention must be absent, unless the line ends in `*`.
`allergy~nuts` is a note of that kind with those words in it, `!complete` denies a flag, and `_` stands for a space.
"""

from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from core.reading.builtin import read
from core.reading.context import Context, Listed

WEDNESDAY = datetime(2027, 3, 3, 10, tzinfo=ZoneInfo("Asia/Tokyo"))
SAKURA = Listed("Sakura", ("さくら",), ("parking", "dogs", "karaoke"))
NEVER_INVENTED = ("date", "time", "party", "at", "change", "shift", "guest", "impossible", "rejected", "topic")


def context_for(heading):
    if heading in ("opening", "followup", "staff"):
        stage = "followup" if heading == "followup" else "opening"
        return Context(WEDNESDAY, stage, listed=(SAKURA,), by_staff=heading == "staff")
    return Context(WEDNESDAY, "answer", frozenset(heading.split()), (SAKURA,))


def cases():
    for file in sorted(Path(__file__).parent.glob("messages_*.txt")):
        heading = ""
        for line in file.read_text("utf-8").splitlines():
            if line.startswith("## "):
                heading = line[3:]
            elif not line.startswith("#"):
                yield heading, *line.split(" | ")


def facts_of(reading):
    def days(dates):
        return ",".join(day.isoformat().removeprefix("2027-") for day in dates or ())

    def clocks(minutes):
        return ",".join(f"{minute // 60:02}:{minute % 60:02}" for minute in minutes)

    facts = {
        "date": days(reading.dates),
        "span": days(reading.span),
        "which": days(reading.which_dates),
        "time": clocks(reading.times[:1]),
        "times": clocks(reading.times),
        "which_time": clocks(reading.which_times[:1]),
        "shift": reading.time_shift,
        "meal": reading.meal,
        "party": reading.party_size,
        "change": reading.party_change,
        "either": reading.either and reading.either.party_size,
        "at": reading.restaurant,
        "guest": reading.guest_name,
        "code": reading.code,
        "choice": reading.choice,
        "late": reading.late_minutes,
        "subject": reading.subject,
        "acts": ",".join(sorted(reading.acts)),
        "rejected": ",".join(sorted(reading.rejected)),
        "unsure": ",".join(sorted(reading.unsure)),
        "impossible": ",".join(sorted(reading.impossible)),
        "topic": ",".join(question.topic or "?" for question in reading.questions),
    }
    return {name: str(value or "") for name, value in facts.items()}


def faults(heading, text, expected):
    reading = read(text, context_for(heading))
    found = facts_of(reading)
    intent, *claims = expected.split()
    wanted = dict(claim.split("=") for claim in claims if "=" in claim)
    notes = [claim.split("~") for claim in claims if "~" in claim]
    if "*" not in claims:
        unsaid = [name for name in (*NEVER_INVENTED, "acts") if name not in wanted and f"{name}s" not in wanted]
        wanted |= dict.fromkeys((name for name in unsaid if name != "acts" or heading == "confirm"), "")
        yield from (f"invented {note}" for note in reading.notes if note.kind not in dict(notes))
    if intent not in ("*", reading.intent):
        yield f"intent={reading.intent}"
    yield from (f"{name}={found[name]}" for name, value in wanted.items() if found[name].replace(" ", "_") != value)
    for kind, words in notes:
        if not any(note.kind == kind and words.replace("_", " ") in note.text for note in reading.notes):
            yield f"notes={reading.notes}"
    flags = {"complete": reading.complete, "time_choice": reading.time_choice, "yes": "yes" in reading.acts}
    yield from (f"{flag}={value}" for flag, value in flags.items() if ("!" if value else "") + flag in claims)


@pytest.mark.parametrize(("heading", "text", "expected"), list(cases()))
def test_a_message_is_read_as_labelled(heading, text, expected):
    assert list(faults(heading, text, expected)) == []
