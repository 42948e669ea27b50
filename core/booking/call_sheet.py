"""What to say on the phone to a restaurant that is not listed."""

from core.booking import cards
from core.booking.booking import Booking
from core.catalogue import Catalogue, catalogue
from core.messages import Button, Card, Reply, Section
from core.reading.reading import Note
from core.turn import Desk


def sheet_section(desk: Desk, say: Catalogue, booking: Booking, notes: tuple[Note, ...]) -> Section:
    when = cards.moment(desk, say, booking.day, booking.minute)
    known = bool(booking.call and booking.call.restaurant_knows)
    party = cards.party(say, booking.party_size)
    lines = [say("call.ask_change" if known else "call.ask_for", party=party, when=when, name=booking.guest_name)]
    if allergies := say.listing(note.text for note in notes if note.kind == "allergy"):
        lines.append(say("call.allergies", notes=allergies))
    if others := say.listing(note.text for note in notes if note.kind != "allergy"):
        lines.append(say("call.wishes", notes=others))
    if len(notes) < len(booking.all_notes):
        lines.append(say("call.more_in_private"))
    return Section(say("call.heading", restaurant=booking.restaurant), "\n".join(lines))


def sheet_card(desk: Desk, say: Catalogue, booking: Booking) -> Card:
    """The whole sheet, for the caller's eyes only."""
    buttons = tuple(
        Button(f"rang_{answer}:{booking.code}:{booking.terms}", say(f"button.rang_{answer}"))
        for answer in ("yes", "other", "no")
    )
    section = sheet_section(desk, say, booking, booking.all_notes)
    return Card(say("call.yours", code=booking.code), sections=(section,), buttons=buttons)


def send_sheet(desk: Desk, booking: Booking, caller: str) -> None:
    desk.post(Reply(booking.place, sheet_card(desk, catalogue(booking.language), booking), only_for=caller))


def renew_sheet(desk: Desk, booking: Booking) -> None:
    """Whoever took on the call needs the new terms."""
    if booking.call and booking.call.caller and booking.call.caller != booking.owner:
        send_sheet(desk, booking, booking.call.caller)
