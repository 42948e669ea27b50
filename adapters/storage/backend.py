"""What differs between the two engines."""

from collections.abc import Callable
from typing import Protocol

import aiosqlite
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncEngine

from adapters.storage.statements import Insert
from core.errors import SetupError

REFUSALS = (sa.exc.DBAPIError, aiosqlite.Error)


class Backend(Protocol):
    engine: AsyncEngine
    connections: int
    """How many transactions are worth running at once."""
    poll_seconds: float
    """How often to look for work that nobody announced."""
    description: str
    """Names the database, without its password."""

    @property
    def insert(self) -> Insert:
        """The engine's own, which can say what to do on a conflict."""

    def begin(self, connection: sa.Connection, *, locks_book: bool) -> None:
        """Start a transaction that writes. One that locks the book is the only one that decides anything."""

    def announce(self, connection: sa.Connection, worker: int) -> None:
        """Tell other processes, on commit, that there is work."""

    def join(self, worker: int, wake: Callable[[], None]) -> None:
        """Hold a lock that ends with the process, and call `wake`, from any thread, on others' announcements."""

    def alive(self, connection: sa.Connection, worker: int) -> bool: ...

    def tidy(self, connection: sa.Connection) -> None:
        """Drop the traces of deleted rows and dead processes, between two transactions."""

    async def aclose(self) -> None: ...


def reason_for(error: Exception) -> str:
    """Only the first line, as later ones quote rows."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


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
