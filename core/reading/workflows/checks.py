"""Checks each of a model's commands against the message. One that holds up becomes a `Claim`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from core.reading.reading import Details, Field
from core.reading.workflows import values
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.evidence import COUNTED, Evidence
from core.reading.workflows.quotes import Span
from core.reading.workflows.schemas import Command, Verb

MOST_COMMANDS = 30
FIELDS: dict[Verb, Field] = {"restaurant": "restaurant", "date": "date", "time": "time", "party": "party_size"}
_GAP = re.compile(r"…|\.{3}")
_MOST_PIECES = 4
_LONGEST_NAME = 60
_GOOD_FOR_EACH_FAULT = 3
_NO_VALUE = ("", "null", "none")


class Fault(Exception):
    """Says what is wrong with a command, in a sentence that the agent can be sent back with."""


@dataclass(frozen=True)
class Claim:
    do: Verb
    spans: tuple[Span, ...]
    """Where its words stand in the message."""
    value: str = ""
    details: Details = Details()
    """The value, resolved."""
    disputed: Details | None = None
    """The model's own value, where the reader gets `details` from the same plain words."""

    @property
    def hull(self) -> Span:
        return Span(min(span.start for span in self.spans), max(span.end for span in self.spans))


class Checker:
    def __init__(self, evidence: Evidence, briefing: Briefing, *, foreign: bool) -> None:
        self._evidence, self._briefing, self._foreign = evidence, briefing, foreign
        self.claims: list[Claim] = []
        self.faults: list[str] = []
        self.failed: set[Verb] = set()

    @property
    def sound(self) -> bool:
        """A slip costs only its own command. An answer that is full of them is nonsense."""
        good = {claim for claim in self.claims if claim.do != "chat" and not claim.disputed}
        return len(good) >= _GOOD_FOR_EACH_FAULT * len(self.faults)

    def check(self, commands: Sequence[Command]) -> None:
        if len(commands) > MOST_COMMANDS:
            self.faults.append(f"Give at most {MOST_COMMANDS} commands.")
            commands = [command for command in commands if command.do == "allergy"]
        for command in commands[:MOST_COMMANDS]:
            try:
                self.claims.append(self._claim(command, commands))
            except Fault as fault:
                if reworded := self._reworded_allergy(command):
                    self.claims += reworded
                else:
                    self.faults.append(f"{command.do}: {fault}")
                    self.failed.add(command.do)

    def _reworded_allergy(self, command: Command) -> list[Claim]:
        """It is too important to drop, so the guest's own clause stands in for the model's words."""
        original = self._evidence.original
        if command.do != "allergy" or original.places(command.words):
            return []
        claims = [Claim("allergy", (clause,))] if (clause := original.clause_like(command.words)) else []
        return [claim for claim in claims if not self._is_the_booking_itself(claim)]

    def _claim(self, command: Command, others: Sequence[Command]) -> Claim:
        value = (command.value or "").strip()
        claim = Claim(command.do, self._find(command), "" if value.lower() in _NO_VALUE else value)
        match command.do:
            case "date" | "time" | "party":
                return self._with_value(FIELDS[command.do], claim, others)
            case "restaurant":
                return replace(claim, details=self._restaurant(claim))
            case "name":
                return replace(claim, details=Details(guest_name=self._name(claim)))
            case "book":
                return replace(claim, value=self._briefing.code_of(claim.value) or "")
            case "change" | "cancel" if claim.value:
                if not (code := self._briefing.code_of(claim.value) or self._evidence.whole.code):
                    raise Fault("the writer has no such booking.")
                return replace(claim, value=code)
            case "choose" if claim.value not in (str(n + 1) for n in range(len(self._briefing.options))):
                raise Fault("there is no such option.")
            case "allergy" | "note" if self._is_the_booking_itself(claim):
                raise Fault("these words are the booking itself, and no wish or allergy.")
        return claim

    def _find(self, command: Command) -> tuple[Span, ...]:
        original = self._evidence.original
        pieces = [command.words] if original.places(command.words) else _GAP.split(command.words)
        found = [original.places(piece) for piece in pieces if piece.strip()]
        if not found or not all(found) or len(found) > _MOST_PIECES:
            raise Fault("these words are not in the message. Copy them exactly.")

        def fit(span: Span) -> tuple[bool, bool]:
            """Of words that stand twice, those that the reader takes for this field, and that are not used yet."""
            is_used = any(span in claim.spans for claim in self.claims)
            return FIELDS.get(command.do) in self._evidence.fields_in([span]), not is_used

        return tuple(max(places, key=fit) for places in found)

    def _with_value(self, field: Field, claim: Claim, others: Sequence[Command]) -> Claim:
        evidence, spans = self._evidence, claim.spans
        words = " ".join(evidence.original[span] for span in spans)
        given = values.resolve(field, claim.value, evidence)
        if given and given.rejected:
            return replace(claim, details=given)
        plain = evidence.is_plain(field, spans) and not self._foreign
        if plain and values.gives(alone := values.only(evidence.as_answer(words, field), field), field):
            if given and self._counts_from_elsewhere(field, alone, given, others):
                return replace(claim, details=given)
            if not claim.value or (given and self._agrees(alone, given, field)):
                return replace(claim, details=alone)
            # The words still count. It is the arithmetic that weak models get wrong.
            self.faults.append(f"{claim.do}: the words do not mean this value.")
            return replace(claim, details=alone, disputed=given)
        if not given:
            raise Fault("the value is not in one of the forms described.")
        if not self._foreign and not self._agrees(evidence.whole, given, field):
            if len(evidence.fields_in(spans) - {field}) > 1:
                raise Fault("give only the words for this value.")
            if not evidence.sources(field, spans) and not self._could_mean(field, claim, given, others):
                raise Fault("the words do not give this value.")
        return replace(claim, details=given)

    def _counts_from_elsewhere(self, field: Field, reader: Details, model: Details, others: Sequence[Command]) -> bool:
        """Plain words may lean on a table or on the rest of the message, as "the day after" and "or Thursday" do."""
        tables = self._briefing.tables
        if reader.span:  # "the week after" need not be next week
            return bool(model.day_shift and self._briefing.current.day)
        if reader.party_size:  # "those six" may join the others
            return bool(tables) and reader.party_size == abs(model.party_change or 0)
        stated = (each.value or "" for each in others if FIELDS.get(each.do) == field)
        given = (values.resolve(field, value, self._evidence) for value in stated)
        starts = (*tables, *(values.as_table(each) for each in given if each and each != model))
        if values.is_shift(reader):
            return any(values.settled(reader, field, start) == model for start in starts)
        weeks = {start.day.isocalendar()[:2] for start in starts if start.day}
        near = (day for day in model.dates if day.isocalendar()[:2] in weeks)
        return any(day - timedelta(7) in reader.dates for day in near)

    def _agrees(self, reader: Details, model: Details, field: Field) -> bool:
        current = self._briefing.current
        return values.allows(values.settled(reader, field, current), values.settled(model, field, current))

    def _could_mean(self, field: Field, claim: Claim, given: Details, others: Sequence[Command]) -> bool:
        """For words in which the reader sees nothing of this field."""
        evidence, spans = self._evidence, claim.spans
        words = evidence.original[claim.hull]
        if self._agrees(evidence.as_answer(words, field), given, field):
            # Not the 4 of "table for 4" given as a time, nor the bare 7 of "7 years old".
            taken_for = evidence.fields_in(spans)
            has_other_words = any(FIELDS.get(other.do) in taken_for and words not in other.words for other in others)
            is_free = not taken_for and (field in evidence.context.asked or not words.isdigit())
            if evidence.whole.either or has_other_words or is_free:
                return True
        if words.isdigit():
            return False
        if any(values.is_that_of(given, table) for table in self._briefing.tables):
            return True
        if field == "time" and given.times and evidence.names_a_meal(spans) and evidence.alone(words).complete:
            return False  # "dinner" is no time
        return evidence.has_unknown(spans) or not values.is_exact(given) or bool(evidence.whole.either)

    def _restaurant(self, claim: Claim) -> Details:
        evidence = self._evidence
        if claim.value.lower() == "other":
            return Details(rejected=frozenset({"restaurant"}))
        wanted = (claim.value or evidence.original[claim.hull]).casefold()
        names = {alias.casefold(): v.name for v in evidence.context.listed for alias in (v.name, *v.aliases)}
        known = {table.restaurant.casefold(): table.restaurant for table in self._briefing.tables if table.restaurant}
        if name := (known | names).get(wanted):
            if name != evidence.whole.restaurant and not evidence.has_unknown(claim.spans):
                raise Fault("the words do not name this restaurant.")
            return Details(restaurant=name)
        name = self._name(claim)
        if (listed := evidence.as_answer(name, "restaurant").restaurant) in names.values():
            return Details(restaurant=listed)
        # Any words can pass for a name, and a false one would send the booking elsewhere.
        is_doubtful = name.islower() and "restaurant" not in evidence.context.asked
        return Details(restaurant=name, unsure=frozenset({"restaurant"} if is_doubtful else ()))

    def _name(self, claim: Claim) -> str:
        """As the guest spelt it."""
        evidence, original = self._evidence, self._evidence.original
        places = original.places(claim.value) if claim.value else [claim.hull]
        if not places or original.splits_word(places[0]) or not 2 <= len(name := original[places[0]]) <= _LONGEST_NAME:
            raise Fault("the value must be a name that stands in the message.")
        is_known = name in (evidence.whole.restaurant, evidence.whole.guest_name)
        held = sum(bool(evidence.sources(field, places[:1])) for field in COUNTED)
        holds_values = held > (0 if name.islower() else 1)  # "Two Brothers" is a name, and "my brothers" is not
        if not is_known and (evidence.is_familiar(name) or holds_values):
            raise Fault("these words are no name.")
        return name

    def _is_the_booking_itself(self, claim: Claim) -> bool:
        """A weak model fills its lists with whatever is to hand. An allergy may well mention a day or "two of us"."""
        evidence = self._evidence
        words = evidence.original[claim.hull]
        alone = evidence.alone(words)
        if alone.notes:
            return False
        sure_name = evidence.whole.restaurant if "restaurant" not in evidence.whole.unsure else None
        is_the_name = bool(sure_name and (words in sure_name or words.endswith(sure_name)))
        has_values = len(evidence.fields_in(claim.spans)) > 1 and not self._foreign
        asks_for_a_table = alone.stated and alone.intent == "new" and bool(alone.party_size)
        return is_the_name or has_values or asks_for_a_table or (alone.complete and not alone.unread)
