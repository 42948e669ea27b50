"""One process's use of the job queue."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import timedelta

from adapters.storage.database import Claimant, Database
from adapters.storage.jobs import Kinds
from adapters.storage.transaction import SqlTransaction
from core.inbox import MESSAGE
from core.store import Job, StoreUnavailable

Write = Callable[[SqlTransaction], bool]


class Queue:
    def __init__(self, database: Database, platforms: Collection[str], pinned: Collection[str]) -> None:
        database.shift = replace(database.shift, platforms=tuple(platforms), pinned=tuple(pinned))
        self.errand = database.errand
        self.store_arrival = GroupCommit(database).run
        self.poll_seconds = database.backend.poll_seconds
        self._database = database
        self._me = database.shift.id
        self._joined = False

    async def join(self, wake: Callable[[], None]) -> None:
        """From now until the database closes, other processes can see that this one is alive."""
        loop = asyncio.get_running_loop()
        self._database.on_work = wake

        def from_a_thread() -> None:
            loop.call_soon_threadsafe(wake)

        if not self._joined:
            await asyncio.to_thread(self._database.backend.join, self._me, from_a_thread)
            self._joined = True

    def claim_on_commit(self, claimant: Claimant | None) -> None:
        self._database.claimant = claimant

    async def waiting(self, kinds: Kinds) -> bool:
        return await self.errand(lambda tx: tx.jobs.waiting(kinds))

    async def sweep(self, in_hand: Callable[[], Collection[int]]) -> None:
        """Free the jobs of dead processes, and any of our own that were dropped while the database was away."""

        def work(tx: SqlTransaction) -> None:
            for worker in tx.jobs.holders():
                if worker == self._me:
                    tx.jobs.free(worker, crashed=False, keep=in_hand())
                elif not self._database.backend.alive(tx.connection, worker):
                    tx.jobs.free(worker, crashed=True)
                    tx.jobs.unpin(worker)

        await self.errand(work)

    async def set_aside(self, job: Job, apologise: Callable[[SqlTransaction, Job], None]) -> None:
        """A message is kept for a while, to find the fault by. A reply may quote anybody, so its text goes at once."""
        await self._database.run(lambda tx: apologise(tx, tx.jobs.set_aside(job, keep_payload=job.kind == MESSAGE)))

    async def prune(self, keep_text: timedelta) -> None:
        def work(tx: SqlTransaction) -> None:
            tx.prune(keep_text)
            tx.note_served()

        await self._database.run(work)

    async def leave(self) -> None:
        def work(tx: SqlTransaction) -> None:
            tx.jobs.free(self._me, crashed=False)
            tx.jobs.unpin(self._me)

        await self.errand(work)


class GroupCommit:
    """Writes that wait for the same connection share a transaction, so a burst of messages costs a few commits."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: tuple[list[Write], asyncio.Task[list[bool]]] | None = None

    async def run(self, write: Write) -> bool:
        """Returns once it is committed. Nothing waits for company: a group is whatever came before its turn."""
        if self._database.backend.connections > 1:  # there they commit side by side, and groups could deadlock
            return await self._database.errand(write)
        if self._waiting is None:
            writes: list[Write] = []
            self._waiting = writes, asyncio.create_task(self._commit(writes))
        writes, commit = self._waiting
        position = len(writes)
        writes.append(write)
        try:
            return (await asyncio.shield(commit))[position]
        except StoreUnavailable:
            raise
        except Exception:  # the fault may be another's
            return await self._database.errand(write)

    async def _commit(self, writes: list[Write]) -> list[bool]:
        def close() -> None:
            if self._waiting and self._waiting[0] is writes:
                self._waiting = None

        def write_all(tx: SqlTransaction) -> list[bool]:
            close()
            return [write(tx) for write in writes]

        try:
            return await self._database.errand(write_all)
        finally:
            close()
