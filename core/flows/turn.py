"""What a flow works with while it answers one message."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Event, Refusal
from core.book.store import BookTransaction
from core.book.venue import Directory
from core.catalogue import Catalogue
from core.messages import Card, Flow, Incoming, Place, Reply
from core.outbox import post
from core.replies.refusals import refusal_text
from core.services import Services


@dataclass
class UnitOfWork:
    """One transaction, with the services beside it. Timers need no more than this."""

    services: Services
    book: Book

    @property
    def tx(self) -> BookTransaction:
        return self.book.tx

    @property
    def now(self) -> datetime:
        return self.tx.now

    @property
    def directory(self) -> Directory:
        return self.services.directory

    def post(self, reply: Reply) -> None:
        post(self.tx, reply)


@dataclass
class Turn(UnitOfWork):
    message: Incoming
    say: Catalogue
    """In the writer's language."""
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

    def actor(self, as_staff: bool = False) -> Actor:
        return Actor(self.user, "staff" if as_staff else "guest", self.name, self.say.language, self.place)

    def accepted(self, outcome: Event | Refusal, booking: Booking) -> Event | None:
        if isinstance(outcome, Refusal):
            self.refuse(outcome, booking, private=True)
            return None
        return outcome

    def refuse(self, refusal: Refusal, booking: Booking | None, *, private: bool = False) -> None:
        self.answer(
            refusal_text(self.say, self.book, self.actor(self.flow == "host"), refusal, booking), private=private
        )

    def answer(self, card: Card | str, *, private: bool = False, ref: str | None = None) -> Card:
        """Give the one direct reply to the message, and return it as posted."""
        card = Card(card) if isinstance(card, str) else card
        if self.asides:
            card = replace(card, text="\n".join(filter(None, (*self.asides, card.text))))
            self.asides.clear()
        only_for = self.user if private or self.private else None
        self.post(Reply(self.place, card, only_for=only_for, via=self.message.via, ref=ref))
        return card
