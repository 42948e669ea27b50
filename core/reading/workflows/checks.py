"""Checks each of a model's commands against the message. One that holds up becomes a `Claim`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from core.book.notes import Kind, allergies_in
from core.guardrails.personal_data import mask
from core.reading.reading import Details, Repeat
from core.reading.topics import foods_in, holds
from core.reading.wish_words import names_a_kind_of_seat
from core.reading.workflows.briefing import Briefing, offers_in, stems
from core.reading.workflows.claim import FIELDS, WISHES, Claim, Doubt, Fault
from core.reading.workflows.evidence import Evidence
from core.reading.workflows.name_checks import NameChecks
from core.reading.workflows.orders import UNLISTED
from core.reading.workflows.quotes import Original, Span
from core.reading.workflows.schemas import Command, Verb
from core.reading.workflows.series import series_in
from core.reading.workflows.value_checks import ValueChecks
from core.reading.workflows.values import only, resolve

MOST_COMMANDS = 30
OUTCOMES = ("booked", "offered", "full", "waiting")
_FALLBACK = re.compile(r"else[ :]+(.+)", re.IGNORECASE)
_AN_ARRIVAL = re.compile(r"(after )?\d\d?:\d\d|earliest \w+")
_MOST_PIECES = 4
_MOST_PEOPLE = 20
_LONGEST_NOTE = 200
_GOOD_FOR_EACH_FAULT = 3
_MOST_DOUBTS = 2
_MOMENT: tuple[Verb, ...] = ("date", "time")
_BARE: tuple[Verb, ...] = ("list", "free", "affirm", "discard", "waitlist", "usual", "forget")
_A_LABEL = 2
"""So many words make a booking's label, such as B1."""
_NO_VALUE = ("", "null", "none")


class Checker:
    def __init__(self, evidence: Evidence, briefing: Briefing, *, foreign: bool) -> None:
        self._evidence, self._briefing, self._foreign = evidence, briefing, foreign
        self.claims: list[Claim] = []
        self.faults: list[str] = []
        self.failed: set[Verb] = set()
        self.slipped = False
        """Some command was set aside, if only until it was forgiven. To contradict the reader is no slip."""
        self._off_the_menu: list[Claim] = []

    @property
    def sound(self) -> bool:
        """A slip costs only its own command. An answer that is full of them is nonsense.

        Any words pass for chat or for an order that is on no menu, so these vouch for nothing.
        """
        good = {claim for claim in self.claims if claim.do != "chat" and not claim.disputed} - set(self._off_the_menu)
        return len(good) >= _GOOD_FOR_EACH_FAULT * len(self.faults)

    def check(self, commands: Sequence[Command]) -> None:
        if len(commands) > MOST_COMMANDS:
            self.faults.append(f"Give at most {MOST_COMMANDS} commands.")
            commands = [command for command in commands if command.do == "allergy"]
        doubted: list[tuple[int, Claim]] = []
        for command in commands[:MOST_COMMANDS]:
            try:
                self.claims.append(self._claim(command, commands))
            except Fault as fault:
                doubted += [(len(self.claims), fault.claim)] if isinstance(fault, Doubt) else []
                self._set_aside(command, fault)
        self.slipped = bool(self.faults)
        self.claims += [each for claim in self.claims if claim.do == "choose" for each in self._beside(claim, commands)]
        self.faults += (f"{c.do}: the words do not mean this value." for c in self.claims if c.is_miscounted)
        has_support = self._briefing.tables or any(claim.do != "chat" for claim in self.claims)
        is_careful = len(doubted) == 1 or len(self.claims) > len(doubted)
        if doubted and len(self.faults) == len(doubted) <= _MOST_DOUBTS and has_support and is_careful:
            for place, claim in reversed(doubted):
                self.claims.insert(place, claim)
            self.faults, self.failed = [], set()
        # A second choice with no first is about the table in hand, and only the restaurant can use it.
        firsts = {claim.do for claim in self.claims if not claim.is_fallback}
        self.claims = [claim if claim.do in firsts else Claim("note", claim.spans) for claim in self.claims]

    def _beside(self, choice: Claim, answer: Sequence[Command]) -> list[Claim]:
        """The words that pick a day may name its time too, and no option holds both."""
        sources = {verb: self._evidence.sources(FIELDS[verb], choice.spans) for verb in _MOMENT}
        if any(len(spans) != 1 for spans in sources.values()) or any(each.do in _MOMENT for each in answer):
            return []
        read = self._evidence.alone(self._evidence.original[choice.hull])
        return [Claim(verb, tuple(spans), details=only(read, FIELDS[verb])) for verb, spans in sources.items()]

    def _set_aside(self, command: Command, fault: Fault) -> None:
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

    def _claim(self, command: Command, answer: Sequence[Command]) -> Claim:
        value = (command.value or "").strip()
        if self._is_garbled(command.do, value):
            raise Fault("the value is not in one of the forms described.")
        if command.do == "remove_note" and (anchor := self._stands_beside(command, answer)):
            return Claim("remove_note", self._find(anchor), value or command.words)
        claim = Claim(command.do, self._find(command), "" if value.lower() in _NO_VALUE else value)
        values = ValueChecks(self._evidence, self._briefing, answer, self._foreign)
        names = NameChecks(self._evidence, self._briefing, answer)
        match command.do:
            case "date" if repeat := series_in(claim, self._evidence, self._briefing):
                return replace(claim, details=Details(repeat=repeat))
            case "date" | "time" if claim.value.lower().startswith(("not ", "skip ", "except ")):
                return values.checked(replace(claim, value=f"other {claim.value.partition(' ')[2]}"))
            case "time" if self._only_says_when_they_leave(claim, answer):
                asks = holds(self._evidence.original[claim.hull], "link.will_we")
                return Claim("ask", claim.spans, "duration") if asks else Claim("note", claim.spans, "other")
            case "date" | "time" if fallback := _FALLBACK.fullmatch(claim.value):
                return values.checked(replace(claim, value=fallback[1], is_fallback=True))
            case "date" | "time" | "party" if not claim.value and self._holds_no_value(claim):
                return Claim("chat", claim.spans)  # it could not work the value out, so that is asked for
            case "date" | "time" | "party":
                return values.checked(claim)
            case "restaurant":
                return replace(claim, details=names.restaurant(claim))
            case "name" if not claim.value and "own_name" in self._evidence.whole.hints:
                return Claim("chat", claim.spans)
            case "name":
                return replace(claim, details=names.guest(claim))
            case "book":
                return replace(claim, value=self._briefing.code_of(claim.value) or "")
            case "change" | "cancel" if claim.value:
                return self._on_a_booking(claim, answer)
            case "choose" if claim.value not in (str(n + 1) for n in range(len(self._briefing.options))):
                raise Fault("there is no such option.")
            case "ask" if not claim.value and self._only_awaits_an_answer(claim, answer):
                return Claim("chat", claim.spans)
            case "phoned":
                return self._report(claim)
            case "late" if self._is_late_for_the_draft():
                return Claim("note", claim.spans)
            case "order":
                return self._order(claim, answer)
            case "note" if claim.value in offers_in(self._evidence.context):
                return self._order(replace(claim, do="order"), answer)
            case "note" if sum(span.end - span.start for span in claim.spans) > _LONGEST_NOTE:
                raise Fault("give only the words for this wish.")
            case "allergy" | "note" if self._is_reworded(claim):
                return replace(claim, is_reworded=True)
            case "note" if self._only_counts_people(claim, answer):
                return Claim("chat", claim.spans)
            case "allergy" | "note" if self._is_the_booking_itself(claim):
                fault = "these words are the booking itself, and no wish or allergy."
                is_named = claim.value or self._evidence.concerns_a_table(claim.hull)
                could_be_a_wish = is_named and claim.do == "note" and not self._evidence.is_a_value(claim.spans)
                raise Doubt(fault, claim) if could_be_a_wish else Fault(fault)
        return claim

    def _is_garbled(self, verb: Verb, value: str) -> bool:
        """A scrap of JSON; or a phrase that is nobody's, on a command that has no use for one."""
        if "{" in value and "{" not in self._evidence.original.text:
            return True
        return verb in _BARE and len(stems(value)) > _A_LABEL and not self._evidence.original.quotes(value)

    def _stands_beside(self, removal: Command, answer: Sequence[Command]) -> Command | None:
        """One that quotes the note itself rests on the words of the note that takes its place."""
        original = self._evidence.original
        is_a_note = any(Original(note.text).quotes(removal.words) for note in self._briefing.notes)
        successors = (each for each in answer if each.do in (*WISHES, "allergy") and original.quotes(each.words))
        return next(successors, None) if is_a_note and not original.quotes(removal.words) else None

    def _on_a_booking(self, claim: Claim, answer: Sequence[Command]) -> Claim:
        briefing, whole = self._briefing, self._evidence.whole
        if not (code := briefing.code_of(claim.value.removesuffix("+")) or whole.code):
            raise Fault("the writer has no such booking.")
        if claim.do == "change" and any(each.do == "phoned" and "full" in str(each.value) for each in answer):
            return replace(claim, do="book", value=code)  # a request that is turned down can only be made anew
        if code == briefing.gives_up and any(each.do == "affirm" for each in answer):
            return Claim("chat", claim.spans)  # it only repeats the card
        from_it_on = code in briefing.bookings and (claim.value.endswith("+") or "onwards" in whole.hints)
        since = Repeat(first=briefing.bookings[code].day) if from_it_on else None
        return replace(claim, value=code, details=Details(repeat=since))

    def _only_awaits_an_answer(self, claim: Claim, answer: Sequence[Command]) -> bool:
        """ "Not until I know about the dog" asks nothing anew."""
        waits = any((each.do, each.value) == ("deny", "wait") for each in answer)
        return waits and bool(self._briefing.turns) and not self._evidence.whole.has_question_mark

    def _only_says_when_they_leave(self, claim: Claim, answer: Sequence[Command]) -> bool:
        """They give a time to come at, or have one that is early enough."""
        wish = (resolve("time", claim.value, self._evidence) or Details()).wish
        if not (claim.value.startswith("out by") and wish and wish.near):
            return False
        arrives = any(each.do == "time" and _AN_ARRIVAL.fullmatch(each.value or "") for each in answer)
        arrives |= any(each.do == "choose" for each in answer)
        return arrives or self._briefing.current.minute in range(wish.near + 1)

    def _holds_no_value(self, claim: Claim) -> bool:
        points_back = bool(self._briefing.turns) and not self._evidence.fields_in(claim.spans)
        return points_back or self._evidence.has_unknown(claim.spans)

    def _only_counts_people(self, claim: Claim, answer: Sequence[Command]) -> bool:
        """The "2 friends" of a party. How many are children is worth knowing."""
        words = self._evidence.original[claim.hull]
        is_counted = any(each.do == "party" and words in each.words for each in answer)
        is_shorthand = len(words) <= len("2C") and words.isascii()
        return is_counted and (is_shorthand or self._is_the_booking_itself(claim))

    def _is_reworded(self, claim: Claim) -> bool:
        original = self._evidence.original
        if self._briefing.is_in_their_words(claim.value, mask(original[claim.hull]), mask(original.text)):
            return True
        # "Al's is actually peanuts", put as the note that it corrects was. No unknown word may go.
        kept, quoted = stems(claim.value), stems(original[claim.hull])
        is_a_correction = any(kept & stems(note.text) for note in allergies_in(self._briefing.notes))
        is_trimmed = bool(foods_in(claim.value)) and foods_in(claim.value) == foods_in(original[claim.hull])
        return (
            is_a_correction
            and is_trimmed
            and kept < quoted
            and self._evidence.is_familiar(" ".join(sorted(quoted - kept)))
        )

    def _is_late_for_the_draft(self) -> bool:
        today, briefing = self._evidence.context.now.date(), self._briefing
        is_awaited = briefing.in_hand or any(table.day == today for table in briefing.bookings.values())
        return briefing.draft is not None and not is_awaited

    def _report(self, claim: Claim) -> Claim:
        words = re.findall(r"[\w-]+", claim.value or "waiting")
        if not (outcome := next((word.lower() for word in words if word.lower() in OUTCOMES), None)):
            raise Fault(f"the value must be one of {', '.join(OUTCOMES)}.")
        return replace(claim, value=outcome, booking=next(filter(None, map(self._briefing.code_of, words)), ""))

    def _order(self, claim: Claim, answer: Sequence[Command]) -> Claim:
        """What the venue does not list is a wish like any other."""
        offers = {name.casefold(): name for name in offers_in(self._evidence.context)}
        name, _, figure = claim.value.casefold().rpartition(" ")  # it may copy a price, or give a count
        if offer := offers.get(claim.value.casefold()) or offers.get(name):
            count = re.fullmatch(r"[×x](\d\d?)", figure)
            return replace(claim, value=offer, details=Details(party_size=int(count[1]) if count else None))
        rooms = self._evidence.context.areas
        if claim.value == "any" and any(each.do == "order" and each.value in rooms for each in answer):
            # It is only their second choice, and worth a note if it says which.
            says_which = names_a_kind_of_seat(self._evidence.original[claim.hull])
            return Claim("note", claim.spans, "seating") if says_which else Claim("chat", claim.spans)
        if (unwanted := offers.get(claim.value.casefold().removeprefix("not "))) or claim.value in UNLISTED:
            return replace(claim, value=f"not {unwanted}" if unwanted else claim.value)
        words = "…".join(self._evidence.original[span] for span in claim.spans)
        self._off_the_menu.append(wish := self._claim(Command(words=words, do="note", value="other"), answer))
        return wish

    def _find(self, command: Command) -> tuple[Span, ...]:
        found = self._evidence.original.pieces(command.words)
        if not found or not all(found) or len(found) > (_MOST_PEOPLE if command.do == "party" else _MOST_PIECES):
            raise Fault("these words are not in the message. Copy them exactly.")

        def fit(span: Span) -> tuple[bool, bool]:
            """Of words that stand twice, those that the reader takes for this field, and that are not used yet."""
            is_used = any(span in claim.spans for claim in self.claims)
            return FIELDS.get(command.do) in self._evidence.fields_in([span]), not is_used

        return tuple(max(places, key=fit) for places in found)

    def _is_the_booking_itself(self, claim: Claim) -> bool:
        """A weak model fills its lists with whatever is to hand. An allergy may well mention a day or "two of us"."""
        evidence, fields = self._evidence, self._evidence.fields_in(claim.spans)
        words = " ".join(evidence.original[span] for span in claim.spans)
        alone = evidence.alone(words)
        says_more = evidence.spans_clauses(claim.hull) or evidence.has_unknown(claim.spans)
        says_more |= claim.value == "seating" and len(words.split()) > 2 and not fields  # "not that same table"
        is_a_wish = claim.value in get_args(Kind) and says_more
        is_late = claim.do == "note" and "late" in alone.acts
        is_a_seat = claim.value == "seating" and not fields and names_a_kind_of_seat(words)
        is_a_food = claim.do == "allergy" and not fields and evidence.names_a_food(claim.hull)
        is_a_feast = claim.value == "occasion" and fields <= {"date"} and holds(words, "link.a_feast")
        says_who = claim.do == "note" and fields <= {"party_size"} and holds(words, "link.a_child")
        if alone.notes or is_late or is_a_seat or is_a_food or is_a_feast or says_who:
            return False
        if claim.do == "note" and is_a_wish and fields <= {"party_size"}:
            return False
        sure_name = evidence.whole.restaurant if "restaurant" not in evidence.whole.unsure else None
        is_the_name = bool(sure_name and (words in sure_name or words.endswith(sure_name)))
        is_the_name &= not evidence.spans_clauses(claim.hull)
        asks_for_a_table = alone.stated and alone.intent == "new" and bool(alone.party_size)
        has_values = len(fields) > 1 and not self._foreign
        return is_the_name or has_values or asks_for_a_table or (alone.complete and not alone.unread)
