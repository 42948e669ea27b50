"""Closing days or services, and blocking tables: move whom we can, and cancel the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from core.book import ledger
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Event, Refusal
from core.book.floor import Closure, Floor
from core.book.tables import give_up_area, is_out_of_its_area
from core.book.venue import DAY, Venue, Window

ALL_DAY: Window = (0, 2 * DAY)


@dataclass(frozen=True)
class ClosurePlan:
    venue: Venue
    day: date
    closure: Closure
    moved: tuple[Booking, ...] = ()
    """On their new tables."""
    lost: tuple[Booking, ...] = ()

    @property
    def displaced(self) -> tuple[Booking, ...]:
        """Those of the moved who cannot stay in the area that they asked for."""
        return tuple(booking for booking in self.moved if is_out_of_its_area(self.venue, booking))

    @property
    def terms(self) -> str:
        """Who is affected. If this changes after staff were shown the plan, they must see it again."""
        moved = (b.code + "!" * (b in self.displaced) for b in self.moved)
        return " ".join(moved) + "|" + " ".join(b.code for b in self.lost)


def plan_closure(book: Book, venue: Venue, day: date, hours: Window = ALL_DAY) -> ClosurePlan:
    closure = Closure.load(book.tx, venue, day)
    if hours == ALL_DAY:
        closure = replace(closure, whole_day=True)
    else:
        closure = replace(closure, shut=(*_without(closure.shut, hours), hours))
    return ClosurePlan(
        venue, day, closure, lost=tuple(b for b in _to_come(book, venue, day) if closure.closes(b.minute))
    )


def plan_stop(book: Book, venue: Venue, day: date, hours: Window = ALL_DAY) -> ClosurePlan:
    """Guests can make no new booking. Those that are made stand, and staff can still take more."""
    closure = Closure.load(book.tx, venue, day)
    return ClosurePlan(venue, day, replace(closure, paused=(*_without(closure.paused, hours), hours)))


def plan_resumption(book: Book, venue: Venue, day: date) -> ClosurePlan:
    """Lifts a stop, and leaves whatever is closed or blocked."""
    closure = replace(Closure.load(book.tx, venue, day), paused=())
    return ClosurePlan(venue, day, Closure() if closure == Closure(reason=closure.reason) else closure)


def plan_block(book: Book, venue: Venue, day: date, tables: Sequence[str]) -> ClosurePlan:
    closure = Closure.load(book.tx, venue, day)
    closure = replace(closure, tables=tuple(dict.fromkeys((*closure.tables, *tables))))
    before, blocked = Floor.load(book.tx, venue, day), venue.layout.named(tables)
    ousted = {b.code: b for b in _to_come(book, venue, day) if venue.layout.named(b.tables) & blocked}
    floor = replace(before, closure=closure, held=tuple(b for b in before.held if b.code not in ousted))
    lost = []
    # Who was promised a table goes before who was not yet, and then who booked first.
    for booking in sorted(ousted.values(), key=lambda booking: (booking.status != "confirmed", booking.created_at)):
        if fit := floor.refit(booking):
            floor = floor.holding(replace(booking, tables=fit.tables, pinned=False), *fit.moved)
        else:
            lost.append(booking)
    after = {booking.code: booking for booking in floor.held}
    moved = (after[b.code] for b in before.held if b.code in after and after[b.code].tables != b.tables)
    return ClosurePlan(venue, day, closure, tuple(moved), tuple(lost))


def close(book: Book, actor: Actor, plan: ClosurePlan, reason: str = "") -> list[Event] | Refusal:
    if not actor.is_staff or actor.user not in plan.venue.staff:
        return Refusal("not_allowed")
    replace(plan.closure, reason=reason or plan.closure.reason).store(book.tx, plan.venue, plan.day)
    events = [ledger.write(book, actor, replace(b, status="cancelled", offer_until=None), "closed") for b in plan.lost]
    ledger.reseat(book, plan.moved)
    for booking in filter(None, (book.tx.bookings.get(b.code) for b in plan.displaced)):
        give_up_area(book, actor, booking)
    ledger.offer_free_tables(book, plan.venue, plan.day, plan.day)
    return events


def reopen(
    book: Book, actor: Actor, venue: Venue, day: date, hours: Window = ALL_DAY, tables: Sequence[str] = ()
) -> Closure | Refusal:
    """These tables, or with none these hours. Gives what is still out of service."""
    if not actor.is_staff or actor.user not in venue.staff:
        return Refusal("not_allowed")
    if not venue.windows(day):
        return Refusal("closed_day")
    closure = Closure.load(book.tx, venue, day)
    if tables:
        freed = venue.layout.named(tables)
        closure = replace(closure, tables=tuple(n for n in closure.tables if not venue.layout.named([n]) & freed))
    else:
        closed = _without((ALL_DAY,) if closure.whole_day else closure.shut, hours)
        closure = replace(closure, whole_day=False, shut=closed, paused=_without(closure.paused, hours))
    closure = Closure() if closure == Closure(reason=closure.reason) else closure
    closure.store(book.tx, venue, day)
    ledger.offer_free_tables(book, venue, day, day)
    return closure


def within_hours(venue: Venue, day: date, windows: Sequence[Window]) -> list[Window]:
    """The parts of them at which the venue would have seated somebody."""
    parts = ((max(a, first), min(b, last)) for a, b in windows for first, last in venue.windows(day))
    return sorted((first, last) for first, last in parts if first <= last)


def _to_come(book: Book, venue: Venue, day: date) -> list[Booking]:
    """Those who are at their table already, or have left it, are let be."""
    on_the_day = book.tx.bookings.on_days(venue.names, day, day)
    return [b for b in on_the_day if b.live and b.status != "seated" and b.ends_at > book.now]


def _without(windows: Sequence[Window], hours: Window) -> tuple[Window, ...]:
    sides = (((first, min(last, hours[0] - 1)), (max(first, hours[1] + 1), last)) for first, last in windows)
    return tuple((first, last) for both in sides for first, last in both if first <= last)
