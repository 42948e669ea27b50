"""What a flow works with while it answers one message."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from core.booking.venue import Directory, Venue
from core.catalogue import Catalogue
from core.messages import Card, Flow, Incoming, Place, Reply
from core.outbox import post
from core.services import Services
from core.store import Transaction


@dataclass
class Desk:
    """One transaction, with the services beside it. Timers need no more than this."""

    tx: Transaction
    services: Services

    @property
    def now(self) -> datetime:
        return self.tx.now

    @property
    def directory(self) -> Directory:
        return self.services.directory

    @property
    def actor(self) -> str:
        """Who a booking's history names."""
        return "maitre"

    def sole_venue(self) -> Venue | None:
        """The venue that is meant when no place is named."""
        return self.directory.venues[0] if len(self.directory.venues) == 1 else None

    def post(self, reply: Reply) -> None:
        post(self.tx, reply)


@dataclass
class Turn(Desk):
    message: Incoming
    say: Catalogue
    """In the writer's language."""
    zone: ZoneInfo
    """The zone of unlisted restaurants."""
    flow: Flow | None = None
    private: bool = False
    """Only the writer sees the answer."""
    asides: list[str] = field(default_factory=list)
    """Sentences that open the answer, such as the reply to a side question."""

    @property
    def user(self) -> str:
        return self.message.user

    @property
    def name(self) -> str:
        return self.message.name or self.user.partition(":")[2]

    @property
    def place(self) -> Place:
        return self.message.place

    @property
    def actor(self) -> str:
        return self.user

    def zone_of(self, restaurant: str | None) -> ZoneInfo:
        """With no restaurant named, the zone that the listed venues share, if they do."""
        if restaurant:
            venue = self.directory.find(restaurant)
            return venue.zone if venue else self.zone
        zones = {venue.zone for venue in self.directory.venues}
        return zones.pop() if len(zones) == 1 else self.zone

    def today(self, restaurant: str | None) -> date:
        return self.now.astimezone(self.zone_of(restaurant)).date()

    def answer(self, card: Card | str, *, private: bool = False, ref: str | None = None) -> Card:
        """Give the one direct reply to the message, and return it as posted."""
        card = Card(card) if isinstance(card, str) else card
        if self.asides:
            card = replace(card, text="\n".join(filter(None, (*self.asides, card.text))))
            self.asides.clear()
        only_for = self.user if private or self.private else None
        self.post(Reply(self.place, card, only_for=only_for, via=self.message.via, ref=ref))
        return card
