"""Whether a model's words can mean the day, the time or the party that it gives for them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import chain

from core.book.venue import DAY
from core.catalogue import clock_time
from core.reading.reading import Details, Field
from core.reading.topics import holds
from core.reading.workflows import values
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.claim import FIELDS, Claim, Doubt, Fault
from core.reading.workflows.evidence import Evidence
from core.reading.workflows.schemas import Command

_A_FEW = 3


@dataclass(frozen=True)
class ValueChecks:
    evidence: Evidence
    briefing: Briefing
    commands: Sequence[Command]
    """The whole answer."""
    foreign: bool

    def checked(self, claim: Claim) -> Claim:
        evidence, field, spans = self.evidence, FIELDS[claim.do], claim.spans
        words = " ".join(evidence.original[span] for span in spans)
        given = values.resolve(field, claim.value, evidence)
        if given and (given.rejected or (given.meal and (given.wish or not evidence.sources(field, spans)))):
            return replace(claim, details=given)
        if given and given.dates and evidence.whole.repeat and not evidence.whole.repeat.days:
            return replace(claim, details=given)  # one date of a rule, which stays as the reader found it
        plain = evidence.is_plain(field, spans) and not self.foreign
        if plain and values.gives(alone := values.only(evidence.as_answer(words, field), field), field):
            leans = given and (self._counts_from_elsewhere(field, alone, given) or self._is_a_move(words, given))
            if given and (leans or self._is_another_such_day(words, alone, given)):
                return replace(claim, details=given)
            if (
                given
                and given.wish
                and alone.span
                and values.allows(alone, replace(given, dates=given.dates or given.span or ()))
            ):
                return replace(claim, details=given)  # the rest of the message may leave the day to the bot
            if not claim.value or (given and self._agrees(alone, given, field)):
                alone = replace(alone, unsure=frozenset()) if given else alone
                alone = self._in_its_conversation(self._in_its_sentence(alone), given, words)
                return replace(claim, details=self._with_its_half_of_the_day(alone, given))
            disputed = given and values.counted_from(given, self.briefing.current)
            return replace(claim, details=alone, disputed=disputed, is_miscounted=True)
        if not given or given.meal:
            fault = "the value is not in one of the forms described."
            if evidence.has_unknown(spans) and not evidence.fields_in(spans):  # so the field is asked for
                raise Doubt(fault, replace(claim, details=Details(rejected=frozenset({field}))))
            raise Fault(fault)
        claim = replace(claim, details=given)
        if not self.foreign and not self._agrees(evidence.whole, given, field):
            if len(evidence.fields_in(spans) - {field}) > 1:
                fault = "give only the words for this value."
                tells_a_story = field == "party_size" and evidence.has_unknown(spans) and evidence.sources(field, spans)
                raise Doubt(fault, claim) if tells_a_story else Fault(fault)
            if not evidence.sources(field, spans):
                self._check_unread_words(field, claim, words)
        return claim

    def _is_a_move(self, words: str, model: Details) -> bool:
        """ "Two days later" counts from whatever day is being talked about, and a model sees which that is."""
        keeps_its_weekday = model.day_shift and not model.day_shift % 7 and "same_time" in self.evidence.whole.hints
        is_relative = self.evidence.is_relative(words) or bool(keeps_its_weekday)
        return is_relative and bool(self.briefing.tables) and not model.party_size

    def _is_another_such_day(self, words: str, reader: Details, model: Details) -> bool:
        """ "Wednesday" and "the 3rd" do not say of which week or month. The tables and the turns so far do."""
        if len(model.dates) != 1 or not reader.dates or model.dates[0] in reader.dates:
            return False
        day, first = model.dates[0], reader.dates[0]
        steps_on = holds(words, "link.one_after_that")
        is_open = steps_on or self.evidence.as_answer(words, "date").bare_weekday
        is_that_weekday = is_open and day.weekday() == first.weekday()
        is_that_number = day.day == first.day and holds(words, "link.a_bare_day")
        just_named = (self.evidence.alone(guest).dates for guest, _ in self.briefing.turns[-1:])
        days = (*(table.day for table in self.briefing.tables), *chain(*just_named))  # it may have been refused
        is_near = _within_a_week if steps_on else values.is_near
        is_beside_a_table = any(is_near(day, other) for other in days)
        text = self.evidence.original.text
        names_its_month = f"{day:%B}" in text or re.search(rf"(?<!\d){day.month}月", text)
        if day.day == first.day and names_its_month and f"{first:%B}" not in text:  # "a do in July, on Fri 23rd"
            return True
        return (is_that_weekday and is_beside_a_table) or (is_that_number and bool(self.briefing.turns))

    def _was_said_before(self, field: Field, given: Details) -> bool:
        """As for "the day that I first said"."""
        said = [guest for guest, _ in self.briefing.turns]
        said += [self.briefing.last_answer] if field == "date" else []  # it has spelt out a feast day
        clauses = (clause for text in said for clause in re.split(r"[,.、。]|\bor\b", text))
        readings = (self.evidence.as_answer(clause, field) for clause in clauses)
        return any(self._agrees(each, given, field) or set(given.dates) & set(each.which_dates) for each in readings)

    def _in_its_sentence(self, alone: Details) -> Details:
        """By itself 4/2 is either of two days. In a Japanese sentence it is one."""
        days = tuple(day for day in alone.dates if day in self.evidence.whole.dates)
        return replace(alone, dates=days or alone.dates)

    def _in_its_conversation(self, reader: Details, model: Details | None, words: str) -> Details:
        """Of the two days that "the Sunday instead" or "the 11th" may be, the talk so far can tell which is meant."""
        moved = self.briefing.first_of(each.value or "" for each in self.commands if each.do in ("change", "cancel"))
        days = model.dates if model and self.briefing.tells_apart(reader.dates, words, moved) else ()
        return replace(reader, dates=days) if set() < set(days) < set(reader.dates) else reader

    def _with_its_half_of_the_day(self, reader: Details, model: Details | None) -> Details:
        """The "morning" of "what a morning!" does not make "quarter to one" the middle of the night."""
        taken = self.evidence.whole.times
        is_unheard_of = model and model.times and taken and set(taken) < set(reader.times) and model.times[0] < DAY
        return model if model and is_unheard_of and model.times[0] not in taken else reader

    def _counts_from_elsewhere(self, field: Field, reader: Details, model: Details) -> bool:
        """Plain words may lean on a table or on the rest of the message, as "the day after" and "or Thursday" do."""
        evidence, tables = self.evidence, self.briefing.tables
        if reader.span:  # "the week after" need not be next week
            keeps_its_day = evidence.whole.hints & {"same_day", "same_time"} and values.allows(reader, model)
            is_a_week_on = any(table.day and table.day + timedelta(7) in model.dates for table in tables)
            said = re.findall(r"\d+", " ".join(guest for guest, _ in self.briefing.turns[-1:]))
            if values.allows(reader, model) and any(str(day.day) in said for day in model.dates):  # "I meant March"
                return True
            if values.allows(reader, model) and any("else" in str(each.value) for each in self.commands):
                return True  # its days are listed one by one
            if keeps_its_day and any(f"{day:%A}" in guest for day in model.dates for guest, _ in self.briefing.turns):
                return True  # "the same night this week"
            return bool((model.day_shift or keeps_its_day or is_a_week_on) and any(table.day for table in tables))
        if reader.party_size:  # "those six" may join the others
            is_a_part = model.party_change and holds(evidence.original.text, "link.some_of_them")
            return bool(tables) and bool(is_a_part or reader.party_size == abs(model.party_change or 0))
        stated = (each.value or "" for each in self.commands if FIELDS.get(each.do) == field)
        given = (values.resolve(field, value, evidence) for value in stated)
        starts = (*tables, *(values.as_table(each) for each in given if each and each != model))
        is_a_report = any(each.do == "phoned" for each in self.commands)
        if values.is_shift(reader) and is_a_report and values.is_that_of(model, self.briefing.current):
            return True  # "two fewer" was recorded when they offered it
        if values.is_shift(reader):
            counted = [each for start in starts if not values.is_shift(each := values.settled(reader, field, start))]
            return model in counted or not counted  # from a day that was turned down, or only mentioned
        is_a_week_later = bool(model.dates) and model.dates[0] - timedelta(7) in reader.dates
        says_so = holds(evidence.original.text, "link.week_after_that")
        if is_a_week_later and says_so and self._was_said_before(field, reader):
            return True  # that day was refused, so no table has it
        near = (day for day in model.dates if any(values.is_near(day, start.day) for start in starts))
        return any(day - timedelta(7) in reader.dates for day in near)

    def _is_its_hour(self, field: Field, words: str, model: Details) -> bool:
        """The reader takes "for 3" for a party, even where other words have given that."""
        hours = {str(minute // 60 % 12 or 12) for minute in model.times if not minute % 60}
        return field == "time" and bool(hours) and set(re.findall(r"\d+", words)) == hours

    def _agrees(self, reader: Details, model: Details, field: Field) -> bool:
        current = self.briefing.current
        return values.allows(values.settled(reader, field, current), values.settled(model, field, current))

    def _is_a_bare_hour(self, claim: Claim, words: str) -> bool:
        """ "Make it 6" may be either, and what else the message says can tell which."""
        hours = {minute // 60 % 12 or 12 for minute in claim.details.times if not minute % 60}
        says_why = self.evidence.whole.times and not any(each.do == "party" for each in self.commands)
        is_bare = holds(words, "cue.make_it") and not self.evidence.speaks_of_people(claim.spans)
        return bool(says_why) and is_bare and hours == {self.evidence.count_in(words)}

    def _check_unread_words(self, field: Field, claim: Claim, words: str) -> None:
        """For words in which the reader sees nothing of this field."""
        evidence, spans, given = self.evidence, claim.spans, claim.details
        taken_for = evidence.fields_in(spans)
        if self._agrees(evidence.as_answer(words, field), given, field) or self._is_its_hour(field, words, given):
            # Not the 4 of "table for 4" given as a time, nor the bare 7 of "7 years old".
            has_other_words = any(
                FIELDS.get(each.do) in taken_for and words not in each.words for each in self.commands
            )
            is_free = not taken_for and (field in evidence.context.asked or not words.isdigit())
            stands_alone = not taken_for and evidence.ends_a_phrase(claim.hull) and len(self.commands) > _A_FEW
            is_bare = words.isdigit() and evidence.sources("party_size", spans) == list(spans)
            is_free |= is_bare and field == "time" and evidence.whole.intent == "modify"  # "could we do 1 instead?"
            if evidence.whole.either or has_other_words or is_free or stands_alone:
                return
        in_digits = {f"{minute // 60 % 12 or 12}{minute % 60:02}" for minute in given.times}  # the 830 of "make it 830"
        in_digits |= {f"{minute // 60:02}{minute % 60:02}" for minute in given.times}
        is_in_a_request = self.briefing.tables or {"date", "party"} <= {each.do for each in self.commands}
        if holds(words, "link.leans_on_the_talk"):
            return  # "half past", "the Saturday before"
        if field == "time" and ((words in in_digits and is_in_a_request) or self._is_a_bare_hour(claim, words)):
            return
        fault = "the words do not give this value."
        is_that_of_a_table = any(values.is_that_of(given, table) for table in self.briefing.tables)
        if words.isdigit() and not is_that_of_a_table:
            raise Fault(fault)
        if is_that_of_a_table or (field == "party_size" and evidence.speaks_of_people(spans)):
            return
        if self._was_said_before(field, given) or any(clock_time(m) in self.briefing.options for m in given.times):
            return
        has_a_figure = any(map(str.isdigit, words)) or bool(
            given.party_size and given.party_size == evidence.count_in(words)
        )
        if given.times and evidence.names_a_meal(spans) and evidence.alone(words).complete and not has_a_figure:
            raise Fault(fault)  # "dinner" is no time
        if not (evidence.has_unknown(spans) or not values.is_exact(given) or evidence.whole.either):
            is_used = any(words in each.words for each in self.commands if FIELDS.get(each.do) not in (None, field))
            if is_used or evidence.alone(words).stated:
                raise Fault(fault)
            raise Doubt(
                fault, claim if has_a_figure else replace(claim, details=replace(given, unsure=frozenset({field})))
            )


def _within_a_week(day: date, other: date | None) -> bool:
    return other is not None and abs(day - other) <= timedelta(7)
