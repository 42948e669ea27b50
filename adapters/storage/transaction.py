"""One transaction, as the core sees it."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import ClassVar

import sqlalchemy as sa

from adapters.storage import schema
from adapters.storage.backend import Backend
from adapters.storage.bookings import SqlBookings
from adapters.storage.jobs import EMPTY, Shift, SqlJobs
from adapters.storage.records import SqlRecords
from adapters.storage.statements import insert_new, run
from core.book.booking import FORGOTTEN, slots

KEEP_SEEN = timedelta(days=3)
"""Slack may resend an event for a day."""
COUNTS_AS_SERVED = timedelta(minutes=30)
"""After a process last said that it serves a platform, which it does each time that it prunes."""


@dataclass(frozen=True)
class Served:
    """Tells the other processes that replies for a platform are being sent."""

    kind: ClassVar[str] = "served"


class SqlTransaction:
    def __init__(self, connection: sa.Connection, backend: Backend, shift: Shift, now: datetime) -> None:
        self.connection = connection
        self._backend = backend
        self._shift = shift
        self.now = now
        self.erased = False
        self.records = SqlRecords(connection, backend.insert, now)
        self.bookings = SqlBookings(connection, now)
        self.jobs = SqlJobs(connection, backend.insert, shift, now)

    def first_sight(self, key: str) -> bool:
        return bool(run(self.connection, insert_new(self._backend.insert, schema.seen), key=key, at=self.now))

    def is_served(self, platform: str) -> bool:
        return platform in self._shift.platforms or self.records.get(Served, platform) is not None

    def note_served(self) -> None:
        for platform in set(self._shift.platforms) - set(self._shift.pinned):
            self.records.put(platform, Served(), until=self.now + COUNTS_AS_SERVED)

    def erase(self, user: str) -> None:
        self.erased = True
        jobs = schema.jobs
        named = jobs.c.payload.contains(json.dumps(user, ensure_ascii=False), autoescape=True)
        self.connection.execute(jobs.delete().where(jobs.c.due_at.is_(None), named))
        # What others wrote or were to be sent may quote them.
        self.connection.execute(jobs.update().where(jobs.c.due_at.is_(None)).values(payload=EMPTY))
        self.records.erase(user)
        self.connection.execute(schema.history.update().where(schema.history.c.who == user).values(who=FORGOTTEN))

    def prune(self, keep_text: timedelta) -> None:
        self.erased = True
        jobs = schema.jobs
        # A script may set the clock far ahead, and must not thereby loosen the hold on tables that are still to come.
        yesterday = min(self.now, datetime.now(UTC)) - timedelta(days=1)
        for stale in (
            jobs.delete().where(jobs.c.due_at.is_(None), jobs.c.set_aside_at < self.now - keep_text),
            schema.seen.delete().where(schema.seen.c.at < self.now - KEEP_SEEN),
            schema.records.delete().where(schema.records.c.until <= self.now),
            schema.holds.delete().where(schema.holds.c.slot < slots(yesterday, self.now).start),
        ):
            self.connection.execute(stale)
