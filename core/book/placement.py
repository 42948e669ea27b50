"""Gives a wanted booking its time, its tables and its status. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, Status
from core.book.events import OVERRIDABLE, Reason, Refusal, Request
from core.book.floor import Fit, Floor
from core.book.rules import largest_seatable
from core.book.venue import Venue, instant
from core.book.wishes import Wishes

OUTSIDE_STAY = timedelta(hours=2)


@dataclass(frozen=True)
class Placement:
    booking: Booking
    moved: tuple[Booking, ...] = ()
    """Other parties, on the tables that they must move to."""


def at(booking: Booking, venue: Venue | None, day: date, minute: int) -> Booking:
    """The same booking at another time."""
    if venue:
        day, minute = venue.sheet_of(day, minute)
        booking = replace(booking, zone=venue.zone.key)
    start = instant(day, minute, booking.time_zone)
    stay = venue.stay(booking.party_size, booking.menus) if venue else OUTSIDE_STAY
    return replace(booking, day=day, starts_at=start, ends_at=start + stay)


def place(
    book: Book, actor: Actor, wanted: Booking, current: Booking | None, *, override: bool = False
) -> Placement | None:
    """None if it does not fit. A party that only shrinks always does."""
    if current and current.asked == wanted.asked and Wishes.of(current) == Wishes.of(wanted):
        return Placement(wanted)
    if wanted.call:
        return Placement(replace(wanted, status="requested", call=replace(wanted.call, confirmed_by="")))
    venue = book.venue_of(wanted)
    shrinks = current is not None and _asks_no_more(venue, wanted, current)
    if not venue:
        return Placement(wanted) if shrinks else None
    floor = _floor_for(book, venue, wanted)
    placed = settled(book, actor, wanted, current)
    if current and shrinks and current.tables:
        placed = replace(placed, ends_at=min(placed.ends_at, current.ends_at))
        fit: Fit | None = _smaller_tables(floor, placed)
    elif not override and floor.closure.closes(wanted.minute):
        fit = None
    elif actor.is_staff or (current and current.tables and current.asked == wanted.asked):
        fit = _tables(floor, placed, current, staff=actor.is_staff, override=override)
    else:
        fit = _tables(floor, placed, current) if floor.takes_guests(wanted.minute, wanted.party_size) else None
    if fit is None:
        return Placement(wanted) if shrinks else None  # a smaller party stays on the waitlist
    squeezed = venue.layout.seats(venue.layout.named(fit.tables)) < placed.party_size and override
    pinned = squeezed or (placed.pinned and fit.tables == placed.tables)
    return Placement(replace(placed, tables=fit.tables, pinned=pinned), fit.moved)


def place_at(book: Book, booking: Booking, names: Sequence[str], *, override: bool = False) -> Placement | Refusal:
    """The booking pinned to the tables that staff have named."""
    venue, request = book.venue_of(booking), Request.of(booking)
    assert venue, "staff belong to a listed venue"
    if unknown := tuple(name for name in names if not venue.table(name)):
        return Refusal("no_such_table", request, about=unknown)
    tables = list(dict.fromkeys(filter(None, map(venue.table, names))))
    chosen = tuple(table.name for table in tables)
    floor = _floor_for(book, venue, booking)
    blocked = venue.layout.names(venue.layout.named(floor.closure.tables))
    faults: dict[Reason, Sequence[str]] = {
        "table_blocked": [name for name in chosen if name in blocked],
        "counter_alone": [table.name for table in tables if table.shared and len(tables) > 1],
        "table_season": [table.name for table in tables if not table.in_season(booking.day)],
        "table_too_small": chosen if sum(table.seats for table in tables) < booking.party_size else (),
    }
    warnings = [Refusal(reason, request, about=tuple(about)) for reason, about in faults.items() if about]
    if warnings and warnings[0].reason not in OVERRIDABLE:
        return warnings[0]
    stay = booking.starts_at, booking.ends_at, booking.party_size
    if not (fit := floor.fit_at(chosen, *stay)):
        return Refusal("table_taken", request, floor.in_the_way(chosen, *stay), chosen)
    if warnings and not override:
        return warnings[0]
    return Placement(replace(booking, tables=fit.tables, pinned=True), fit.moved)


def settled(book: Book, actor: Actor, wanted: Booking, current: Booking | None) -> Booking:
    """With the stay and the status that it has once it is given tables. Time that staff added is kept."""
    venue = book.venue_of(wanted)
    assert venue, "only a listed venue has tables"
    stay = venue.stay(wanted.party_size, wanted.menus)
    if current and current.starts_at == wanted.starts_at and stay >= venue.stay(current.party_size, current.menus):
        stay = max(stay, current.ends_at - current.starts_at)
    agreed = current.asked if current and current.status == "confirmed" else wanted.agreed
    status = _status(actor, venue, replace(wanted, agreed=agreed), current)
    agreed = agreed if status == "pending" else None
    return replace(wanted, status=status, agreed=agreed, ends_at=wanted.starts_at + stay, offer_until=None)


def _floor_for(book: Book, venue: Venue, booking: Booking) -> Floor:
    floor = Floor.load(book.tx, venue, booking.day, without=booking.code)
    return floor.with_overstays() if booking.starts_at <= book.now else floor


def _asks_no_more(venue: Venue | None, wanted: Booking, current: Booking) -> bool:
    if current.starts_at != wanted.starts_at or wanted.party_size > current.party_size:
        return False
    longer = venue and venue.stay(wanted.party_size, wanted.menus) > venue.stay(wanted.party_size, current.menus)
    return not longer and wanted.areas in ((), current.areas)


def _smaller_tables(floor: Floor, booking: Booking) -> Fit:
    """A party that shrinks gives up its tables only for smaller ones that stand free."""
    layout = floor.venue.layout
    if booking.status != "seated" and not booking.pinned:
        fit = floor.fit_stay(booking.starts_at, booking.ends_at, booking.party_size, Wishes.of(booking))
        had = layout.seats(layout.named(booking.tables))
        if fit and not fit.moved and layout.seats(layout.named(fit.tables)) < had:
            return fit
    return Fit(booking.tables)


def _tables(
    floor: Floor, wanted: Booking, current: Booking | None, *, staff: bool = False, override: bool = False
) -> Fit | None:
    """A party that is pinned or seated stays where it is, if that still suits it."""
    layout, wishes, stay = floor.venue.layout, Wishes.of(wanted), (wanted.starts_at, wanted.ends_at)
    if current and (current.pinned or current.status == "seated"):
        own = layout.named(current.tables)
        open_to_it = layout.suiting(None, wanted.day, () if wanted.areas == current.areas else wanted.areas, True)
        suits = not own & (~open_to_it | layout.named(floor.closure.tables))
        roomy = override or layout.seats(own) >= wanted.party_size
        if suits and roomy and (fit := floor.fit_at(current.tables, *stay, wanted.party_size)):
            return fit
    if (fit := floor.fit_stay(*stay, wanted.party_size, wishes, staff=staff)) or not override:
        return fit
    if largest_seatable(floor.venue, wanted.party_size, wanted.day, wanted.areas, staff=True) >= wanted.party_size:
        return None  # the room could take such a party, and is full
    # No tables are meant for it, so it gets the nearest in size, whatever their least party.
    usable = layout.suiting(None, wanted.day, (), True) & ~layout.named(floor.closure.tables)
    nearest = layout.smallest(usable, min(wanted.party_size, layout.largest_party(usable)) or 1)
    return floor.fit_at(layout.names(nearest), *stay, wanted.party_size)


def status_at(venue: Venue | None, party_size: int) -> Status:
    return "pending" if venue and venue.approve_from and party_size >= venue.approve_from else "confirmed"


def _status(actor: Actor, venue: Venue, wanted: Booking, current: Booking | None) -> Status:
    if current and current.status == "seated":
        return "seated"
    if actor.is_staff and (current is None or current.status == "confirmed"):
        return "confirmed"
    if wanted.agreed and wanted.agreed[:2] == wanted.asked[:2] and wanted.party_size <= wanted.agreed[2]:
        return "confirmed"
    return status_at(venue, wanted.party_size)
