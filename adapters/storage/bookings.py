"""Bookings, their hold on tables, and their history."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from adapters.storage.schema import bookings, history, holds
from adapters.storage.statements import Statement, run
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
_SEAT_MARK = "\x1f"
_SEATS_HELD = sa.select(holds.c.slot, holds.c.table_name).where(
    holds.c.slot.between(sa.bindparam("first"), sa.bindparam("last")),
    holds.c.restaurant == sa.bindparam("restaurant"),
    holds.c.table_name.contains(_SEAT_MARK),
)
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
        self._hold(changed)

    def add(self, new: Sequence[Booking], entry: HistoryEntry) -> None:
        if new:
            self._connection.execute(bookings.insert(), [row_of(booking) for booking in new])
            self._connection.execute(history.insert(), [{"code": booking.code, **vars(entry)} for booking in new])
            self._hold(new)

    def codes(self) -> set[str]:
        return set(self._connection.scalars(sa.select(bookings.c.code)))

    def on_days(self, restaurants: Collection[str], first: date, last: date) -> list[Booking]:
        return self._read(_ON_DAYS, restaurants=list(restaurants), first=first, last=last)

    def upcoming(self, *, owner: str | None = None, place: str | None = None) -> list[Booking]:
        query = _OWNED if owner is not None else _MADE_IN if place is not None else _UPCOMING
        return self._read(query, now=self._now, owner=owner, place=place)

    def involving(self, user: str) -> list[Booking]:
        named = bookings.c.details.contains(json.dumps(user, ensure_ascii=False), autoescape=True)
        acted = bookings.c.code.in_(sa.select(history.c.code).where(history.c.who == user))
        return self._read(_IN_ORDER.where((bookings.c.owner == user) | named | acted))

    def of_guests(
        self, restaurants: Collection[str], users: Collection[str], names: Collection[str], phone_ends: Collection[str]
    ) -> list[Booking]:
        spelt = "|".join(re.escape(json.dumps(name, ensure_ascii=False)) for name in names) or "(?!)"
        ends = "|".join('[^0-9"]*'.join(map(re.escape, digits)) for digits in phone_ends) or "(?!)"
        named = bookings.c.details.regexp_match(f'(?i)"guest_name":(?:{spelt})|"phone":"[^"]*(?:{ends})"')
        theirs = bookings.c.owner.in_(users) | named
        return self._read(_IN_ORDER.where(bookings.c.restaurant.in_(restaurants), theirs))

    def every(self) -> list[Booking]:
        return self._read(_IN_ORDER)

    def record(self, code: str, entry: HistoryEntry) -> None:
        self._connection.execute(history.insert(), {"code": code, **asdict(entry)})

    def history(self, code: str) -> list[HistoryEntry]:
        rows = self._connection.execute(sa.select(history).where(history.c.code == code).order_by(history.c.id))
        return [HistoryEntry(row.at, row.who, row.what, row.detail) for row in rows]

    def _hold(self, changed: Sequence[Booking]) -> None:
        held: list[dict[str, Any]] = []
        taken: dict[str, set[tuple[int, str]]] = {}
        for booking in changed:
            if booking.counter_seats and booking.restaurant not in taken:
                taken[booking.restaurant] = self._seats_held(booking.restaurant, changed)
            rows = list(holds_of(booking, taken.get(booking.restaurant, ())))
            if booking.counter_seats:
                taken[booking.restaurant].update((row["slot"], row["table_name"]) for row in rows)
            held += rows
        if held:
            self._connection.execute(holds.insert(), held)

    def _seats_held(self, restaurant: str, during: Sequence[Booking]) -> set[tuple[int, str]]:
        span = slots(min(booking.starts_at for booking in during), max(booking.ends_at for booking in during))
        values = {"restaurant": restaurant, "first": span.start, "last": span.stop - 1}
        return {(row.slot, row.table_name) for row in self._connection.execute(_SEATS_HELD, values)}

    def _read(self, query: Statement, **values: object) -> list[Booking]:
        return [
            _BOOKING.validate_python(json.loads(row.details) | {name: getattr(row, name) for name in _COLUMNS})
            for row in run(self._connection, query, **values)
        ]


def row_of(booking: Booking) -> dict[str, Any]:
    details = _BOOKING.dump_json(booking, exclude=set(_COLUMNS)).decode()
    return {name: getattr(booking, name) for name in _COLUMNS} | {"place_key": booking.place.key, "details": details}


def holds_of(booking: Booking, taken: Collection[tuple[int, str]] = ()) -> Iterator[dict[str, Any]]:
    """At a counter each seat is held like a table. With too few free, the rows name taken ones, and are refused."""
    for table in booking.tables if booking.live else ():
        seats = [f"{table}{_SEAT_MARK}{number}" for number in range(booking.counter_seats)] or [table]
        for slot in slots(booking.starts_at, booking.ends_at):
            free_first = sorted(((slot, seat) in taken, seat) for seat in seats)
            for _, name in free_first[: booking.party_size]:
                yield {"slot": slot, "restaurant": booking.restaurant, "table_name": name, "code": booking.code}
