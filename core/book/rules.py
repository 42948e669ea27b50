"""Why a request cannot be booked."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import chain

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import OVERRIDABLE, Reason, Refusal, Request
from core.book.floor import Closure, Floor
from core.book.venue import DAY, Venue, instant, skipped
from core.book.wishes import NO_WISHES, Wishes

FURTHEST_DAYS = 3 * 366
"""For every restaurant. A date beyond it is a slip of the finger."""
STAFF_MAY_BACKDATE = timedelta(hours=1)
"""A walk-in is often written down after sitting down."""


def check_allowed(
    book: Book, actor: Actor, request: Request, current: Booking | None = None, wishes: Wishes | None = None
) -> Refusal | None:
    """What no other day, time or party size would fix. `current` is the booking being changed."""
    if current:
        unchanged = request == Request.of(current) and wishes in (None, Wishes.of(current))
        reason = _change_fault(book, actor, current, unchanged=unchanged)
    else:
        reason = _new_fault(book, actor, request)
    return Refusal(reason, request) if reason else None


def check_fields(
    book: Book, actor: Actor, request: Request, current: Booking | None = None, wishes: Wishes | None = None
) -> Refusal | None:
    """The first thing wrong with the fields that the request has so far, a lack of free tables included."""
    wishes = wishes or Wishes.of(current)
    if refusal := check_rules(book, actor, request, current, wishes):
        return refusal
    venue, size = book.directory.find(request.restaurant), request.party_size
    if not venue or not request.day or request.minute is None or not size or _only_shrinks(request, current, wishes):
        return None
    day, minute = venue.sheet_of(request.day, request.minute)
    floor = Floor.besides(book.tx, venue, day, current)
    if floor.fit(minute, size, wishes, staff=actor.is_staff):
        return None
    return _why_full(floor, actor, request, wishes)


def check_rules(
    book: Book,
    actor: Actor,
    request: Request,
    current: Booking | None,
    wishes: Wishes,
    *,
    override: bool = False,
    own_tables: bool = False,
) -> Refusal | None:
    """What would be wrong even if the venue were empty. With `own_tables`, staff answer for the choice of tables."""
    faults = _faults(book, actor, request, current, wishes, own_tables=own_tables)
    return next((fault for fault in faults if not (override and fault.reason in OVERRIDABLE)), None)


def why_full(book: Book, actor: Actor, request: Request, current: Booking | None, wishes: Wishes) -> Refusal:
    venue = book.directory.find(request.restaurant)
    if not venue or wishes == NO_WISHES or not request.day or request.minute is None:
        return Refusal("full", request)
    day = venue.sheet_of(request.day, request.minute)[0]
    return _why_full(Floor.besides(book.tx, venue, day, current), actor, request, wishes)


def largest_seatable(
    venue: Venue, party_size: int | None, day: date | None, areas: tuple[str, ...] = (), *, staff: bool = False
) -> int:
    """The most people that sit together on the tables which such a party may be given."""
    return venue.layout.largest_party(venue.layout.suiting(party_size, day, venue.known_areas(areas), staff))


def time_fault(book: Book, actor: Actor, venue: Venue | None, day: date | None, minute: int) -> Reason | None:
    if day is None:
        windows = [*chain(*venue.hours.values()), *venue.special_hours.windows] if venue else [(0, DAY)]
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
    return _service_fault(book, actor, venue, *venue.sheet_of(day, minute)) if venue else None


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
        own = {b.series or b.code for b in book.owned_by(actor.user) if b.restaurant in venue.names}
        return "too_many" if len(own) >= venue.max_bookings_per_guest else None
    return None


def _change_fault(book: Book, actor: Actor, current: Booking, *, unchanged: bool) -> Reason | None:
    if not book.may_manage(actor, current):
        return "not_allowed"
    if not current.live or (current.ends_at <= book.now and not (actor.is_staff and current.status == "seated")):
        return "over"
    if unchanged:
        return None
    if current.status == "seated" and not actor.is_staff:
        return "seated"
    return None if current.call or book.venue_of(current) else "delisted"


def _faults(
    book: Book, actor: Actor, request: Request, current: Booking | None, wishes: Wishes, *, own_tables: bool
) -> Iterator[Refusal]:
    day, minute, size = request.day, request.minute, request.party_size
    venue = book.directory.find(request.restaurant)
    if venue and size:
        agreed = current.menus if current and size >= current.party_size else ()
        ordered = venue.menus_named([name for name in wishes.menus if name not in agreed])
        if too_few := tuple(menu.name for menu in ordered if size < menu.min_party):
            yield Refusal("menu_too_few", request, about=too_few)
    if _only_shrinks(request, current, wishes):
        return
    if request.restaurant and not venue and not book.directory.outside_requests and not current:
        yield Refusal("unlisted", request)
    if venue and not own_tables:
        yield from _room_faults(venue, actor, replace(request, day=None), wishes)
    if not (current and (day, minute) == (current.day, current.minute)):
        if day and (reason := _day_fault(book, actor, request, day)):
            yield Refusal(reason, request)
        if minute is not None and (reason := time_fault(book, actor, venue, day, minute)):
            yield Refusal(reason, request)
    if venue and day and not own_tables:
        yield from _room_faults(venue, actor, request, wishes)


def _only_shrinks(request: Request, current: Booking | None, wishes: Wishes) -> bool:
    if not current or (request.day, request.minute) != (current.day, current.minute) or not request.party_size:
        return False
    fewer_wishes = wishes.areas in ((), current.areas) and set(wishes.menus) <= set(current.menus)
    return request.party_size <= current.party_size and fewer_wishes


def _room_faults(venue: Venue, actor: Actor, request: Request, wishes: Wishes) -> Iterator[Refusal]:
    """Why no tables suit such a party: anywhere, and then where it asks to sit."""
    size, day = request.party_size, request.day

    def most(size: int | None, day: date | None, areas: tuple[str, ...]) -> int:
        return largest_seatable(venue, size, day, areas, staff=actor.is_staff)

    if size and most(size, day, ()) < size:
        reason: Reason = "too_large" if most(None, None, ()) < size else "too_small"
        yield Refusal("out_of_season" if most(size, None, ()) >= size else reason, request)
    elif (areas := venue.known_areas(wishes.areas)) and most(size, day, areas) < (size or 1):
        if not most(None, None, areas):
            reason = "area_staff_only"
        elif most(size, None, areas) >= (size or 1):
            reason = "area_season"
        else:
            reason = "area_too_large" if most(None, None, areas) < (size or 1) else "area_too_small"
        yield Refusal(reason, request, about=areas)


def _why_full(floor: Floor, actor: Actor, request: Request, wishes: Wishes) -> Refusal:
    assert request.day and request.minute is not None and request.party_size
    minute = floor.venue.sheet_of(request.day, request.minute)[1]
    if wishes.areas and floor.fit(minute, request.party_size, replace(wishes, areas=()), staff=actor.is_staff):
        return Refusal("area_full", request, about=wishes.areas)
    timed = tuple(menu.name for menu in floor.venue.menus_named(wishes.menus) if menu.minutes)
    if timed and floor.fit(minute, request.party_size, replace(wishes, menus=()), staff=actor.is_staff):
        return Refusal("menu_too_long", request, about=timed)
    return Refusal("full", request)


def _service_fault(book: Book, actor: Actor, venue: Venue, day: date, minute: int) -> Reason | None:
    closure = Closure.load(book.tx, venue, day)
    if closure.closes(minute):
        return "closed_day" if closure.whole_day else "closed_service"
    if actor.is_staff:
        return None
    return "paused" if closure.pauses(minute) else None if venue.on_grid(day, minute) else "off_grid"


def _day_fault(book: Book, actor: Actor, request: Request, day: date) -> Reason | None:
    venue = book.directory.find(request.restaurant)
    ahead = (day - book.today(request.restaurant)).days
    if ahead + (request.minute or 0) // DAY < 0:
        return "past_day"
    if ahead > furthest_days(venue, actor):
        return "too_far"
    if not venue:
        return None
    day = day if request.minute is None else venue.sheet_of(day, request.minute)[0]
    if not is_open(book, venue, day):
        return "closed_day"
    paused = Closure.load(book.tx, venue, day).pauses
    is_paused = not actor.is_staff and all(paused(first) and paused(last) for first, last in venue.windows(day))
    return "paused_day" if is_paused else None


def halves(venue: Venue, size: int, day: date | None, areas: tuple[str, ...]) -> tuple[int, int] | None:
    """A party split as evenly as the two largest tables, or runs of tables, in these areas allow."""
    layout = venue.layout
    seats = sorted(map(layout.seats, layout.runs(layout.suiting(size // 2, day, areas, False))))
    if not seats[1:] or sum(seats[-2:]) < size:
        return None
    fewer = min(size // 2, seats[-2])
    return size - fewer, fewer
