"""Closing a day and blocking a table: move whom we can, and cancel the rest."""

from dataclasses import dataclass, replace
from datetime import date

from core.book import ledger
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Event, Refusal
from core.book.floor import Closure, Floor
from core.book.venue import Venue


@dataclass(frozen=True)
class ClosurePlan:
    venue: Venue
    day: date
    closure: Closure
    moved: tuple[Booking, ...]
    """On their new tables."""
    lost: tuple[Booking, ...]

    @property
    def terms(self) -> str:
        """Who is affected. If this changes after staff were shown the plan, they must see it again."""
        return " ".join(b.code for b in self.moved) + "|" + " ".join(b.code for b in self.lost)


def plan_closure(book: Book, venue: Venue, day: date, table: str | None) -> ClosurePlan:
    """For one table, or with none the whole day. Those who are at their table already, or have left it, are let be."""
    closure = Closure.load(book.tx, venue, day)
    on_the_day = book.tx.bookings.on_days(venue.names, day, day)
    to_come = [b for b in on_the_day if b.live and b.status != "seated" and b.ends_at > book.now]
    if table is None:
        return ClosurePlan(venue, day, replace(closure, whole_day=True), (), tuple(to_come))
    closure = replace(closure, tables=tuple(dict.fromkeys((*closure.tables, table))))
    floor = replace(Floor.load(book.tx, venue, day), closure=closure)
    ousted = [booking for booking in to_come if table in booking.tables]
    held = {booking.code: booking for booking in floor.held if booking not in ousted}
    lost = []
    # Who was promised a table goes before who was not yet, and then who booked first.
    for booking in sorted(ousted, key=lambda booking: (booking.status != "confirmed", booking.created_at)):
        fit = replace(floor, held=tuple(held.values())).fit_stay(booking.starts_at, booking.ends_at, booking.party_size)
        if fit:
            held |= {b.code: b for b in (replace(booking, tables=fit.tables), *fit.moved)}
        else:
            lost.append(booking)
    moved = (held[b.code] for b in floor.held if b.code in held and held[b.code].tables != b.tables)
    return ClosurePlan(venue, day, closure, tuple(moved), tuple(lost))


def close(book: Book, actor: Actor, plan: ClosurePlan) -> list[Event] | Refusal:
    if not actor.is_staff or actor.user not in plan.venue.staff:
        return Refusal("not_allowed")
    plan.closure.store(book.tx, plan.venue, plan.day)
    events = [ledger.write(book, actor, replace(b, status="cancelled", offer_until=None), "closed") for b in plan.lost]
    ledger.reseat(book, plan.moved)
    ledger.offer_free_tables(book, plan.venue, plan.day, plan.day)
    return events


def reopen(book: Book, actor: Actor, venue: Venue, day: date, table: str | None) -> Closure | Refusal:
    """Gives what is still out of service."""
    if not actor.is_staff or actor.user not in venue.staff:
        return Refusal("not_allowed")
    if not venue.windows(day):
        return Refusal("closed_day")
    closure = Closure.load(book.tx, venue, day)
    if table:
        closure = replace(closure, tables=tuple(name for name in closure.tables if name != table))
    else:
        closure = replace(closure, whole_day=False)
    closure.store(book.tx, venue, day)
    ledger.offer_free_tables(book, venue, day, day)
    return closure
