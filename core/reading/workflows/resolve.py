"""Turns a model's quotations into values. The built-in reader does the resolving, so a model never states a value."""

import logging
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.book.notes import Note
from core.reading.builtin import read
from core.reading.reading import Context, Field, Question, Reading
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
    *("code", "which_dates", "which_times", "late_minutes", "guest_name", "impossible"),
)
_MOST_WORDS = 5
_LONGEST_NAME = 60
_MOST_NOTES = 8
_LONGEST_NOTE = 200


def gives(reading: Reading, field: Field) -> bool:
    return any(getattr(reading, part) for part in PARTS[field])


def _given(reading: Reading) -> set[str]:
    return {name for name in _VALUES if getattr(reading, name)}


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

    def is_misnamed(self, name: str, added: tuple[Note, ...]) -> bool:
        """Whether the reader guessed a restaurant out of words that are really an allergy."""
        allergies = (note.text for note in added if note.kind == "allergy")
        return any(name in words and not self._aside(words).restaurant for words in allergies)

    def explains(self, words: str, notes: tuple[Note, ...]) -> bool:
        """Whether words that the reader left unread have now given a value or a note."""
        used = [span for span, _ in self._taken] + [s for note in notes for s in self._original.places(note.text)]
        return any(place.overlaps(span) for place in self._original.places(words) for span in used)

    def words(self, quote: str | None) -> str:
        """As the guest wrote them, or nothing."""
        return next((self._original[span] for span in self._original.places(quote)), "")

    def question(self, about: str | None) -> Question:
        topics = (topic for venue in self._context.listed for topic in venue.topics)
        return Question(next((t for t in topics if t.casefold() == (about or "").casefold()), None), self.words(about))

    def _resolve(self, field: Field, quote: str | None) -> Reading | None:
        for span in self._original.places(quote):
            alone = self._name(span) if field == "restaurant" else self._value(span, field)
            if alone and not self._is_spent(span, alone):
                self._taken.append((span, alone))
                return alone
        return None

    def _value(self, span: Span, field: Field) -> Reading | None:
        words, asked = self._original[span], field in self._context.asked
        if any(words == str(day.year) for day in self._whole.dates):  # 2027 is a time too
            return None
        alone = self._as_answer(words, field)
        if not gives(alone, field):
            may_be_a_count = (asked or field == "party_size") and not alone.gives_details
            return self._only_number(words, field) if may_be_a_count else None
        if asked:
            return alone
        if field == "party_size" and alone.party_size == 1:  # the "me" of "get me a table" is no head count
            return None
        # What follows may make it something else, as in "7 years old" and 3月.
        longer = (self._as_answer(each, field) for each in self._original.extended(span))
        return alone if all(gives(each, field) for each in longer) else None

    def _only_number(self, words: str, field: Field) -> Reading | None:
        """The reader cannot tell "6 goalies" from "6 coffees". The model can, so its quotation's one number counts."""
        pieces = re.findall(r"\d+(?::\d+)?|[A-Za-z]+", words)
        if len(pieces) > _MOST_WORDS:
            return None
        found = [(piece, alone) for piece in pieces if gives(alone := self._as_answer(piece, field), field)]
        if len(found) != 1:
            return None
        piece, alone = found[0]
        # "Six" could be an hour too, which tells it from "me" and "my wife".
        return alone if piece.isdigit() or gives(self._as_answer(piece, "time"), "time") else None

    def _name(self, span: Span) -> Reading | None:
        """Any words can pass for a name, and a false one would send a booking elsewhere. Hence all the doubts."""
        original, context = self._original, self._context
        alone = self._as_answer(original[span], "restaurant")
        if any(venue.name == alone.restaurant for venue in context.listed):
            return alone
        name = alone.restaurant or original[span]
        if (alone.gives_details or alone.stated) and not alone.restaurant:
            return None
        if not 2 <= len(name) <= _LONGEST_NAME or original.splits_word(span) or self._is_familiar(name):
            return None
        doubts = (
            original[span] == original.text.strip(),
            original.starts_sentence(span),
            any(name in note.text for note in self._whole.notes),
            name.islower() and context.listed,
        )
        return replace(alone, restaurant=name) if "restaurant" in context.asked or not any(doubts) else None

    def _is_spent(self, span: Span, alone: Reading) -> bool:
        """Whether these words already mean something else, like the "4" of "table for 4" quoted as a time."""
        rest = read(self._original.without(span), self._context)
        meant = {name for name in _given(self._whole) if getattr(self._whole, name) != getattr(rest, name)}
        # A name is found by the booking talk round it, so losing it proves nothing unless these words are part of it.
        meant -= {
            name
            for name in meant & {"restaurant", "guest_name"}
            if not any(map(span.overlaps, self._original.places(getattr(self._whole, name))))
        }
        given = _given(alone)
        # "Tomorrow at 7" may be quoted for the day and "7" for the time, but one "6" cannot be a time and a party.
        nested = (_given(reading) for other, reading in self._taken if span.holds(other) or other.holds(span))
        return not meant <= given or any(not (given <= theirs or theirs <= given) for theirs in nested)

    def _note(self, span: Span, *, allergy: bool) -> Note | None:
        words = self._original[span]
        alone = self._aside(words)
        if len(words) > _LONGEST_NOTE and not allergy:
            return None
        if alone.notes:  # the reader knows these words, and what kind they are
            kinds = [note.kind for note in alone.notes]
            kind = "allergy" if "allergy" in kinds or (allergy and kinds[0] == "other") else kinds[0]
            return Note(words, kind)
        # A weak model fills its lists with whatever is to hand: the booking itself, or the restaurant's name.
        # An allergy gets the benefit of the doubt, since it may mention a day, a person or "two of us".
        details = sum(map(bool, (alone.dates, alone.times, alone.party_size, alone.acts)))
        taken = any(span.holds(other) if allergy else span.overlaps(other) for other, _ in self._taken)
        taken |= any(other.holds(span) for other, _ in self._taken)
        names = [name for name in (self._whole.restaurant, self._whole.guest_name) if name]
        named = any(
            words in name and not name[0].islower() if allergy else name in words or words in name for name in names
        )
        if alone.stated or details > allergy or taken or named or self._is_familiar(words):
            return None
        return Note(words, "allergy" if allergy else "other")

    def _is_news(self, note: Note, span: Span, known: list[Note]) -> bool:
        for other in known:
            if note.kind == "allergy" and other.kind != "allergy":
                continue
            for place in self._original.places(other.text):
                if place.holds(span) or (place.overlaps(span) and not self._adds_an_allergen(note, other)):
                    return False
        return True

    def _adds_an_allergen(self, note: Note, other: Note) -> bool:
        """Whether a longer quotation of a known allergy holds words that the reader could not explain."""
        rest = note.text.replace(other.text, " ")
        return note.kind == "allergy" and not self._aside(rest).stated and not self._is_familiar(rest)

    def _is_familiar(self, words: str) -> bool:
        """Whether the reader knows every one of these words. Beside a time, they count as booking talk."""
        return self._aside(f"19:00, {words}").complete

    def _as_answer(self, words: str, field: Field) -> Reading:
        return read(words, replace(self._context, asked=frozenset({field}), stage="answer"))

    def _aside(self, words: str) -> Reading:
        return read(words, replace(self._context, asked=frozenset(), stage="followup"))
