"""What follows from the book's events. Every transaction that may change the book ends here."""

from core.book.events import Happening
from core.booking import draft as drafts
from core.booking import focus
from core.catalogue import catalogue
from core.flows.turn import UnitOfWork
from core.messages import Reply
from core.replies import offers
from core.replies.notices import notices

_QUESTIONS = {"offered": offers.table_offer, "reminded": offers.reminder, "volunteered": offers.volunteer}


def publish(work: UnitOfWork) -> None:
    for event in work.book.events:
        booking = event.booking
        what: Happening = event.what
        for reply in notices(work.book, event):
            work.post(reply)
        if question := _QUESTIONS.get(what):
            focus.set_on(work, booking.owner, booking.place, booking)
            drafts.interrupt(work.tx, booking.owner, booking.place)
            work.post(
                Reply(booking.place, question(catalogue(booking.language), work.now, booking), ping=booking.owner)
            )
