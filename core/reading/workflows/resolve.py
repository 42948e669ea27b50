"""Turns a model's quotations into values. The built-in reader does the resolving, so a model never states a value."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.reading.builtin import read
from core.reading.reading import Context, Field, Note, Question, Reading
from core.reading.workflows.enquiry import Proposal
from core.reading.workflows.quotes import Original, Span

log = logging.getLogger(__name__)

PARTS: Mapping[Field, tuple[str, ...]] = {
    "date": ("dates", "span"),
    "time": ("times", "time_choice", "time_shift"),
    "party_size": ("party_size", "party_change"),
    "restaurant": ("restaurant",),
}
"""The attributes of a `Reading` that make up each field."""
_VALUES = (
    *(part for parts in PARTS.values() for part in parts),
    *("code", "which_dates", "which_times", "late_minutes", "guest_name"),
)
_MOST_NOTES = 8
_LONGEST_NOTE = 200


class Resolver:
    def __init__(self, text: str, context: Context) -> None:
        self._original = Original(text)
        self._context = context
        self._whole = read(text, context)
        self._taken: list[tuple[Span, Reading]] = []

    def fields(self, proposal: Proposal) -> dict[Field, dict[str, Any]]:
        """The parts of each field whose quotation holds up. Call it before `notes`, which keep off these words."""
        quotes: dict[Field, str | None] = {
            "date": proposal.date,
            "time": proposal.time,
            "party_size": proposal.party,
            "restaurant": proposal.restaurant,
        }
        found = {}
        # If the same "4" is quoted twice, it goes to the field that was asked for.
        for field in sorted(quotes, key=lambda field: field not in self._context.asked):
            if alone := self._resolve(field, quotes[field]):
                found[field] = {part: getattr(alone, part) for part in PARTS[field]}
            elif quotes[field]:
                log.debug("a quotation was set aside", extra={"field": field})
        return found

    def notes(self, proposal: Proposal, known: tuple[Note, ...]) -> tuple[Note, ...]:
        """`known`, and after them whatever else the model pointed at."""
        notes = list(known)
        for allergy, quotes in ((True, proposal.allergies), (False, proposal.requests)):
            for quote in quotes[:_MOST_NOTES]:
                span = next(iter(self._original.places(quote)), None)
                # An allergy that the model reworded is too important to drop, so the guest's clause stands in for it.
                span = span or (self._original.clause_like(quote) if allergy else None)
                if span and (note := self._note(span, allergy=allergy)) and self._is_news(note, span, notes):
                    notes.append(note)
        return tuple(notes)

    def words(self, quote: str | None) -> str:
        """As the guest wrote them, or nothing."""
        return next((self._original[span] for span in self._original.places(quote)), "")

    def question(self, about: str | None) -> Question:
        topics = (topic for venue in self._context.listed for topic in venue.topics)
        return Question(next((t for t in topics if t.casefold() == (about or "").casefold()), None), self.words(about))

    def _resolve(self, field: Field, quote: str | None) -> Reading | None:
        for span in self._original.places(quote):
            alone = read(self._original[span], replace(self._context, asked=frozenset({field}), stage="answer"))
            if not any(getattr(alone, part) for part in PARTS[field]) or self._is_spent(span, alone):
                continue
            if field != "restaurant" or self._is_name(span, alone):
                self._taken.append((span, alone))
                return alone
        return None

    def _is_spent(self, span: Span, alone: Reading) -> bool:
        """Whether these words already mean something else, like the "4" of "table for 4" quoted as a time."""
        rest = read(self._original.without(span), self._context)
        meant = {name for name in _VALUES if getattr(self._whole, name) and not getattr(rest, name)}
        for other, reading in self._taken:
            if span.holds(other) or other.holds(span):
                meant |= {name for name in _VALUES if getattr(reading, name)}
        return any(not getattr(alone, name) for name in meant)

    def _is_name(self, span: Span, alone: Reading) -> bool:
        """Asked for a restaurant, the reader takes any words for one. A false name would send a booking elsewhere."""
        name, context = alone.restaurant or "", self._context
        if "restaurant" in context.asked or any(venue.name == name for venue in context.listed):
            return True
        if self._original[span] == self._original.text.strip() or self._original.starts_sentence(span):
            return False
        in_a_note = any(name in note.text for note in self._whole.notes)
        return not in_a_note and not (name.islower() and context.listed)

    def _note(self, span: Span, *, allergy: bool) -> Note | None:
        words = self._original[span]
        alone = read(words, replace(self._context, asked=frozenset(), stage="followup"))
        if len(words) > _LONGEST_NOTE and not allergy:
            return None
        if alone.notes:  # the reader knows these words, and what kind they are
            kinds = [note.kind for note in alone.notes]
            kind = "allergy" if "allergy" in kinds or (allergy and kinds[0] == "other") else kinds[0]
            return Note(words, kind)
        # A weak model fills its lists with whatever is to hand: the booking itself, or the restaurant's name.
        booking = alone.stated or alone.questions or (alone.acts and not allergy) or alone.dates or alone.times
        name = self._whole.restaurant or self._whole.guest_name
        taken = any(other.holds(span) or (other.overlaps(span) and not allergy) for other, _ in self._taken)
        if alone.complete or booking or taken or (name and (name in words or words in name)):
            return None
        return Note(words, "allergy" if allergy else "other")

    def _is_news(self, note: Note, span: Span, known: list[Note]) -> bool:
        for other in known:
            for place in self._original.places(other.text):
                if note.kind == "allergy" and other.kind != "allergy":
                    continue
                if place.holds(span) or (place.overlaps(span) and not self._adds_an_allergen(note, other)):
                    return False
        return True

    def _adds_an_allergen(self, note: Note, other: Note) -> bool:
        """Whether a longer quotation of a known allergy holds words that the reader could not explain."""
        rest = read(note.text.replace(other.text, " "), replace(self._context, asked=frozenset(), stage="followup"))
        return note.kind == "allergy" and not (rest.complete or rest.stated or rest.dates or rest.times)
