"""What differs between the two engines."""

from collections.abc import Callable
from typing import Protocol

import sqlalchemy as sa

from core.errors import SetupError


class Backend(Protocol):
    engine: sa.Engine
    threads: int
    """How many transactions are worth running at once."""
    poll_seconds: float
    """How often to look for work that nobody announced."""
    description: str
    """Names the database, without its password."""

    def lock_book(self, connection: sa.Connection) -> None:
        """Make this transaction the only one that decides anything, until it ends."""

    def insert_new(self, table: sa.Table) -> sa.Insert:
        """An insert that returns the row's `key`, or nothing if that is taken."""

    def announce(self, connection: sa.Connection, worker: int) -> None:
        """Tell other processes, on commit, that there is work."""

    def join(self, worker: int, wake: Callable[[], None]) -> None:
        """Hold a lock that ends with the process, and call `wake`, from any thread, on others' announcements."""

    def alive(self, connection: sa.Connection, worker: int) -> bool: ...

    def tidy(self) -> None:
        """Drop the traces of deleted rows and dead processes."""

    def close(self) -> None: ...


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://"))


def backend_for(location: str) -> Backend:
    if is_postgres(location):
        try:
            from adapters.storage.postgres import Postgres
        except ImportError:
            raise SetupError(
                "MAITRE_DB names PostgreSQL, but its driver is missing. Install Maitre with the extra `[postgres]`."
            ) from None
        return Postgres(location)
    if "://" in location:
        scheme = location.partition("://")[0]
        raise SetupError(f"MAITRE_DB starts with {scheme}://. Give a SQLite file's path, or a postgresql:// URL.")

    from adapters.storage.sqlite import Sqlite

    return Sqlite(location)
