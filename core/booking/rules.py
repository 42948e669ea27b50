"""Why a request cannot be booked."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

from core.booking.availability import Closure, Floor
from core.booking.booking import Booking
from core.booking.draft import Draft
from core.booking.venue import DAY, Venue, instant, skipped
from core.reading.reading import Field
from core.turn import Turn

FURTHEST_DAYS = 3 * 366
"""For every restaurant. A date beyond it is a slip of the finger."""
STAFF_MAY_BACKDATE = timedelta(hours=1)
"""A walk-in is often written down after sitting down."""

Reason = Literal[
    "unlisted", "too_large", "past_day", "too_far", "closed_day", "past_time", "no_such_time", "closed_hour", "notice",
    "full",
]  # fmt: skip


@dataclass(frozen=True)
class Refusal:
    field: Field
    reason: Reason
    draft: Draft
    """As it was when refused."""


def refusal_of(turn: Turn, draft: Draft, current: Booking | None = None) -> Refusal | None:
    """The first thing wrong with the fields that the draft has so far. `current` is the booking being changed."""
    venue = turn.directory.find(draft.restaurant)
    same_time = current is not None and (draft.day, draft.minute) == (current.day, current.minute)
    if current and same_time and draft.party_size is not None and draft.party_size <= current.party_size:
        return None
    if draft.restaurant and not venue and not turn.directory.outside_requests and not current:
        return Refusal("restaurant", "unlisted", draft)
    if venue and (draft.party_size or 0) > venue.largest_party:
        return Refusal("party_size", "too_large", draft)
    if not same_time:
        if reason := _day_fault(turn, draft, venue):
            return Refusal("date", reason, draft)
        if reason := time_fault(turn, draft, venue):
            return Refusal("time", reason, draft)
    if venue and draft.day and draft.minute is not None and draft.party_size:
        day, minute = venue.sheet_of(draft.day, draft.minute)
        floor = Floor.load(turn.tx, venue, day, without=draft.code)
        if not floor.fit(minute, draft.party_size, paced=not draft.by_staff):
            return Refusal("time", "full", draft)
    return None


def is_open(turn: Turn, venue: Venue, day: date) -> bool:
    return bool(venue.windows(day)) and not Closure.load(turn.tx, venue, day).whole_day


def within_reach(turn: Turn, day: date) -> bool:
    return abs((day - turn.now.date()).days) <= FURTHEST_DAYS


def furthest_days(venue: Venue | None, draft: Draft) -> int:
    return FURTHEST_DAYS if not venue or draft.by_staff or venue.max_days_ahead is None else venue.max_days_ahead


def over_guest_limit(turn: Turn, draft: Draft) -> int | None:
    """The venue's limit on one guest's live bookings, if a new one would pass it."""
    venue = turn.directory.find(draft.restaurant)
    if not venue or not venue.max_bookings_per_guest or draft.code or draft.by_staff:
        return None
    own = [b for b in turn.tx.bookings.upcoming(owner=draft.user) if b.restaurant in venue.names and not b.by_staff]
    return venue.max_bookings_per_guest if len(own) >= venue.max_bookings_per_guest else None


def _day_fault(turn: Turn, draft: Draft, venue: Venue | None) -> Reason | None:
    if draft.day is None:
        return None
    ahead = (draft.day - turn.today(draft.restaurant)).days
    if ahead + (draft.minute or 0) // DAY < 0:
        return "past_day"
    if ahead > furthest_days(venue, draft):
        return "too_far"
    if venue:
        day = draft.day if draft.minute is None else venue.sheet_of(draft.day, draft.minute)[0]
        if not is_open(turn, venue, day):
            return "closed_day"
    return None


def time_fault(turn: Turn, draft: Draft, venue: Venue | None) -> Reason | None:
    day, minute = draft.day, draft.minute
    if minute is None:
        return None
    if day is None:
        windows = [window for windows in venue.hours.values() for window in windows] if venue else [(0, DAY)]
        ever = any(first <= minute % DAY + shift <= last for first, last in windows for shift in (0, DAY))
        return None if ever else "closed_hour"
    zone = turn.zone_of(draft.restaurant)
    ahead = instant(day, minute, zone) - turn.now.replace(second=0, microsecond=0)
    if ahead < (-STAFF_MAY_BACKDATE if draft.by_staff else timedelta()):
        return "past_time"
    if skipped(day, minute, zone):
        return "no_such_time"
    if venue and not venue.seats_at(*venue.sheet_of(day, minute)):
        return "closed_hour"
    if venue and not draft.by_staff and ahead < timedelta(minutes=venue.min_notice_minutes):
        return "notice"
    return None
