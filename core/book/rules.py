"""Why a request cannot be booked."""

from datetime import date, timedelta

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Reason, Refusal, Request
from core.book.floor import Closure, Floor
from core.book.venue import DAY, Venue, instant, skipped

FURTHEST_DAYS = 3 * 366
"""For every restaurant. A date beyond it is a slip of the finger."""
STAFF_MAY_BACKDATE = timedelta(hours=1)
"""A walk-in is often written down after sitting down."""


def check_allowed(book: Book, actor: Actor, request: Request, current: Booking | None = None) -> Refusal | None:
    """What no other day, time or party size would fix. `current` is the booking being changed."""
    reason = _change_fault(book, actor, request, current) if current else _new_fault(book, actor, request)
    return Refusal(reason, request) if reason else None


def check_fields(book: Book, actor: Actor, request: Request, current: Booking | None = None) -> Refusal | None:
    """The first thing wrong with the fields that the request has so far."""
    reason = _field_fault(book, actor, request, current)
    return Refusal(reason, request) if reason else None


def time_fault(book: Book, actor: Actor, venue: Venue | None, day: date | None, minute: int) -> Reason | None:
    if day is None:
        windows = [window for windows in venue.hours.values() for window in windows] if venue else [(0, DAY)]
        ever = any(first <= minute % DAY + shift <= last for first, last in windows for shift in (0, DAY))
        return None if ever else "closed_hour"
    zone = venue.zone if venue else book.zone
    ahead = instant(day, minute, zone) - book.now.replace(second=0, microsecond=0)
    if ahead < (-STAFF_MAY_BACKDATE if actor.is_staff else timedelta()):
        return "past_time"
    if skipped(day, minute, zone):
        return "no_such_time"
    if venue and not venue.seats_at(*venue.sheet_of(day, minute)):
        return "closed_hour"
    if venue and not actor.is_staff and ahead < timedelta(minutes=venue.min_notice_minutes):
        return "notice"
    return None


def is_open(book: Book, venue: Venue, day: date) -> bool:
    return bool(venue.windows(day)) and not Closure.load(book.tx, venue, day).whole_day


def within_reach(book: Book, day: date) -> bool:
    return abs((day - book.now.date()).days) <= FURTHEST_DAYS


def furthest_days(venue: Venue | None, actor: Actor) -> int:
    return FURTHEST_DAYS if not venue or actor.is_staff or venue.max_days_ahead is None else venue.max_days_ahead


def _new_fault(book: Book, actor: Actor, request: Request) -> Reason | None:
    venue = book.directory.find(request.restaurant)
    if actor.is_staff:
        return None if venue and actor.user in venue.staff else "not_allowed"
    if not book.directory.outside_requests and not book.directory.venues:
        return "nowhere"
    if venue and venue.max_bookings_per_guest:
        own = [booking for booking in book.owned_by(actor.user) if booking.restaurant in venue.names]
        return "too_many" if len(own) >= venue.max_bookings_per_guest else None
    return None


def _change_fault(book: Book, actor: Actor, request: Request, current: Booking) -> Reason | None:
    if not book.may_manage(actor, current):
        return "not_allowed"
    if not current.live or current.ends_at <= book.now:
        return "over"
    if request == Request.of(current):
        return None
    if current.status == "seated" and not actor.is_staff:
        return "seated"
    return None if current.call or book.venue_of(current) else "delisted"


def _field_fault(book: Book, actor: Actor, request: Request, current: Booking | None) -> Reason | None:
    day, minute, size = request.day, request.minute, request.party_size
    venue = book.directory.find(request.restaurant)
    same_time = current is not None and (day, minute) == (current.day, current.minute)
    if current and same_time and size is not None and size <= current.party_size:
        return None
    if request.restaurant and not venue and not book.directory.outside_requests and not current:
        return "unlisted"
    if venue and (size or 0) > venue.largest_party:
        return "too_large"
    if not same_time and day and (reason := _day_fault(book, actor, request, day)):
        return reason
    if not same_time and minute is not None and (reason := time_fault(book, actor, venue, day, minute)):
        return reason
    if venue and day and minute is not None and size:
        day, minute = venue.sheet_of(day, minute)
        floor = Floor.load(book.tx, venue, day, without=current.code if current else None)
        return None if floor.fit(minute, size, paced=not actor.is_staff) else "full"
    return None


def _day_fault(book: Book, actor: Actor, request: Request, day: date) -> Reason | None:
    venue = book.directory.find(request.restaurant)
    ahead = (day - book.today(request.restaurant)).days
    if ahead + (request.minute or 0) // DAY < 0:
        return "past_day"
    if ahead > furthest_days(venue, actor):
        return "too_far"
    if venue and not is_open(book, venue, day if request.minute is None else venue.sheet_of(day, request.minute)[0]):
        return "closed_day"
    return None
