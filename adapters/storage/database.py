"""The `Store`: each transaction runs whole in a thread, off the event loop."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import UTC
from typing import Self

import sqlalchemy as sa
from tenacity import Retrying, retry_if_exception, stop_after_attempt

from adapters.storage.backend import Backend, backend_for
from adapters.storage.jobs import Shift
from adapters.storage.migrations import migrate
from adapters.storage.transaction import SqlTransaction
from core.errors import SetupError
from core.services import Clock
from core.store import Job, StoreUnavailable, T

# PostgreSQL ends a deadlock by undoing one side, which is then safe to run again.
_PAST_DEADLOCKS = Retrying(
    retry=retry_if_exception(lambda error: getattr(getattr(error, "orig", None), "sqlstate", "") == "40P01"),
    stop=stop_after_attempt(3),
    reraise=True,
)


class Database:
    def __init__(self, backend: Backend, clock: Clock) -> None:
        self.backend = backend
        self.shift = Shift(secrets.randbits(62) + 1)
        self.on_work: Callable[[], None] = lambda: None
        """Called after a commit that queued a job."""
        self._clock = clock
        self._threads = ThreadPoolExecutor(backend.threads, "database")
        # Most transactions wait here, not in the threads' own queue, so that `errand` can pass them.
        self._turns = asyncio.Semaphore(2)

    @classmethod
    @asynccontextmanager
    async def open(cls, location: str, clock: Clock) -> AsyncIterator[Self]:
        """Create or migrate the database at a path or URL. Raises `SetupError`."""
        database = cls(backend_for(location), clock)
        try:
            try:
                await database.run(lambda tx: migrate(tx.connection))
            except (StoreUnavailable, sa.exc.DBAPIError) as error:
                raise SetupError(
                    f"Cannot open {database.backend.description}: {_reason(error)}. "
                    "Check MAITRE_DB, and that Maitre may write there."
                ) from None
            yield database
        finally:
            await asyncio.to_thread(database._close)

    async def run(self, work: Callable[[SqlTransaction], T]) -> T:
        async with self._turns:
            return await self._submit(work, decides=True)

    async def peek(self, work: Callable[[SqlTransaction], T]) -> T:
        async with self._turns:
            return await self._submit(work, decides=False)

    async def finish(self, job: Job, work: Callable[[SqlTransaction], T]) -> T:
        def finishing(tx: SqlTransaction) -> T:
            tx.jobs.finish(job)
            return work(tx)

        return await self.run(finishing)

    async def errand(self, work: Callable[[SqlTransaction], T]) -> T:
        """A transaction that touches only the queue. It goes first, and does not wait for the book's lock."""
        return await self._submit(work, decides=False)

    async def _submit(self, work: Callable[[SqlTransaction], T], *, decides: bool) -> T:
        def transact() -> tuple[T, bool]:
            return _PAST_DEADLOCKS.copy()(lambda: self._transact(work, decides))

        try:
            result, queued = await asyncio.wrap_future(self._threads.submit(transact))
        except (sa.exc.OperationalError, sa.exc.InterfaceError) as error:
            raise StoreUnavailable(_reason(error)) from None
        if queued:
            self.on_work()
        return result

    def _transact(self, work: Callable[[SqlTransaction], T], decides: bool) -> tuple[T, bool]:
        with self.backend.engine.begin() as connection:
            if decides:
                self.backend.lock_book(connection)
            tx = SqlTransaction(connection, self.backend, self.shift, self._clock().astimezone(UTC))
            result = work(tx)
            if tx.jobs.added:
                self.backend.announce(connection, self.shift.id)
        if tx.erased:
            self.backend.tidy()
        return result, tx.jobs.added

    def _close(self) -> None:
        self._threads.shutdown()
        self.backend.close()


def _reason(error: Exception) -> str:
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]
