"""What the core is given to work with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from core.booking.venue import Directory
from core.model import Model
from core.store import Store

Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Options:
    """The operator's settings, as far as the core needs them."""

    zone: ZoneInfo | None = None
    """For unlisted restaurants."""
    workflow: str = "routing"
    daily_battles: int = 20
    """For each user."""
    daily_plans: int = 10
    """For each user."""
    daily_tokens: int = 5_000_000
    """For everybody together."""
    blocked_words: tuple[str, ...] = ()
    keep_text: timedelta = timedelta(days=3)


@dataclass(frozen=True)
class Services:
    store: Store
    clock: Clock
    directory: Directory
    model: Model | None = None
    options: Options = field(default_factory=Options)
