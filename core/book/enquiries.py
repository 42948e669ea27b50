"""Somebody has written to the staff. They may have no booking, so this keeps the way back to them."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from core.book.actor import Actor
from core.book.venue import Venue
from core.messages import Place, alias
from core.store import Transaction

KEPT_FOR = timedelta(days=14)


@dataclass(frozen=True)
class Enquiry:
    kind: ClassVar[str] = "enquiry"

    key: str
    venue: str
    user: str
    name: str
    language: str
    place: Place

    @staticmethod
    def key_of(actor: Actor, venue: Venue) -> str:
        """It stands where a booking's code would, and cannot be mistaken for one."""
        return "q" + alias(actor.user) + alias(f"{venue.name}|{actor.place and actor.place.key}")

    @classmethod
    def keep(cls, tx: Transaction, actor: Actor, venue: Venue) -> None:
        key, place = cls.key_of(actor, venue), actor.place or Place.direct(actor.user)
        enquiry = cls(key, venue.name, actor.user, actor.name, actor.language, place)
        tx.records.put(key, enquiry, owner=actor.user, until=tx.now + KEPT_FOR)
