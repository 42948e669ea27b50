"""Small JSON documents, by kind and key."""

from datetime import datetime
from functools import cache
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from adapters.storage.schema import records
from core.store import R, Record

_THIS = (records.c.kind == sa.bindparam("of_kind")) & (records.c.key == sa.bindparam("of_key"))
_CURRENT = records.c.until.is_(None) | (records.c.until > sa.bindparam("now"))
_GET = sa.select(records.c.data).where(_THIS, _CURRENT)
_UPDATE = records.update().where(_THIS)
_INSERT = records.insert()
_DELETE = records.delete().where(_THIS)


class SqlRecords:
    def __init__(self, connection: sa.Connection, now: datetime) -> None:
        self._connection = connection
        self._now = now

    def get(self, shape: type[R], key: str) -> R | None:
        data = self._connection.scalar(_GET, {"of_kind": shape.kind, "of_key": key, "now": self._now})
        return None if data is None else _parse(shape, data)

    def all(self, shape: type[R], *, prefix: str = "", owner: str | None = None) -> list[R]:
        query = sa.select(records.c.key, records.c.data).where(records.c.kind == shape.kind, _CURRENT)
        if prefix:  # LIKE would ignore case on SQLite alone
            query = query.where(sa.func.substr(records.c.key, 1, len(prefix)) == prefix)
        if owner is not None:
            query = query.where(records.c.owner == owner)
        return [_parse(shape, data) for _, data in sorted(self._connection.execute(query, {"now": self._now}))]

    def put(self, key: str, record: Record, *, owner: str | None = None, until: datetime | None = None) -> None:
        shape: type = type(record)
        values = {"owner": owner, "until": until, "data": _adapter(shape).dump_json(record).decode()}
        if not self._connection.execute(_UPDATE, values | {"of_kind": record.kind, "of_key": key}).rowcount:
            self._connection.execute(_INSERT, values | {"kind": record.kind, "key": key})

    def delete(self, shape: type[Record], key: str) -> None:
        self._connection.execute(_DELETE, {"of_kind": shape.kind, "of_key": key})


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _parse(shape: type[R], data: str) -> R:
    key: type = shape
    record: R = _adapter(key).validate_json(data)
    return record
