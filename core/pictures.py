"""What a picture shows, as data. It is drawn only when its card is sent. Every string is plain text, already worded."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class MenuPicture:
    """A battle's dish, set like a fine menu."""

    heading: str
    dish: str
    description: str
    price: str
    facts: tuple[tuple[str, str], ...]
    quote: str
    quote_by: str
    kind: Literal["menu"] = "menu"


@dataclass(frozen=True)
class Stay:
    first: int
    """Minutes from the midnight that starts the day."""
    last: int
    label: str
    state: Literal["expected", "seated", "over", "overdue", "overstay", "held", "blocked"] = "expected"
    allergy: bool = False


@dataclass(frozen=True)
class EveningPicture:
    """Tables by time. Stays may overlap on one row, as they do at a counter."""

    heading: str
    rows: tuple[tuple[str, tuple[Stay, ...]], ...]
    legend: tuple[tuple[str, str], ...]
    """A `Stay.state`, or `allergy`, with its name."""
    now: int | None = None
    kind: Literal["evening"] = "evening"


@dataclass(frozen=True)
class BarChart:
    heading: str
    bars: tuple[tuple[str, int], ...]
    kind: Literal["bars"] = "bars"


@dataclass(frozen=True)
class Picture:
    name: str
    """A file name that ends in `.png`."""
    alt: str
    shows: MenuPicture | EveningPicture | BarChart
