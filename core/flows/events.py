"""What follows from the book's events. Every transaction that may change the book ends here."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from core.book.booking import Booking
from core.book.events import Event, Happening
from core.book.venue import Venue
from core.catalogue import Catalogue, catalogue
from core.dialogue.conversation import LIFE, Conversation, Focus, OpenQuestion, with_pushed
from core.dialogue.frames import Reminder, TableOffer, Unprompted, Volunteer
from core.flows.live_cards import redraw_group
from core.flows.telling import tell, tell_staff
from core.flows.turn import UnitOfWork
from core.messages import Card, Reply
from core.outbox import retire_all
from core.replies import offers
from core.replies.notices import notices
from core.replies.staff import staff_notice, still_to_do, subject_of

_QUESTIONS: dict[Happening, tuple[type[Unprompted], Callable[[Catalogue, datetime, Booking], Card]]] = {
    "offered": (TableOffer, offers.table_offer),
    "reminded": (Reminder, offers.reminder),
    "volunteered": (Volunteer, offers.volunteer),
}


def publish(work: UnitOfWork) -> None:
    for event in work.book.events:
        if venue := work.book.venue_of(event.booking):
            _update_staff(work, venue, event)
        for reply in notices(work.book, event):
            tell(work, reply)
        if event.what in _QUESTIONS:
            frame, draw = _QUESTIONS[event.what]
            booking = event.booking
            _ask_owner(work, booking, frame(booking.code), draw(catalogue(booking.language), work.now, booking))
    _redraw_groups(work)


def _update_staff(work: UnitOfWork, venue: Venue, event: Event) -> None:
    if event.was and subject_of(event.was) != subject_of(event.booking):
        retire_all(work.tx, subject_of(event.was))
    if notice := staff_notice(work.now, venue, event) or still_to_do(work.now, venue, event):
        tell_staff(work, notice)


def _redraw_groups(work: UnitOfWork) -> None:
    """Once for each dinner, however much has happened to it."""
    events = [event for event in work.book.events if event.booking.group and event.what != "opened"]
    first = {event.booking.code: event.was for event in reversed(events)}
    for code, booking in {event.booking.code: event.booking for event in events}.items():
        redraw_group(work, first[code], booking)


def _ask_owner(work: UnitOfWork, booking: Booking, frame: Unprompted, card: Card) -> None:
    """It goes on top of whatever was open, so that a bare yes or no answers it."""
    key = work.post(Reply(booking.place, card, ping=booking.owner, asks=True))
    question = OpenQuestion(frame, max(booking.offer_until or work.now, work.now + LIFE), token=key, card=key)
    conversation = Conversation.load(work.tx, booking.owner, booking.place)
    replace(conversation, stack=with_pushed(conversation.stack, question)).save(work.tx)
    Focus.set_on(work.tx, booking.owner, booking.place, booking)
