"""The one way to store a change. With it go its history, its timers, its event, and offers of the tables it frees."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from core.book.actor import MAITRE, Actor
from core.book.book import Book
from core.book.booking import Booking, HistoryEntry
from core.book.codes import new_code
from core.book.events import Event, Happening
from core.book.floor import Floor
from core.book.venue import Venue
from core.book.wishes import Wishes
from core.catalogue import clock_time

REMIND, NUDGE, LAPSE, OVERDUE = "remind", "nudge", "lapse", "overdue"
REMIND_AHEAD = timedelta(hours=24)
NUDGE_AFTER = timedelta(hours=3)

_ONE_DAY = timedelta(days=1)


def write(
    book: Book, actor: Actor, booking: Booking, what: Happening, *, moved: Sequence[Booking] = (), detail: str = ""
) -> Event:
    """Store a booking, together with the parties that `moved` to make room. One without a code is new."""
    was = book.tx.bookings.get(booking.code) if booking.code else None
    if was is None:
        booking = replace(booking, code=_unused_code(book))
    elif set(booking.allergies) - set(was.allergies):
        booking = replace(booking, allergies_read=False)
    if was and booking.starts_at != was.starts_at:
        booking = replace(booking, reminded=False, still_coming=False, late_minutes=None)
    booking = replace(booking, revision=was.revision + 1 if was else 0)
    if not was or _takes_more(was, booking):  # else it keeps its hold, even at a counter that has since lost seats
        booking = with_counter_seats(book, booking)
    moves = _moves(book, moved)
    book.tx.bookings.save(booking, *(move.booking for move in moves))
    book.tx.bookings.record(booking.code, HistoryEntry(book.now, actor.user, what, detail or _difference(was, booking)))
    _set_timers(book, was, booking)
    book.events.append(event := Event(what, actor, booking, was))
    _record_moves(book, moves)
    # A closure ends many bookings, and offers what is left once it has re-seated the others.
    if was and what != "closed" and _frees_room(was, booking) and (venue := book.venue_of(was)):
        offer_free_tables(book, venue, was.day - _ONE_DAY, was.day + _ONE_DAY)
    return event


def reseat(book: Book, moved: Sequence[Booking]) -> None:
    """Store parties on other tables. Nothing changes for the guests."""
    moves = _moves(book, moved)
    book.tx.bookings.save(*(move.booking for move in moves))
    _record_moves(book, moves)


def offer_free_tables(book: Book, venue: Venue, first: date, last: date) -> None:
    """Hold a table for each waiting party that now fits, in the order in which they joined."""
    near = {b.code: b for b in book.tx.bookings.on_days(venue.names, first - _ONE_DAY, last + _ONE_DAY)}
    waiting = (b for b in near.values() if b.status == "waitlisted" and not b.tables and b.starts_at > book.now)
    floors: dict[date, Floor] = {}
    for booking in sorted(waiting, key=lambda booking: booking.queue_number):
        day = booking.day
        if booking.by_staff or booking.imported or not first <= day <= last or not venue.seats_at(day, booking.minute):
            continue
        if day not in floors:
            floors[day] = Floor.of(book.tx, venue, day, (b for b in near.values() if abs(b.day - day) <= _ONE_DAY))
        if fit := floors[day].fit(booking.minute, booking.party_size, Wishes.of(booking)):
            until = min(book.now + timedelta(minutes=venue.waitlist_hold_minutes), booking.starts_at)
            ends_at = booking.starts_at + venue.stay(booking.party_size, booking.menus)
            held = replace(booking, tables=fit.tables, offer_until=until, ends_at=ends_at)
            changed = write(book, MAITRE, held, "offered", moved=fit.moved).booking, *fit.moved
            near |= {each.code: each for each in changed}
            floors = {day: floors[day].holding(*changed)}


def set_missing_timers(book: Book) -> None:
    """Earlier releases set none for a party that waits for staff."""
    for booking in book.tx.bookings.upcoming():
        if (due := _reason_to_be_overdue(booking)) and due > book.now and not booking.imported:
            _set_timer(book, OVERDUE, booking, due)


def _takes_more(was: Booking, booking: Booking) -> bool:
    within = was.starts_at <= booking.starts_at and booking.ends_at <= was.ends_at
    return not (was.live and within and was.tables == booking.tables and booking.party_size <= was.party_size)


def _frees_room(was: Booking, booking: Booking) -> bool:
    def room(one: Booking) -> object:
        return one.live, one.tables, one.starts_at, one.ends_at, one.party_size

    return was.live and bool(was.tables) and room(was) != room(booking)


def with_counter_seats(book: Book, booking: Booking) -> Booking:
    """As it must be stored, for the database to hold single seats at a counter."""
    venue = book.venue_of(booking)
    table = venue.table(booking.tables[0]) if venue and len(booking.tables) == 1 else None
    return replace(booking, counter_seats=table.seats if table and table.shared else 0)


def _moves(book: Book, moved: Sequence[Booking]) -> list[Event]:
    """A party that the bot has moved is no longer where staff put it."""
    stored = (with_counter_seats(book, replace(booking, pinned=False)) for booking in moved)
    return [Event("reseated", MAITRE, booking, book.tx.bookings.get(booking.code)) for booking in stored]


def _record_moves(book: Book, moves: Sequence[Event]) -> None:
    for move in moves:
        tables = "+".join(move.booking.tables)
        book.tx.bookings.record(move.booking.code, HistoryEntry(book.now, MAITRE.user, "reseated", tables))
    book.events.extend(moves)


def _unused_code(book: Book) -> str:
    while book.tx.bookings.get(code := new_code()):
        pass
    return code


def _difference(was: Booking | None, booking: Booking) -> str:
    """Figures only. A history outlives "forget me", so it holds nobody's words."""

    def figures(one: Booking) -> str:
        return f"{one.local:%Y-%m-%d} {clock_time(one.minute)} ×{one.party_size} {'+'.join(one.tables)}".strip()

    if was is None:
        return figures(booking)
    return "" if figures(was) == figures(booking) else f"{figures(was)} → {figures(booking)}"


def _set_timers(book: Book, was: Booking | None, booking: Booking) -> None:
    """Only a timer whose reason has changed is set again, so that one which has fired stays fired."""
    for kind, reason, due in (
        (REMIND, _reason_to_remind, booking.starts_at - REMIND_AHEAD),
        (NUDGE, _reason_to_nudge, book.now + min(NUDGE_AFTER, (booking.starts_at - book.now) / 2)),
        (LAPSE, _reason_to_lapse, booking.offer_until or booking.starts_at),
        (OVERDUE, _reason_to_be_overdue, booking.starts_at),
    ):
        before, after = reason(was) if was else None, reason(booking)
        if before and before != after:
            book.tx.jobs.withdraw(f"{kind}:{booking.code}")
        if after and before != after and (due > book.now or kind == LAPSE):
            _set_timer(book, kind, booking, due)


def _set_timer(book: Book, kind: str, booking: Booking, due: datetime) -> None:
    book.tx.jobs.add(kind, booking.place.platform, {"code": booking.code}, key=f"{kind}:{booking.code}", due=due)


def _reason_to_remind(booking: Booking) -> datetime | None:
    return booking.starts_at if booking.expected and not booking.by_staff else None


def _reason_to_nudge(booking: Booking) -> datetime | None:
    return booking.starts_at if booking.status == "requested" else None


def _reason_to_lapse(booking: Booking) -> datetime | None:
    """A party that staff have queued at the door waits until they seat it or take it off."""
    waits = booking.status == "waitlisted" and not booking.by_staff
    return (booking.offer_until or booking.starts_at) if waits else None


def _reason_to_be_overdue(booking: Booking) -> datetime | None:
    return booking.starts_at if booking.status == "pending" else None
