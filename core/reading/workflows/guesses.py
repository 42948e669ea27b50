"""Takes out of a reading whatever a flawless answer does not bear out. An allergy and a plain wish always stay."""

from dataclasses import replace

from core.book.notes import Note, allergies_in
from core.guardrails import personal_data
from core.reading.reading import Act, Hint, Reading, Unread
from core.reading.workflows.claim import FIELDS, WISHES, Claim
from core.reading.workflows.notes import sweeps
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.quotes import Span
from core.reading.workflows.schemas import Verb

_FEW_COMMANDS = 3
_NEEDS: dict[Act, tuple[Verb, ...]] = {
    "no": ("deny", "discard"),
    "never_mind": ("deny", "discard", "cancel"),
    "they_confirmed": ("phoned",),
    "they_offered": ("phoned",),
    "they_declined": ("phoned",),
    "late": ("late",),
}
_HINTED: dict[Hint, tuple[Verb, ...]] = {"another": ("book", "cancel", "free"), "as_last_time": ("usual", "book")}
_STARTS: tuple[Verb, ...] = ("book", "change", "cancel", "list", "free")


def without_guesses(opinion: Opinion) -> Reading:
    reading, verbs = opinion.builtin, {claim.do for claim in opinion.claims}
    is_idle = verbs <= {"chat", "off_topic", "battle", "plan"} and not (verbs == {"chat"} and _has_a_table(opinion))
    if not opinion.flawless or is_idle:
        return reading
    for step in (_acts, _request, _moments, _words):
        reading = step(reading, opinion)
    return reading


def _has_a_table(opinion: Opinion) -> bool:
    return opinion.evidence.context.has_bookings or opinion.briefing.draft is not None


def _acts(reading: Reading, opinion: Opinion) -> Reading:
    acts = {act for act in reading.acts if act not in _NEEDS or opinion.all(*_NEEDS[act])}
    for yes in opinion.all("affirm")[-1:]:  # a no that leads up to it is not explained away
        acts |= opinion.evidence.alone(opinion.evidence.original.text[: yes.hull.end]).acts & {"no"}
    asks = opinion.all("ask")
    is_answered = not asks or (all(ask.value for ask in asks) and len(reading.questions) <= len(asks))
    takes_back = opinion.all("remove_note") and not opinion.all("book")
    return replace(
        reading,
        acts=frozenset(acts),
        hints=frozenset(hint for hint in reading.hints if hint not in _HINTED or opinion.all(*_HINTED[hint])),
        late_minutes=reading.late_minutes if "late" in acts else None,
        questions=() if is_answered else reading.questions,
        retractions=tuple(each for each in reading.retractions if each.note or takes_back),
    )


def _request(reading: Reading, opinion: Opinion) -> Reading:
    """The 予約 of 予約はそのままで asks for no table, and the "earliest" of "earliest lunch" picks no option."""
    picks = opinion.all("choose") or any(not claim.value for claim in opinion.all("change", "cancel"))
    reading = replace(reading, choice=reading.choice if picks or not opinion.all(*FIELDS, "book") else None)
    answers = reading.intent == "cancel" and opinion.all("affirm", "deny", "discard")
    if opinion.all(*_STARTS, "usual", "waitlist") or answers or not (_has_a_table(opinion) or opinion.all("ask")):
        return reading
    if reading.intent not in ("new", "modify", "cancel", "lookup", "availability") or reading.code:
        return reading
    if not opinion.all(*FIELDS, *WISHES, "name", "allergy", "remove_note", "choose"):
        return replace(reading, intent="help", stated=False, names_booking=False)
    return reading if reading.intent == "modify" else replace(reading, intent="new", stated=False, names_booking=False)


def _moments(reading: Reading, opinion: Opinion) -> Reading:
    """A meal or a series counts only if the reader still finds it without the chat and the names."""
    original = opinion.evidence.original
    asides = [span for claim in opinion.all("chat", "name", "restaurant") for span in claim.spans]
    own = [span for claim in opinion.all("date", "time") for span in claim.spans]
    asides = [span for span in asides if not any(map(span.overlaps, own))]
    if asides and (reading.meal or reading.repeat):
        rest = opinion.evidence.alone(", ".join(original[span] for span in opinion.span.without(asides)))
        is_one_day = len(opinion.of("date")) == 1 and not rest.repeat and opinion.all("name", "restaurant")
        reading = replace(reading, meal=reading.meal and rest.meal, repeat=None if is_one_day else reading.repeat)
    turns_down = opinion.all("deny", "change") and not opinion.all(*FIELDS, *WISHES, "name", "remove_note")
    return replace(reading, rejected=reading.rejected if turns_down else frozenset())


def _words(reading: Reading, opinion: Opinion) -> Reading:
    return replace(
        reading,
        guest_name=None if _has_another_use(reading.guest_name, opinion) else reading.guest_name,
        notes=tuple(note for note in reading.notes if _stays(note, opinion)),
        unread=tuple(each for each in reading.unread if not _is_explained(each, opinion)),
    )


def _place(text: str | None, opinion: Opinion) -> Span | None:
    start = opinion.evidence.original.text.find(text) if text else -1
    return Span(start, start + len(text)) if text and start >= 0 else None


def _over(place: Span, opinion: Opinion) -> list[Claim]:
    return [claim for claim in opinion.claims if any(map(place.overlaps, claim.spans))]


def _has_another_use(name: str | None, opinion: Opinion) -> bool:
    place = _place(name, opinion)
    return place is not None and any(claim.do in ("allergy", "party", *WISHES) for claim in _over(place, opinion))


def _stays(note: Note, opinion: Opinion) -> bool:
    """The model's own note takes the place of one that it overlaps, unless it leaves a wish out."""
    place = _place(note.text, opinion)
    if place and note.kind == "allergy" and _is_no_new_allergy(place, opinion):
        return False
    if note.kind == "allergy" or place is None:  # with no place, it is an earlier note that the reader has corrected
        return note.kind == "allergy" or not opinion.all(*WISHES)
    over = _over(place, opinion)
    verbs, rest = {claim.do for claim in over}, place.without(span for claim in over for span in claim.spans)
    if any(map(opinion.evidence.concerns_a_table, rest)):
        return True
    if personal_data.find(note.text):
        return "note" not in verbs
    is_loose = opinion.evidence.has_unknown([place]) and (opinion.all(*WISHES) or note.kind not in ("diet", "access"))
    is_an_aside = verbs == {"chat"} and (is_loose or opinion.all("phoned", "remove_note"))
    return not (is_an_aside or verbs & {*WISHES, "ask", "name", "restaurant", "phoned", "remove_note"})


def _is_no_new_allergy(place: Span, opinion: Opinion) -> bool:
    """ "Have you got both allergies down?" gives no third one, and nor does "they can do it without the nuts"."""
    evidence, verbs = opinion.evidence, {claim.do for claim in _over(place, opinion)}
    noted = " ".join(note.text for note in allergies_in(evidence.context.notes)).casefold()
    if noted and "ask" in verbs and verbs <= {"ask", "affirm", "chat"} and not evidence.speaks_of_an_allergy(place):
        return True  # "do you do gluten free bread?", for a coeliac who is noted already
    is_known = bool(noted) and all(evidence.original[food].casefold() in noted for food in evidence.foods(place))
    return is_known and bool(opinion.all("list", "phoned")) and set() < verbs <= {"list", "phoned", "chat"}


def _is_explained(unread: Unread, opinion: Opinion) -> bool:
    """Words that name nothing for the table are no wish, if some command reaches into them."""
    place = _place(unread.text, opinion)
    if place is None:
        return False
    users = opinion.all(*WISHES, "allergy", "ask", "phoned", "restaurant", "name", "remove_note")
    rest = place.without(span for claim in users for span in claim.spans)
    if unread.kind != "question" and any(map(opinion.evidence.concerns_a_table, rest)):
        return False
    over = _over(place, opinion)
    is_careful = len(opinion.claims) > _FEW_COMMANDS  # so "book" was not simply given the whole message
    is_swept = all(sweeps(c, opinion) and not (is_careful and not opinion.evidence.fields_in(c.spans)) for c in over)
    return not is_swept and not any(claim.do == "affirm" and not claim.hull.holds(place) for claim in over)
