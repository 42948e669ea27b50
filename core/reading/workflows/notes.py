"""Weighs a model's notes against the reader's notes and unread words."""

from dataclasses import replace

from core.book.notes import Note, added
from core.catalogue import DEFAULT_LANGUAGE, catalogue
from core.guardrails import personal_data
from core.reading.reading import Reading, Retraction, Unread
from core.reading.topics import foods_in, holds, speaks_of
from core.reading.wish_words import is_a_phone_number
from core.reading.workflows.briefing import is_slight
from core.reading.workflows.claim import FIELDS, Claim, spans_of
from core.reading.workflows.note_texts import CARRIES_ON, note_for, wishes_of
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.orders import with_counts_settled
from core.reading.workflows.quotes import Span
from core.reading.workflows.removals import is_given_again, only_repeats, removals, removals_of


def with_notes(reading: Reading, opinion: Opinion) -> Reading:
    allergies = [claim for claim in opinion.all("allergy") if opinion.sound or _may_be_a_missed_one(claim, opinion)]
    taken_back = removals(opinion) if opinion.thorough else []
    # As in "not the sesame, but the kiwi still stands".
    objects = taken_back or (opinion.flawless and opinion.all("deny", "remove_note"))
    repeats = [claim for claim in allergies if objects and only_repeats(claim, reading, taken_back, opinion)]
    allergies = [claim for claim in allergies if claim not in repeats]
    claims = (*allergies, *(wishes_of(opinion) if opinion.sound else ()))
    quoted = {claim.hull: note for claim in reversed(claims) if (note := note_for(claim, opinion))}
    notes = tuple(note for note in reading.notes if not (opinion.thorough and _gives_way(note, quoted, opinion)))
    readers = notes
    for span in sorted(quoted, key=lambda span: (quoted[span].kind != "allergy", span.start)):
        # Two of a careful model's notes may share words, as a birthday and a wheelchair share "my nan".
        known = (*readers, *(each for each in notes if quoted[span].text in each.text)) if opinion.flawless else notes
        if _is_news(quoted[span], span, known, opinion):
            notes = added(notes, [quoted[span]])
        elif opinion.flawless:
            notes = added(
                notes, (*_whose_number(quoted[span], notes, opinion), *_the_rest(quoted[span], notes, opinion))
            )
    if opinion.flawless:
        notes = added(notes, (*_in_shared_words(opinion), *_unnamed_pet(notes, opinion)))
    notes = tuple(replace(note, text=_as_their_own(_in_one_piece(note.text, opinion), opinion)) for note in notes)
    reading, outdated = with_counts_settled(replace(reading, notes=notes), opinion)
    taken_back += outdated
    if taken_back := [each for each in taken_back if not is_given_again(each, reading, opinion)]:
        is_complete = opinion.flawless and len(taken_back) >= len(opinion.all("remove_note"))
        found = (
            each for each in reading.retractions if each.note and (not is_complete or is_a_phone_number(each.note))
        )
        by_note = {each.note: each for each in (*found, *taken_back)}
        is_reseated = any(note.kind == "seating" for note in notes)  # so nothing of an earlier seating wish is left
        whole = (
            Retraction(each.note) if is_reseated and each.note and each.note.kind == "seating" else each
            for each in by_note.values()
        )
        reading = replace(reading, retractions=tuple(whole))
    unread = (each for each in reading.unread if not any(each.text in opinion.words(claim) for claim in repeats))
    return replace(reading, unread=tuple(left for each in unread for left in _left(each, reading, opinion)))


def _may_be_a_missed_one(claim: Claim, opinion: Opinion) -> bool:
    """Nonsense calls any words an allergy. It counts only for an unread food, beside a table or a person."""
    builtin, evidence = opinion.builtin, opinion.evidence
    unread = (place for each in builtin.unread for place in evidence.original.places(each.text))
    has_a_table = builtin.intent != "off_topic" or evidence.context.stage != "opening"
    has_a_subject = has_a_table or holds(opinion.words(claim), "value.member")
    return has_a_subject and evidence.names_a_food(claim.hull) and any(map(claim.hull.overlaps, unread))


def _in_one_piece(text: str, opinion: Opinion) -> str:
    """A gap that the guest did not write would look as if words were missing."""
    if text in opinion.evidence.original.text:
        return text
    comma, space = ("、", "") if opinion.evidence.whole.language == "ja" else (", ", " ")
    first, *rest = text.split(" … ")
    if len(rest) == 1 and first.istitle() and not (foods_in(first) or CARRIES_ON.match(rest[0])):
        return f"{first}: {rest[0]}"  # in a list of notes, a comma would part the name from what it is about
    return first + "".join((space if CARRIES_ON.match(piece) else comma) + piece for piece in rest)


def _as_their_own(text: str, opinion: Opinion) -> str:
    """A bare "3 bottles", beside a question on corkage, would read as an order."""
    is_brought = any(speaks_of(claim.value, "corkage") for claim in opinion.all("ask"))
    if not (is_brought and is_slight(text) and holds(text, "link.bottles")):
        return text
    return catalogue(opinion.evidence.whole.language or DEFAULT_LANGUAGE)("needs.own_wine", bottles=text)


def _in_shared_words(opinion: Opinion) -> list[Note]:
    """ "Both" may stand for a course and its drinks, and a wish may hold the count of a menu."""
    named = [c for c in opinion.claims if c.do == "order" or c.is_reworded or (c.do, c.value) == ("note", "other")]
    shared = (c for c in named if c.details.party_size or any(c.hull == o.hull and c != o for o in named))
    return [note for claim in shared if (note := note_for(claim, opinion))]


def _unnamed_pet(notes: tuple[Note, ...], opinion: Opinion) -> list[Note]:
    """ "Can we bring Rex?" is a question about pets, so its note is about one, and that decides where they sit."""
    asks = [claim for claim in opinion.all("ask") if speaks_of(claim.value, "pets")]
    others = [note for note in opinion.all("note") if note.value == "other" and is_slight(opinion.words(note))]
    is_brought = any(note in others or ask.hull.overlaps(note.hull) for ask in asks for note in opinion.all("note"))
    is_brought |= opinion.briefing.draft is not None and any(holds(opinion.words(a), "link.their_pet") for a in asks)
    notes = (*notes, *opinion.briefing.notes)
    is_known = any(speaks_of(note.text, "pets") or note.kind == "access" for note in notes)
    say = catalogue(opinion.evidence.whole.language or DEFAULT_LANGUAGE)
    return [Note(say("needs.with.pets"))] if is_brought and not is_known else []


def _gives_way(note: Note, quoted: dict[Span, Note], opinion: Opinion) -> bool:
    """Whether the model accounts for all the words of one of the reader's notes, and no allergy is lost by that."""
    evidence = opinion.evidence
    if personal_data.find(note.text) or not (place := next(iter(evidence.original.places(note.text)), None)):
        return False
    if any(span.overlaps(place) and len(evidence.fields_in([span])) > 1 for span in quoted):
        return False
    allergies = [span for span, each in quoted.items() if each.kind == "allergy"]
    used = spans_of(claim for claim in opinion.claims if _takes_from(claim, note, place, quoted, opinion))
    for gap in place.without((*quoted, *used)):
        is_aside = any(evidence.share_a_clause(gap, span) for span in used)
        if evidence.concerns_a_table(gap) or (evidence.has_unknown([gap]) and not is_aside):
            return False
    if note.kind != "allergy":
        return any(map(place.overlaps, (*quoted, *used)))
    allergies += [claim.hull for claim in opinion.all("remove_note") if removals_of(claim, opinion)]
    if evidence.alone(note.text).has_allergy and not any(map(place.overlaps, allergies)):
        return False
    return not any(_may_be_an_allergy(rest, quoted, opinion) for rest in place.without(allergies))


def _takes_from(claim: Claim, note: Note, place: Span, quoted: dict[Span, Note], opinion: Opinion) -> bool:
    """Whether a command may show that words of the reader's note, which stands at `place`, are something else."""
    evidence = opinion.evidence
    if claim.do in ("name", "remove_note") or (claim.do == "ask" and note.kind != "allergy"):
        return True
    if claim.do == "book":
        return note.kind != "allergy" and place.holds(claim.hull) and bool(quoted)
    if claim.do not in ("chat", "staff", "discard", "cancel"):
        # A wish may well stand inside the words that ask for the table, or for its time.
        may_trim = note.kind == "allergy" or any(map(place.overlaps, quoted))
        return may_trim and claim.do in (*FIELDS, "affirm", "deny", "change")
    if note.kind == "allergy":  # what shares its clause may be an allergen that nobody knows
        return not any(
            each.kind == "allergy" and evidence.share_a_clause(span, claim.hull) for span, each in quoted.items()
        )
    return evidence.has_unknown(claim.spans) and not place.holds(claim.hull)


def _may_be_an_allergy(span: Span, quoted: dict[Span, Note], opinion: Opinion) -> bool:
    """A food that follows an allergy is one more, unless the model keeps it as a note and has words to go by."""
    evidence = opinion.evidence
    alone = evidence.alone(evidence.original[span])
    if alone.has_allergy:
        return True
    foods = evidence.foods(span)
    is_a_dislike = any(map(span.overlaps, quoted)) and bool(alone.notes or evidence.has_unknown(span.without(foods)))
    return bool(foods) and not is_a_dislike and not opinion.foreign


def _is_news(note: Note, span: Span, known: tuple[Note, ...], opinion: Opinion) -> bool:
    for other in known:
        if (note.kind == "allergy" and other.kind != "allergy") or (note.kind != "other" and is_a_phone_number(other)):
            continue
        if " … " in note.text and not any(
            other.text in piece or piece in other.text for piece in note.text.split(" … ")
        ):
            continue  # it stands in the gap between the pieces
        for place in opinion.evidence.original.places(other.text):
            if place.holds(span) or (place.overlaps(span) and not _adds_an_allergen(note, other, opinion)):
                return False
    return True


def _whose_number(note: Note, known: tuple[Note, ...], opinion: Opinion) -> list[Note]:
    """The reader keeps a number by itself, and "ring my assistant Noor on" is news all the same."""
    numbers = [each.text for each in known if is_a_phone_number(each) and each.text in note.text]
    words = max(note.text.split(numbers[0]), key=len).strip(" ,、:：") if numbers else ""
    is_told = any(not is_a_phone_number(each) for each in known)
    if not (is_told or is_slight(words)) and opinion.evidence.gives_a_second_number():
        return [note]  # it must say which of the two it is about
    says_who = words and any(map(opinion.evidence.names_a_person, opinion.evidence.original.places(words)))
    is_pieced_together = words and not opinion.evidence.original.places(words)
    is_news = (says_who or is_pieced_together or holds(words, "cue.negation")) and not any(
        words in each.text for each in known
    )
    return [note] if is_news else []  # with its number, or it would stop in the middle of a sentence


def _the_rest(note: Note, known: tuple[Note, ...], opinion: Opinion) -> list[Note]:
    """The clauses of a wish that the reader's shorter note of it leaves out."""
    evidence, original = opinion.evidence, opinion.evidence.original
    place = next(iter(original.places(note.text)), None)
    if not place or note.kind == "allergy" or personal_data.find(note.text):
        return []
    noted = [span for each in known for span in original.places(each.text)]
    left = (clause for clause in evidence.clauses_of(place) if not any(map(clause.overlaps, noted)))
    words = (original[clause].strip(" ,.!?、。") for clause in left)
    return [replace(note, text=each) for each in words if not is_slight(each) and each in note.text]


def _adds_an_allergen(note: Note, other: Note, opinion: Opinion) -> bool:
    """Whether a longer quotation of a known allergy holds words that the reader could not explain."""
    rest = note.text.replace(other.text, " ")
    return note.kind == "allergy" and not opinion.evidence.alone(rest).stated and not opinion.evidence.is_familiar(rest)


def _left(unread: Unread, reading: Reading, opinion: Opinion) -> list[Unread]:
    """A clause that has no command still goes on the booking in the guest's words, since it may be a wish."""
    evidence, original = opinion.evidence, opinion.evidence.original
    if not (place := next(iter(original.places(unread.text)), None)):
        return [unread]
    claims = [claim for claim in opinion.claims if opinion.thorough and _explains(claim, unread, place, opinion)]
    used = [span for note in reading.notes for span in original.places(note.text)]
    used += spans_of(claims)
    # What is left of a clause that gives a value is the reason for it. What is left beside a yes may be a condition.
    reasons = [claim.hull for claim in claims if claim.do not in ("affirm", "book", "free")]
    left = []
    for gap in place.without(used):
        words = original[gap].strip(" ,.!?、。")
        is_reason = any(evidence.share_a_clause(gap, span) for span in reasons) and not evidence.concerns_a_table(gap)
        if gap == place and not is_reason:
            return [unread]
        if not is_reason and not is_slight(words) and evidence.alone(words).unread:
            left.append(replace(unread, text=words))
    return left


def _explains(claim: Claim, unread: Unread, place: Span, opinion: Opinion) -> bool:
    """No yes hides a wish, and no small talk a wish about food."""
    evidence = opinion.evidence
    if unread.kind == "wish" and not opinion.foreign and claim.do in ("chat", "off_topic", "affirm"):
        return not (evidence.names_a_food(place) if claim.do == "chat" else evidence.concerns_a_table(place))
    return claim.do not in ("allergy", "note") and not sweeps(claim, opinion)


def sweeps(claim: Claim, opinion: Opinion) -> bool:
    """To quote several clauses for "book" explains none of them."""
    return claim.do in ("book", "change", "free") and opinion.evidence.spans_clauses(claim.hull)
