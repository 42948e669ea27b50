"""What is remembered of one person in one thread: a stack of open questions, the last few turns, and a focus."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import ClassVar

from core.book.booking import Booking
from core.dialogue.commands import Command
from core.dialogue.frames import Frame, NewBooking
from core.messages import Place, Style
from core.reading.reading import Details, Field
from core.store import Transaction

LIFE = timedelta(days=1)
"""How long a question stays open."""
FOCUS_IN_A_DM = timedelta(hours=1)
"""A DM is one endless conversation, so there "it" soon stops meaning the last booking."""
FOLLOW_UP = timedelta(hours=1)
"""How long talk that began no booking is remembered, so that "that day, then" can be understood."""
MOST_TURNS = 8


@dataclass(frozen=True)
class Option:
    """A button under a question. Typing its label does the same."""

    label: str
    commands: tuple[Command, ...]
    style: Style = "plain"
    listed: bool = False
    """It is one of the alternatives that "the second one" counts."""
    closest: bool = False
    """Of those, it is the nearest to what was refused."""
    menu: str = ""
    """The label of the drop-down list that it is in. Empty for a button."""


@dataclass(frozen=True)
class OpenQuestion:
    frame: Frame
    until: datetime
    asking: tuple[Field, ...] = ()
    options: tuple[Option, ...] = ()
    token: str = ""
    """In its buttons' ids, and new whenever the card changes. Empty until it has been asked."""
    card: str = ""
    """The outbox's key of the message that first showed it as it is now."""
    misses: int = 0

    @property
    def alternatives(self) -> list[Option]:
        return [option for option in self.options if option.listed]


@dataclass(frozen=True)
class Conversation:
    kind: ClassVar[str] = "conversation"

    user: str
    place: Place
    stack: tuple[OpenQuestion, ...] = ()
    """The last is the one that "yes" answers."""
    heard: str = ""
    """The id of the last message, command or tap."""
    after_allergy: bool = False
    """The last message gave an allergy, so the next may continue it."""

    @classmethod
    def load(cls, tx: Transaction, user: str, place: Place) -> "Conversation":
        stored = tx.records.get(cls, _key(user, place))
        return stored.current(tx.now) if stored else cls(user, place)

    @classmethod
    def holding(cls, tx: Transaction, user: str, token: str) -> "Conversation | None":
        """A private card may be tapped somewhere else than where it was asked for, as in a DM."""
        theirs = (stored.current(tx.now) for stored in tx.records.all(cls, owner=user))
        return next((each for each in theirs if any(question.token == token for question in each.stack)), None)

    @classmethod
    def open_in(cls, tx: Transaction, prefix: str) -> list["Conversation"]:
        """Everybody's, in the places whose keys start so."""
        return [each for stored in tx.records.all(cls, prefix=prefix) if (each := stored.current(tx.now)).stack]

    @property
    def top(self) -> OpenQuestion | None:
        return self.stack[-1] if self.stack else None

    def current(self, now: datetime) -> "Conversation":
        return replace(self, stack=tuple(question for question in self.stack if question.until > now))

    def save(self, tx: Transaction) -> None:
        if self.stack or self.after_allergy:
            until = max((question.until for question in self.stack), default=tx.now + LIFE)
            tx.records.put(_key(self.user, self.place), self, owner=self.user, until=until)
        else:
            tx.records.delete(Conversation, _key(self.user, self.place))


def with_pushed(stack: Iterable[OpenQuestion], question: OpenQuestion) -> tuple[OpenQuestion, ...]:
    """Those below stay if they resume, or have yet to be asked."""
    return (*(below for below in stack if below.frame.resumes or not below.token), question)


@dataclass(frozen=True)
class Exchange:
    """A message, and the bot's answer to it."""

    id: str
    at: datetime
    text: str
    asked: tuple[Field, ...]
    """What the bot was waiting for when it came."""
    answer: str
    menus: tuple[str, ...] = ()
    """The one meal that the answer put forward, so that "that one, then" can order it."""

    @property
    def is_a_command(self) -> bool:
        return self.text.lstrip().startswith(("/", "／"))


@dataclass(frozen=True)
class Transcript:
    """Apart from the conversation, because people's text may have to go sooner than their draft."""

    kind: ClassVar[str] = "transcript"

    exchanges: tuple[Exchange, ...] = ()
    earlier: tuple[Exchange, ...] = ()
    """The writer's side of talk that is finished, for a model to look back on."""

    @classmethod
    def load(cls, tx: Transaction, conversation: Conversation) -> "Transcript":
        return tx.records.get(cls, _key(conversation.user, conversation.place)) or cls()

    def find(self, message_id: str | None) -> Exchange | None:
        return next((exchange for exchange in self.exchanges if exchange.id == message_id), None)

    def finished(self) -> "Transcript":
        """The bot's answers go, since they may speak of other people."""
        return Transcript(earlier=(*self.earlier, *(replace(each, answer="") for each in self.exchanges)))

    def save(self, tx: Transaction, conversation: Conversation, keep_text: timedelta) -> None:
        key, kept = _key(conversation.user, conversation.place), self.exchanges[-MOST_TURNS:]
        since = tx.now - min(FOLLOW_UP, keep_text / 2)
        earlier = tuple(each for each in self.earlier if each.at > since)[::-1][: MOST_TURNS - len(kept)][::-1]
        if turns := (*earlier, *kept):
            until = min(turns[0].at + keep_text, tx.now + (LIFE if conversation.stack else FOLLOW_UP))
            tx.records.put(key, Transcript(kept, earlier), owner=conversation.user, until=until)
        else:
            tx.records.delete(Transcript, key)


@dataclass(frozen=True)
class DroppedDraft:
    """Kept a little while, for the guest who wants that table after all."""

    kind: ClassVar[str] = "dropped_draft"

    draft: NewBooking

    def save(self, tx: Transaction, user: str, place: Place, keep_text: timedelta) -> None:
        tx.records.put(_key(user, place), self, owner=user, until=tx.now + min(keep_text, FOLLOW_UP))

    @classmethod
    def take(cls, tx: Transaction, user: str, place: Place) -> NewBooking | None:
        dropped = tx.records.get(cls, _key(user, place))
        tx.records.delete(cls, _key(user, place))
        return dropped.draft if dropped else None


@dataclass(frozen=True)
class Suggestion:
    """The last change that somebody has asked for in another's thread. It holds none of their words."""

    kind: ClassVar[str] = "suggestion"

    details: Details
    overheard: bool = False
    """The bot said nothing to it, so the owner's plain yes to a card is not to this."""

    @classmethod
    def load(cls, tx: Transaction, place: Place) -> "Suggestion | None":
        return tx.records.get(cls, place.key)

    def save(self, tx: Transaction, user: str, place: Place) -> None:
        tx.records.put(place.key, self, owner=user, until=tx.now + LIFE)

    @classmethod
    def drop(cls, tx: Transaction, place: Place) -> None:
        tx.records.delete(cls, place.key)


@dataclass(frozen=True)
class Focus:
    """The booking that a user last dealt with in a conversation."""

    kind: ClassVar[str] = "focus"

    code: str

    @classmethod
    def load(cls, tx: Transaction, user: str, place: Place) -> str | None:
        focus = tx.records.get(cls, _key(user, place))
        return focus.code if focus else None

    @classmethod
    def set_on(cls, tx: Transaction, user: str, place: Place, booking: Booking) -> None:
        until = booking.ends_at if place.thread else tx.now + FOCUS_IN_A_DM
        tx.records.put(_key(user, place), cls(booking.code), owner=user, until=until)


def _key(user: str, place: Place) -> str:
    return f"{place.key}|{user}"
