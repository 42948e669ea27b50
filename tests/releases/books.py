"""A release's book, put back exactly as that release left it."""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from adapters.storage.backend import is_postgres
from adapters.storage.migrations import migrate

HERE = Path(__file__).parent
RELEASES = sorted(dump.parent.name for dump in HERE.glob("*/book.sql"))


def text(release, name):
    return (HERE / release / name).read_text("utf-8")


def parsed(lines):
    return [json.loads(line) for line in lines.splitlines()]


def restore(release, location, folder):
    """Nothing is migrated. The dump is SQLite's, so PostgreSQL gets its rows in the tables of the same schema."""
    file = str(folder / "dump.db") if is_postgres(location) else location
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(text(release, "book.sql"))
    if not is_postgres(location):
        return
    rows = contents(file)
    with _connected(location) as connection:
        migrate(connection, to=rows.pop("alembic_version")[0]["version_num"])
        for table in _tables(connection):
            if rows.get(table.name):
                connection.execute(table.insert(), rows[table.name])
            if "id" in table.c:
                counter = sa.func.pg_get_serial_sequence(table.name, "id")
                connection.execute(sa.select(sa.func.setval(counter, sa.func.max(table.c.id))))


def contents(location):
    """Every row of every table, in a form that is the same on both engines."""
    with _connected(location) as connection:
        return {
            table.name: sorted(
                (dict(sorted(row.items())) for row in connection.execute(table.select()).mappings()), key=repr
            )
            for table in _tables(connection)
        }


def _tables(connection):
    found = sa.MetaData()
    found.reflect(connection)
    return found.sorted_tables


@contextmanager
def _connected(location):
    address = location.partition(":")[2]
    url = f"postgresql+psycopg:{address}" if is_postgres(location) else f"sqlite:///{location}"
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        yield connection
