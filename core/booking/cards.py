"""How a booking is shown."""

from datetime import date, timedelta

from core.booking.booking import Booking
from core.booking.venue import DAY, Venue, Window
from core.catalogue import Catalogue, clock_time
from core.messages import Button, Card
from core.reading.reading import Note
from core.turn import Desk

Facts = tuple[tuple[str, str], ...]


def day_text(desk: Desk, say: Catalogue, day: date) -> str:
    """The year is named when it is not the one that a reader would assume."""
    return say.day(day, year=not -30 <= (day - desk.now.date()).days <= 300)


def moment(desk: Desk, say: Catalogue, day: date, minute: int) -> str:
    return say("card.moment", day=day_text(desk, say, day + timedelta(days=minute // DAY)), time=clock_time(minute))


def line(desk: Desk, say: Catalogue, booking: Booking) -> str:
    when = moment(desk, say, booking.day, booking.minute)
    return say("card.line", restaurant=booking.restaurant, when=when, party=party(say, booking.party_size))


def party(say: Catalogue, size: int) -> str:
    return say("card.party", count=size)


def hours_text(say: Catalogue, venue: Venue, weekday: int | None) -> str:
    """With no weekday, the hours of any day."""
    windows: list[Window] = []
    for first, last in sorted(w for day, each in venue.hours.items() if weekday in (day, None) for w in each):
        if windows and first <= windows[-1][1]:
            windows[-1] = windows[-1][0], max(last, windows[-1][1])
        else:
            windows.append((first, last))
    return say.listing(say("card.window", first=clock_time(first), last=clock_time(last)) for first, last in windows)


def facts(desk: Desk, say: Catalogue, booking: Booking, *, was: Booking | None = None) -> Facts:
    """Place, day, time and party; each as "old → new" where it differs from `was`."""
    new = _values(desk, say, booking)
    old = _values(desk, say, was) if was else new
    return tuple((say(f"card.{key}"), new[key] if old[key] == new[key] else f"{old[key]} → {new[key]}") for key in new)


def note_facts(say: Catalogue, notes: tuple[Note, ...], *, read: bool = False) -> Facts:
    allergies = say.listing(note.text for note in notes if note.kind == "allergy")
    others = say.listing(note.text for note in notes if note.kind != "allergy")
    both = ((say("card.allergy_read" if read else "card.allergy_noted"), allergies), (say("card.notes"), others))
    return tuple((label, value) for label, value in both if value)


def booking_card(
    desk: Desk,
    say: Catalogue,
    booking: Booking,
    text: str,
    *buttons: Button,
    was: Booking | None = None,
    notes: tuple[Note, ...] = (),
) -> Card:
    """Notes are left out unless given, because a card may be seen where the guest did not write them."""
    code = ((say("card.code"), booking.code),) if booking.code else ()
    shown = facts(desk, say, booking, was=was) + note_facts(say, notes, read=booking.allergies_read) + code
    return Card(text, facts=shown, buttons=buttons)


def standing(say: Catalogue, booking: Booking) -> str:
    """One sentence on the booking's status."""
    if booking.status == "confirmed" and booking.call:
        return say("standing.confirmed_by", name=booking.call.confirmed_by or say("card.somebody"))
    return say(f"standing.{booking.status}", restaurant=booking.restaurant)


def too_late(say: Catalogue, booking: Booking) -> str:
    if booking.status == "seated":
        return say("change.seated")
    return say.sentences(say("change.over") if booking.live else standing(say, booking), say("change.too_late"))


def _values(desk: Desk, say: Catalogue, booking: Booking) -> dict[str, str]:
    time = clock_time(booking.minute)
    if booking.minute >= DAY:
        time = say("card.night_of", time=time, day=say.day(booking.day))
    if booking.call:
        time = say("card.in_zone", time=time, zone=booking.zone)
    return {
        "restaurant": booking.restaurant,
        "date": day_text(desk, say, booking.local.date()),
        "time": time,
        "party_size": party(say, booking.party_size),
    }
