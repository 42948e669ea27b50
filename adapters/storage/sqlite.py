"""SQLite, through aiosqlite: one writer at a time, and a lock file for each living process."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiosqlite
import sqlalchemy as sa
from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from tenacity import retry, retry_if_exception, stop_after_delay, wait_random

from adapters.storage.statements import run_on_sqlite
from core.errors import SetupError

BUSY_SECONDS = 10


def engine_for(file: Path, **pool: Any) -> AsyncEngine:
    """The driver begins no transaction by itself."""
    return create_async_engine(
        sa.URL.create("sqlite+aiosqlite", database=str(file)),
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        hide_parameters=True,
        **pool,
    )


class Sqlite:
    connections = 1
    insert = staticmethod(sqlite.insert)
    poll_seconds = 0.25

    def __init__(self, location: str) -> None:
        self._path = Path(location).expanduser().resolve()
        if not self._path.parent.is_dir():
            raise SetupError(f"The database's folder {self._path.parent} does not exist. Create it, or set MAITRE_DB.")
        self.description = str(self._path)
        self._locks = self._path.with_name(f"{self._path.name}-workers")
        self._presence: BaseFileLock | None = None
        self.engine = engine_for(self._path, poolclass=sa.AsyncAdaptedQueuePool, pool_reset_on_return=None)
        sa.event.listen(self.engine.sync_engine, "do_connect", self._create_file)
        sa.event.listen(self.engine.sync_engine, "connect", lambda connection, _: connection.run_async(_set_up))
        sa.event.listen(self.engine.sync_engine, "reset", _roll_back_if_open)

    def _create_file(self, *_: object) -> None:
        """SQLite gives its log the same mode. If the file cannot be made, connecting says why."""
        with suppress(OSError):
            self._path.touch(0o600, exist_ok=False)

    def begin(self, connection: sa.Connection, *, locks_book: bool) -> None:
        """A transaction that reads first and writes later fails at once if another wrote meanwhile; this one waits."""
        run_on_sqlite(connection, "BEGIN IMMEDIATE")

    def announce(self, connection: sa.Connection, worker: int) -> None:
        """Other processes poll."""

    def join(self, worker: int, wake: Callable[[], None]) -> None:
        self._locks.mkdir(exist_ok=True)
        with self._roll():
            self._presence = FileLock(self._locks / f"{worker}.lock", thread_local=False)
            self._presence.acquire()

    def alive(self, connection: sa.Connection, worker: int) -> bool:
        with self._roll():
            return _held(self._locks / f"{worker}.lock")

    def tidy(self, connection: sa.Connection) -> None:
        self._locks.mkdir(exist_ok=True)
        with self._roll():
            for file in self._locks.glob("*.lock"):
                _held(file)
        # Deleted text lingers in the log until that is emptied. A reader, such as a backup, is not waited for.
        run_on_sqlite(connection, "PRAGMA busy_timeout = 0")
        with suppress(aiosqlite.OperationalError):
            run_on_sqlite(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
        run_on_sqlite(connection, f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    async def aclose(self) -> None:
        await self.engine.dispose()
        if self._presence:
            self._presence.release()
            with suppress(OSError):
                Path(self._presence.lock_file).unlink()  # noqa: ASYNC240 - nothing else is running

    def _roll(self) -> BaseFileLock:
        """Keeps a lock file from being swept away between its making and its locking."""
        return FileLock(self._locks / "roll")


# Switching a new file to WAL does not wait for other processes, as everything else does.
@retry(
    retry=retry_if_exception(lambda error: getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")),
    wait=wait_random(0.01, 0.1),
    stop=stop_after_delay(BUSY_SECONDS),
    reraise=True,
)
async def _set_up(connection: aiosqlite.Connection) -> None:
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        await connection.execute_fetchall(f"PRAGMA {pragma}")


def _roll_back_if_open(connection: Any, _: object, state: sa.PoolResetState) -> None:
    """The pool's own reset would make a trip to the driver's thread after every transaction."""
    if not state.terminate_only and connection.driver_connection.in_transaction:
        connection.rollback()


def _held(file: Path) -> bool:
    """Whether a living process holds this lock. A dead one's file is removed."""
    try:
        with FileLock(file, blocking=False):
            pass
    except Timeout:
        return True
    file.unlink(missing_ok=True)
    return False
