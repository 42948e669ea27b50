"""What one user has asked for in one conversation, and has not yet confirmed."""

import hashlib
import secrets
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import ClassVar, Literal

from core.book.booking import Asked, Booking
from core.book.events import Request
from core.book.notes import Note
from core.book.reservations import Order
from core.book.venue import DAY
from core.flows.turn import Turn
from core.messages import Flow, Place
from core.reading.reading import Field, Reading
from core.store import Transaction

LIFE = timedelta(days=1)

Purpose = Literal["new", "modify", "cancel", "call_time", "closure", "forget"]
_FLOWS: dict[Purpose, Flow] = {
    "new": "new",
    "modify": "modify",
    "cancel": "cancel",
    "call_time": "modify",
    "closure": "host",
    "forget": "help",
}


@dataclass(frozen=True)
class Draft:
    kind: ClassVar[str] = "draft"

    user: str
    place: Place
    purpose: Purpose = "new"
    code: str | None = None
    """The booking to change or cancel."""
    terms: str = ""
    """That booking's terms when the draft was last shown."""
    was: Asked | None = None
    """Its day, minute and party then."""

    restaurant: str | None = None
    day: date | None = None
    minute: int | None = None
    party_size: int | None = None
    notes: tuple[Note, ...] = ()
    """Only those given in this conversation, so that they may be shown in it."""

    day_options: tuple[date, ...] = ()
    time_options: tuple[int, ...] = ()
    meal: Literal["morning", "lunch", "evening"] | None = None
    full_at: tuple[date, int] | None = None
    """The day and minute that were refused as full, for the waitlist."""
    held_over: Reading | None = None
    """The change that was asked for, while the guest says which booking is meant."""

    by_staff: bool = False
    guest_name: str = ""
    table: str | None = None
    """The table to block."""

    asking: tuple[Field, ...] = ()
    offers: tuple[Reading, ...] = ()
    """What each button of the last card says, as if it had been typed."""
    token: str = ""
    """New with every card, so that the buttons of older ones stop working."""
    interrupted: bool = False
    """The bot has since asked something else here, and a typed yes answers that."""
    misses: int = 0
    heard: str = ""
    """The id of the last message, command or tap."""

    @property
    def flow(self) -> Flow:
        return "host" if self.by_staff else _FLOWS[self.purpose]

    @property
    def private(self) -> bool:
        return self.by_staff or self.purpose == "forget"

    @property
    def missing(self) -> tuple[Field, ...]:
        values: dict[Field, object] = {
            "restaurant": self.restaurant,
            "date": self.day,
            "time": self.minute,
            "party_size": self.party_size,
        }
        return tuple(field for field, value in values.items() if value is None)

    @property
    def request(self) -> Request:
        return Request(self.restaurant, self.day, self.minute, self.party_size)

    @property
    def order(self) -> Order:
        return Order(self.request, self.guest_name, self.notes)

    @property
    def calendar_day(self) -> date | None:
        return self.day and self.day + timedelta(days=(self.minute or 0) // DAY)

    @property
    def substance(self) -> tuple[object, ...]:
        """What a read-back would show."""
        return self.restaurant, self.day, self.minute, self.party_size, self.notes, self.guest_name

    def about(self, booking: Booking) -> "Draft":
        """The draft as a change of this booking. What the guest has already asked to change stays asked for."""
        day, minute, size = self.was or (self.day, self.minute, self.party_size)
        return replace(
            self,
            code=booking.code,
            terms=booking.terms,
            was=booking.asked,
            restaurant=booking.restaurant,
            day=booking.day if self.day == day else self.day,
            minute=booking.minute if self.minute == minute else self.minute,
            party_size=booking.party_size if self.party_size == size else self.party_size,
            held_over=None,
        )


def find(tx: Transaction, user: str, place: Place) -> Draft | None:
    return tx.records.get(Draft, _key(user, place))


def keep(turn: Turn, draft: Draft, *asking: Field, offers: tuple[Reading, ...] = ()) -> Draft:
    """Store the draft as it is about to be shown."""
    token = mark(draft.user) + secrets.token_hex(4)
    draft = replace(draft, asking=asking, offers=offers, token=token, heard=turn.message.id, interrupted=False)
    turn.tx.records.put(_key(draft.user, draft.place), draft, owner=draft.user, until=turn.now + LIFE)
    return draft


def interrupt(tx: Transaction, user: str, place: Place) -> None:
    if draft := find(tx, user, place):
        tx.records.put(_key(user, place), replace(draft, interrupted=True), owner=user, until=tx.now + LIFE)


def drop(turn: Turn, draft: Draft) -> None:
    turn.tx.records.delete(Draft, _key(draft.user, draft.place))


def behind_button(turn: Turn, token: str) -> Draft | None:
    """The draft whose newest card carries this token. Otherwise the tapper is told why not, privately."""
    if not token.startswith(mark(turn.user)):
        turn.answer(turn.say("talk.not_your_button"), private=True)
        return None
    draft = next((d for d in turn.tx.records.all(Draft, owner=turn.user) if d.token == token), None)
    if draft is None:
        turn.answer(turn.say("talk.outdated"), private=True)
    return draft


def open_on(tx: Transaction, platform: str) -> list[Draft]:
    return tx.records.all(Draft, prefix=f"{platform}:")


def _key(user: str, place: Place) -> str:
    return f"{place.key}|{user}"


def mark(user: str) -> str:
    """Names a user in a button's id."""
    return hashlib.sha256(user.encode()).hexdigest()[:8]
