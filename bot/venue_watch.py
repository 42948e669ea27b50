"""Keeps the running bot in step with its venue file."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from adapters import venue_file
from core.book.ledger import set_missing_timers
from core.book.renames import follow_renames
from core.errors import SetupError
from core.flows import venue_edits
from core.flows.turn import UnitOfWork
from core.replies.misfits import misfit_report
from core.services import Services

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5


async def take_up_book(services: Services) -> None:
    """What is done at a start and after an edit, since the release and the venue file may have changed."""
    await services.store.run(lambda tx: set_missing_timers(services.book(tx)))
    await services.store.run(lambda tx: follow_renames(services.book(tx)))
    for misfit in await services.store.run(
        lambda tx: misfit_report(services.directory, tx.bookings.upcoming(), tx.now)
    ):
        log.warning("a booking no longer fits the venue file, and is kept", extra={"booking": misfit})


class VenueWatch:
    """Make it before the file is first read, so that no edit falls between the two."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._read = self._seen = self._version()
        self._one_at_a_time = asyncio.Lock()

    @asynccontextmanager
    async def running(self, services: Services) -> AsyncIterator[None]:
        task = asyncio.create_task(self._poll(services))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _poll(self, services: Services) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            before, self._seen = self._seen, self._version()
            if self._read != self._seen == before:  # an editor may still be writing a file that has just changed
                await self.catch_up(services)

    async def catch_up(self, services: Services) -> None:
        """Take up an edit now, for a caller that keeps the event loop at rest between messages."""
        async with self._one_at_a_time:
            if (version := self._version()) != self._read:
                try:
                    await self._take_up(services, version)
                    self._read = version
                except Exception:
                    log.exception("the edited venue file could not be taken up, and will be tried again")

    async def _take_up(self, services: Services, version: str) -> None:
        try:
            services.directory = await asyncio.to_thread(venue_file.load, self._path)
        except SetupError as error:
            faults = str(error)
            told = faults.replace(str(self._path), self._path.name)
            await services.store.run(
                lambda tx: venue_edits.keep_the_old(UnitOfWork(services, services.book(tx)), version, told)
            )
            log.warning("the edited venue file is faulty, so the old one is kept", extra={"faults": faults})
            return
        await take_up_book(services)
        await services.store.run(lambda tx: venue_edits.take_up(UnitOfWork(services, services.book(tx)), version))
        log.info("took up the edited venue file", extra={"venues": len(services.directory.venues)})

    def _version(self) -> str:
        try:
            stat = self._path.stat()
        except OSError as error:
            return str(error.strerror)
        return f"{stat.st_mtime_ns}|{stat.st_size}"
