"""What a model says of one request, and how far that can be believed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.book.events import Request
from core.reading.reading import Field, Reading
from core.reading.topics import holds
from core.reading.workflows import values
from core.reading.workflows.briefing import Briefing, is_slight
from core.reading.workflows.claim import FIELDS, REQUESTS, WISHES, Claim, spans_of
from core.reading.workflows.evidence import COUNTED, Evidence
from core.reading.workflows.quotes import Span
from core.reading.workflows.schemas import Verb


@dataclass(frozen=True)
class Opinion:
    builtin: Reading
    span: Span
    """Where the request stands in the message."""
    claims: Sequence[Claim]
    evidence: Evidence
    briefing: Briefing
    sound: bool
    """Nearly every command passed its checks. If not, the rest is believed only where the reader agrees."""
    foreign: bool
    failed: Collection[Verb] = ()
    """The commands that did not pass. What they were about stays as the reader found it."""

    def all(self, *verbs: Verb) -> list[Claim]:
        return [claim for claim in self.claims if claim.do in verbs]

    def of(self, field: Field) -> list[Claim]:
        return [claim for claim in self.claims if FIELDS.get(claim.do) == field]

    def words(self, claim: Claim) -> str:
        """With the gaps between its pieces, unless the booking's values stand there, or chat in a wish."""
        original, gaps = self.evidence.original, claim.hull.without(claim.spans)
        others = self.all("restaurant", "chat", "ask", "name", "book") if claim.do == "note" else self.all("restaurant")
        others += [each for each in self.all("party") if self._fills(each, gaps) and not each.hull.holds(claim.hull)]
        has_values = self.evidence.fields_in(gaps) or any(each.hull.overlaps(gap) for each in others for gap in gaps)
        return " … ".join(_with_its_marks(original[span]) for span in (claim.spans if has_values else [claim.hull]))

    def _fills(self, claim: Claim, gaps: Sequence[Span]) -> bool:
        """Whether it leaves nothing of them that could matter to the kitchen."""
        rest = [each for gap in gaps for each in gap.without([claim.hull])]
        is_idle = all(is_slight(self.evidence.original[each].strip(" ,.、。")) for each in rest)
        return is_idle and not any(map(self.evidence.names_a_food, gaps))

    @cached_property
    def thorough(self) -> bool:
        """It is sound, and accounts for every value that the reader found. Only such an answer overrules anything."""
        failed = {FIELDS.get(verb) for verb in self.failed}
        if self.all("choose") and self.builtin.choice and not self.builtin.times:  # "the latest" is only an option
            failed |= {"date", "time"}
        found = (field for field in COUNTED if values.gives(self.builtin, field) and field not in failed)
        is_accounted_for = (self.of(field) or self.explains_away(field) or self.repeats(field) for field in found)
        return self.sound and bool(self.claims) and all(is_accounted_for)

    @cached_property
    def flawless(self) -> bool:
        """It is thorough, made no slip, and has a command for each clause. Only plain words still stand against it."""
        spans = spans_of(self.claims)
        is_disputed = any(claim.disputed for claim in self.claims)
        return self.thorough and not self.failed and not is_disputed and self.evidence.is_covered(self.span, spans)

    @property
    def slipped_once(self) -> bool:
        """It is thorough but for one value, and that says nothing against its other commands."""
        return self.thorough and len(self.failed) == 1 and set(self.failed) <= {*FIELDS, "name"}

    @property
    def is_swallowed(self) -> bool:
        """One command has quoted every clause, and so has told none of them apart."""
        clauses = self.evidence.clauses_of(self.span)
        return any(all(map(claim.hull.overlaps, clauses)) for claim in self.claims)

    @property
    def meant(self) -> Request | None:
        """The booking that the request is about."""
        return self.briefing.first_of(claim.value for claim in self.all("book", "change", "cancel"))

    def repeats(self, field: Field) -> bool:
        """Whether the reader's value is only what the booking or the draft has already."""
        stays = self.briefing.bookings.get(self.briefing.in_hand or "") if self.all("discard") else None
        table = self.meant or (stays if self.briefing.changes_a_booking else None) or self.briefing.draft
        either = self.builtin.either
        if table and either and table.minute in either.times and self.all("affirm") and field != "date":
            return True  # "10 it is"
        return table is not None and values.is_that_of(values.only(self.builtin, field), table)

    def keeps_to(self, field: Field) -> bool:
        """Whether the words for this field were picked with care: any other value among them has narrower words."""
        spans = spans_of(self.of(field))
        others = self.evidence.fields_in(spans) - {field}
        return all(any(field not in self.evidence.fields_in(c.spans) for c in self.of(other)) for other in others)

    def explains_away(self, field: Field) -> bool:
        """Whether all the words that the reader took for this field belong to something else, as in "Mia turns 7"."""
        sources = self.evidence.sources(field, [self.span])
        if not sources and self.builtin.either and self.all("time", "party") and not self.of(field):
            return field != "date"  # a bare number, which the reader only took for this once the message was cut
        if (
            not sources and self.builtin.wish and all(claim.details.meal for claim in self.of(field))
        ):  # the "latest" of "the latest Friday"
            others = (claim for claim in self.claims if claim.do not in ("book", "free", "time"))
            return self.foreign or any(values.gives(self.evidence.alone(self.words(c)), field) for c in others)
        is_a_swap = self.builtin.party_change == -1 and holds(self.builtin.text, "link.in_its_place")
        if field == "party_size" and is_a_swap and self.all("remove_note") and not self.all(*FIELDS):
            return True  # "Al can't come, so I'm bringing Bo instead"
        return self.foreign or (bool(sources) and self.misread(field) == sources)

    def misread(self, field: Field) -> list[Span]:
        """The reader's phrases of this field for which the model has another use."""
        own = spans_of(self.of(field))
        uses = spans_of(claim for claim in self.claims if self._could_hide(claim, field))
        sources = self.evidence.sources(field, [self.span])
        return [each for each in sources if any(map(each.overlaps, uses)) and not any(map(each.overlaps, own))]

    def _is_about_a_fact(self, ask: Claim) -> bool:
        """The reader finds a question too, or at least no request for a table."""
        is_a_fact = any(ask.value in venue.topics for venue in self.evidence.context.listed)
        asks_for_nothing = not self.builtin.stated or self.builtin.intent == "question"
        return (is_a_fact and asks_for_nothing) or bool(self.builtin.questions and not self.builtin.is_whole_request)

    def _could_hide(self, claim: Claim, field: Field) -> bool:
        """Words that hold several values are the booking, whatever a model calls them, unless it found others."""
        is_aside = claim.do in ("chat", "affirm", "discard", "allergy", "ask", "phoned", "remove_note", *WISHES)
        is_in_passing = field in self.builtin.unsure or self.builtin.intent == "off_topic"
        if claim.booking or (is_aside and is_in_passing):  # "the Friday one is confirmed"
            return True
        if claim.do == "chat" and self.all("discard") and self.briefing.has_a_new_draft:  # "oh, it's Monday. Forget it"
            return True
        if claim.do == "choose" and self.builtin.either:  # the "one" of "the near one"
            return True
        if claim.is_a_sum and not self.all("book"):
            return True  # it has made a sum of the figures
        is_an_enquiry = claim.do == "free" and self.evidence.has_unknown(claim.spans) and self.briefing.has(field)
        if is_an_enquiry and not self.evidence.as_answer(self.words(claim), field).complete and field == "party_size":
            return not self.evidence.speaks_of_people(claim.spans)  # "is that the only one?"
        has_a_topic = claim.do == "ask" and claim.value and self.evidence.has_unknown(claim.spans)
        if claim.do == "ask" and self._is_about_a_fact(claim) and not self.all(*REQUESTS, *FIELDS):
            return True  # "can we park on a Saturday at about 7?"
        if (
            is_aside
            and self.briefing.current != Request()
            and (has_a_topic or not self.evidence.is_a_value(claim.spans))
        ):
            return True  # with a table in hand, the worst that can come of it is that nothing changes
        if claim.do in ("book", "free", "off_topic", "change", "cancel", "list"):
            return claim.do in ("cancel", "list") or (claim.do == "change" and bool(claim.value))
        others = self.evidence.fields_in(claim.spans) - {field, FIELDS.get(claim.do)}
        if others and not any(not each.hull.overlaps(claim.hull) for each in self.all(*FIELDS, "cancel", "staff")):
            return claim.do == "staff" and not (
                self.is_swallowed and self.builtin.intent == "new" and self.builtin.stated
            )
        is_a_bare_number = self.builtin.either is not None and len(self.claims) > 1
        return (
            self.evidence.has_unknown(claim.spans)
            or is_a_bare_number
            or claim.do in (*FIELDS, "ask", "name", "choose", *WISHES)
        )


def _with_its_marks(words: str) -> str:
    """A quotation is found without the brackets at its ends."""
    for opening, closing in ("()", "「」", "（）"):
        marks = [letter for letter in words if letter in (opening, closing)]
        words = opening * (marks[:1] == [closing]) + words + closing * (marks[-1:] == [opening])
    return words
