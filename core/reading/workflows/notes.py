"""The notes that a model adds, tightens or takes back, and the unread words that its commands explain."""

from dataclasses import replace
from typing import get_args

from core.book.notes import Kind, Note, added
from core.reading.reading import Reading, Retraction, Unread
from core.reading.workflows.briefing import tokens_in
from core.reading.workflows.checks import FIELDS, Claim
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.quotes import Span

_LONGEST_NOTE = 200
_WORTH_KEEPING = 4
"""Fewer words than this, left beside words that are explained, only join them to their sentence."""


def with_notes(reading: Reading, opinion: Opinion) -> Reading:
    # Nonsense calls any words an allergy. Those that are set aside stay unread, and so are not lost.
    allergies = [c for c in opinion.all("allergy") if opinion.sound or opinion.evidence.names_a_food(c.hull)]
    claims = (*allergies, *(opinion.all("note") if opinion.sound else ()))
    quoted = {claim.hull: note for claim in reversed(claims) if (note := _note(claim, opinion))}
    notes = tuple(note for note in reading.notes if not (opinion.thorough and _gives_way(note, quoted, opinion)))
    for span in sorted(quoted, key=lambda span: (quoted[span].kind != "allergy", span.start)):
        if _is_news(quoted[span], span, notes, opinion):
            notes = added(notes, [quoted[span]])
    reading = replace(reading, notes=notes)
    if opinion.thorough and (taken_back := _taken_back(reading, opinion)):
        known = (each for each in reading.retractions if each.note)
        reading = replace(reading, retractions=tuple(dict.fromkeys((*known, *taken_back))))
    return replace(reading, unread=tuple(left for each in reading.unread for left in _left(each, reading, opinion)))


def _note(claim: Claim, opinion: Opinion) -> Note | None:
    words = opinion.words(claim)
    known = opinion.evidence.alone(words)
    kinds = [note.kind for note in known.notes]
    is_a_dislike = claim.do == "note" and opinion.evidence.names_a_food(claim.hull)
    if known.retractions and not kinds and not is_a_dislike:  # "no allergies"
        return None
    if "allergy" in kinds or (claim.do == "allergy" and (opinion.sound or not kinds)):
        return Note(words, "allergy")
    named: list[Kind] = [kind for kind in get_args(Kind) if kind == claim.value]
    return Note(words, next(iter(kinds + named), "other")) if len(words) <= _LONGEST_NOTE else None


def _gives_way(note: Note, quoted: dict[Span, Note], opinion: Opinion) -> bool:
    """Whether the model accounts for all the words of one of the reader's notes, and no allergy is lost by that."""
    evidence = opinion.evidence
    if not (place := next(iter(evidence.original.places(note.text)), None)):
        return False
    if any(span.overlaps(place) and len(evidence.fields_in([span])) > 1 for span in quoted):
        return False
    allergies = [span for span, each in quoted.items() if each.kind == "allergy"]
    used = [
        span for claim in opinion.claims if _takes_from(claim, note, place, quoted, opinion) for span in claim.spans
    ]
    for gap in place.without((*quoted, *used)):
        is_aside = any(evidence.share_a_clause(gap, span) for span in used)
        if evidence.concerns_a_table(gap) or (evidence.has_unknown([gap]) and not is_aside):
            return False
    if note.kind != "allergy":
        return any(map(place.overlaps, (*quoted, *used)))
    if evidence.alone(note.text).has_allergy and not any(map(place.overlaps, allergies)):
        return False
    return not any(_may_be_an_allergy(rest, quoted, opinion) for rest in place.without(allergies))


def _takes_from(claim: Claim, note: Note, place: Span, quoted: dict[Span, Note], opinion: Opinion) -> bool:
    """Whether a command may show that words of the reader's note, which stands at `place`, are something else."""
    evidence = opinion.evidence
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
        if note.kind == "allergy" and other.kind != "allergy":
            continue
        for place in opinion.evidence.original.places(other.text):
            if place.holds(span) or (place.overlaps(span) and not _adds_an_allergen(note, other, opinion)):
                return False
    return True


def _adds_an_allergen(note: Note, other: Note, opinion: Opinion) -> bool:
    """Whether a longer quotation of a known allergy holds words that the reader could not explain."""
    rest = note.text.replace(other.text, " ")
    return note.kind == "allergy" and not opinion.evidence.alone(rest).stated and not opinion.evidence.is_familiar(rest)


def _taken_back(reading: Reading, opinion: Opinion) -> list[Retraction]:
    """The reader finds the note, so that "nuts" takes only the nuts out of "nuts and shellfish"."""
    found: list[Retraction] = []
    for claim in opinion.all("remove_note"):
        whole = [Retraction(n) for n in opinion.evidence.context.notes if n.text.casefold() == claim.value.casefold()]
        named = opinion.evidence.alone(f"remove the note about {claim.value}").retractions if claim.value else ()
        found += whole or named
    # A message that gives an allergy is not also taken to withdraw one.
    return [each for each in found if each.note and not (each.note.kind == "allergy" and reading.has_allergy)]


def _left(unread: Unread, reading: Reading, opinion: Opinion) -> list[Unread]:
    """A clause that has no command still goes on the booking in the guest's words, since it may be a wish."""
    evidence, original = opinion.evidence, opinion.evidence.original
    if not (place := next(iter(original.places(unread.text)), None)):
        return [unread]
    claims = [claim for claim in opinion.claims if opinion.thorough and _explains(claim, unread, place, opinion)]
    used = [span for note in reading.notes for span in original.places(note.text)]
    used += [span for claim in claims for span in claim.spans]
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


def is_slight(words: str) -> bool:
    return tokens_in(words) < _WORTH_KEEPING * (1 if words.isascii() else 2)


def _explains(claim: Claim, unread: Unread, place: Span, opinion: Opinion) -> bool:
    """No yes hides a wish, and no small talk a wish about food."""
    evidence = opinion.evidence
    if unread.kind == "wish" and not opinion.foreign and claim.do in ("chat", "off_topic", "affirm"):
        return not (evidence.names_a_food(place) if claim.do == "chat" else evidence.concerns_a_table(place))
    return claim.do not in ("allergy", "note") and not _sweeps(claim, opinion)


def _sweeps(claim: Claim, opinion: Opinion) -> bool:
    """To quote several clauses for "book" explains none of them."""
    clauses = {opinion.evidence.clause_start(edge) for span in claim.spans for edge in (span.start, span.end - 1)}
    return claim.do in ("book", "change", "free") and len(clauses) > 1
