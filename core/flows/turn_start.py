"""Loads what a turn starts from."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import ClassVar

from core.book.book import Book
from core.book.groups import tied_to
from core.book.invitations import Invitation, invitations_of
from core.book.polls import poll_in
from core.book.store import BookTransaction
from core.catalogue import DEFAULT_LANGUAGE, catalogue
from core.dialogue.buttons import token_in
from core.dialogue.conversation import Conversation, Focus, Suggestion, Transcript
from core.dialogue.frames import NewBooking, Unprompted
from core.dialogue.hearing import Thread
from core.dialogue.scene import Scene
from core.flows.runs.control import runs_here
from core.flows.turn import Turn
from core.messages import Incoming
from core.outbox import card_state
from core.services import Services

REMEMBERED_FOR = timedelta(days=400)


@dataclass(frozen=True)
class Person:
    kind: ClassVar[str] = "person"

    language: str


def open_turn(tx: BookTransaction, services: Services, message: Incoming) -> Turn:
    book = services.book(tx, message.zone)
    scene = load_scene(book, message)
    # At a channel's top level a button is under a private list, and must not be answered in front of everybody.
    private = message.press is not None and not message.place.thread
    dinner = scene.poll or scene.invited_to
    say = catalogue(spoken_by(tx, message, around=dinner.language if dinner else None))
    return Turn(services, book, scene, say, list(scene.conversation.stack), private=private)


def spoken_by(tx: BookTransaction, message: Incoming, around: str | None = None) -> str:
    """The language that the user last wrote, since "4" or a tap shows none.

    Failing that, the one `around` them goes before a setting that was left at its default.
    """
    person, setting = tx.records.get(Person, message.user), message.locale.partition("-")[0]
    return person.language if person else around if around and setting in ("", DEFAULT_LANGUAGE) else setting


def speak(turn: Turn, language: str | None) -> None:
    if language and (language != turn.say.language or not turn.tx.records.get(Person, turn.user)):
        turn.say = catalogue(language)
        turn.tx.records.put(turn.user, Person(language), owner=turn.user, until=turn.now + REMEMBERED_FOR)


def load_scene(book: Book, message: Incoming) -> Scene:
    tx, user, place = book.tx, message.user, message.place
    conversation, own = _conversation(book, message), book.owned_by(user)
    thread, runs = Thread.load(tx, place), runs_here(tx, user, place)
    others = Conversation.open_in(tx, f"{place.key}|") if place.thread and thread.after(message).shared else []
    drafting = (other for other in others if any(isinstance(question.frame, NewBooking) for question in other.stack))
    invitation = _invitation(book, message)
    focus = Focus.load(tx, user, place) if own or thread.bot_has_spoken else None
    ended = tx.bookings.get(focus) if focus and all(booking.code != focus for booking in own) else None
    return Scene(
        message,
        book.now,
        book.directory,
        book.zone,
        conversation,
        transcript=Transcript.load(tx, conversation),
        thread=replace(thread, bot_has_spoken=True) if runs.any_own else thread,
        card=card_state(tx, conversation.top.card, message) if conversation.top else "seen",
        own=tuple(own),
        focus=focus,
        turned_down=ended if ended and (ended.status, ended.owner) == ("declined", user) else None,
        in_thread=tuple(tx.bookings.upcoming(place=place.key) if place.thread else ()),
        tied=tuple(tied_to(book, user)),
        others_drafting=tuple(other.user for other in drafting if other.user != user),
        suggestion=Suggestion.load(tx, place) if place.thread and thread.shared else None,
        runs=runs,
        poll=poll_in(tx, place),
        invitation=invitation,
        invitation_card=card_state(tx, invitation.card, message) if invitation else "seen",
    )


def is_settled(book: Book, frame: object) -> bool:
    """An offer or a reminder may be answered by its button, or run out, without its conversation being touched."""
    if not isinstance(frame, Unprompted):
        return False
    booking = book.tx.bookings.get(frame.code)
    return booking is None or booking.ends_at <= book.now or not frame.still_stands(booking)


def _conversation(book: Book, message: Incoming) -> Conversation:
    token = token_in(message.press or "")
    tapped = Conversation.holding(book.tx, message.user, token) if token else None
    conversation = tapped or Conversation.load(book.tx, message.user, message.place)
    return replace(conversation, stack=tuple(q for q in conversation.stack if not is_settled(book, q.frame)))


def _invitation(book: Book, message: Incoming) -> Invitation | None:
    """One that was sent as a DM is answered in any conversation that is no thread. A hand-over goes before a seat."""
    place = message.place
    here = (
        i for i in invitations_of(book.tx, message.user) if i.place == place or not (i.place.thread or place.thread)
    )
    return min(here, key=lambda invitation: invitation.to == "seat", default=None)
