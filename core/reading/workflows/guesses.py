"""Takes out of a reading whatever a flawless answer does not bear out."""

from dataclasses import replace

from core.reading.reading import Act, Hint, Question, Reading
from core.reading.topics import holds
from core.reading.wish_words import is_a_phone_number
from core.reading.workflows.briefing import topics_in
from core.reading.workflows.claim import FIELDS, REQUESTS, WISHES, Claim, spans_of
from core.reading.workflows.guessed_notes import without_guessed_notes
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.schemas import Verb

_NEEDS: dict[Act, tuple[Verb, ...]] = {
    "no": ("deny", "discard"),
    "never_mind": ("deny", "discard", "cancel"),
    "they_confirmed": ("phoned",),
    "they_offered": ("phoned",),
    "they_declined": ("phoned",),
    "late": ("late",),
}
_HOW_MUCH = Question("price", "")
"""Beside another question, it asks what that thing costs."""
_HINTED: dict[Hint, tuple[Verb, ...]] = {
    "another": ("book", "cancel", "free"),
    "as_last_time": ("usual", "book"),
    "other_errand": ("off_topic",),
}


def without_guesses(opinion: Opinion) -> Reading:
    reading, verbs = opinion.builtin, {claim.do for claim in opinion.claims}
    is_idle = verbs <= {"chat", "off_topic", "battle", "plan"} and not (verbs == {"chat"} and _has_a_table(opinion))
    if is_idle or not opinion.flawless:
        return without_guessed_notes(reading, opinion) if opinion.slipped_once and not is_idle else reading
    for step in (_acts, _request, _only_talk, _moments, without_guessed_notes):
        reading = step(reading, opinion)
    return reading


def _has_a_table(opinion: Opinion) -> bool:
    return opinion.evidence.context.has_bookings or opinion.briefing.draft is not None


def _acts(reading: Reading, opinion: Opinion) -> Reading:
    acts = {act for act in reading.acts if act not in _NEEDS or opinion.all(*_NEEDS[act])}
    for yes in opinion.all("affirm")[-1:]:  # a no that leads up to it stands, unless the reader sees the yes too
        as_it_is = opinion.briefing.has_a_new_draft and opinion.evidence.says_to_keep(yes.hull)  # そのままで
        if not (opinion.evidence.has_a_yes(yes.hull) or as_it_is):
            acts |= opinion.evidence.alone(opinion.evidence.original.text[: yes.hull.end]).acts & {"no"}
    acts -= {"claim_call"} if opinion.all("change", "cancel") else set()  # "move it, and I'll ring them"
    is_a_wish = any("person" in opinion.evidence.alone(opinion.words(note)).acts for note in opinion.all("note"))
    acts -= {"person"} if is_a_wish and "complaint" not in reading.hints and not opinion.all("staff") else set()
    in_chat = {hint for claim in opinion.all("chat") for hint in opinion.evidence.alone(opinion.words(claim)).hints}
    hints = reading.hints - ({"as_last_time"} & in_chat if not opinion.all("usual") else set())  # "our usual spot shut"
    asks = opinion.all("ask")
    is_placed = (ask.value or opinion.evidence.has_unknown(ask.spans) for ask in asks)
    is_one_each = not any(holds(opinion.words(ask), "link.list") for ask in asks)  # "must I pay to park?"
    is_one_each |= any(ask.is_a_sum for ask in asks)  # its list is what to add up
    is_answered = not asks or (all(is_placed) and (is_one_each or len(reading.questions) <= len(asks)))
    return replace(
        reading,
        acts=frozenset(acts),
        hints=frozenset(hint for hint in hints if hint not in _HINTED or opinion.all(*_HINTED[hint])),
        late_minutes=reading.late_minutes if "late" in acts else None,
        questions=() if is_answered else tuple(each for each in reading.questions if _is_a_further_one(each, opinion)),
    )


def _is_a_further_one(question: Question, opinion: Opinion) -> bool:
    """Where the model has named a topic, the reader adds only one that the venue has a fact of its own for."""
    has_a_topic = all(ask.value for ask in opinion.all("ask"))
    return question != _HOW_MUCH and (not has_a_topic or question.topic in topics_in(opinion.evidence.context))


def _request(reading: Reading, opinion: Opinion) -> Reading:
    """The 予約 of 予約はそのままで asks for no table, and the "earliest" of "earliest lunch" picks no option."""
    picks = opinion.all("choose") or any(not claim.value for claim in opinion.all("change", "cancel"))
    reading = replace(reading, choice=reading.choice if picks or not opinion.all(*FIELDS, "book") else None)
    is_an_answer = opinion.all("affirm", "deny", "discard") and not _is_a_yes_to_a_new_draft(opinion)
    answers = reading.intent == "cancel" and is_an_answer
    if opinion.all(*REQUESTS, "usual", "waitlist") or answers or not (_has_a_table(opinion) or opinion.all("ask")):
        return reading
    if reading.intent in ("battle", "plan") or reading.code:
        return reading
    details = opinion.all(*FIELDS, *WISHES, "name", "allergy", "remove_note", "choose")
    if opinion.all("ask") and all(_is_asked_about(claim, opinion) for claim in details):
        return replace(reading, intent="question", stated=True)  # the day is only what they ask about
    if reading.intent in ("help", "off_topic"):
        return reading
    if not details:
        return replace(reading, intent="help", stated=False, names_booking=False)
    is_a_change = reading.intent == "modify" and _has_a_table(opinion)
    return reading if is_a_change else replace(reading, intent="new", stated=False, names_booking=False)


def _is_asked_about(claim: Claim, opinion: Opinion) -> bool:
    """Under a draft, a day in a sentence of its own is one to move to."""
    text = opinion.evidence.original.text
    gaps = (
        text[min(claim.hull.end, ask.hull.end) : max(claim.hull.start, ask.hull.start)] for ask in opinion.all("ask")
    )
    stands_apart = opinion.briefing.draft and all(set(gap) & set(".!?。！？") for gap in gaps)
    return (claim.do == "date" or bool(claim.details.meal)) and not stands_apart


def _only_talk(reading: Reading, opinion: Opinion) -> Reading:
    """Words for the staff, or a reason for giving up, may speak of a day, a meal and a seat, and ask for none."""
    verbs = {claim.do for claim in opinion.claims} - {"chat", "deny"}
    if not verbs or not verbs <= {"staff", "discard"}:
        return reading
    listed = [venue.name for venue in opinion.evidence.context.listed]
    place = None if listed and reading.restaurant not in listed else reading.restaurant
    intent = "help" if reading.intent in ("new", "availability") else reading.intent
    rest = replace(reading, restaurant=place, meal=None, repeat=None, acts=reading.acts - {"claim_call"})
    if verbs == {"discard"} and opinion.briefing.changes_a_booking:  # "leave it at 8"
        rest = rest.without_details()
    if "staff" in verbs and not _has_a_table(opinion):  # it reaches them with the message
        rest = replace(rest, notes=tuple(note for note in rest.notes if not is_a_phone_number(note)))
    return replace(rest, intent=intent, stated=reading.stated and intent == reading.intent)


def _is_a_yes_to_a_new_draft(opinion: Opinion) -> bool:
    """In words that the reader takes for one too: "I don't need a call, just the booking. Yes"."""
    yeses = (opinion.evidence.alone(opinion.words(yes)) for yes in opinion.all("affirm"))
    is_new = opinion.briefing.has_a_new_draft and not opinion.all("deny", "discard")
    return is_new and any("yes" in each.acts for each in yeses)


def _moments(reading: Reading, opinion: Opinion) -> Reading:
    """A meal or a series counts only if the reader still finds it without the chat and the names."""
    original = opinion.evidence.original
    has_a_time = (opinion.meant or opinion.briefing.current).minute is not None and not opinion.all("book")
    notes = opinion.all("note") if has_a_time else []  # "the flowers will come in the morning"
    asides = spans_of((*opinion.all("chat", "name", "restaurant"), *notes))
    own = spans_of(opinion.all("date", "time"))
    asides = [span for span in asides if not any(map(span.overlaps, own))]
    if asides and (reading.meal or reading.repeat):
        rest = opinion.evidence.alone(", ".join(original[span] for span in opinion.span.without(asides)))
        days = len(opinion.of("date"))
        names_a_table = opinion.all("name", "restaurant", "change") or opinion.meant
        is_one_day = not rest.repeat and (not days or (days == 1 and names_a_table))
        reading = replace(reading, meal=reading.meal and rest.meal, repeat=None if is_one_day else reading.repeat)
    is_one_date = [bool(claim.details.dates) for claim in opinion.of("date")] == [True]
    has_a_rule = reading.repeat and reading.repeat.every and not opinion.evidence.speaks_of_a_series()
    if (
        has_a_rule and is_one_date and opinion.all("chat") and not opinion.briefing.series
    ):  # "in town Tuesday to Friday"
        reading = replace(reading, repeat=None)
    if opinion.briefing.series and opinion.all("affirm") and not opinion.of("date"):  # "yes, those three"
        reading = replace(reading, repeat=None)
    turns_down = opinion.all("deny", "change") and not opinion.all(*FIELDS, *WISHES, "name", "allergy", "remove_note")
    return replace(reading, rejected=reading.rejected if turns_down else frozenset())
