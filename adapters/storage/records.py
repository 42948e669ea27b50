"""Small JSON documents, by kind and key."""

from datetime import datetime
from functools import cache
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from adapters.storage.schema import records
from adapters.storage.statements import Insert, Statement, has_prefix, run
from core.store import R, Record

_THIS = (records.c.kind == sa.bindparam("of_kind")) & (records.c.key == sa.bindparam("of_key"))
_CURRENT = records.c.until.is_(None) | (records.c.until > sa.bindparam("now"))
_GET = sa.select(records.c.data).where(_THIS, _CURRENT)
_DELETE = records.delete().where(_THIS)
_ALL = sa.select(records.c.key, records.c.data).where(
    records.c.kind == sa.bindparam("of_kind"), _CURRENT, has_prefix(records.c.key)
)
_OWNED = _ALL.where(records.c.owner == sa.bindparam("owner"))


class SqlRecords:
    def __init__(self, connection: sa.Connection, insert: Insert, now: datetime) -> None:
        self._connection = connection
        self._insert = insert
        self._now = now
        self._known: dict[tuple[str, str], str | None] = {}
        """What `get` has found in this transaction. A turn asks for some records many times."""

    def get(self, shape: type[R], key: str) -> R | None:
        if (shape.kind, key) not in self._known:
            found = run(self._connection, _GET, of_kind=shape.kind, of_key=key, now=self._now)
            self._known[shape.kind, key] = found[0].data if found else None
        data = self._known[shape.kind, key]
        return None if data is None else _parse(shape, data)

    def all(self, shape: type[R], *, prefix: str = "", owner: str | None = None) -> list[R]:
        query = _ALL if owner is None else _OWNED
        found = run(self._connection, query, of_kind=shape.kind, prefix=prefix, owner=owner, now=self._now)
        return [_parse(shape, data) for _, data in sorted(found)]

    def put(self, key: str, record: Record, *, owner: str | None = None, until: datetime | None = None) -> None:
        shape: type = type(record)
        data = _adapter(shape).dump_json(record).decode()
        self._known.pop((record.kind, key), None)
        run(self._connection, _put(self._insert), kind=record.kind, key=key, owner=owner, until=until, data=data)

    def delete(self, shape: type[Record], key: str) -> None:
        self._known.pop((shape.kind, key), None)
        run(self._connection, _DELETE, of_kind=shape.kind, of_key=key)

    def erase(self, owner: str) -> None:
        """A record that has run out goes too, since it may quote them."""
        self._known.clear()
        self._connection.execute(records.delete().where((records.c.owner == owner) | (records.c.until <= self._now)))


@cache
def _put(insert: Insert) -> Statement:
    new = insert(records)
    replaced = {name: new.excluded[name] for name in ("owner", "until", "data")}
    return new.on_conflict_do_update(index_elements=["kind", "key"], set_=replaced)


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _parse(shape: type[R], data: str) -> R:
    key: type = shape
    record: R = _adapter(key).validate_json(data)
    return record
