"""Which part of the core does each kind of job, and what is said when one is given up."""

import asyncio
from collections.abc import Callable, Sequence

from core import inbox, outbox, timers
from core import run_steps as runs
from core.book.store import BookTransaction
from core.flows.turn import UnitOfWork
from core.flows.voice import jobs as voice
from core.messages import Flow, Incoming
from core.platform import Platform
from core.services import Services
from core.store import Job

SEND_SECONDS = 120

_JOBS = {**dict.fromkeys(timers.TIMERS, timers.fire), **runs.JOBS, **voice.JOBS}
_APOLOGIES = {inbox.MESSAGE: inbox.apologise, **runs.ON_FAILURE}


class Handlers:
    def __init__(
        self, services: Services, platforms: Sequence[Platform], answered: Callable[[Incoming, Flow | None], None]
    ) -> None:
        self._services = services
        self._platforms = {platform.name: platform for platform in platforms}
        self._answered = answered

    async def run(self, job: Job) -> None:
        if job.kind == inbox.MESSAGE:
            self._answered(*await inbox.answer(job, self._services, self._platforms[job.platform].thinking))
        elif job.kind == outbox.SEND:
            async with asyncio.timeout(SEND_SECONDS):
                await outbox.deliver(job, self._services.store, self._platforms[job.platform])
        else:
            await _JOBS[job.kind](job, self._services)

    def apologise(self, tx: BookTransaction, job: Job) -> None:
        if job.kind == outbox.SEND:
            outbox.try_elsewhere(tx, job)
        elif apology := _APOLOGIES.get(job.kind):
            apology(UnitOfWork(self._services, self._services.book(tx)), job)
