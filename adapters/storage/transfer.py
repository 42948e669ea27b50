"""Copies of the whole book, within an engine or across the two."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from pathlib import Path

import aiosqlite
import sqlalchemy as sa

from adapters.storage.backend import Backend, backend_for, is_postgres
from adapters.storage.migrations import migrate
from adapters.storage.schema import bookings, metadata
from adapters.storage.snapshot import Snapshot, explained, open_snapshot, read_snapshot
from core.errors import SetupError

_ROWS_AT_ONCE = 2000


async def backup(source: str, file: Path) -> int:
    """Write the book as it stands at one moment to a new SQLite file, and count its bookings.

    It keeps its schema, so that the release which wrote the book can open the backup.
    """
    async with open_snapshot(source) as (book, _):
        book.must_exist()
        with _new_file(file) as partial:
            if is_postgres(source):
                return await _fill(str(partial), book, upgrade=False)
            # Far quicker than row by row, and it needs no knowledge of the schema.
            with explained(f"write {file}"):
                async with aiosqlite.connect(book.name) as database:
                    await database.execute("VACUUM INTO ?", (str(partial),))
            return await read_snapshot(str(partial), lambda written: written.count(bookings))


async def copy(source: str, target: str) -> int:
    """Put the whole book into an empty database, all of it or none, and count its bookings."""
    await read_snapshot(source, _refuse_unless_ready)
    async with open_snapshot(source) as (book, _):
        return await _fill(target, book, upgrade=True)


def _refuse_unless_ready(book: Snapshot) -> None:
    book.revision()
    if book.in_use():
        raise SetupError(
            f"Maitre is running on {book.name}, and what it books from now on would be left behind. "
            "Stop it first. For a copy while it runs, use `maitre backup`."
        )


async def _fill(target: str, book: Snapshot, *, upgrade: bool) -> int:
    async with aclosing(backend_for(target)) as backend:
        with explained(f"copy to {backend.description}"):
            async with backend.engine.begin() as connection:
                return await connection.run_sync(_copy_rows, backend, book, upgrade)


def _copy_rows(writing: sa.Connection, backend: Backend, book: Snapshot, upgrade: bool) -> int:
    backend.begin(writing, locks_book=True)
    _refuse_unless_empty(writing, backend.description)
    migrate(writing, to=book.revision())
    for table in metadata.sorted_tables:
        with book.must_exist().execute(sa.select(table), execution_options={"yield_per": _ROWS_AT_ONCE}) as rows:
            for some in rows.mappings().partitions():
                writing.execute(table.insert(), [dict(row) for row in some])
        if writing.dialect.name == "postgresql" and "id" in table.c:
            # The rows brought their own ids, so the counter has not moved.
            counter = sa.func.pg_get_serial_sequence(table.name, "id")
            writing.execute(sa.select(sa.func.setval(counter, sa.func.max(table.c.id))))
    if upgrade:
        migrate(writing)
    return book.count(bookings)


def _refuse_unless_empty(connection: sa.Connection, name: str) -> None:
    for table in set(sa.inspect(connection).get_table_names()) - {"alembic_version"}:
        if connection.scalar(sa.select(1).select_from(sa.table(table)).limit(1)):
            raise SetupError(f"{name} is not empty, so nothing was copied. Name a new or empty database as the target.")


@contextmanager
def _new_file(file: Path) -> Iterator[Path]:
    """The file takes its name only once it is whole and on disk, and only its owner may read it."""
    taken = SetupError(f"{file} exists already, and a backup overwrites nothing. Choose another name.")
    if file.exists():
        raise taken
    try:
        with tempfile.TemporaryDirectory(prefix=".maitre-backup-", dir=file.parent) as folder:
            partial = Path(folder, file.name)
            yield partial
            partial.chmod(0o600)
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            file.touch(exist_ok=False)
            partial.replace(file)
    except FileExistsError:
        raise taken from None
    except OSError as error:
        raise SetupError(f"Cannot write {file}: {error.strerror}. Choose a folder that Maitre may write to.") from None
