"""The day's sheet: unread allergies, then the bookings in order, then a picture of the tables."""

from collections.abc import Sequence
from datetime import date, timedelta
from string import ascii_letters, ascii_uppercase
from unicodedata import east_asian_width

from core.book.booking import Booking
from core.book.floor import Closure
from core.book.rules import is_open
from core.book.venue import Venue
from core.catalogue import clock_time
from core.flows.turn import Turn
from core.messages import Card, Section
from core.replies import cards
from core.replies.misfits import misfit_text
from core.replies.staff import staff_button, to_do

MOST_BUTTONS = 20
SEAT_AHEAD = timedelta(hours=1)
_CELL = 15
_MARKS = ascii_uppercase + ascii_letters[:26]


def show_sheet(turn: Turn, venue: Venue, day: date) -> None:
    say = turn.say
    everything = turn.tx.bookings.on_days(venue.names, day, day)
    listed = [b for b in everything if b.status not in ("cancelled", "declined", "waitlisted")]
    waiting = sorted((b for b in everything if b.status == "waitlisted"), key=lambda booking: booking.queue_number)
    expected = [booking for booking in listed if booking.status != "no_show"]
    marks = {booking.code: _MARKS[n % len(_MARKS)] for n, booking in enumerate(listed)}
    closure = Closure.load(turn.tx, venue, day)
    summary = say.sentences(
        "" if is_open(turn.book, venue, day) else say("host.sheet.closed"),
        say("host.sheet.summary", count=len(expected), covers=sum(b.party_size for b in expected)),
        say("host.sheet.blocked", tables=say.listing(closure.tables)) if closure.tables else "",
    )
    unread = (
        f"{clock_time(b.minute)} {b.code} {b.guest_name}: {say.listing(note.signed for note in b.allergies)}"
        for b in expected
        if b.unread_allergy
    )
    misfits = (f"{b.code}: {fault}" for b in everything if (fault := misfit_text(say, turn.directory, b)))
    sections = (
        Section(say("host.sheet.unread"), "\n".join(unread)),
        Section(say("host.sheet.misfits"), "\n".join(misfits)),
        Section(say("host.sheet.bookings"), "\n".join(f"{marks[b.code]}  {_entry(turn, b)}" for b in listed)),
        Section(say("host.sheet.waitlist"), "\n".join(_entry(turn, booking) for booking in waiting)),
        Section(say("host.sheet.tables"), _picture(venue, expected, marks, closure), fixed_width=True),
    )
    buttons = [button for booking in listed for button in to_do(say, booking)]
    for booking in listed:
        if booking.status == "seated":
            buttons.append(staff_button(say, booking, "done"))
        elif booking.status == "confirmed" and booking.starts_at - SEAT_AHEAD <= turn.now < booking.ends_at:
            buttons.append(staff_button(say, booking, "seat"))
    turn.answer(
        Card(
            summary,
            title=f"{venue.name} · {cards.day_text(say, turn.now, day)}",
            sections=tuple(section for section in sections if section.text),
            buttons=tuple(buttons[:MOST_BUTTONS]),
        )
    )


def _entry(turn: Turn, booking: Booking) -> str:
    say = turn.say
    late = booking.late_minutes
    parts = (
        clock_time(booking.minute),
        "+".join(booking.tables),
        cards.party(say, booking.party_size),
        booking.guest_name,
        booking.code,
        say(f"status.{booking.status}") if booking.status != "confirmed" else "",
        say("host.sheet.still_coming") if booking.still_coming and booking.status == "confirmed" else "",
        "" if late is None else say("host.sheet.late_by", count=late) if late else say("host.sheet.late"),
    )
    notes = cards.note_facts(say, booking.all_notes, read=booking.allergies_read)
    return "\n".join((" · ".join(filter(None, parts)), *(f"    {label}: {text}" for label, text in notes)))


def _picture(venue: Venue, bookings: Sequence[Booking], marks: dict[str, str], closure: Closure) -> str:
    """A row for each table and a column for each quarter hour. A party is its letter, drawn out over its stay."""
    stays = [(b, b.minute, b.minute + (b.ends_at - b.starts_at) // timedelta(minutes=1)) for b in bookings]
    if not stays:
        return ""
    opens = min(start for _, start, _ in stays) // 60 * 60
    hours = range(opens, max(end for _, _, end in stays), 60)
    width = len(hours) * 60 // _CELL
    names = dict.fromkeys([table.name for table in venue.tables] + [name for b in bookings for name in b.tables])
    rows = {name: ["x" if name in closure.tables else "."] * width for name in names}
    for booking, start, end in stays:
        cells = range((start - opens) // _CELL, -(-(end - opens) // _CELL))
        for name in booking.tables:
            for cell in cells:
                rows[name][cell] = marks[booking.code] if cell == cells.start else "="
    margin = max(map(_columns, names), default=0) + 1
    header = " " * margin + "".join(f"{minute // 60 % 24:<4}" for minute in hours).rstrip()
    return "\n".join((header, *(name + " " * (margin - _columns(name)) + "".join(row) for name, row in rows.items())))


def _columns(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
