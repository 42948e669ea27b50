"""The state of a plan."""

from dataclasses import dataclass, replace
from datetime import date
from typing import ClassVar, Literal

from core.book.notes import Note
from core.reading.reading import Reading

MOST_PARTS = 4
MOST_ADVICE = 3


@dataclass(frozen=True)
class Wish:
    """What the built-in reader found in the task. No model adds to it."""

    restaurant: str | None = None
    dates: tuple[date, ...] = ()
    span: tuple[date, date] | None = None
    times: tuple[int, ...] = ()
    time_choice: bool = False
    meal: Literal["morning", "lunch", "evening"] | None = None
    party_size: int | None = None
    notes: tuple[Note, ...] = ()

    @classmethod
    def of(cls, reading: Reading) -> "Wish":
        return cls(**{name: getattr(reading, name) for name in vars(cls())})


@dataclass(frozen=True)
class Advice:
    logical: str
    creative: str


@dataclass(frozen=True)
class Part:
    title: str
    status: Literal["thinking", "needs_advice", "settled", "open"] = "thinking"
    summary: str = ""
    """The synthesiser's latest merge."""
    gap: str = ""
    """What that merge lacks."""
    advice: tuple[Advice, ...] = ()

    @property
    def done(self) -> bool:
        return self.status in ("settled", "open")


@dataclass(frozen=True)
class Outline:
    summary: str
    steps: tuple[str, ...]
    restaurant: str | None
    """A listed venue, or the place that the guest named."""
    topics: tuple[str, ...]
    """Keys of the venue's facts that bear on the plan."""


@dataclass(frozen=True)
class Plan:
    kind: ClassVar[str] = "plan"

    task: str
    wish: Wish
    parts: tuple[Part, ...] = ()
    outline: Outline | None = None

    @property
    def current(self) -> Part | None:
        return next((part for part in self.parts if not part.done), None)

    def with_current(self, new: Part) -> "Plan":
        current = self.current
        return replace(self, parts=tuple(new if part is current else part for part in self.parts))
