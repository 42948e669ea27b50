"""The `Store`, on SQLAlchemy's async engine. A transaction is a plain function, whose statements yield to the loop."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC
from typing import Any, Literal, Self

import aiosqlite
import sqlalchemy as sa
from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt

from adapters.storage.backend import REFUSALS, Backend, backend_for, reason_for
from adapters.storage.jobs import Shift
from adapters.storage.migrations import migrate
from adapters.storage.transaction import SqlTransaction
from core.errors import SetupError
from core.services import Clock
from core.store import Job, StoreUnavailable, T

Access = Literal["read", "queue", "book"]

# PostgreSQL ends a deadlock by undoing one side, which is then safe to run again.
_PAST_DEADLOCKS = AsyncRetrying(
    retry=retry_if_exception(lambda error: getattr(getattr(error, "orig", None), "sqlstate", "") == "40P01"),
    stop=stop_after_attempt(3),
    reraise=True,
)


@dataclass(frozen=True)
class Claimant:
    """Takes jobs inside the transaction that makes them ready, which saves a commit for each."""

    claim: Callable[[SqlTransaction], list[Job]]
    start: Callable[[list[Job]], None]
    """Called after the commit, before any other transaction begins."""


class Database:
    def __init__(self, backend: Backend, clock: Clock) -> None:
        self.backend = backend
        self.shift = Shift(secrets.randbits(62) + 1)
        self.claimant: Claimant | None = None
        self.on_work: Callable[[], None] = lambda: None
        """Called after a commit that may have left a job ready."""
        self._clock = clock
        self._under_way: set[asyncio.Task[Any]] = set()
        self._connections = asyncio.Semaphore(backend.connections)
        # Most transactions wait here, not for a connection, so that `errand` can pass them.
        self._turns = asyncio.Semaphore(2)

    @classmethod
    @asynccontextmanager
    async def open(cls, location: str, clock: Clock) -> AsyncIterator[Self]:
        """Create or migrate the database at a path or URL. Raises `SetupError`."""
        database = cls(backend_for(location), clock)
        try:
            try:
                await database.run(lambda tx: migrate(tx.connection))
            except (StoreUnavailable, *REFUSALS) as error:
                raise SetupError(
                    f"Cannot open {database.backend.description}: {reason_for(error)}. "
                    "Check MAITRE_DB, and that Maitre may write there."
                ) from None
            yield database
        finally:
            await asyncio.gather(*database._under_way, return_exceptions=True)
            await database.backend.aclose()

    async def run(self, work: Callable[[SqlTransaction], T]) -> T:
        async with self._turns:
            return await self._submit(work, "book")

    async def peek(self, work: Callable[[SqlTransaction], T]) -> T:
        async with self._turns:
            return await self._submit(work, "read")

    async def finish(self, job: Job, work: Callable[[SqlTransaction], T]) -> T:
        def finishing(tx: SqlTransaction) -> T:
            tx.jobs.finish(job)
            return work(tx)

        return await self.run(finishing)

    async def errand(self, work: Callable[[SqlTransaction], T]) -> T:
        """A transaction that touches only the queue. It goes first, and does not wait for the book's lock."""
        return await self._submit(work, "queue")

    async def _submit(self, work: Callable[[SqlTransaction], T], access: Access) -> T:
        """Once it has a connection, a transaction runs to its end even if its caller is cancelled."""
        await self._connections.acquire()
        transact = _PAST_DEADLOCKS.wraps(self._connected) if self.backend.connections > 1 else self._connected
        task = asyncio.create_task(transact(work, access))
        self._under_way.add(task)
        task.add_done_callback(self._ended)
        try:
            return await asyncio.shield(task)
        except (sa.exc.OperationalError, sa.exc.InterfaceError, aiosqlite.OperationalError) as error:
            raise StoreUnavailable(reason_for(error)) from None

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._under_way.remove(task)
        self._connections.release()

    async def _connected(self, work: Callable[[SqlTransaction], T], access: Access) -> T:
        async with self.backend.engine.connect() as connection:
            return await connection.run_sync(self._transact, work, access)

    def _transact(self, connection: sa.Connection, work: Callable[[SqlTransaction], T], access: Access) -> T:
        if access == "read":
            return work(self._transaction(connection))
        with connection.begin():
            self.backend.begin(connection, locks_book=access == "book")
            tx = self._transaction(connection)
            result = work(tx)
            # Transactions that run side by side cannot see each other's jobs, so they leave the claim until afterwards.
            claimant = self.claimant if tx.jobs.changed and self.backend.connections == 1 else None
            claimed = claimant.claim(tx) if claimant else []
            if tx.jobs.added:
                self.backend.announce(connection, self.shift.id)
        if claimant:
            claimant.start(claimed)
        elif tx.jobs.changed:
            self.on_work()
        if tx.erased:
            self.backend.tidy(connection)
        return result

    def _transaction(self, connection: sa.Connection) -> SqlTransaction:
        return SqlTransaction(connection, self.backend, self.shift, self._clock().astimezone(UTC))
