"""What to say on the phone to a restaurant that is not listed."""

from datetime import datetime

from core.book.booking import Booking
from core.book.notes import Notes, allergies_in, wishes_in
from core.catalogue import Catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import (
    RecordCall,
)
from core.messages import Card, Section
from core.reading.wish_words import is_a_phone_number, is_number_of
from core.replies import cards


def sheet_section(say: Catalogue, now: datetime, booking: Booking, notes: Notes) -> Section:
    when = cards.moment(say, now, booking.day, booking.minute)
    known = bool(booking.call and booking.call.restaurant_knows)
    party = cards.party(say, booking.party_size)
    lines = [say("call.ask_change" if known else "call.ask_for", party=party, when=when, name=booking.guest_name)]
    bare = [note for note in wishes_in(notes) if is_a_phone_number(note)]
    numbers = [note for note in wishes_in(notes) if is_number_of(booking.restaurant, note)]
    lines = [*(note.text for note in numbers), *lines, *(say("call.phone", number=note.text) for note in bare)]
    if allergies := say.listing(note.signed for note in allergies_in(notes)):
        lines.append(say("call.allergies", notes=allergies))
    if wishes := say.listing(note.signed for note in wishes_in(notes) if note not in (*numbers, *bare)):
        lines.append(say("call.wishes", notes=wishes))
    if len(notes) < len(booking.all_notes):
        lines.append(say("call.more_in_private"))
    return Section(say("call.heading", restaurant=booking.restaurant), "\n".join(lines))


def sheet_card(say: Catalogue, now: datetime, booking: Booking) -> Card:
    """The whole sheet, for the caller's eyes only."""
    buttons = (
        button(RecordCall(booking.code, "booked", booking.terms), say("button.rang_yes")),
        button(RecordCall(booking.code, "booked_other_time", booking.terms), say("button.rang_other")),
        button(RecordCall(booking.code, "declined", booking.terms), say("button.rang_no")),
    )
    section = sheet_section(say, now, booking, booking.all_notes)
    return Card(say("call.yours", code=booking.code), sections=(section,), buttons=buttons)
