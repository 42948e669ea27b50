"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

    def required(kind: type[sa.Text | sa.Date | sa.DateTime | sa.Integer], *names: str) -> list[sa.schema.SchemaItem]:
        return [sa.Column(name, kind(), nullable=False) for name in names]

    op.create_table(
        "bookings",
        sa.Column("code", sa.Text, primary_key=True),
        *required(sa.Text, "status", "owner", "restaurant", "place_key", "details"),
        *required(sa.Date, "day"),
        *required(sa.DateTime, "starts_at", "ends_at"),
        sa.Index("bookings_by_sheet", "restaurant", "day"),
        sa.Index("bookings_by_owner", "owner", "ends_at"),
        sa.Index("bookings_by_place", "place_key", "ends_at"),
    )
    op.create_table(
        "holds",
        sa.Column("slot", sa.BigInteger, primary_key=True),
        sa.Column("restaurant", sa.Text, primary_key=True),
        sa.Column("table_name", sa.Text, primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("bookings.code"), nullable=False),
        sa.Index("holds_by_booking", "code"),
    )
    op.create_table(
        "history",
        sa.Column("id", serial, primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("bookings.code"), nullable=False),
        *required(sa.DateTime, "at"),
        *required(sa.Text, "who", "what", "detail"),
        sa.Index("history_by_booking", "code"),
    )
    op.create_table(
        "records",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text),
        sa.Column("until", sa.DateTime),
        *required(sa.Text, "data"),
        sa.Index("records_by_owner", "owner"),
        sa.Index("records_by_expiry", "until"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", serial, primary_key=True),
        sa.Column("key", sa.Text, nullable=False, unique=True),
        sa.Column("lane", sa.Text),
        *required(sa.Text, "kind", "platform", "payload"),
        *(sa.Column(name, sa.DateTime) for name in ("due_at", "retry_at", "set_aside_at")),
        *(sa.Column(name, sa.BigInteger) for name in ("worker", "pinned_to")),
        *required(sa.Integer, "attempts", "failures", "crashes"),
        sa.Index("jobs_by_due", "due_at"),
        sa.Index("jobs_by_lane", "lane", "id"),
        sa.Index("jobs_by_worker", "worker"),
        sa.Index("jobs_by_pin", "pinned_to"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seen",
        sa.Column("key", sa.Text, primary_key=True),
        *required(sa.DateTime, "at"),
        sa.Index("seen_by_age", "at"),
    )
