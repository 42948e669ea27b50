"""What the built-in reader makes of each stretch of a message. A model's commands are held against this."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from core.book.notes import Kind, allergies_in
from core.reading.acts import sets_a_condition
from core.reading.builtin import read, read_message
from core.reading.context import Context
from core.reading.message import Message
from core.reading.reading import Field, Reading
from core.reading.topics import RULES_OUT
from core.reading.wish_words import is_a_phone_number
from core.reading.workflows.quotes import Original, Span

COUNTED: tuple[Field, ...] = ("date", "time", "party_size")
_KINDS: dict[Field, tuple[str, ...]] = {
    "date": ("value.date", "value.span"),
    "time": ("value.time",),
    "party_size": ("value.party", "value.change", "value.member"),
}
_DAY_OR_TIME = ("value.shift", "value.soon")
_FOR_A_TABLE = ("link.money", "link.for_the_table", *(f"note.{kind}" for kind in get_args(Kind)))
_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾟ]")
_CAPITALISED = re.compile("(?<=[a-z,] )[A-Z][a-z]+")
_FOREIGN_SHARE = 0.4
_MOST_ORDERS = 20
_A_FEW_WORDS = len("we'd like one of")
"""In bytes."""


class Evidence:
    def __init__(self, text: str, context: Context) -> None:
        self.original = Original(text)
        self.context = context
        self._message = message = Message(text, context)
        indexes = range(len(message.tokens))
        words = [index for index in indexes if message.tokens[index].shape in ("word", "glyph")]
        strange = sum(map(message.is_strange, words))
        only_kanji = any(message.tokens[index].shape == "glyph" for index in words)
        self.could_be_foreign = not _KANA.search(text) and (only_kanji or strange > _FOREIGN_SHARE * len(words))
        # Both before and after the reading, since a guessed name or a long note claims words that nobody understood.
        unknown = {index for index in indexes if message.is_unknown(index)}
        self.whole = read_message(message)
        self._unknown = [self._span(i, i + 1) for i in indexes if i in unknown or message.is_unknown(i)]

    @property
    def everything(self) -> Span:
        return Span(0, len(self.original.text))

    def with_only(self, spans: Sequence[Span]) -> "Evidence":
        """The rest of the message is blanked out, so every word stays where it stood."""
        text = self.original.text
        for gap in self.everything.without(spans):
            text = text[: gap.start] + "\n".ljust(gap.end - gap.start) + text[gap.end :]
        return Evidence(text, self.context)

    def sources(self, field: Field, within: Sequence[Span]) -> list[Span]:
        """The phrases among these words that the reader takes for this field."""
        return self._phrases(within, *_KINDS[field], *(_DAY_OR_TIME if field != "party_size" else ()))

    def fields_in(self, spans: Sequence[Span]) -> set[Field]:
        """Those that the reader has taken from these words. A person who is only mentioned is no party."""
        kinds = _KINDS if self.lists_people() else {**_KINDS, "party_size": ("value.party", "value.change")}
        return {field for field in COUNTED if self._phrases(spans, *kinds[field])}

    def lists_people(self) -> bool:
        """Whether the reader's party is a sum of people, with no head count."""
        return bool(self.whole.party_size) and not self._message.has("value.party")

    def is_a_value(self, spans: Sequence[Span]) -> bool:
        """Whether the words are little more than a day, a time, a party or a request for a table."""
        phrases = self._phrases(spans, "value.", "cue.book")
        rest = "".join(self.original[gap] for span in spans for gap in span.without(phrases))
        return len(rest.encode()) < _A_FEW_WORDS

    def speaks_of_a_series(self) -> bool:
        return self._message.holds("link.repeats")

    def speaks_of_a_call(self) -> bool:
        return self._message.holds("link.a_call")

    def asks_for_two_tables(self) -> bool:
        return self._message.holds("link.two_tables")

    def gives_a_second_number(self) -> bool:
        return self._message.holds("link.second_number") and any(map(is_a_phone_number, self.context.notes))

    def sets_a_condition(self) -> bool:
        return sets_a_condition(self._message) or self._message.holds("link.only_if")

    def speaks_of_an_allergy(self, span: Span) -> bool:
        return any(self._links([span], f"link.{kind}") for kind in ("any_allergy", "harm", "has_one", "is_off_limits"))

    def says_it_is_harmless(self, span: Span) -> bool:
        """Its clause ends in "is fine", says that there is no allergy, or is about a common dislike."""
        clauses = [clause for clause in self._clauses() if clause.overlaps(span)]
        is_said = any(self._links(clauses, f"link.{kind}") for kind in ("is_fine", "not_allergic", "is_a_taste"))
        return is_said or self._is_a_matter_of_taste(span)

    def _is_a_matter_of_taste(self, span: Span) -> bool:
        """It names only such foods as coriander, and no reaction."""
        disliked = self._links([span], "link.often_disliked")
        are_all_disliked = disliked and all(any(map(food.overlaps, disliked)) for food in self.foods(span))
        reacts = any(self._links([span], f"link.{kind}") for kind in ("any_allergy", "harm"))
        return bool(are_all_disliked) and not reacts

    def noted_allergens(self) -> str:
        """The words of the allergies that are noted already, with the food that a condition stands for."""
        noted = " ".join(note.text for note in allergies_in(self.context.notes)).casefold()
        return " ".join((noted, *(food for condition, food in RULES_OUT.items() if condition in noted))).strip()

    def names_no_new_allergen(self, span: Span) -> bool:
        noted = self.noted_allergens()
        return all(self.original[food].casefold() in noted for food in self.foods(span))

    def only_praises_food(self, span: Span) -> bool:
        """Whether any food among these words is the subject of a compliment."""
        clauses = (clause for clause in self.clauses_of(span) if self.names_a_food(clause))
        return all(self._links([each], "link.compliment") and not self.speaks_of_an_allergy(each) for each in clauses)

    def corrects(self, span: Span) -> bool:
        """Whether these words take back what went before, as "no wait" does."""
        return span.start < span.end and bool(self._links([span], "link.correction"))

    def is_conditional(self, span: Span) -> bool:
        return bool(self._links([span], "link.ranks") or self._links([span], "link.condition"))

    def ends_a_phrase(self, span: Span) -> bool:
        """The 6 of "Friday, 6.", "6 or 9" and "6 for lunch" does. That of "6 years old" does not."""
        return bool(re.match(r"\s*(?:$|[,.!?、。]|(?:or|for|on|at)\b)", self.original.text[span.end :]))

    def agrees_to(self, span: Span) -> bool:
        """As "works for us" does, with no word against it."""
        objects = self._links([span], "cue.negation") or self.speaks_of_an_allergy(span)
        return bool(self._links([span], "cue.propose")) and not objects

    def has_a_yes(self, span: Span) -> bool:
        return bool(self._links([span], "act.yes"))

    def names_a_person(self, span: Span) -> bool:
        return bool(self._links([span], "link.surname") or _CAPITALISED.search(self.original[span]))

    def says_to_keep(self, span: Span) -> bool:
        return bool(self._links([span], "link.keep") or self._links([span], "link.still"))

    def names_a_meal(self, spans: Sequence[Span]) -> bool:
        return any(self.alone(self.original[span]).meal for span in spans)

    def foods(self, span: Span) -> list[Span]:
        """Not the かに of たしかに."""
        words = self._links([span], "link.not_a_food")
        return [food for food in self._links([span], "link.food") if not any(word.holds(food) for word in words)]

    def things(self, span: Span) -> list[Span]:
        """Foods, and what else a note may ask for, such as a cake or a room."""
        return [
            *self.foods(span),
            *self._links([span], "note.other"),
            *self._links([span], "note.seating"),
            *self._links([span], "link.high_chair"),
        ]

    def names_a_food(self, span: Span) -> bool:
        return bool(self.foods(span))

    def concerns_a_table(self, span: Span) -> bool:
        """Whether the words name something that a restaurant could provide, or should know of."""
        everything = range(len(self._message.tokens))
        found = (*self._message.topics, *(p for kind in _FOR_A_TABLE for p in self._message.find(kind, everything)))
        things = (self._span(phrase.start, phrase.end) for phrase in found)
        return self.names_a_food(span) or any(map(span.overlaps, things))

    def has_unknown(self, spans: Sequence[Span]) -> bool:
        return any(span.overlaps(word) for span in spans for word in self._unknown)

    def is_covered(self, within: Span, spans: Sequence[Span]) -> bool:
        """Whether these reach into every clause that has an unknown word."""
        unread = (clause for clause in self._clauses() if clause.overlaps(within) and self.has_unknown([clause]))
        return all(any(map(clause.overlaps, spans)) for clause in unread)

    def speaks_of_people(self, spans: Sequence[Span]) -> bool:
        return bool(self._links(spans, "link.a_head_count"))

    def count_in(self, words: str) -> int | None:
        """The one number among them, unless it is a price or the "one" of "the cheap one"."""
        message = Message(words, self.context)
        numbers = message.all("value.number", "value.party") or message.find("link.one_of", range(len(message.tokens)))
        counted = (each for each in numbers if not each.start or message.quote(each.start, each.end) != "one")
        counts = {each.get("n") or each.get("people") for each in counted}
        is_a_price = message.holds("link.money") or max(counts, default=0) > _MOST_ORDERS
        return min(counts) if len(counts) == 1 and not is_a_price else None

    def is_relative(self, words: str) -> bool:
        message = Message(words, self.context)
        return any("later" in phrase or phrase.kind == "value.shift" for phrase in message.all("value."))

    def is_plain(self, field: Field, spans: Sequence[Span]) -> bool:
        """Whether the words are one value and nothing else, such as "tomorrow". No model reads that better."""
        is_one_value = len(self.sources(field, spans)) == 1 and self.fields_in(spans) <= {field}
        joins_a_party = field == "party_size" and self._phrases(spans, "value.member")
        is_corrected = spans[1:] and self.corrects(spans[-1])
        says_more = joins_a_party or is_corrected or self.has_unknown(spans) or self._phrases(spans, "value.passing")
        return is_one_value and not says_more

    def clause_start(self, position: int) -> int:
        starts = (self._message.tokens[clause.start].start for clause in self._message.clauses)
        return max((start for start in starts if start <= position), default=0)

    def spans_clauses(self, span: Span) -> bool:
        return self.clause_start(span.start) != self.clause_start(span.end - 1)

    def clauses_of(self, span: Span) -> list[Span]:
        """Each cut down to these words."""
        return [Span(max(c.start, span.start), min(c.end, span.end)) for c in self._clauses() if c.overlaps(span)]

    def share_a_clause(self, one: Span, other: Span) -> bool:
        return any(clause.overlaps(one) and clause.overlaps(other) for clause in self._clauses())

    def as_answer(self, words: str, field: Field) -> Reading:
        return read(words, replace(self.context, asked=frozenset({field}), stage="answer"))

    def alone(self, words: str) -> Reading:
        return read(words, replace(self.context, asked=frozenset(), stage="followup", after_allergy=False))

    def is_familiar(self, words: str) -> bool:
        """Whether the reader knows every one of these words. Beside a time, they count as booking talk."""
        reading = self.alone(f"19:00, {words}")
        is_a_name = reading.guest_name or (reading.restaurant and not words.islower())
        return reading.complete and not is_a_name

    def _phrases(self, within: Sequence[Span], *kinds: str) -> list[Span]:
        found = (self._span(phrase.start, phrase.end) for phrase in self._message.all(*kinds))
        return [phrase for phrase in found if any(map(phrase.overlaps, within))]

    def _links(self, within: Sequence[Span], kind: str) -> list[Span]:
        links = self._message.find(kind, range(len(self._message.tokens)))
        found = (self._span(link.start, link.end) for link in links)
        return [link for link in found if any(map(link.overlaps, within))]

    def _clauses(self) -> list[Span]:
        return [self._span(clause.start, clause.stop) for clause in self._message.clauses if clause]

    def _span(self, start: int, end: int) -> Span:
        return Span(self._message.tokens[start].start, self._message.tokens[end - 1].end)
