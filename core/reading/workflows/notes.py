"""The notes that a model adds or takes back, and the unread words that its commands explain."""

from dataclasses import replace
from typing import get_args

from core.book.notes import Kind, Note, added
from core.reading.reading import Reading, Retraction, Unread
from core.reading.workflows.briefing import tokens_in
from core.reading.workflows.checks import Claim
from core.reading.workflows.opinion import Opinion
from core.reading.workflows.quotes import Span

_LONGEST_NOTE = 200
_WORTH_KEEPING = 4
"""Fewer words than this, left beside words that are explained, only join them to their sentence."""


def with_notes(reading: Reading, opinion: Opinion) -> Reading:
    """Every note of the reader's stays."""
    notes = reading.notes
    # An answer with faults calls any words an allergy. Those that are set aside stay unread, and so are not lost.
    allergies = [c for c in opinion.all("allergy") if opinion.sound or opinion.evidence.names_a_food(c.hull)]
    for claim in (*allergies, *(opinion.all("note") if opinion.sound else ())):
        if (note := _note(claim, opinion)) and _is_news(note, claim.hull, notes, opinion):
            notes = added(notes, [note])
    reading = replace(reading, notes=notes)
    if opinion.thorough and (taken_back := _taken_back(reading, opinion)):
        known = (each for each in reading.retractions if each.note)
        reading = replace(reading, retractions=tuple(dict.fromkeys((*known, *taken_back))))
    return replace(reading, unread=tuple(left for each in reading.unread for left in _left(each, reading, opinion)))


def _note(claim: Claim, opinion: Opinion) -> Note | None:
    words = opinion.words(claim)
    known = opinion.evidence.alone(words)
    kinds = [note.kind for note in known.notes]
    if known.retractions and not kinds:  # "no allergies"
        return None
    if "allergy" in kinds or (claim.do == "allergy" and (opinion.sound or not kinds)):
        return Note(words, "allergy")
    named: list[Kind] = [kind for kind in get_args(Kind) if kind == claim.value]
    return Note(words, next(iter(kinds + named), "other")) if len(words) <= _LONGEST_NOTE else None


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
    """What no command explains still goes on the booking in the guest's words. Small talk explains no wish."""
    original = opinion.evidence.original
    if not (place := next(iter(original.places(unread.text)), None)):
        return [unread]
    used = [span for note in reading.notes for span in original.places(note.text)]
    if opinion.thorough:
        is_a_wish = unread.kind == "wish" and opinion.evidence.concerns_a_table(place) and not opinion.foreign
        idle = ("chat", "off_topic", "affirm") if is_a_wish else ()
        claims = (c for c in opinion.claims if c.do not in (*idle, "allergy", "note") and not _sweeps(c, opinion))
        used += [span for claim in claims for span in claim.spans]
    used = sorted((span for span in used if span.overlaps(place)), key=lambda span: span.start)
    if not used:
        return [unread]
    gaps, start = [], place.start
    for span in (*used, Span(place.end, place.end)):
        gaps.append(original[Span(start, max(start, span.start))].strip(" ,.!?、。"))
        start = max(start, span.end)
    worth = _WORTH_KEEPING * (1 if unread.text.isascii() else 2)
    return [replace(unread, text=gap) for gap in gaps if tokens_in(gap) >= worth and opinion.evidence.alone(gap).unread]


def _sweeps(claim: Claim, opinion: Opinion) -> bool:
    """To quote several clauses for "book" explains none of them."""
    clauses = {opinion.evidence.clause_start(edge) for span in claim.spans for edge in (span.start, span.end - 1)}
    return claim.do in ("book", "change", "free") and len(clauses) > 1
