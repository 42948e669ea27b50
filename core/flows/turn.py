"""What a flow works with while it answers one message."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Event, Refusal
from core.book.store import BookTransaction
from core.book.venue import Directory
from core.catalogue import Catalogue
from core.dialogue.conversation import LIFE, Focus, OpenQuestion, Option, with_pushed
from core.dialogue.frames import Frame
from core.dialogue.scene import Scene
from core.messages import Card, Flow, Incoming, Place, Reply
from core.outbox import post
from core.reading.reading import Field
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
        return self.book.now

    @property
    def directory(self) -> Directory:
        return self.book.directory

    def post(self, reply: Reply) -> str:
        return post(self.tx, reply)


@dataclass(frozen=True)
class Prompt:
    """The question with which a turn's card ends."""

    frame: Frame
    """As it stands once this has been asked."""
    card: Card
    asking: tuple[Field, ...] = ()
    options: tuple[Option, ...] = ()
    private: bool = False


@dataclass
class Turn(UnitOfWork):
    scene: Scene
    say: Catalogue
    """In the writer's language."""
    stack: list[OpenQuestion]
    flow: Flow | None = None
    outcomes: list[Card] = field(default_factory=list)
    """They are joined into one card at the end."""
    private: bool = False
    """Only the writer sees that card."""
    ping: str | None = None
    ref: str | None = None
    extra_options: list[Option] = field(default_factory=list)
    after_reply: list[Callable[[Card], object]] = field(default_factory=list)
    """Work that must queue behind the card. Each is given the card as it was posted."""
    meals_quoted: list[tuple[str, ...]] = field(default_factory=list)
    """The menus of each meal that the card gives a price for."""
    asks_again: bool = False
    """The open question is to end the card even if it has not changed."""
    lets_it_rest: bool = False
    """The writer is not ready to answer the open question, so it is not put again."""
    draft_refused: bool = False
    """The draft that the next commands would edit could not be opened, so they must not fall on another."""
    erased: bool = False
    """The writer has been forgotten, so nothing of this turn may be stored."""

    @property
    def message(self) -> Incoming:
        return self.scene.message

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

    def enter(self, flow: Flow) -> None:
        """A message that does several things goes by the first that concerns a booking."""
        if self.flow in (None, "question", "help"):
            self.flow = flow

    def answer(self, card: Card | str, *, private: bool = False) -> None:
        card = Card(card) if isinstance(card, str) else card
        if card not in self.outcomes:
            self.outcomes.append(card)
        self.private |= private

    def refuse(
        self, refusal: Refusal, booking: Booking | None = None, *, as_staff: bool = False, private: bool = False
    ) -> None:
        text = refusal_text(self.say, self.book, self.actor(as_staff), refusal, booking)
        self.answer(Card(text, tone="refusal"), private=private)

    def accepted(self, outcome: Event | Refusal, booking: Booking, *, as_staff: bool = False) -> Event | None:
        """The event; or None, once the writer has been told privately why not."""
        if isinstance(outcome, Refusal):
            self.refuse(outcome, booking, as_staff=as_staff, private=True)
            return None
        return outcome

    def focus_on(self, booking: Booking) -> None:
        Focus.set_on(self.tx, self.user, self.scene.conversation.place, booking)

    @property
    def frame(self) -> Frame | None:
        return self.stack[-1].frame if self.stack else None

    def push(self, frame: Frame) -> None:
        self.stack[:] = with_pushed(self.stack, OpenQuestion(frame, self.now + LIFE))

    def update(self, frame: Frame) -> None:
        self.stack[-1] = replace(self.stack[-1], frame=frame)

    def pop(self) -> None:
        self.stack.pop()

    def close(self, is_over: Callable[[Frame], bool]) -> None:
        """Take questions off the stack, wherever they are in it."""
        self.stack[:] = (question for question in self.stack if not is_over(question.frame))

    def raise_question(self, is_it: Callable[[OpenQuestion], bool]) -> bool:
        """Bring one to the top of the stack. False if there is none."""
        question = next(filter(is_it, reversed(self.stack)), None)
        if question and question is not self.stack[-1]:
            self.stack.remove(question)
            self.stack[:] = with_pushed(self.stack, question)
        return question is not None
