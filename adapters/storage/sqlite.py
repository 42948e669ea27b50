"""SQLite: one writer at a time, and a lock file for each living process."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import sqlalchemy as sa
from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy.dialects.sqlite import insert
from tenacity import retry, retry_if_exception, stop_after_delay, wait_random

from core.errors import SetupError

BUSY_SECONDS = 10


class Sqlite:
    threads = 1
    poll_seconds = 0.25

    def __init__(self, location: str) -> None:
        self._path = Path(location).expanduser().resolve()
        if not self._path.parent.is_dir():
            raise SetupError(f"The database's folder {self._path.parent} does not exist. Create it, or set MAITRE_DB.")
        self.description = str(self._path)
        self._locks = self._path.with_name(f"{self._path.name}-workers")
        self._presence: BaseFileLock | None = None
        self.engine = sa.create_engine("sqlite://", creator=self._connect, poolclass=sa.QueuePool, hide_parameters=True)
        # A transaction that reads first and writes later fails at once if another wrote meanwhile; this one waits.
        sa.event.listen(self.engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))

    # Switching a new file to WAL does not wait for other processes, as everything else does.
    @retry(
        retry=retry_if_exception(lambda error: getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY),
        wait=wait_random(0.01, 0.1),
        stop=stop_after_delay(BUSY_SECONDS),
        reraise=True,
    )
    def _connect(self) -> sqlite3.Connection:
        # SQLite gives its log the same mode. If the file cannot be made, connecting says why.
        with suppress(OSError):
            self._path.touch(0o600, exist_ok=False)
        connection = sqlite3.connect(self._path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        try:
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def lock_book(self, connection: sa.Connection) -> None:
        """Every transaction holds the write lock already."""

    @staticmethod
    @cache
    def insert_new(table: sa.Table) -> sa.Insert:
        return insert(table).on_conflict_do_nothing().returning(table.c.key)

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

    def tidy(self) -> None:
        self._locks.mkdir(exist_ok=True)
        with self._roll():
            for file in self._locks.glob("*.lock"):
                _held(file)
        # Deleted text lingers in the log until that is emptied. A reader, such as a backup, is not waited for.
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self._path, 0)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()
        if self._presence:
            self._presence.release()
            with suppress(OSError):
                Path(self._presence.lock_file).unlink()

    def _roll(self) -> BaseFileLock:
        """Keeps a lock file from being swept away between its making and its locking."""
        return FileLock(self._locks / "roll")


def _held(file: Path) -> bool:
    """Whether a living process holds this lock. A dead one's file is removed."""
    try:
        with FileLock(file, blocking=False):
            pass
    except Timeout:
        return True
    file.unlink(missing_ok=True)
    return False
