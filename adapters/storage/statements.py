"""Runs the statements that every message needs, with one trip to aiosqlite's thread for each.

`Connection.execute` makes up to four: to open a cursor, execute, fetch and close. That suits everything less frequent.
"""

from collections import namedtuple
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.sql.compiler import SQLCompiler

Statement = sa.Select[Any] | sa.CompoundSelect[Any] | sa.UpdateBase
Insert = Callable[[sa.Table], sqlite.Insert | postgresql.Insert]

_SQLITE = sqlite.dialect()  # type: ignore[no-untyped-call, unused-ignore]


def has_prefix(column: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    """It starts with the value named `prefix`. LIKE would ignore case on SQLite alone."""
    prefix = sa.bindparam("prefix", type_=sa.Text)
    return sa.func.substr(column, 1, sa.func.length(prefix)) == prefix


@cache
def insert_new(insert: Insert, table: sa.Table) -> Statement:
    """Returns the row's `key`, or nothing if that is taken."""
    return insert(table).on_conflict_do_nothing().returning(table.c.key)


def run(connection: sa.Connection, statement: Statement, **values: object) -> Sequence[Any]:
    """The rows that it selects or returns, as named tuples. Build a statement once, since it is cached by identity."""
    if connection.dialect.name != "sqlite":
        result = connection.execute(statement, values)
        return result.all() if result.returns_rows else ()
    compiled = _compiled(statement, tuple(values))
    return [compiled.row(raw) for raw in run_on_sqlite(connection, *compiled.bound(values))]


def run_on_sqlite(connection: sa.Connection, sql: str, parameters: Sequence[object] = ()) -> Sequence[Any]:
    """Raises aiosqlite's errors, which SQLAlchemy has not wrapped."""
    adapted = connection.connection.dbapi_connection
    assert isinstance(adapted, sa.engine.AdaptedConnection)
    rows: Sequence[Any] = adapted.run_async(lambda driver: driver.execute_fetchall(sql, parameters))
    return rows


class _Compiled:
    """A statement's SQL for SQLite, with its columns' conversions on the way in and out."""

    def __init__(self, statement: Statement, names: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=_SQLITE, column_keys=list(names))
        assert isinstance(compiled, SQLCompiler)
        self._compiled = compiled
        self._expands = any(parameter.expanding for parameter in compiled.bind_names)
        self._constants = {name: each.value for each, name in compiled.bind_names.items() if not each.required}
        self._writers = {
            name: write
            for parameter, name in compiled.bind_names.items()
            if (write := parameter.type.dialect_impl(_SQLITE).bind_processor(_SQLITE))
        }
        columns = statement.exported_columns
        self._readers = [column.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None) for column in columns]
        self._row: Any = namedtuple("Row", map(str, columns.keys()), rename=True)  # type: ignore[misc]

    def bound(self, values: Mapping[str, object]) -> tuple[str, list[object]]:
        sql, names, writers = self._compiled.string, self._compiled.positiontup, self._writers
        given: Mapping[str, object] = {**self._constants, **values}
        if self._expands:  # an IN list, whose length shapes the SQL
            state = self._compiled.construct_expanded_state(dict(values))
            sql, names, given = state.statement, list(state.positiontup or ()), state.parameters
            writers = {**writers, **state.processors}
        return sql, [writers[name](given[name]) if name in writers else given[name] for name in names or ()]

    def row(self, raw: Sequence[object]) -> Any:
        return self._row(*[read(value) if read else value for read, value in zip(self._readers, raw, strict=True)])


_compiled = lru_cache(256)(_Compiled)
