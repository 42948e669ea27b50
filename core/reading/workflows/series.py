"""A model's word on a request for several dates: a rule, a list, or dates to leave out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.reading.reading import Details, Reading, Repeat
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.claim import REQUESTS, Claim
from core.reading.workflows.evidence import Evidence
from core.reading.workflows.values import is_that_of

_SKIP = re.compile(r"(?:skip|except|not) (.+)", re.IGNORECASE)
_SEVERAL = 3
"""Two tables are asked about one by one, since they often differ in more than their day."""


def series_in(claim: Claim, evidence: Evidence, briefing: Briefing) -> Repeat | None:
    """What a `date` command says of a series. Words that the reader knows for one day give none."""
    if skipped := _SKIP.fullmatch(claim.value):
        is_of_a_series = briefing.series or evidence.whole.repeat or evidence.speaks_of_a_series()
        days = evidence.as_answer(skipped[1], "date").dates[:1] if is_of_a_series else ()
        return Repeat(skip=days) if days else None
    reading = evidence.as_answer(re.sub(r"(from .+) to ", r"\1 until ", claim.value), "date")
    is_one_day = evidence.is_plain("date", claim.spans) and not (evidence.whole.repeat or briefing.series)
    return reading.repeat if reading.complete and not is_one_day else None


def as_one_series(claims: Sequence[Claim], briefing: Briefing) -> list[Claim]:
    """A model may spell a series out as a table for each date. Those take one read-back and one yes."""
    starts = [claim for claim in claims if claim.do in REQUESTS]
    dates = [claim for claim in claims if claim.do == "date"]
    days = sorted({claim.details.dates[0] for claim in dates if claim.details.dates and not claim.is_fallback})
    are_tables = len(starts) == len(days) >= _SEVERAL and {(each.do, each.value) for each in starts} == {("book", "")}
    replaces_the_list = briefing.series and len(days) > 1 and all(each.do == "book" for each in starts)
    differ = any(
        len({(c.details, c.value) for c in claims if c.do == do}) > 1 for do in ("time", "party", "restaurant")
    )
    if len(days) != len(dates) or differ or not (are_tables or replaces_the_list):
        return list(claims)
    listed = Details(repeat=Repeat(days=tuple(days)))
    echoes = starts[0 if briefing.series else 1 :]
    kept = (Claim("chat", claim.spans) if any(claim is each for each in echoes) else claim for claim in claims)
    return [replace(claim, details=listed) if claim.do == "date" else claim for claim in kept]


def with_one_date_singled_out(claims: Sequence[Claim], briefing: Briefing) -> list[Claim]:
    """ "Only May's is at six" edits the series, though a model may leave that date out and book it by itself."""
    start = next((place for place, claim in enumerate(claims) if claim.do in ("book", "change")), len(claims))
    days = [claim.details.dates[0] for claim in claims[start:] if claim.do == "date" and claim.details.dates]
    if len(days) != 1 or days[0] not in briefing.series or claims[start].value:
        return list(claims)

    def is_idle(claim: Claim) -> bool:
        return claim.details.repeat == Repeat(skip=(days[0],)) or is_that_of(claim.details, briefing.current)

    idle = [
        claims[start],
        *filter(is_idle, (claim for claim in claims if claim.do != "date" or claim in claims[:start])),
    ]
    return [Claim("chat", claim.spans) if claim in idle else claim for claim in claims]


def with_series(reading: Reading, said: Sequence[Repeat], *, is_a_draft: bool) -> Reading:
    """The read-back lists every date. Still, a model does not overrule the weekday of the reader's rule."""
    rule = next((each for each in said if not each.only_skips), reading.repeat or Repeat())
    if reading.repeat and reading.repeat.weekdays and rule.weekdays and rule.weekdays != reading.repeat.weekdays:
        rule = reading.repeat
    skip = {day for each in (*said, reading.repeat) if each for day in each.skip}
    if reading.intent == "cancel" and is_a_draft:  # the reader's word for "skip"
        reading = replace(reading, intent="new", stated=False, hints=reading.hints - {"the_rest"})
    return replace(reading, repeat=replace(rule, skip=tuple(sorted(skip))), dates=(), span=None, which_dates=())
