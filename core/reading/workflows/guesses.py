"""Takes out of a reading whatever a flawless answer does not bear out. An allergy and a plain wish always stay."""

from dataclasses import replace

from core.book.notes import Note, allergies_in
from core.guardrails import personal_data
from core.reading.reading import Act, Hint, Reading, Unread
from core.reading.workflows.claim import FIELDS, Claim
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


def without_guesses(reading: Reading, opinion: Opinion) -> Reading:
    if not opinion.flawless or len(opinion.all("chat", "off_topic", "battle", "plan")) == len(opinion.claims):
        return reading
    acts = {act for act in reading.acts if act not in _NEEDS or opinion.all(*_NEEDS[act])}
    for yes in opinion.all("affirm")[-1:]:  # a no that leads up to it is not explained away
        acts |= opinion.evidence.alone(opinion.evidence.original.text[: yes.hull.end]).acts & {"no"}
    asks = opinion.all("ask")
    is_answered = not asks or (all(ask.value for ask in asks) and len(reading.questions) <= len(asks))
    takes_back = opinion.all("remove_note")
    return replace(
        reading,
        acts=frozenset(acts),
        hints=frozenset(hint for hint in reading.hints if hint not in _HINTED or opinion.all(*_HINTED[hint])),
        rejected=reading.rejected if opinion.all("deny", "change") and not opinion.all(*FIELDS) else frozenset(),
        late_minutes=reading.late_minutes if "late" in acts else None,
        guest_name=None if _has_another_use(reading.guest_name, opinion) else reading.guest_name,
        notes=tuple(note for note in reading.notes if _stays(note, opinion)),
        unread=tuple(each for each in reading.unread if not _is_explained(each, opinion)),
        questions=() if is_answered else reading.questions,
        retractions=tuple(
            each for each in reading.retractions if each.note or (takes_back and not opinion.all("book"))
        ),
    )


def _place(text: str | None, opinion: Opinion) -> Span | None:
    start = opinion.evidence.original.text.find(text) if text else -1
    return Span(start, start + len(text)) if text and start >= 0 else None


def _over(place: Span, opinion: Opinion) -> list[Claim]:
    return [claim for claim in opinion.claims if any(map(place.overlaps, claim.spans))]


def _has_another_use(name: str | None, opinion: Opinion) -> bool:
    place = _place(name, opinion)
    return place is not None and any(claim.do in ("allergy", "note", "party") for claim in _over(place, opinion))


def _stays(note: Note, opinion: Opinion) -> bool:
    """The model's own note takes the place of one that it overlaps, unless it leaves a wish out."""
    place = _place(note.text, opinion)
    if place and note.kind == "allergy" and _only_asks_after_it(place, opinion):
        return False
    if note.kind == "allergy" or place is None:  # with no place, it is an earlier note that the reader has corrected
        return note.kind == "allergy" or not opinion.all("note")
    over = _over(place, opinion)
    verbs, rest = {claim.do for claim in over}, place.without(span for claim in over for span in claim.spans)
    if any(map(opinion.evidence.concerns_a_table, rest)):
        return True
    if personal_data.find(note.text):
        return "note" not in verbs
    is_an_echo = verbs == {"chat"} and opinion.all("note") and opinion.evidence.has_unknown([place])
    return not (is_an_echo or verbs & {"note", "ask", "name", "restaurant"})


def _only_asks_after_it(place: Span, opinion: Opinion) -> bool:
    """ "Have you got both allergies down?" gives no third one."""
    verbs = {claim.do for claim in _over(place, opinion)}
    is_noted = bool(allergies_in(opinion.evidence.context.notes))
    return is_noted and "list" in verbs and verbs <= {"list", "chat"} and not opinion.evidence.names_a_food(place)


def _is_explained(unread: Unread, opinion: Opinion) -> bool:
    """Words that name nothing for the table are no wish, if some command reaches into them."""
    place = _place(unread.text, opinion)
    if place is None:
        return False
    rest = place.without(span for claim in opinion.all("note", "allergy", "ask") for span in claim.spans)
    if unread.kind != "question" and any(map(opinion.evidence.concerns_a_table, rest)):
        return False
    over = _over(place, opinion)
    is_careful = len(opinion.claims) > _FEW_COMMANDS  # so "book" was not simply given the whole message
    is_swept = all(sweeps(c, opinion) and not (is_careful and not opinion.evidence.fields_in(c.spans)) for c in over)
    return not is_swept and not any(claim.do == "affirm" and not claim.hull.holds(place) for claim in over)
