"""Runs the stored jobs of the platforms that this process serves."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta

from adapters.storage.database import Claimant, Database
from adapters.storage.jobs import Kinds
from adapters.storage.queue import Queue
from adapters.storage.transaction import SqlTransaction
from bot.handlers import Handlers
from core import inbox
from core.dialogue.conversation import Conversation
from core.flows.runs.run import BEGIN
from core.flows.views import BookViews
from core.messages import Flow, Incoming, Place
from core.outbox import SEND
from core.platform import Platform, TryLater, Undeliverable
from core.services import Services
from core.store import Job, LostJob, StoreUnavailable

log = logging.getLogger(__name__)

MOST_AT_ONCE = 1000
MOST_CRASHES = 20
DRAIN_SECONDS = 8
"""Docker waits ten before it kills."""
SWEEP_SECONDS = 1
PRUNE_EVERY = timedelta(minutes=10)
WAITS = (0.2, 1)
"""Between the attempts at a job that fails. After the last it is set aside."""
SEND_WAITS = (0.2, 1, 2, 5, 10, 20, 30, *(60,) * 30)
"""A platform's outage is sat out for half an hour."""

_CONVERSATION = (inbox.MESSAGE, SEND, BEGIN)


class Worker:
    def __init__(self, services: Services, platforms: Sequence[Platform], *, pinned: Collection[str] = ()) -> None:
        """A `pinned` platform lives in this process, so no other may take the work that this one queues for it."""
        assert isinstance(services.store, Database)
        self.on_answered: Callable[[Incoming, Flow | None], None] = lambda message, flow: None
        self.views = BookViews(services)
        self._services = services
        self._queue = Queue(services.store, [platform.name for platform in platforms], pinned)
        self._handlers = Handlers(services, platforms, lambda message, flow: self.on_answered(message, flow))
        self._tasks: dict[asyncio.Task[None], Job] = {}
        self._claiming = asyncio.Lock()
        self._stirred = asyncio.Event()
        self._kinds: Kinds = None
        self._on_call = False
        self._settling = 0
        self._next_sweep = 0.0
        self._pruned_at: datetime | None = None

    async def receive(self, message: Incoming) -> bool:
        return await self._queue.store_arrival(lambda tx: inbox.accept(tx, message))

    async def open_threads(self, platform: str) -> list[tuple[Place, str]]:
        conversations = await self._services.store.peek(lambda tx: Conversation.open_in(tx, f"{platform}:"))
        return [(conversation.place, conversation.heard) for conversation in conversations if conversation.heard]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Work in the background. On leaving, answer and send what is in hand; the rest stays stored."""
        async with self.on_call():
            self._queue.claim_on_commit(Claimant(self._claim, self._start))
            loop = asyncio.create_task(self._loop())
            try:
                yield
            finally:
                self._kinds = _CONVERSATION
                with suppress(TimeoutError, StoreUnavailable):
                    async with asyncio.timeout(DRAIN_SECONDS):
                        await self.settle()
                self._queue.claim_on_commit(None)
                loop.cancel()
                await asyncio.wait([loop])

    @asynccontextmanager
    async def on_call(self) -> AsyncIterator[None]:
        """Be known to other processes, but work only inside `settle`."""
        await self._queue.join(self._stirred.set)
        self._on_call = True
        try:
            yield
        finally:
            self._on_call = False
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            with suppress(StoreUnavailable):  # the next process frees them instead
                await self._queue.leave()

    async def settle(self) -> None:
        """Work until nothing is due."""
        self._next_sweep = 0
        self._settling += 1
        try:
            while True:
                self._stirred.clear()
                await self._take_work()
                busy = any(self._kinds is None or job.kind in self._kinds for job in self._tasks.values())
                if not busy and not await self._queue.waiting(self._kinds):
                    return
                await self._rest(0.05)
        finally:
            self._settling -= 1

    async def _loop(self) -> None:
        while True:
            self._stirred.clear()
            try:
                await self._take_work()
            except Exception as error:
                log.error("cannot take work; trying again", extra={"error": error})
                await asyncio.sleep(1)
            await self._rest(self._queue.poll_seconds)

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._stirred.wait()

    async def _take_work(self) -> None:
        async with self._claiming:
            if time.monotonic() >= self._next_sweep:
                await self._queue.sweep(in_hand=lambda: [job.id for job in self._tasks.values()])
                self._next_sweep = time.monotonic() + SWEEP_SECONDS
            now = self._services.clock()
            if self._pruned_at is None or now - self._pruned_at >= PRUNE_EVERY:
                self._pruned_at = now
                await self._queue.prune(self._services.options.keep_text)
            self._start(await self._queue.errand(self._claim))

    def _claim(self, tx: SqlTransaction) -> list[Job]:
        """Battles and some messages wait on a model. However many there are, half the room is kept from them."""
        room, kept = MOST_AT_ONCE - len(self._tasks), MOST_AT_ONCE // 2
        jobs = tx.jobs.claim(room - kept, self._kinds) if room > kept else []
        if 0 < room - len(jobs) <= kept:
            jobs += tx.jobs.claim(room - len(jobs), _CONVERSATION, slow=False)
        return jobs

    def _start(self, jobs: list[Job]) -> None:
        for job in jobs if self._on_call else ():
            task = asyncio.create_task(self._attempt(job))
            self._tasks[task] = job
            task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        if self._settling or len(self._tasks) >= MOST_AT_ONCE // 2:
            self._stirred.set()
        del self._tasks[task]

    async def _attempt(self, job: Job) -> None:
        """If even the failure cannot be recorded, the job stays claimed until the next sweep frees it."""
        about = {"job": job.id, "kind": job.kind, "platform": job.platform, "attempt": job.attempts}
        try:
            try:
                if job.crashes >= MOST_CRASHES:
                    raise Undeliverable("its process keeps dying")
                await self._handlers.run(job)
            except TryLater as later:
                if later.seconds:
                    log.info("asked to wait", extra=about | {"seconds": later.seconds})
                await self._postpone(job, later.seconds, failed=False)
            except (LostJob, StoreUnavailable):
                raise
            except Exception as error:
                waits = SEND_WAITS if job.kind == SEND else WAITS
                if isinstance(error, Undeliverable) or job.failures >= len(waits):
                    log.error("job set aside", extra=about, exc_info=error)
                    await self._set_aside(job)
                else:
                    log.warning("job failed; trying again", extra=about | {"error": error})
                    await self._postpone(job, waits[job.failures], failed=True)
        except LostJob:
            log.info("job was withdrawn or taken over", extra=about)
        except StoreUnavailable as error:
            log.error("the database is unavailable; the job waits", extra=about | {"error": error})

    async def _postpone(self, job: Job, seconds: float, *, failed: bool) -> None:
        await self._queue.errand(lambda tx: tx.jobs.postpone(job, seconds, failed))
        asyncio.get_running_loop().call_later(seconds + 0.01, self._stirred.set)

    async def _set_aside(self, job: Job) -> None:
        try:
            await self._queue.set_aside(job, self._handlers.apologise)
        except (LostJob, StoreUnavailable):
            raise
        except Exception:
            log.exception("could not apologise", extra={"job": job.id})
            await self._queue.set_aside(job, lambda tx, job: None)
