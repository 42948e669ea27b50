"""What the core is given to work with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from core.book.book import Book
from core.book.store import BookTransaction
from core.book.venue import Directory
from core.model import Model
from core.options import Options
from core.store import Store
from core.track_record import TrackRecord

Clock = Callable[[], datetime]


@dataclass(eq=False)
class Services:
    store: Store[BookTransaction]
    clock: Clock
    directory: Directory
    """Replaced when the venue file is edited. A `Book` keeps the one that its transaction began with."""
    model: Model | None = None
    options: Options = field(default_factory=Options)
    track_record: TrackRecord = field(default_factory=TrackRecord)

    def book(self, tx: BookTransaction, user_zone: str = "") -> Book:
        """Unlisted restaurants are in the operator's zone, else the first venue's, else the user's own."""
        zone = self.options.zone or next((venue.zone for venue in self.directory.venues), None)
        return Book(tx, self.directory, zone or _zone_named(user_zone))


def _zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name or str(UTC))
    except (ZoneInfoNotFoundError, ValueError):
        return ZoneInfo(str(UTC))
