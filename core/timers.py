"""What happens when one of a booking's timers falls due."""

from collections.abc import Callable

from core.book import arrival, calls, ledger, service, waitlist
from core.book.book import Book
from core.book.booking import Booking
from core.book.store import BookTransaction
from core.flows.events import publish
from core.flows.turn import UnitOfWork
from core.services import Services
from core.store import Job

TIMERS: dict[str, Callable[[Book, Booking], object]] = {
    ledger.REMIND: arrival.remind,
    ledger.NUDGE: calls.nudge,
    ledger.LAPSE: waitlist.lapse,
    ledger.OVERDUE: service.note_unanswered,
}


async def fire(job: Job, services: Services) -> None:
    """A timer that has lost its reason was withdrawn with it, so this one still holds."""

    def run(tx: BookTransaction) -> None:
        work = UnitOfWork(services, services.book(tx))
        if booking := tx.bookings.get(job.payload["code"]):
            TIMERS[job.kind](work.book, booking)
        publish(work)

    await services.store.finish(job, run)
