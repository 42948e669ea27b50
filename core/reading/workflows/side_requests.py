"""What a model finds beside a booking: a question, a complaint, lateness, or a restaurant's answer."""

from dataclasses import replace

from core.reading.reading import REPORTS, Act, Hint, Question, Reading
from core.reading.topics import holds, speaks_of
from core.reading.workflows.briefing import offers_in, topics_in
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
    reading = replace(reading, acts=reading.acts | acts, hints=reading.hints | hints, late_minutes=late)

    context = opinion.evidence.context
    topics = {topic.casefold(): topic for topic in (*offers_in(context), *topics_in(context))}
    topics = dict.fromkeys(("menu", "menus"), "menu") | dict.fromkeys(("price", "total"), "price") | topics
    asks = opinion.all("ask") if opinion.thorough or reading.has_question_mark else []
    asked = [topics.get(_topic(claim, opinion)) for claim in asks]
    known = [each for each in reading.questions if each.topic and (each.topic in asked or each.words not in asked)]
    news = [Question(topic, "") for topic in asked if topic and topic not in (each.topic for each in known)]
    answered = [opinion.words(claim) for claim, topic in zip(asks, asked, strict=True) if topic]
    unread = (each for each in reading.unread if each.kind != "question" or not any(each.text in w for w in answered))
    reading = replace(reading, unread=tuple(unread))
    if news:
        return replace(reading, questions=(*known, *news, *_unanswered(asked, opinion)))
    is_unanswered = None in asked and len(asked) > len(reading.questions)
    return replace(reading, questions=(*reading.questions, Question(None, ""))) if is_unanswered else reading


def _topic(claim: Claim, opinion: Opinion) -> str:
    """The topics that a model is shown may have had no room for the service charge, and "size" is that of a room."""
    value, words, context = claim.value.casefold(), opinion.words(claim), opinion.evidence.context
    is_open = not value or (value in ("total", "price") and not holds(words, "link.a_total"))
    if is_open and "service_charge" in topics_in(context) and speaks_of(words, "service_charge"):
        return "service_charge"
    rooms = [area.casefold() for venue in context.listed for area in venue.areas]
    asks_more = holds(words, "link.weather") or speaks_of(words, "price")
    if value in rooms and value not in map(str.casefold, topics_in(context)) and asks_more:
        return ""  # of a room, only its size and its season are known
    return next((room for room in rooms if room in words.casefold()), "seating") if value == "size" else value


def _unanswered(topics: list[str | None], opinion: Opinion) -> list[Question]:
    """Beside a question that has an answer, the guest must be told which one has none."""
    asks = zip(opinion.all("ask"), topics, strict=True)
    return [Question(None, opinion.words(claim)) for claim, topic in asks if not topic]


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
