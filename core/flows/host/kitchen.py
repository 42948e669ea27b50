"""`/host kitchen`: every allergy, diet and menu of a day, by time and table."""

from collections import Counter
from collections.abc import Iterator

from core.book.booking import Booking
from core.book.venue import Venue
from core.catalogue import Catalogue, clock_time
from core.dialogue.host_commands import ShowKitchen
from core.flows.host.sheet import MOST_BUTTONS, Day
from core.flows.turn import Turn
from core.messages import Card, Section
from core.replies import host_lines
from core.replies.staff import guest_text, staff_button, tables_text


def show_kitchen(turn: Turn, venue: Venue, command: ShowKitchen) -> None:
    if not (day := Day.load(turn, venue, command.period)):
        return
    say, order = turn.say, {table.name: n for n, table in enumerate(venue.tables)}
    coming = [booking for booking in day.counted if booking.live]
    coming.sort(key=lambda booking: (booking.minute, min((order.get(name, 0) for name in booking.tables), default=0)))
    sections = [
        Section(say(f"sheet.group.{sitting}"), "\n".join(line for booking in bookings for line in _lines(say, booking)))
        for sitting, bookings in day.by_sitting(coming).items()
    ]
    menus: Counter[str] = Counter()
    for booking in coming:
        menus.update(dict.fromkeys(booking.menus, booking.party_size))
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
            facts=tuple((name, say("card.party", count=covers)) for name, covers in menus.items()),
            sections=tuple(section for section in sections if section.text),
            buttons=tuple(unread[:MOST_BUTTONS]),
        )
    )


def _lines(say: Catalogue, booking: Booking) -> Iterator[str]:
    """Other notes are listed too where there is no telling that they are not for the kitchen."""
    allergy = say("card.allergy_read" if booking.allergies_read else "card.allergy_noted")
    wants = [f"⚠ {allergy}: {note.signed}" for note in booking.allergies]
    wants += booking.menus
    wants += (
        note.signed for note in host_lines.notes_beside_menus(booking) if note.kind in ("diet", "occasion", "other")
    )
    if wants:
        status = say(f"status.{booking.status}") if booking.status != "confirmed" else ""
        yield " · ".join(
            filter(
                None, (f"{clock_time(booking.minute)} {tables_text(say, booking)}", guest_text(say, booking), status)
            )
        )
        yield from (host_lines.INDENT + want for want in wants)
