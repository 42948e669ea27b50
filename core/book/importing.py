"""Brings in bookings that were taken elsewhere.

The venue has promised them already, so one that breaks a rule is kept, and pointed out. They cause no events and get no
timers, so nobody is messaged. All is worked out before anything is written, so the book is locked only to store it.
"""

import hashlib
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import Literal

from core.book import ledger
from core.book.actor import MAITRE
from core.book.book import Book
from core.book.booking import Booking, HistoryEntry
from core.book.codes import new_code
from core.book.floor import Floor
from core.book.venue import Venue

IMPORTER = "import"
"""Owns the bookings of guests who are not in the chat."""

Concern = Literal[
    "no_table", "unknown_table", "taken_table", "other_area", "small_table", "closed", "twice", "differs", "new_code"
]

_ONE_DAY = timedelta(days=1)


@dataclass
class ImportPlan:
    wanted: Sequence[Booking]
    seen: list[Booking]
    """What the book held on these days when the plan was made."""
    new: dict[int, Booking] = field(default_factory=dict)
    """By position in `wanted`. The others are in the book already."""
    moved: dict[str, Booking] = field(default_factory=dict)
    """Bookings of the book that go to other tables to make room."""
    concerns: list[tuple[int, Concern]] = field(default_factory=list)


def plan_import(book: Book, wanted: Sequence[Booking], advance: Callable[[int], None] = lambda _: None) -> ImportPlan:
    """`wanted` have the codes and tables that the file gave them, if any. `advance` is told of rows that are done."""
    plan = ImportPlan(wanted, _on_their_days(book, wanted))
    _find_new(book, plan)
    _give_codes(book, plan)
    to_seat: dict[tuple[str, date], list[int]] = defaultdict(list)
    for index, booking in plan.new.items():
        if _needs_table(book, booking):
            to_seat[booking.restaurant, booking.day].append(index)
        elif booking.live:
            plan.new[index] = replace(booking, tables=())
    advance(len(wanted) - sum(map(len, to_seat.values())))
    on_day: dict[tuple[str, date], list[Booking]] = defaultdict(list)
    for booking in plan.seen:
        on_day[_restaurant(book, booking), booking.day].append(booking)
    for (name, day), indexes in sorted(to_seat.items()):
        venue = book.directory.find(name)
        assert venue, "only a listed venue has tables"
        near = (booking for shift in (-1, 0, 1) for booking in on_day[name, day + shift * _ONE_DAY])
        floor = _seat_day(Floor.of(book.tx, venue, day, near), plan, indexes)
        on_day[name, day] = [booking for booking in floor.held if booking.day == day]
        advance(len(indexes))
    plan.concerns.sort()
    return plan


def carry_out(book: Book, plan: ImportPlan) -> ImportPlan:
    """Store all of it. If the book has changed in the meantime, it is planned again."""
    codes = {booking.code for booking in plan.new.values()}
    if plan.seen != _on_their_days(book, plan.wanted) or codes & book.tx.bookings.codes():
        plan = plan_import(book, plan.wanted)
    ledger.reseat(book, list(plan.moved.values()))
    new = [ledger.with_counter_seats(book, booking) for booking in plan.new.values()]
    book.tx.bookings.add(new, HistoryEntry(book.now, MAITRE.user, "imported"))
    return plan


def _restaurant(book: Book, booking: Booking) -> str:
    """By its present name."""
    venue = book.venue_of(booking)
    return venue.name if venue else booking.restaurant


def _restaurants(book: Book, wanted: Sequence[Booking]) -> set[str]:
    names = {booking.restaurant for booking in wanted}
    return names.union(*(venue.names for venue in book.directory.venues if venue.name in names))


def _on_their_days(book: Book, wanted: Sequence[Booking]) -> list[Booking]:
    days = [booking.day for booking in wanted]
    return book.tx.bookings.on_days(_restaurants(book, wanted), min(days) - _ONE_DAY, max(days) + _ONE_DAY)


def _find_new(book: Book, plan: ImportPlan) -> None:
    """A row stays known after staff have moved, renamed or cancelled its booking. Each booking answers for one row."""
    stored = book.tx.bookings.on_days(_restaurants(book, plan.wanted), date.min, date.max)
    known: dict[tuple[str, str], dict[str, Booking]] = defaultdict(dict)
    for booking in stored:
        by_guest = "" if booking.status in ("cancelled", "declined") else _by_guest(booking)
        for mark in filter(None, (booking.imported, _by_code(booking), by_guest)):
            known[_restaurant(book, booking), mark][booking.code] = booking
    by_code = {booking.code: booking for booking in stored}
    matched: set[str] = set()
    guests: set[tuple[str, str]] = set()
    for index, row in sorted(enumerate(plan.wanted), key=lambda pair: pair[1].code not in by_code):
        guest = row.restaurant, _by_guest(row)
        marks = (_by_code(row), guest[1]) if row.code else (guest[1],)
        same = by_code.get(row.code)
        if not (same and same.code not in matched and _is_same(same, row)):
            same = next(filter(None, (_take(known[row.restaurant, mark], matched) for mark in marks)), None)
        if same:
            matched.add(same.code)
            if _differs(same, row):
                plan.concerns.append((index, "differs"))
        else:
            plan.new[index] = replace(row, imported=marks[0])
            if row.live and row.guest_name and guest in guests:
                plan.concerns.append((index, "twice"))
        if row.live:
            guests.add(guest)


def _take(candidates: dict[str, Booking], matched: set[str]) -> Booking | None:
    while candidates:
        if (booking := candidates.pop(next(iter(candidates)))).code not in matched:
            return booking
    return None


def _is_same(stored: Booking, row: Booking) -> bool:
    """Two books may have given one code to different bookings."""
    same_name = bool(row.guest_name) and stored.guest_name == row.guest_name
    return same_name or stored.starts_at == row.starts_at or stored.created_at.replace(microsecond=0) == row.created_at


def _differs(stored: Booking, row: Booking) -> bool:
    said = "; ".join(note.signed for note in stored.all_notes)
    changed = (stored.starts_at, stored.party_size) != (row.starts_at, row.party_size)
    called_off = row.status == "cancelled" and stored.live
    return changed or called_off or any(note.text not in said for note in row.notes)


def _by_code(booking: Booking) -> str:
    return _digest(booking, booking.code)


def _by_guest(booking: Booking) -> str:
    name = "".join(unicodedata.normalize("NFKC", booking.guest_name).casefold().split())
    return _digest(booking, name or booking.phone or f"{booking.party_size} {booking.owner}")


def _digest(booking: Booking, who: str) -> str:
    return hashlib.sha256(ascii((booking.starts_at.timestamp(), who)).encode()).hexdigest()[:16]


def _give_codes(book: Book, plan: ImportPlan) -> None:
    taken = book.tx.bookings.codes()
    for index, booking in sorted(plan.new.items(), key=lambda pair: not pair[1].code):
        code = booking.code
        while not code or code in taken:
            code = new_code()
        taken.add(code)
        if code != booking.code:
            plan.new[index] = replace(booking, code=code)
            if booking.code:
                plan.concerns.append((index, "new_code"))


def _needs_table(book: Book, booking: Booking) -> bool:
    sits = booking.status in ("confirmed", "pending", "seated") and book.venue_of(booking) is not None
    return sits and (bool(booking.tables) or booking.ends_at > book.now)


def _seat_day(floor: Floor, plan: ImportPlan, indexes: list[int]) -> Floor:
    """Parties whose table the file names go first and stay there. Of the others, the largest go first."""
    venue, before = floor.venue, {booking.code: booking.tables for booking in floor.held}
    standing = []
    for index in indexes:
        booking = plan.new[index]
        named = booking.tables and all(map(venue.table, booking.tables))
        if named and (fit := floor.fit_at(booking.tables, booking.starts_at, booking.ends_at, booking.party_size)):
            floor = floor.holding(replace(booking, tables=fit.tables, pinned=True), *fit.moved)
        else:
            standing.append(booking)
    for booking in sorted(standing, key=lambda booking: (-booking.party_size, booking.starts_at)):
        if fit := floor.refit(booking):
            floor = floor.holding(replace(booking, tables=fit.tables, pinned=False), *fit.moved)
    held = {booking.code: booking for booking in floor.held}
    for index in indexes:
        asked = plan.new[index]
        got = held.get(asked.code) or replace(asked, tables=(), pinned=False)
        plan.new[index] = replace(got, pinned=got.pinned and asked.pinned)
        if asked.ends_at > floor.now:
            plan.concerns += ((index, concern) for concern in _concerns(floor, venue, asked, got))
    plan.moved |= {code: held[code] for code, tables in before.items() if held[code].tables != tables}
    return floor


def _concerns(floor: Floor, venue: Venue, asked: Booking, got: Booking) -> Iterator[Concern]:
    if not got.tables:
        yield "no_table"
    elif asked.tables and set(asked.tables) != set(got.tables):
        yield "taken_table" if all(map(venue.table, asked.tables)) else "unknown_table"
    elif asked.areas and any(area not in asked.areas for area in venue.areas_of(got.tables)):
        yield "other_area"
    elif venue.layout.seats(venue.layout.named(got.tables)) < got.party_size:
        yield "small_table"
    if floor.closure.closes(got.minute) or not venue.seats_at(got.day, got.minute):
        yield "closed"
