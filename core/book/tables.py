"""What staff do with tables: put a party on one, keep it there longer, and say when one comes free."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from core.book import ledger
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Event, Refusal, Request
from core.book.floor import Floor
from core.book.placement import Placement, place_at
from core.book.venue import Venue
from core.book.wishes import Wishes


def plan_move(
    book: Book, actor: Actor, booking: Booking, tables: Sequence[str], *, override: bool = False
) -> Placement | Refusal:
    """The booking pinned to these tables, and who would move for it. `override` allows too few seats."""
    return _check(book, actor, booking) or place_at(book, booking, tables, override=override)


def move(
    book: Book, actor: Actor, booking: Booking, tables: Sequence[str], *, override: bool = False
) -> Event | Refusal:
    plan = plan_move(book, actor, booking, tables, override=override)
    if isinstance(plan, Refusal):
        return plan
    event = ledger.write(book, actor, plan.booking, "moved", moved=plan.moved)
    give_up_area(book, actor, event.booking)
    return event


def plan_swap(book: Book, actor: Actor, one: Booking, other: Booking) -> Placement | Refusal:
    """The first party on the other's tables, whatever their size. The other comes first among those who move."""
    if refusal := _check(book, actor, one) or _check(book, actor, other):
        return refusal
    venue = book.venue_of(one)
    if not venue or book.venue_of(other) is not venue or other.day != one.day:
        return Refusal("not_allowed")
    floor = Floor.load(book.tx, venue, one.day)
    before = {booking.code: booking.tables for booking in floor.held}
    floor = replace(floor, held=tuple(booking for booking in floor.held if booking.code not in (one.code, other.code)))
    for booking, tables in ((one, other.tables), (other, one.tables)):
        stay = booking.starts_at, booking.ends_at, booking.party_size
        if not (fit := floor.fit_at(tables, *stay)):
            return Refusal("table_taken", Request.of(booking), floor.in_the_way(tables, *stay), tables)
        floor = floor.holding(replace(booking, tables=fit.tables, pinned=True), *fit.moved)
    after = {booking.code: booking for booking in floor.held}
    first, second = after.pop(one.code), after.pop(other.code)
    return Placement(first, (second, *(b for b in after.values() if b.tables != before[b.code])))


def swap(book: Book, actor: Actor, one: Booking, other: Booking) -> tuple[Event, Event] | Refusal:
    if isinstance(plan := plan_swap(book, actor, one, other), Refusal):
        return plan
    first = ledger.write(book, actor, plan.booking, "moved", moved=plan.moved)
    second = ledger.write(book, actor, plan.moved[0], "moved")
    for event in (first, second):
        give_up_area(book, actor, event.booking)
    return first, second


def unpin(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    return _check(book, actor, booking) or ledger.write(book, actor, replace(booking, pinned=False), "unpinned")


def is_out_of_its_area(venue: Venue, booking: Booking) -> bool:
    areas = venue.known_areas(booking.areas)
    return bool(areas) and any(table.area not in areas for table in filter(None, map(venue.table, booking.tables)))


def give_up_area(book: Book, actor: Actor, booking: Booking) -> None:
    """If staff have put the party elsewhere, the booking stops showing its area, and the guest is told."""
    if (venue := book.venue_of(booking)) and booking.expected and is_out_of_its_area(venue, booking):
        ledger.write(book, actor, replace(booking, areas=()), "area_lost")


def plan_extension(book: Book, actor: Actor, booking: Booking, minutes: int) -> Placement | Refusal:
    """The party keeps its tables, and whoever has them next moves. One that has not sat down may move instead."""
    if refusal := _check(book, actor, booking):
        return refusal
    venue = book.venue_of(booking)
    assert venue, "staff belong to a listed venue"
    longer = replace(booking, ends_at=booking.ends_at + timedelta(minutes=minutes))
    floor = Floor.load(book.tx, venue, booking.day, without=booking.code)
    stay = longer.starts_at, longer.ends_at, longer.party_size
    fit = floor.fit_at(booking.tables, *stay)
    if not fit and not booking.pinned and booking.status != "seated" and booking.starts_at > book.now:
        fit = floor.fit_stay(*stay, Wishes.of(booking), staff=True)
    if not fit:
        return Refusal("table_taken", Request.of(booking), floor.in_the_way(booking.tables, *stay), booking.tables)
    return Placement(replace(longer, tables=fit.tables), fit.moved)


def extend(book: Book, actor: Actor, booking: Booking, minutes: int) -> Event | Refusal:
    plan = plan_extension(book, actor, booking, minutes)
    if isinstance(plan, Refusal):
        return plan
    return ledger.write(book, actor, plan.booking, "extended", moved=plan.moved, detail=f"{minutes:+}")


def next_free(book: Book, venue: Venue, day: date, party_size: int, ahead: Sequence[Booking] = ()) -> datetime | None:
    """When a party at the door could first sit down, after those who wait `ahead` of it. Hours are not looked at."""
    floor = Floor.load(book.tx, venue, day).with_overstays()
    for waiting in ahead:
        if not waiting.tables and (found := _first_fit(floor, waiting.party_size)):
            start, tables, moved = found
            end = start + venue.stay(waiting.party_size)
            floor = floor.holding(replace(waiting, starts_at=start, ends_at=end, tables=tables, pinned=True), *moved)
    found = _first_fit(floor, party_size)
    return found[0] if found else None


def _first_fit(floor: Floor, party_size: int) -> tuple[datetime, tuple[str, ...], tuple[Booking, ...]] | None:
    now = floor.now.replace(second=0, microsecond=0)
    # A hold runs to the end of its last five-minute slot.
    ends = (b.ends_at + timedelta(seconds=-b.ends_at.timestamp() % 300) for b in floor.held if b.day <= floor.day)
    for start in sorted({now, *(end for end in ends if end > now)}):
        if fit := floor.fit_stay(start, start + floor.venue.stay(party_size), party_size, staff=True):
            return start, fit.tables, fit.moved
    return None


def _check(book: Book, actor: Actor, booking: Booking) -> Refusal | None:
    if not actor.is_staff or not book.may_manage(actor, booking):
        return Refusal("not_allowed")
    return None if booking.status in ("confirmed", "pending", "seated") else Refusal("wrong_status")
