"""A model's command once it has passed its checks, and the two ways in which it may fail them."""

from collections.abc import Iterable
from dataclasses import dataclass

from core.reading.reading import Details, Field
from core.reading.workflows.quotes import Span
from core.reading.workflows.schemas import Verb

FIELDS: dict[Verb, Field] = {"restaurant": "restaurant", "date": "date", "time": "time", "party": "party_size"}
WISHES: tuple[Verb, ...] = ("order", "note")
REQUESTS: tuple[Verb, ...] = ("book", "change", "cancel", "list", "free")
"""Each begins a request of its own."""


@dataclass(frozen=True)
class Claim:
    do: Verb
    spans: tuple[Span, ...]
    """Where its words stand in the message."""
    value: str = ""
    booking: str = ""
    """The code of the one that a restaurant's answer is about."""
    details: Details = Details()
    """The value, resolved."""
    disputed: Details | None = None
    """The model's own value, where the reader gets `details` from the same plain words."""
    is_fallback: bool = False
    """The guest wants it only if their first choice cannot be had."""
    is_reworded: bool = False
    """Its value is the note itself, pieced together from what the guest has written so far."""
    is_miscounted: bool = False
    """Its plain words still count, though its value was not theirs."""

    @property
    def is_a_sum(self) -> bool:
        """It asks for a total, and names its terms."""
        return self.do == "ask" and self.value.startswith("total ")

    @property
    def hull(self) -> Span:
        return Span(min(span.start for span in self.spans), max(span.end for span in self.spans))


def spans_of(claims: Iterable[Claim]) -> list[Span]:
    return [span for claim in claims for span in claim.spans]


class Fault(Exception):
    """Says what is wrong with a command, in a sentence that the agent can be sent back with."""


class Doubt(Fault):
    """The reader cannot see how the words give the value. A few are forgiven, in an answer with no other fault."""

    def __init__(self, reason: str, claim: Claim) -> None:
        super().__init__(reason)
        self.claim = claim
