"""Bookings follow a table or a menu that has been renamed, and keeps its old name as an alias."""

from dataclasses import replace

from core.book.book import Book
from core.book.floor import Floor
from core.book.ledger import with_counter_seats


def follow_renames(book: Book) -> None:
    """Also holds single seats for parties at a table that has become a counter. Nothing changes for the guests."""
    for booking in book.tx.bookings.upcoming():
        if not (venue := book.venue_of(booking)):
            continue
        tables = tuple(table.name if (table := venue.table(name)) else name for name in booking.tables)
        menus = tuple(menus[0].name if (menus := venue.menus_named([name])) else name for name in booking.menus)
        renamed = with_counter_seats(book, replace(booking, tables=tuple(dict.fromkeys(tables)), menus=menus))
        if renamed == booking:
            continue
        # Somebody may have been given the table while the file had no alias for it. Both keep what they hold.
        floor = Floor.load(book.tx, venue, booking.day, without=booking.code)
        if not floor.in_the_way(tables, booking.starts_at, booking.ends_at, booking.party_size):
            book.tx.bookings.save(renamed)
