"""What a model says of one request, and how far that can be believed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from core.reading.reading import Field, Reading
from core.reading.workflows import values
from core.reading.workflows.briefing import Briefing
from core.reading.workflows.checks import FIELDS, Claim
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
    """Every command of the answer passed its checks. If not, the rest is believed only where the reader agrees."""
    foreign: bool

    def all(self, *verbs: Verb) -> list[Claim]:
        return [claim for claim in self.claims if claim.do in verbs]

    def of(self, field: Field) -> list[Claim]:
        return [claim for claim in self.claims if FIELDS.get(claim.do) == field]

    def words(self, claim: Claim) -> str:
        return self.evidence.original[claim.hull]

    @cached_property
    def thorough(self) -> bool:
        """It is sound, and accounts for every value that the reader found. Only such an answer overrules anything."""
        found = (field for field in COUNTED if values.gives(self.builtin, field))
        return self.sound and bool(self.claims) and all(self.of(field) or self.explains_away(field) for field in found)

    def keeps_to(self, field: Field) -> bool:
        """Whether the words for this field were picked with care: any other value among them has narrower words."""
        spans = [span for claim in self.of(field) for span in claim.spans]
        others = self.evidence.fields_in(spans) - {field}
        return all(any(field not in self.evidence.fields_in(c.spans) for c in self.of(other)) for other in others)

    def explains_away(self, field: Field) -> bool:
        """Whether all the words that the reader took for this field belong to something else, as in "Mia turns 7"."""
        sources = self.evidence.sources(field, [self.span])
        return self.foreign or (bool(sources) and self.misread(field) == sources)

    def misread(self, field: Field) -> list[Span]:
        """The reader's phrases of this field for which the model has another use."""
        own = [span for claim in self.of(field) for span in claim.spans]
        uses = [span for claim in self.claims if self._could_hide(claim, field) for span in claim.spans]
        sources = self.evidence.sources(field, [self.span])
        return [each for each in sources if any(map(each.overlaps, uses)) and not any(map(each.overlaps, own))]

    def _could_hide(self, claim: Claim, field: Field) -> bool:
        """Words that hold several of the booking's values are the booking, whatever a model calls them."""
        if claim.do in ("book", "free", "off_topic", "change", "cancel", "list"):
            return claim.do in ("cancel", "list") or (claim.do == "change" and bool(claim.value))
        if self.evidence.fields_in(claim.spans) - {field, FIELDS.get(claim.do)}:
            return False
        return self.evidence.has_unknown(claim.spans) or claim.do in (*FIELDS, "ask")
