"""Which of the reader's notes and unread words outlive a flawless answer. An allergen and a plain wish always do."""

from dataclasses import replace

from core.book.notes import Note
from core.guardrails import personal_data
from core.reading.reading import Reading, Unread
from core.reading.topics import foods_in, holds, speaks_of
from core.reading.wish_words import is_a_phone_number
from core.reading.workflows.briefing import is_slight, offers_in, stems
from core.reading.workflows.claim import FIELDS, WISHES, Claim, spans_of
from core.reading.workflows.notes import sweeps
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.quotes import Span
from core.reading.workflows.removals import removals

_FEW_COMMANDS = 3
_USES = (*WISHES, "allergy", "ask", "name", "restaurant", "phoned", "remove_note")
"""Commands whose words may well name something for the table."""


def without_guessed_notes(reading: Reading, opinion: Opinion) -> Reading:
    takes_back = [claim for claim in opinion.all("remove_note") if not _is_an_area_never_noted(claim, opinion)]
    return replace(
        reading,
        guest_name=None if _has_another_use(reading.guest_name, opinion) else reading.guest_name,
        notes=tuple(_trimmed(note, opinion) for note in reading.notes if _stays(note, opinion)),
        unread=tuple(each for each in reading.unread if not _is_explained(each, opinion)),
        retractions=tuple(
            each
            for each in reading.retractions
            if (takes_back and (each.note or not opinion.all("book")))
            or (each.note and (is_a_phone_number(each.note) or (each.denies_allergy and opinion.all("note"))))
            or (each.note and _may_be_replaced(each.note, reading, opinion))
        ),
    )


def _is_an_area_never_noted(claim: Claim, opinion: Opinion) -> bool:
    """They were only seated there, so any note that the reader takes back for these words is another."""
    context = opinion.evidence.context
    is_noted = any(note.kind == "seating" and claim.value in note.text for note in context.notes)
    return claim.value in context.areas and not is_noted


def _may_be_replaced(note: Note, reading: Reading, opinion: Opinion) -> bool:
    """The model has taken nothing back, but gives a note that could stand in for this one."""
    is_corrected = any(not _place(each.text, opinion) for each in reading.notes)
    kinds = {"allergy" if claim.do == "allergy" else claim.value for claim in opinion.all("allergy", *WISHES)}
    offers = (name.casefold() for name in offers_in(opinion.evidence.context))
    is_an_order = note.kind == "seating" or any(name in note.text.casefold() for name in offers)
    stands_in = is_corrected or note.kind in kinds or bool(is_an_order and opinion.all("order"))
    return bool(kinds) and stands_in and not opinion.all("phoned", "name")


def _place(text: str | None, opinion: Opinion) -> Span | None:
    start = opinion.evidence.original.text.find(text) if text else -1
    return Span(start, start + len(text)) if text and start >= 0 else None


def _over(place: Span, opinion: Opinion) -> list[Claim]:
    return [claim for claim in opinion.claims if any(map(place.overlaps, claim.spans))]


def _has_another_use(name: str | None, opinion: Opinion) -> bool:
    place = _place(name, opinion)
    uses = ("allergy", "remove_note", "party", *WISHES, *([] if opinion.all("name") else ["ask"]))
    is_noted = name and any(name in note.text for note in opinion.evidence.context.notes)  # whose allergy it is
    uses += ("chat",) if is_noted or (name and name.islower()) else ()  # "that's under budget"
    return place is not None and any(claim.do in uses for claim in _over(place, opinion))


def _stays(note: Note, opinion: Opinion) -> bool:
    if not (place := _place(note.text, opinion)):
        return _is_a_true_correction(note, opinion)
    if note.kind == "allergy":
        return any(_may_name_an_allergen(clause, opinion) for clause in opinion.evidence.clauses_of(place))
    evidence, over = opinion.evidence, _over(place, opinion)
    verbs, rest = {claim.do for claim in over}, place.without(spans_of(over))
    if any(map(evidence.concerns_a_table, rest)) or not over:
        return True
    if personal_data.find(note.text):
        return "note" not in verbs or is_a_phone_number(note)
    if note.kind == "other" and verbs <= {"book", "party"} and _is_a_pet_again(note, opinion):
        return False
    if verbs == {"party"} and note.kind == "other" and not evidence.concerns_a_table(place) and is_slight(note.text):
        return False  # the "me" of a list of people
    if verbs & {*_USES, "staff", "discard"} or opinion.all("phoned", "remove_note"):
        return False
    if verbs == {"time"} and note.kind == "seating" and not evidence.fields_in(over[0].hull.without([place])):
        return False  # the time has no other words, as in "the latest in that window"
    if "date" in verbs and note.kind != "access" and not evidence.names_a_food(place) and evidence.has_unknown([place]):
        return False  # the 抜き of a date that is left out
    if verbs == {"list"} and note.kind == "seating":
        return False
    if evidence.context.notes and verbs - {"change"} == {"party", "chat"} and note.kind != "access":
        return False  # "two are out, not the pregnant one"
    is_known_need = note.kind == "access" and any(each.kind == "access" for each in evidence.context.notes)
    if is_known_need and verbs == {"chat"} and opinion.all("affirm"):
        return False  # "fine, if there are no steps"
    if note.kind in ("diet", "access") and not opinion.all(*WISHES) and "affirm" not in verbs:
        return not (
            opinion.all("ask", "change", "cancel") and any(each.kind == note.kind for each in evidence.context.notes)
        )
    if _is_noted_already(place, opinion, is_a_reason="party" in verbs):
        return False
    if verbs == {"chat"} and note.kind not in ("diet", "access") and _knows_a_remark(opinion):
        return False
    return not evidence.has_unknown([place]) and not (note.kind == "occasion" and "change" in verbs)


def _is_noted_already(place: Span, opinion: Opinion, *, is_a_reason: bool) -> bool:
    """As the terrace of "yes, the terrace then" is, and the high chair that makes them one more."""
    things = [opinion.evidence.original[thing].casefold() for thing in opinion.evidence.things(place)]
    noted = " ".join(note.text for note in opinion.briefing.notes).casefold()
    return bool(things) and (any if is_a_reason else all)(thing in noted for thing in things)


def _knows_a_remark(opinion: Opinion) -> bool:
    """A weak model calls all but the values chat. This one has found a wish, or what is to become of a table."""
    return bool(
        opinion.all(*WISHES, "affirm", "change", "cancel", "ask") or (opinion.briefing.turns and opinion.all(*FIELDS))
    )


def _is_a_pet_again(note: Note, opinion: Opinion) -> bool:
    """As "plus the dog" is, beside "she's a guide dog"."""
    return speaks_of(note.text, "pets") and any(speaks_of(opinion.words(each), "pets") for each in opinion.all("note"))


def _trimmed(note: Note, opinion: Opinion) -> Note:
    """The reader lets an allergy run over its neighbouring clauses, and those at its ends may be something else."""
    evidence, place = opinion.evidence, _place(note.text, opinion)
    if note.kind != "allergy" or not place:
        return note
    own = [claim.hull for claim in opinion.all("allergy")]
    clauses = evidence.clauses_of(place)
    kept = [each for each in clauses if any(map(each.overlaps, own)) or _may_name_an_allergen(each, opinion)]
    if (kept[0], kept[-1]) == (clauses[0], clauses[-1]):
        return note
    return replace(note, text=evidence.original[Span(kept[0].start, kept[-1].end)].strip(" ,.!、。！"))


def _was_talked_of(place: Span, opinion: Opinion) -> bool:
    """As the cake of "yes, we'll sort the cake out later" was, in the turn before."""
    things = [opinion.evidence.original[thing].casefold() for thing in opinion.evidence.things(place)]
    said = " ".join(" ".join(turn) for turn in opinion.briefing.turns[-1:]).casefold()
    return bool(things) and all(each in said for each in things) and not opinion.evidence.speaks_of_an_allergy(place)


def _is_a_true_correction(note: Note, opinion: Opinion) -> bool:
    """The reader has put a word of the message into an earlier note. It must be one that the model quotes too."""
    if note.kind != "allergy":
        return bool(personal_data.find(note.text)) or not opinion.all(*WISHES, "remove_note")
    if any(claim.is_reworded and stems(note.text) == stems(claim.value) for claim in opinion.all("allergy")):
        return False  # the model has written the same, and with better grammar
    reworded = " ".join(claim.value for claim in opinion.all("allergy") if claim.is_reworded)
    staying = " ".join(each.rest.text for each in removals(opinion) if each.rest)
    if opinion.all("remove_note") and reworded and set() < foods_in(note.text) <= foods_in(f"{reworded} {staying}"):
        return False
    quoted = [opinion.words(claim) for claim in opinion.all("allergy")]
    known = " ".join((*quoted, *(each.text for each in opinion.evidence.context.notes)))
    return not quoted or all(word in known for word in note.text.split())


def _may_name_an_allergen(clause: Span, opinion: Opinion) -> bool:
    """Whether this clause of the reader's allergy could tell the kitchen something that it would not hear otherwise."""
    evidence, over = opinion.evidence, _over(clause, opinion)
    own = spans_of(opinion.all("allergy"))
    harmless = [c.hull for c in opinion.all("note") if own and _denies_an_allergy(c, opinion)]
    gaps = clause.without((*own, *harmless))
    dislikes = [c.hull for c in over if c.do == "note" and evidence.says_it_is_harmless(c.hull)]
    beside = clause.without(dislikes)
    is_a_dislike = dislikes and not any(evidence.has_unknown([gap]) or evidence.names_a_food(gap) for gap in beside)
    if is_a_dislike or (own and gaps == [clause] and over and evidence.says_it_is_harmless(clause)):
        return False  # the reader's words and the model both say that it is none
    if over and not evidence.names_a_food(clause) and _is_plainly_something_else(clause, over, opinion):
        return False
    if not over or any(evidence.has_unknown([gap]) for gap in clause.without(spans_of(over))):
        return True
    if gaps != [clause]:  # what shares a clause with an allergy may be an allergen that nobody knows
        return any(evidence.names_a_food(gap) or evidence.has_unknown([gap]) for gap in gaps)
    is_an_order = all(claim.do in ("order", *FIELDS) for claim in over) and not evidence.names_a_food(clause)
    if (is_an_order and not evidence.speaks_of_an_allergy(clause)) or _only_takes_up_a_dish(clause, opinion):
        return False
    noted = evidence.noted_allergens()
    known = " ".join((noted, *(evidence.original[span] for span in own))).strip().casefold()
    is_news = [evidence.original[food].casefold() not in known for food in evidence.foods(clause)]
    if noted and not (own or is_news) and evidence.says_it_is_harmless(clause):
        return False
    if not known:
        return bool(is_news) or not evidence.says_it_is_harmless(clause)
    is_implied = foods_in(evidence.original[clause]) <= foods_in(known)
    if (noted or is_implied) and "ask" in (claim.do for claim in over) and not evidence.speaks_of_an_allergy(clause):
        return False  # "do you do gluten free bread?", for a coeliac
    if noted and not own and opinion.all("cancel"):
        return False  # why the restaurant will not do
    looks_back = opinion.all("list", "phoned", "remove_note")
    is_for_an_occasion = any(claim.do == "note" and claim.value == "occasion" for claim in over)
    if is_news:
        return any(is_news) or not (own or looks_back or opinion.all("affirm") or is_for_an_occasion)
    return not looks_back and (not own or evidence.alone(evidence.original[clause]).has_allergy)


def _is_plainly_something_else(clause: Span, over: list[Claim], opinion: Opinion) -> bool:
    """The words that ask for the table; or a joke, as in "no allergies, but Al is allergic to paying lol"."""
    evidence = opinion.evidence
    if not all(claim.do in ("book", "chat") for claim in over):
        return False
    if all(claim.do == "book" for claim in over):
        return not (evidence.speaks_of_an_allergy(clause) or evidence.spans_clauses(over[0].hull))
    has_none = any(each.denies_allergy for each in opinion.builtin.retractions)
    return has_none and holds(evidence.original[clause], "link.laughter")


def _only_takes_up_a_dish(clause: Span, opinion: Opinion) -> bool:
    """ "Salmon works", of one that the bot has just quoted from the venue's facts."""
    evidence, foods = opinion.evidence, foods_in(opinion.evidence.original[clause])
    offered = foods_in(opinion.briefing.last_answer) - foods_in(evidence.noted_allergens())
    is_chat = all(claim.do == "chat" for claim in _over(clause, opinion))
    return is_chat and set() < foods <= offered and evidence.agrees_to(clause)


def _denies_an_allergy(claim: Claim, opinion: Opinion) -> bool:
    """Its own words end in "not an allergy"."""
    return any(each.denies_allergy for each in opinion.evidence.alone(opinion.words(claim)).retractions)


def _is_explained(unread: Unread, opinion: Opinion) -> bool:
    """Words that name nothing for the table are no wish, if some command reaches into them."""
    place = _place(unread.text, opinion)
    if place is None:
        return False
    over = _over(place, opinion)
    if unread.kind == "question":
        return bool(over)
    rest = place.without(spans_of(opinion.all(*_USES)))
    if any(claim.do in ("affirm", "chat") and claim.hull.holds(place) for claim in over):
        is_noted = opinion.all("remove_note") and opinion.evidence.names_no_new_allergen(place)
        is_old_news = is_noted or (opinion.all("affirm") and _was_talked_of(place, opinion))
        return bool(is_old_news) or all(map(opinion.evidence.only_praises_food, rest))
    if any(map(opinion.evidence.concerns_a_table, rest)):
        return False
    # Then "book" was not simply given the whole message.
    looks_further = opinion.all("free") and opinion.briefing.draft
    is_careful = len(opinion.claims) > _FEW_COMMANDS or opinion.meant or opinion.all("chat") or looks_further
    if opinion.meant and is_slight(unread.text) and all(claim.do == "change" for claim in over):
        return bool(over)
    is_swept = all(sweeps(c, opinion) and not (is_careful and not opinion.evidence.fields_in(c.spans)) for c in over)
    return not is_swept and not any(claim.do == "affirm" and not claim.hull.holds(place) for claim in over)
