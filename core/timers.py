"""What happens when the timer of a booking or a poll falls due."""

from collections.abc import Callable

from core.book import arrival, calls, ledger, polls, service, waitlist
from core.book.book import Book
from core.book.booking import Booking
from core.book.store import BookTransaction
from core.flows.events import publish
from core.flows.poll.organise import close_at_deadline
from core.flows.turn import UnitOfWork
from core.services import Services
from core.store import Job

Timer = Callable[[UnitOfWork, str], None]
"""It is given the code of a booking or a poll."""


def _on_booking(act: Callable[[Book, Booking], object]) -> Timer:
    def timer(work: UnitOfWork, code: str) -> None:
        if booking := work.tx.bookings.get(code):
            act(work.book, booking)

    return timer


TIMERS: dict[str, Timer] = {
    ledger.REMIND: _on_booking(arrival.remind),
    ledger.NUDGE: _on_booking(calls.nudge),
    ledger.LAPSE: _on_booking(waitlist.lapse),
    ledger.OVERDUE: _on_booking(service.note_unanswered),
    polls.CLOSE: close_at_deadline,
}


async def fire(job: Job, services: Services) -> None:
    """A timer that has lost its reason was withdrawn with it, so this one still holds."""

    def run(tx: BookTransaction) -> None:
        work = UnitOfWork(services, services.book(tx))
        TIMERS[job.kind](work, job.payload["code"])
        publish(work)

    await services.store.finish(job, run)
