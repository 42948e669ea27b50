"""`/host kitchen`: every allergy, diet and menu of a day, by time and table."""

import re
from collections.abc import Iterator

from core.book.booking import Booking
from core.book.notes import Note
from core.book.venue import Venue
from core.catalogue import Catalogue, clock_time
from core.dialogue.host.wishes import asked_for, counted_menu
from core.dialogue.host.words import fold
from core.dialogue.host_commands import ShowKitchen
from core.flows.host.sheet import MOST_BUTTONS, Day
from core.flows.turn import Turn
from core.messages import Card, Section
from core.replies import host_lines
from core.replies.staff import guest_text, name_text, staff_button, tables_text


def show_kitchen(turn: Turn, venue: Venue, command: ShowKitchen) -> None:
    if not (day := Day.load(turn, venue, command.period)):
        return
    say, order = turn.say, {table.name: n for n, table in enumerate(venue.tables)}
    coming = [booking for booking in day.counted if booking.live]
    coming.sort(key=lambda booking: (booking.minute, min((order.get(name, 0) for name in booking.tables), default=0)))
    sections = [
        Section(say(f"sheet.group.{sitting}"), "\n".join(line for b in bookings for line in _lines(say, venue, b)))
        for sitting, bookings in day.by_sitting(coming).items()
    ]
    text = say.sentences(
        say("sheet.kitchen.summary", count=sum(booking.party_size for booking in coming)),
        "" if any(section.text for section in sections) else say("sheet.kitchen.nothing"),
    )
    names = host_lines.button_names(say, coming)
    unread = [staff_button(say, booking, "read", names[booking.code]) for booking in coming if booking.unread_allergy]
    turn.answer(
        Card(
            text,
            title=say("sheet.kitchen.title", day=day.title(turn)),
            facts=tuple(_menu_totals(say, venue, coming)),
            sections=tuple(section for section in sections if section.text),
            buttons=tuple(unread[:MOST_BUTTONS]),
        )
    )


def _menu_totals(say: Catalogue, venue: Venue, bookings: list[Booking]) -> Iterator[tuple[str, str]]:
    """A party whose note gives a count of its own is named instead of counted."""
    for menu in dict.fromkeys(menu for booking in bookings for menu in booking.menus):
        having = [booking for booking in bookings if menu in booking.menus]
        in_part = [booking for booking in having if _counts(venue, booking, menu)]
        covers = sum(booking.party_size for booking in having if booking not in in_part)
        notes = (say("sheet.kitchen.see_note", name=name_text(say, booking)) for booking in in_part)
        yield menu, " + ".join(filter(None, (say("card.party", count=covers) if covers else "", *notes)))


def _counts(venue: Venue, booking: Booking, menu: str) -> list[Note]:
    """The notes that say how many want this menu."""
    counted = (n for n in booking.all_notes if n.kind != "allergy" and re.search(counted_menu([venue]), fold(n.text)))
    return [note for note in counted if any(menu in names for names, _ in asked_for([venue], note.text))]


def _lines(say: Catalogue, venue: Venue, booking: Booking) -> Iterator[str]:
    """Other notes are listed too where there is no telling that they are not for the kitchen."""
    allergy = say("card.allergy_read" if booking.allergies_read else "card.allergy_noted")
    wants = [f"⚠ {allergy}: {note.signed}" for note in booking.allergies]
    counts = {menu: _counts(venue, booking, menu) for menu in booking.menus}
    wants += (" · ".join((menu, *(note.signed for note in notes))) for menu, notes in counts.items())
    others = (n for n in host_lines.notes_beside_menus(booking) if not any(n in notes for notes in counts.values()))
    wants += (note.signed for note in others if note.kind in ("diet", "occasion", "other"))
    if wants:
        status = say(f"status.{booking.status}") if booking.status != "confirmed" else ""
        yield " · ".join(
            filter(
                None, (f"{clock_time(booking.minute)} {tables_text(say, booking)}", guest_text(say, booking), status)
            )
        )
        yield from (host_lines.INDENT + want for want in wants)
