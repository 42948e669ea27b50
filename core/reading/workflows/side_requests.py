"""What a model finds beside a booking: a complaint, lateness, or a restaurant's answer."""

from dataclasses import replace

from core.reading.reading import REPORTS, Act, Hint, Reading
from core.reading.workflows.claim import Claim
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.schemas import Verb

_ACTS: dict[Verb, Act] = {"staff": "person", "late": "late", "waitlist": "waitlist", "forget": "forget_me"}
_OUTCOMES: dict[str, Act] = {"booked": "they_confirmed", "offered": "they_offered", "full": "they_declined"}


def with_side_requests(reading: Reading, opinion: Opinion) -> Reading:
    """The words must be some that the reader could not read, or it would have found the request itself."""
    claims = [claim for claim in opinion.claims if opinion.thorough and opinion.evidence.has_unknown(claim.spans)]
    if opinion.flawless and opinion.evidence.context.follows_a_question:  # more for the staff, such as a phone number
        claims += opinion.all("staff")
    acts = {_ACTS[claim.do] for claim in claims if claim.do in _ACTS}
    if opinion.flawless and (reports := opinion.all("phoned")):
        reading = _with_report(reading, reports[-1], opinion)
    hints: set[Hint] = {"as_last_time" for claim in claims if claim.do == "usual"}
    if any(claim.value.lower() == "complaint" for claim in opinion.all("staff")) and "person" in acts | reading.acts:
        hints.add("complaint")
    minutes = (int(claim.value) for claim in claims if claim.do == "late" and claim.value.isdecimal())
    late = reading.late_minutes or next((each for each in minutes if each < 24 * 60), None)
    return replace(reading, acts=reading.acts | acts, hints=reading.hints | hints, late_minutes=late)


def _with_report(reading: Reading, claim: Claim, opinion: Opinion) -> Reading:
    """What a restaurant said is recorded at once, so it is read back first unless the reader sees a report too."""
    if not (act := _OUTCOMES.get(claim.value)):  # no answer yet, so the request stands as it is
        return replace(reading, acts=reading.acts - REPORTS - {"waitlist"}, hints=reading.hints | {"not_booked_yet"})
    table = opinion.briefing.bookings.get(claim.booking)
    name = table and table.restaurant
    names_it = opinion.all("restaurant") or (name and name.removeprefix("The ") in opinion.words(claim))
    is_plain = act in opinion.builtin.acts or opinion.evidence.speaks_of_a_call() or names_it
    return replace(
        reading,
        acts=(reading.acts - REPORTS) | {act},
        hints=reading.hints - {"unclear_report"} if is_plain else reading.hints | {"unclear_report"},
        code=reading.code or claim.booking or None,
        restaurant=None if claim.booking and not opinion.all("restaurant") else reading.restaurant,
    )
