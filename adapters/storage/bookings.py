"""Bookings, their hold on tables, and their history."""

import json
from collections.abc import Collection, Iterator
from dataclasses import asdict
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from adapters.storage.schema import bookings, history, holds
from core.book.booking import LIVE, Booking, HistoryEntry, slots

_BOOKING = TypeAdapter(Booking)
_COLUMNS = ("code", "status", "owner", "restaurant", "day", "starts_at", "ends_at")

_IN_ORDER = sa.select(bookings).order_by(bookings.c.starts_at, bookings.c.code)
_GET = sa.select(bookings).where(bookings.c.code == sa.bindparam("code"))
_ON_DAYS = _IN_ORDER.where(
    bookings.c.restaurant.in_(sa.bindparam("restaurants", expanding=True)),
    bookings.c.day.between(sa.bindparam("first"), sa.bindparam("last")),
)
_UPCOMING = _IN_ORDER.where(bookings.c.ends_at > sa.bindparam("now"), sa.or_(*(bookings.c.status == s for s in LIVE)))
_OWNED = _UPCOMING.where(bookings.c.owner == sa.bindparam("owner"))
_MADE_IN = _UPCOMING.where(bookings.c.place_key == sa.bindparam("place"))
_UPDATE = bookings.update().where(bookings.c.code == sa.bindparam("of_code"))
_RELEASE = holds.delete().where(holds.c.code == sa.bindparam("code"))


class SqlBookings:
    def __init__(self, connection: sa.Connection, now: datetime) -> None:
        self._connection = connection
        self._now = now

    def get(self, code: str) -> Booking | None:
        return next(iter(self._read(_GET, code=code)), None)

    def save(self, *changed: Booking) -> None:
        # All let go before any takes hold, so that two parties can swap tables.
        for booking in changed:
            if self._connection.execute(_UPDATE, row_of(booking) | {"of_code": booking.code}).rowcount:
                self._connection.execute(_RELEASE, {"code": booking.code})
            else:
                self._connection.execute(bookings.insert(), row_of(booking))
        if held := [row for booking in changed for row in holds_of(booking)]:
            self._connection.execute(holds.insert(), held)

    def on_days(self, restaurants: Collection[str], first: date, last: date) -> list[Booking]:
        return self._read(_ON_DAYS, restaurants=list(restaurants), first=first, last=last)

    def upcoming(self, *, owner: str | None = None, place: str | None = None) -> list[Booking]:
        query = _OWNED if owner is not None else _MADE_IN if place is not None else _UPCOMING
        return self._read(query, now=self._now, owner=owner, place=place)

    def involving(self, user: str) -> list[Booking]:
        named = bookings.c.details.contains(json.dumps(user, ensure_ascii=False), autoescape=True)
        acted = bookings.c.code.in_(sa.select(history.c.code).where(history.c.who == user))
        return self._read(_IN_ORDER.where((bookings.c.owner == user) | named | acted))

    def every(self) -> list[Booking]:
        return self._read(_IN_ORDER)

    def record(self, code: str, entry: HistoryEntry) -> None:
        self._connection.execute(history.insert(), {"code": code, **asdict(entry)})

    def history(self, code: str) -> list[HistoryEntry]:
        rows = self._connection.execute(sa.select(history).where(history.c.code == code).order_by(history.c.id))
        return [HistoryEntry(row.at, row.who, row.what, row.detail) for row in rows]

    def _read(self, query: sa.Executable, **values: object) -> list[Booking]:
        return [
            _BOOKING.validate_python(json.loads(row["details"]) | {name: row[name] for name in _COLUMNS})
            for row in self._connection.execute(query, values).mappings()
        ]


def row_of(booking: Booking) -> dict[str, Any]:
    details = _BOOKING.dump_json(booking, exclude=set(_COLUMNS)).decode()
    return {name: getattr(booking, name) for name in _COLUMNS} | {"place_key": booking.place.key, "details": details}


def holds_of(booking: Booking) -> Iterator[dict[str, Any]]:
    for table in booking.tables if booking.live else ():
        for slot in slots(booking.starts_at, booking.ends_at):
            yield {"slot": slot, "restaurant": booking.restaurant, "table_name": table, "code": booking.code}
