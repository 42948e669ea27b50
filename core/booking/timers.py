"""What happens when one of a booking's timers falls due."""

from collections.abc import Callable

from core.booking import calls, ledger, reminders, waitlist
from core.booking.booking import Booking
from core.services import Services
from core.store import Job, Transaction
from core.turn import Desk

TIMERS: dict[str, Callable[[Desk, Booking], None]] = {
    ledger.REMIND: reminders.remind,
    ledger.NUDGE: calls.nudge,
    ledger.LAPSE: waitlist.lapse,
}


async def fire(job: Job, services: Services) -> None:
    """A timer that has lost its reason was withdrawn with it, so this one still holds."""

    def work(tx: Transaction) -> None:
        if booking := tx.bookings.get(job.payload["code"]):
            TIMERS[job.kind](Desk(tx, services), booking)

    await services.store.finish(job, work)
