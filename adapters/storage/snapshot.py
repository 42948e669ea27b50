"""The database as it stands at one moment. Looking creates nothing, migrates nothing, and holds up no running bot."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from adapters.storage.backend import REFUSALS, Backend, backend_for, is_postgres, reason_for
from adapters.storage.bookings import SqlBookings
from adapters.storage.migrations import revision_of
from adapters.storage.schema import REVISION, jobs
from adapters.storage.sqlite import engine_for
from core.book.booking import Booking
from core.errors import SetupError
from core.store import T

_PRESENT = sa.text(
    "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database"
    " WHERE locktype = 'advisory' AND datname = current_database()"
)


@dataclass(frozen=True)
class Snapshot:
    """It can be read only inside `read_snapshot`, or another `run_sync`."""

    backend: Backend
    connection: sa.Connection | None
    """None if Maitre has never used this database."""

    @property
    def name(self) -> str:
        return self.backend.description

    def must_exist(self) -> sa.Connection:
        if self.connection is None:
            raise SetupError(f"There is no book in {self.name}. Check the name, and the folder that you are in.")
        return self.connection

    def revision(self) -> str:
        """Every schema so far has the tables of `schema`, so an older book is read as it is."""
        return revision_of(self.must_exist()) or REVISION

    def bookings(self) -> list[Booking]:
        return self._bookings().every()

    def upcoming(self) -> list[Booking]:
        return self._bookings().upcoming()

    def _bookings(self) -> SqlBookings:
        self.revision()
        return SqlBookings(self.must_exist(), datetime.now(UTC))

    def count(self, table: sa.Table, *where: sa.ColumnElement[bool]) -> int:
        return self.must_exist().scalar(sa.select(sa.func.count()).select_from(table).where(*where)) or 0

    def jobs_set_aside(self) -> int:
        return self.count(jobs, jobs.c.set_aside_at.is_not(None))

    def damaged(self) -> bool:
        """PostgreSQL has no such check, and reports damage when it meets it."""
        connection = self.must_exist()
        try:
            return connection.dialect.name == "sqlite" and connection.scalar(sa.text("PRAGMA quick_check(1)")) != "ok"
        except sa.exc.DatabaseError:  # too damaged to be checked
            return True

    def in_use(self) -> bool:
        """Whether any living process holds the lock of `Backend.join`."""
        connection = self.must_exist()
        if connection.dialect.name == "postgresql":
            return bool(connection.scalar(_PRESENT))
        return any(
            self.backend.alive(connection, int(lock.stem)) for lock in Path(f"{self.name}-workers").glob("*.lock")
        )


async def read_snapshot(location: str, work: Callable[[Snapshot], T]) -> T:
    async with open_snapshot(location) as (book, connection):
        return await connection.run_sync(lambda _: work(book)) if connection else work(book)


@asynccontextmanager
async def open_snapshot(location: str) -> AsyncIterator[tuple[Snapshot, AsyncConnection | None]]:
    async with aclosing(backend_for(location)) as backend:
        if is_postgres(location):
            engine = backend.engine.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        elif Path(backend.description).exists():  # noqa: ASYNC240 - nothing else is running
            engine = _reader(Path(backend.description))
        else:
            yield Snapshot(backend, None), None
            return
        with explained(f"read {backend.description}"):
            async with engine.begin() as connection:
                used = await connection.run_sync(lambda reading: sa.inspect(reading).has_table("alembic_version"))
                yield Snapshot(backend, connection.sync_connection if used else None), connection


def _reader(file: Path) -> AsyncEngine:
    """The backend's own engine would switch a backup file to WAL."""
    engine = engine_for(file, poolclass=sa.NullPool)
    sa.event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn the database's refusal into a sentence."""
    try:
        yield
    except REFUSALS as error:
        advice = "Check the path or URL, its permissions and free space."
        raise SetupError(f"Cannot {doing}: {reason_for(error)}. {advice}") from None
