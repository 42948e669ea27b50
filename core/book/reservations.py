"""Making, changing and cancelling a booking."""

from dataclasses import dataclass, replace
from typing import Literal

from core.book import ledger
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, Call
from core.book.events import Event, Refusal, Request
from core.book.notes import Notes, added, without
from core.book.placement import OUTSIDE_STAY, Placement, at, place, place_at, settled
from core.book.rules import check_allowed, check_rules, why_full
from core.book.wishes import Wishes


@dataclass(frozen=True)
class Order:
    """A complete request, and what goes with it."""

    request: Request
    name: str = ""
    """Whom the table is for. Empty leaves a booking's name as it is, and gives a new one its owner's."""
    add_notes: Notes = ()
    remove_notes: Notes = ()
    phone: str = ""
    """Empty leaves a booking's as it is, as None does for the next two."""
    areas: tuple[str, ...] | None = None
    menus: tuple[str, ...] | None = None
    tables: tuple[str, ...] = ()
    """Chosen by staff, which pins the party to them."""
    source: Literal["", "walk_in", "import"] = ""
    series: str = ""
    override: bool = False
    """Staff go ahead in spite of the reasons in `OVERRIDABLE`."""

    def wishes(self, current: Booking | None) -> Wishes:
        had = Wishes.of(current)
        return Wishes(had.areas if self.areas is None else self.areas, had.menus if self.menus is None else self.menus)


def quote(book: Book, actor: Actor, order: Order, current: Booking | None = None) -> Placement | Refusal:
    """The booking that the order would become, without holding anything. `current` is the one being changed."""
    request, wishes, override = order.request, order.wishes(current), order.override and actor.is_staff
    if order.tables and not actor.is_staff:
        return Refusal("not_allowed", request)
    if refusal := check_allowed(book, actor, request, current, wishes) or check_rules(
        book, actor, request, current, wishes, override=override, own_tables=bool(order.tables)
    ):
        return refusal
    wanted = wanted_booking(book, actor, order, current)
    if order.tables:
        return place_at(book, settled(book, actor, wanted, current), order.tables, override=override)
    return place(book, actor, wanted, current, override=override) or why_full(book, actor, request, current, wishes)


def reserve(book: Book, actor: Actor, order: Order, current: Booking | None = None) -> Event | Refusal:
    """Make a booking, or change `current`."""
    placement = quote(book, actor, order, current)
    if isinstance(placement, Refusal):
        return placement
    return ledger.write(book, actor, placement.booking, "changed" if current else "booked", moved=placement.moved)


def check_cancel(book: Book, actor: Actor, booking: Booking) -> Refusal | None:
    if not book.may_manage(actor, booking):
        return Refusal("not_allowed")
    if not booking.live or (not actor.is_staff and booking.ends_at <= book.now):
        return Refusal("over")
    return Refusal("seated") if booking.status == "seated" and not actor.is_staff else None


def cancel(book: Book, actor: Actor, booking: Booking, reason: Notes = ()) -> Event | Refusal:
    if refusal := check_cancel(book, actor, booking):
        return refusal
    ended = replace(booking, status="cancelled", offer_until=None, notes=added(booking.notes, reason))
    return ledger.write(book, actor, ended, "cancelled")


def wanted_booking(book: Book, actor: Actor, order: Order, current: Booking | None) -> Booking:
    """The order as a booking, before it has been given tables or a status."""
    request = order.request
    assert request.restaurant and request.day and request.minute is not None and request.party_size and actor.place
    venue = book.directory.find(request.restaurant)
    base = current or Booking(
        code="",
        status="requested",
        owner=actor.user,
        restaurant=venue.name if venue else request.restaurant,
        day=request.day,
        starts_at=book.now,
        ends_at=book.now + OUTSIDE_STAY,
        zone=book.zone_of(request.restaurant).key,
        party_size=request.party_size,
        created_at=book.now,
        place=actor.place,
        language=actor.language,
        guest_name="" if actor.is_staff else actor.name,
        call=None if venue else Call(),
        by_staff=actor.is_staff,
        source=order.source,
        series=order.series,
    )
    notes = added(without(base.notes, order.remove_notes), order.add_notes)
    booking = replace(base, party_size=request.party_size, notes=notes, guest_name=order.name or base.guest_name)
    wishes = order.wishes(current)
    booking = replace(booking, phone=order.phone or base.phone, areas=wishes.areas, menus=wishes.menus)
    if current and (request.day, request.minute) == (current.day, current.minute):
        return booking
    return at(booking, book.venue_of(booking), request.day, request.minute)
