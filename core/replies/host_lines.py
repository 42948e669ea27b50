"""A booking in a line or two, for lists that are read on a phone."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from core.book.booking import Booking
from core.book.guests import Record
from core.book.notes import Notes
from core.catalogue import Catalogue, clock_time
from core.replies import cards
from core.replies.staff import guest_text, name_text, tables_text

INDENT = "  ↳ "


def headline(say: Catalogue, booking: Booking) -> str:
    stay = say("card.window", first=clock_time(booking.minute), last=clock_time(last_minute(booking)))
    where = tables_text(say, booking) if booking.status != "waitlisted" or booking.tables else ""
    return " · ".join(filter(None, (f"{stay} {guest_text(say, booking)}", where, booking.code)))


def dated(say: Catalogue, now: datetime, booking: Booking) -> str:
    return f"{cards.day_text(say, now, booking.day)} {headline(say, booking)}"


def entry(say: Catalogue, first_line: str, booking: Booking, record: Record, *remarks: str) -> str:
    """The line, and under it whatever a host should know before the party walks in."""
    late, is_expected = booking.late_minutes, booking.expected
    flags = (
        *remarks,
        say("status.pending") if booking.status == "pending" else "",
        say("sheet.pinned") if booking.pinned and is_expected else "",
        say("sheet.still_coming") if booking.still_coming and is_expected else "",
        "" if late is None or not is_expected else say("sheet.late_by", count=late) if late else say("sheet.late"),
        *booking.menus,
        record_text(say, record),
    )
    notes = (
        f"{label}: {text}"
        for label, text in cards.note_facts(say, notes_beside_menus(booking), read=booking.allergies_read)
    )
    below = (" · ".join(filter(None, flags)), duplicates_text(say, record), *notes)
    return "\n".join((first_line, *(INDENT + line for line in below if line)))


def notes_beside_menus(booking: Booking) -> Notes:
    """Without those that only repeat the name of a menu."""
    menus = {menu.casefold() for menu in booking.menus}
    return tuple(note for note in booking.all_notes if note.text.casefold() not in menus)


def record_text(say: Catalogue, record: Record) -> str:
    counts = (("sheet.visits", record.visits), ("sheet.no_shows", record.no_shows))
    text = say.listing(say(key, count=count) for key, count in counts if count)
    return say("sheet.by_name_only", record=text) if record.by_name_only else text


def duplicates_text(say: Catalogue, record: Record) -> str:
    twins = say.all_of(f"{twin.code} ({clock_time(twin.minute)} {guest_text(say, twin)})" for twin in record.duplicates)
    return say("sheet.duplicate", others=twins) if twins else ""


def button_names(say: Catalogue, bookings: Sequence[Booking]) -> dict[str, str]:
    """By code. Namesakes are told apart by their tables, and failing that by their codes."""
    names = {booking.code: cards.shortened(name_text(say, booking)) for booking in bookings}
    for extra in (lambda b: " ".join((clock_time(b.minute), "+".join(b.tables))).strip(), lambda b: b.code):
        counts = Counter(names.values())
        names |= {b.code: f"{names[b.code]} {extra(b)}" for b in bookings if counts[names[b.code]] > 1}
    return names


def last_minute(booking: Booking) -> int:
    return booking.minute + (booking.ends_at - booking.starts_at) // timedelta(minutes=1)
