"""The tables. A change here needs a migration, and a new `REVISION`."""

from datetime import UTC, datetime

import sqlalchemy as sa

REVISION = "0002"


class Instant(sa.TypeDecorator[datetime]):
    """An aware datetime, kept as naive UTC so that neither engine's zone has a say."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.astimezone(UTC).replace(tzinfo=None) if value else None

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value else None


_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

metadata = sa.MetaData()

# What is searched has a column; the rest of a `Booking` is JSON in `details`.
bookings = sa.Table(
    "bookings",
    metadata,
    sa.Column("code", sa.Text, primary_key=True),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("owner", sa.Text, nullable=False),
    sa.Column("restaurant", sa.Text, nullable=False),
    sa.Column("day", sa.Date, nullable=False),
    sa.Column("starts_at", Instant, nullable=False),
    sa.Column("ends_at", Instant, nullable=False),
    sa.Column("place_key", sa.Text, nullable=False),
    sa.Column("details", sa.Text, nullable=False),
    sa.Index("bookings_by_sheet", "restaurant", "day"),
    sa.Index("bookings_by_owner", "owner", "ends_at"),
    sa.Index("bookings_by_place", "place_key", "ends_at"),
)

# A row for each table, or seat at a counter, and occupied five-minute slot. The primary key rules out an overlap.
holds = sa.Table(
    "holds",
    metadata,
    sa.Column("slot", sa.BigInteger, primary_key=True),
    sa.Column("restaurant", sa.Text, primary_key=True),
    sa.Column("table_name", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, sa.ForeignKey("bookings.code"), nullable=False),
    sa.Index("holds_by_booking", "code"),
)

history = sa.Table(
    "history",
    metadata,
    sa.Column("id", _SERIAL, primary_key=True),
    sa.Column("code", sa.Text, sa.ForeignKey("bookings.code"), nullable=False),
    sa.Column("at", Instant, nullable=False),
    sa.Column("who", sa.Text, nullable=False),
    sa.Column("what", sa.Text, nullable=False),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Index("history_by_booking", "code"),
)

# Conversations, battles, counters: small JSON documents that belong to one part of the core.
records = sa.Table(
    "records",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("owner", sa.Text),
    sa.Column("until", Instant),
    sa.Column("data", sa.Text, nullable=False),
    sa.Index("records_by_owner", "owner"),
    sa.Index("records_by_expiry", "until"),
)

# Inbox, outbox and timers are one queue. A job is deleted, text and all, by the commit that finishes it.
jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", _SERIAL, primary_key=True),
    sa.Column("key", sa.Text, nullable=False, unique=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("platform", sa.Text, nullable=False),
    sa.Column("lane", sa.Text),
    sa.Column("payload", sa.Text, nullable=False),
    sa.Column("due_at", Instant),  # on the injected clock; null once the job is set aside
    sa.Column("retry_at", Instant),  # on the real clock
    sa.Column("set_aside_at", Instant),
    sa.Column("worker", sa.BigInteger),  # the process that is running it
    sa.Column("pinned_to", sa.BigInteger),  # the only process that may
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Column("crashes", sa.Integer, nullable=False),
    sa.Index("jobs_by_due", "due_at"),
    sa.Index("jobs_by_lane", "lane", "id"),
    sa.Index("jobs_by_worker", "worker"),
    sa.Index("jobs_by_pin", "pinned_to"),
    sqlite_autoincrement=True,  # a withdrawn job's id must never name another job
)

# The ids of messages that were received, to know a redelivery.
seen = sa.Table(
    "seen",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("at", Instant, nullable=False),
    sa.Index("seen_by_age", "at"),
)
