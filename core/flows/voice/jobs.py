"""Adds the personal line to a confirmation, once there is one that passed."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from core.book.booking import Booking
from core.book.store import BookTransaction
from core.flows.voice.compose import compose
from core.flows.voice.flow import LINE, REQUEST
from core.messages import Reply, alias
from core.outbox import post
from core.services import Services
from core.store import Job


async def add_line(job: Job, services: Services) -> None:
    request = REQUEST.validate_python(job.payload)

    def unchanged(tx: BookTransaction) -> Booking | None:
        booking = tx.bookings.get(request.code)
        return replace(booking, notes=request.notes) if booking and booking.revision == request.revision else None

    booking = await services.store.run(unchanged)
    venue = services.directory.find(booking.restaurant) if booking else None
    line = (
        await compose(services.model, booking, venue) if booking and venue and venue.voice and services.model else None
    )

    def edit(tx: BookTransaction) -> None:
        if line and (booking := unchanged(tx)):
            card = replace(request.card, text=f"{request.card.text}\n\n{line}".strip())
            post(tx, Reply(request.place, card, replaces=request.ref, about=tuple(map(alias, booking.people))))

    await services.store.finish(job, edit)


JOBS: Mapping[str, Callable[[Job, Services], Awaitable[None]]] = {LINE: add_line}
