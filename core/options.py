"""The operator's settings, as far as the core needs them."""

from dataclasses import dataclass
from datetime import timedelta
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class Options:
    zone: ZoneInfo | None = None
    """For unlisted restaurants."""
    workflow: str = "routing"
    reading_timeout: float | None = 8
    """Seconds for all the model calls that read one message. With None, each has the model's own time-out."""
    battle_pause: timedelta = timedelta(seconds=15)
    """The audience's time after each round."""
    daily_battles: int = 20
    """For each user."""
    daily_plans: int = 10
    """For each user."""
    daily_tokens: int = 5_000_000
    """For everybody together."""
    blocked_words: tuple[str, ...] = ()
    keep_text: timedelta = timedelta(days=3)
