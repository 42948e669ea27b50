"""What a model says that a request is for."""

from dataclasses import replace
from datetime import date

from core.book.notes import added, without
from core.reading.reading import Act, Hint, Intent, Question, Reading
from core.reading.workflows import relevance, values
from core.reading.workflows.answers import can_discard, given_up, with_answer
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.claim import FIELDS, Claim
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.questions import with_questions
from core.reading.workflows.schemas import Verb
from core.reading.workflows.side_requests import with_side_requests

STARTS: dict[Verb, Intent] = {
    "book": "new",
    "change": "modify",
    "cancel": "cancel",
    "list": "lookup",
    "free": "availability",
    "battle": "battle",
    "plan": "plan",
    "off_topic": "off_topic",
}
SMALL_TALK = frozenset({"greeting", "thanks", "no"})
_CUED: dict[Act, Verb] = {"late": "late", "no": "deny", "never_mind": "discard", "waitlist": "waitlist"}
"""Acts that the reader finds by a word which may be about something else, as in "my train was late"."""
_NO_REQUEST = ("help", "off_topic", "question")


def with_meaning(reading: Reading, opinion: Opinion) -> Reading:
    if opinion.sound:
        for step in (with_side_requests, with_questions, with_answer, _without_false_cues):
            reading = step(reading, opinion)
    builtin, vouches = opinion.builtin, opinion.thorough and opinion.all(*FIELDS)
    gained = reading.gives_details and (vouches or (reading.details, reading.notes) != (builtin.details, builtin.notes))
    if gained and reading.intent in ("help", "off_topic") and (opinion.thorough or not reading.stated):
        reading = replace(reading, intent="new", stated=False)  # details alone read as `new`, whoever found them
    if not opinion.sound:
        return reading
    starts = sorted(opinion.all(*STARTS), key=lambda claim: claim.do == "off_topic")
    reading = _with_start(reading, starts[0], opinion) if starts else _with_no_start(reading, opinion)
    if reading.intent == "availability" and _prefers_another_day(opinion):
        return replace(reading, intent="new", stated=False)
    wants_the_first_day = reading.wish and reading.wish.any_day and builtin.wish and builtin.wish.lean == "early"
    is_definite = reading.wish and (not reading.wish.is_wide or wants_the_first_day)
    if not (reading.intent in ("new", "availability") and starts and reading.wish and is_definite):
        return reading
    # No table can be proposed without a party, but "how late can we come?" has an answer all the same.
    must_wait = reading.wish.lean != "usual" and not (reading.party_size or opinion.briefing.current.party_size)
    hours = (Question("hours", ""),) if must_wait and len(reading.dates) == 1 and reading.has_question_mark else ()
    return replace(reading, intent="new", questions=reading.questions or hours)


def _prefers_another_day(opinion: Opinion) -> bool:
    """ "Thursday would suit us better. Is it free?" is about the draft's time and party."""
    draft, dates, free = opinion.briefing.draft, opinion.all("date"), opinion.all("free")
    is_whole = draft and draft.minute is not None and draft.party_size
    follows = len(dates) == len(free) == 1 and opinion.evidence.clause_start(free[0].hull.start) >= dates[0].hull.end
    return bool(opinion.flawless and is_whole and follows and dates[0].details.dates and not opinion.all("time"))


def _without_false_cues(reading: Reading, opinion: Opinion) -> Reading:
    """Where the model has found what the guest wants, and that is something else."""
    if not opinion.thorough or not opinion.all("book", "change", "cancel", "ask", "staff", *FIELDS):
        return reading
    given = {*opinion.failed, *(claim.do for claim in opinion.claims)}
    false = {act for act in opinion.builtin.acts if act in _CUED and _CUED[act] not in given}
    if opinion.evidence.context.asked and not opinion.all("book", "change"):
        false.discard("no")  # the "no" of "no, at 8" needs no command
    return replace(
        reading,
        acts=reading.acts - false,
        late_minutes=None if "late" in false else reading.late_minutes,
        choice=reading.choice if "choose" in given or not opinion.all("book") else None,
    )


def _with_start(reading: Reading, claim: Claim, opinion: Opinion) -> Reading:
    builtin, briefing, context = opinion.builtin, opinion.briefing, opinion.evidence.context
    intent, code = STARTS[claim.do], _booking(reading, claim, opinion)
    if claim.do == "book" and claim.value and opinion.thorough:
        return _like_booking(reading, claim.value, briefing)
    if builtin.stated and intent != builtin.intent and not _overrules_stated(claim, code, opinion):
        return reading
    if intent in ("off_topic", "battle", "plan"):
        return _with_other_business(reading, claim, opinion)
    if claim.do == "list" and opinion.flawless and not opinion.all("affirm"):  # the "sure" of "just to be sure"
        reading = replace(reading, acts=reading.acts - {"yes"})
    if reading.acts & {"yes", "never_mind"} and not builtin.stated and not code:
        return reading
    is_about_the_draft = bool(briefing.draft or context.asked - {"booking"}) and not code
    if is_about_the_draft and intent == "cancel" and not builtin.stated:
        gives_up = opinion.thorough and briefing.draft and can_discard(reading, opinion)
        return given_up(reading) if gives_up else reading
    if is_about_the_draft and intent in ("new", "modify") and not builtin.stated:
        asks_for_it_again = opinion.flawless and not (reading.gives_details or reading.unread or reading.acts)
        return replace(reading, intent=intent, stated=True) if asks_for_it_again else reading
    if not builtin.stated and not opinion.thorough and relevance.plainly_booking(builtin, context):
        return reading
    if intent in ("modify", "cancel") and builtin.is_whole_request and not context.has_bookings:
        return reading
    if code and (since := claim.details.repeat) and since.first:
        return _from_then_on(replace(reading, intent=intent, stated=True), since.first, opinion)
    if code and intent == "modify":
        if opinion.all("restaurant") and reading.restaurant not in (None, briefing.bookings[code].restaurant):
            return _moved_elsewhere(reading)
        reading = replace(reading, hints=reading.hints | {"new_day"}, restaurant=None)
    hints = reading.hints - {"every"} if code else reading.hints
    return replace(reading, intent=intent, stated=True, code=code or reading.code, hints=hints)


def _from_then_on(reading: Reading, first: date, opinion: Opinion) -> Reading:
    """Any other day that the reader found only says from when."""
    hints: set[Hint] = {"onwards", "new_day", *(reading.hints - {"every", "keeps"})}
    dates = reading.dates if opinion.all("date") else ()
    return replace(reading, dates=dates, span=None, repeat=None, which_dates=(first,), hints=frozenset(hints))


def _moved_elsewhere(reading: Reading) -> Reading:
    """A booking cannot change its restaurant, so this is a new one that takes over from it."""
    hints: set[Hint] = {"instead", "same_day", "same_time", "same_party"}
    return replace(reading, intent="new", stated=True, code=None, names_booking=False, hints=reading.hints | hints)


def _like_booking(reading: Reading, code: str, briefing: Briefing) -> Reading:
    """One more table, which is the same as that booking wherever the guest does not say otherwise."""
    table = briefing.bookings[code]
    taken_back = [each for each in reading.retractions if each.note in briefing.needs.get(code, ())]
    reading = values.counted_from(reading, table)
    if table.minute is not None and not values.gives(reading, "time") and not reading.meal:
        reading = replace(reading, times=(table.minute,))
    if table.day and reading.restaurant not in (None, table.restaurant) and not values.gives(reading, "date"):
        reading = replace(reading, dates=(table.day,))
    # "Another" would fill in the same day.
    is_placed = reading.dates or reading.times != (table.minute,) or reading.guest_name or "another" in reading.hints
    is_placed = is_placed or ("same_time" in reading.hints and reading.party_size not in (None, table.party_size))
    hints = reading.hints - {"as_last_time", "another"}
    copied = () if reading.guest_name else without(briefing.needs.get(code, ()), [r.note for r in taken_back if r.note])
    is_moved = reading.restaurant not in (None, table.restaurant) and reading.dates == (table.day,)
    if is_moved and code == briefing.in_hand and not briefing.draft:  # it is still the same occasion
        copied = added(copied, (note for note in briefing.notes if note.kind == "occasion"))
    copied = added(copied, (each.rest for each in taken_back if each.rest))
    return replace(
        reading,
        intent="new",
        stated=True,
        code=None,
        restaurant=reading.restaurant or table.restaurant,
        party_size=reading.party_size or table.party_size,
        guest_name=reading.guest_name or (None if "own_name" in hints else briefing.names.get(code)),
        notes=added(copied, reading.notes),
        retractions=tuple(each for each in reading.retractions if each not in taken_back),
        hints=hints | {"another"} if is_placed else hints,
    )


def _booking(reading: Reading, claim: Claim, opinion: Opinion) -> str | None:
    """The booking that the model picked, unless the guest's own words pick another."""
    bookings = opinion.briefing.bookings
    if claim.do not in ("change", "cancel") or claim.value not in bookings or reading.code or not opinion.thorough:
        return None
    evidence = opinion.evidence
    kept = [each.hull for each in opinion.all("chat") if evidence.says_to_keep(each.hull)]
    if (days := evidence.sources("date", [opinion.span])) and all(any(map(day.overlaps, kept)) for day in days):
        return claim.value  # "cancel the first one, and keep the 23rd"
    named = [code for code, booking in bookings.items() if booking.day in reading.which_dates]
    return None if named and claim.value not in named and not opinion.evidence.has_unknown(claim.spans) else claim.value


def _overrules_stated(claim: Claim, code: str | None, opinion: Opinion) -> bool:
    """The reader goes by a cue such as "book", which other words can turn round."""
    builtin = opinion.builtin
    if not opinion.thorough or builtin.intent not in (*STARTS.values(), *_NO_REQUEST):
        return False
    has_one_in_mind = opinion.briefing.draft or builtin.is_whole_request
    asks_after_a_table = claim.do == "list" and opinion.flawless and has_one_in_mind
    has_no_subject = claim.do in ("change", "cancel", "list") and not (opinion.briefing.bookings or asks_after_a_table)
    if claim.do in ("off_topic", "battle", "plan") or has_no_subject:
        return False
    has_none = opinion.flawless and not opinion.briefing.tables
    if claim.do in ("book", "free") and builtin.intent == "cancel" and not (opinion.all(*FIELDS) or has_none):
        return False  # it names no table that could be wanted
    alone = opinion.evidence.alone(opinion.words(claim))
    is_readers_own = alone.complete and alone.stated and alone.intent == builtin.intent
    only_looks = claim.do == "list" and (claim.value or not builtin.gives_values or not opinion.briefing.tables)
    asks_first = builtin.intent == "question" and claim.do == "book" and opinion.all("time") and opinion.all("party")
    if opinion.flawless and (only_looks or asks_first or not is_readers_own):
        return True
    if code and claim.do == "change" and (opinion.all(*FIELDS) or (opinion.flawless and opinion.all("remove_note"))):
        return True  # "I booked Friday but meant Saturday", "one of us can't make it"
    if alone.stated and alone.intent == builtin.intent:
        return not alone.complete and bool(code or builtin.intent != "new")
    return alone.stated or not alone.complete or bool(opinion.all(*FIELDS))


def _with_other_business(reading: Reading, claim: Claim, opinion: Opinion) -> Reading:
    builtin, context = opinion.builtin, opinion.evidence.context
    if (
        builtin.stated
        or reading.has_allergy
        or relevance.plainly_booking(builtin, context)
        or builtin.acts - SMALL_TALK
    ):
        return reading
    if claim.do == "off_topic":
        says_more = any(other.do not in ("off_topic", "chat") for other in opinion.claims)
        return reading if says_more or builtin.acts else replace(reading, intent="off_topic")
    original = opinion.evidence.original
    subject = next((original[span] for span in original.places(claim.value)), "")  # with none, the flow asks for one
    asked_for = subject or context.stage == "opening"
    return replace(builtin, intent=STARTS[claim.do], stated=True, subject=subject) if asked_for else reading


def _with_no_start(reading: Reading, opinion: Opinion) -> Reading:
    builtin = opinion.builtin
    if not opinion.thorough or builtin.intent not in (*STARTS.values(), *_NO_REQUEST):
        return reading
    if "as_last_time" in reading.hints - builtin.hints and not opinion.briefing.draft:
        return replace(reading, intent="new", stated=True)
    if any(claim.do not in ("ask", "staff", "chat", "late", "forget") for claim in opinion.claims) or reading.notes:
        return reading
    if builtin.stated and builtin.intent == "new" and not opinion.all("staff", "ask"):
        return reading
    if reading.times or reading.party_size or (builtin.stated and not _cue_is_explained(opinion)):
        return reading
    if opinion.all("ask"):
        return replace(reading, intent="question", stated=True)
    asks_idly = builtin.intent == "off_topic" and opinion.evidence.context.stage == "opening" and "?" in builtin.text
    is_chat = len(opinion.all("chat")) == len(opinion.claims)
    return reading if reading.gives_values or (asks_idly and is_chat) else replace(reading, intent="help", stated=False)


def _cue_is_explained(opinion: Opinion) -> bool:
    """As the "cancel" of "what do you charge people who cancel?" is."""
    readings = (opinion.evidence.alone(opinion.words(claim)) for claim in opinion.all("ask", "staff", "late", "forget"))
    return any(each.intent == opinion.builtin.intent and not each.complete for each in readings)
