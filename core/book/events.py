"""What the book reports: that something has happened, or why it did not."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from core.book.actor import Actor
from core.book.booking import Booking

Happening = Literal[
    "booked", "changed", "cancelled", "closed", "reseated", "moved", "extended", "replied", "handed_over", "imported",
    "area_lost", "unpinned",
    "approved", "declined", "change_declined", "unanswered", "seated", "finished", "no_show", "allergies_read",
    "waitlisted", "offered", "passed", "lapsed", "reminded", "still_coming", "late",
    "opened", "joined", "left", "diet",
    "claimed", "volunteered", "caller_accepted", "caller_refused", "nudged",
    "restaurant_confirmed", "restaurant_offered", "restaurant_declined",
]  # fmt: skip
"""Each is a key under `history` in the catalogues."""


@dataclass(frozen=True)
class Event:
    what: Happening
    actor: Actor
    booking: Booking
    """As it is now."""
    was: Booking | None = None
    """None for a new booking."""


@dataclass(frozen=True)
class Request:
    """A table that somebody asks for. A field is None until they have said."""

    restaurant: str | None = None
    day: date | None = None
    minute: int | None = None
    party_size: int | None = None

    @classmethod
    def of(cls, booking: Booking) -> "Request":
        return cls(booking.restaurant, booking.day, booking.minute, booking.party_size)


Reason = Literal[
    # One field of a request.
    "unlisted", "too_large", "past_day", "too_far", "closed_day", "past_time", "no_such_time", "closed_hour", "notice",
    "full", "off_grid", "closed_service", "paused", "paused_day",
    # The room, and what is ordered.
    "too_small", "out_of_season", "area_season", "area_too_small", "area_too_large", "area_staff_only", "area_full",
    "menu_too_few", "menu_too_long",
    # Tables that staff have named.
    "no_such_table", "table_blocked", "table_taken", "table_too_small", "table_season", "counter_alone",
    # A request or a booking as a whole.
    "not_allowed", "nowhere", "too_many", "over", "seated", "delisted", "already_waiting", "outdated",
    # Groups and calls.
    "group_closed", "already_in", "not_in", "owner_out", "no_call_needed", "call_taken",
    # Staff.
    "wrong_status", "not_yet", "table_in_use", "table_gone", "nothing_unread",
]  # fmt: skip


@dataclass(frozen=True)
class Refusal:
    reason: Reason
    request: Request = Request()
    """What was refused."""
    others: tuple[str, ...] = ()
    """The codes of the bookings that are in the way."""
    about: tuple[str, ...] = ()
    """The names of the tables, areas or menus that the reason speaks of."""


OVERRIDABLE: tuple[Reason, ...] = (
    *("closed_day", "closed_hour", "closed_service", "too_large", "too_small", "out_of_season", "menu_too_few"),
    *("table_too_small", "table_season"),
)
"""Staff are warned of these, and may go ahead."""
