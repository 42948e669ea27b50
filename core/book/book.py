"""The book as one transaction sees it."""

from dataclasses import dataclass, field
from datetime import date, datetime
from zoneinfo import ZoneInfo

from core.book.actor import Actor
from core.book.booking import Booking
from core.book.events import Event
from core.book.store import BookTransaction
from core.book.venue import Directory, Venue


@dataclass(frozen=True)
class Book:
    tx: BookTransaction
    directory: Directory
    zone: ZoneInfo
    """That of unlisted restaurants."""
    events: list[Event] = field(default_factory=list)
    """All that has happened so far, with what followed from it, such as an offer to the waitlist."""

    @property
    def now(self) -> datetime:
        return self.tx.now

    def zone_of(self, restaurant: str | None) -> ZoneInfo:
        return self.directory.zone_of(restaurant, self.zone)

    def today(self, restaurant: str | None) -> date:
        return self.now.astimezone(self.zone_of(restaurant)).date()

    def venue_of(self, booking: Booking) -> Venue | None:
        return None if booking.call else self.directory.find(booking.restaurant)

    def owned_by(self, user: str) -> list[Booking]:
        """Their coming bookings, without those that they took for a guest as staff."""
        return [booking for booking in self.tx.bookings.upcoming(owner=user) if not booking.by_staff]

    def may_manage(self, actor: Actor, booking: Booking) -> bool:
        """Only the owner and the venue's staff see, change or cancel a booking."""
        if actor.is_staff:
            venue = self.venue_of(booking)
            return venue is not None and actor.user in venue.staff
        return booking.owner == actor.user and not booking.by_staff

    def find(self, actor: Actor, code: str) -> Booking | None:
        """Somebody else's booking is as good as not there."""
        booking = self.tx.bookings.get(code)
        return booking if booking and self.may_manage(actor, booking) else None
