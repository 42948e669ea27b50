"""How a booking is shown."""

import re
from dataclasses import replace
from datetime import date, datetime, timedelta
from string import ascii_letters

from core.book.booking import Booking
from core.book.notes import Note, Notes, allergies_in, owner_first, wishes_in
from core.book.rules import largest_seatable
from core.book.venue import DAY, Venue, Window
from core.catalogue import Catalogue, clock_time
from core.messages import Button, Card
from core.reading.wish_words import is_a_phone_number

Facts = tuple[tuple[str, str], ...]

_LOOSE_ENDS = re.compile(r"^[ ,、・]*(and |と(?![ぁ-ん]))?|( and|と)?[ ,、・]*$")

_LONGEST_LABEL = 32


def day_text(say: Catalogue, now: datetime, day: date) -> str:
    """The year is named when it is not the one that a reader would assume."""
    return say.day(day, year=not -30 <= (day - now.date()).days <= 300)


def moment(say: Catalogue, now: datetime, day: date, minute: int) -> str:
    return say("card.moment", day=day_text(say, now, day + timedelta(days=minute // DAY)), time=clock_time(minute))


def line(say: Catalogue, now: datetime, booking: Booking) -> str:
    when = moment(say, now, booking.day, booking.minute)
    return say("card.line", restaurant=booking.restaurant, when=when, party=party(say, booking.party_size))


def shortened(text: str) -> str:
    """Short enough for a button."""
    words = " ".join(text.split())
    return words if len(words) <= _LONGEST_LABEL else f"{words[: _LONGEST_LABEL - 1].rstrip()}…"


def party(say: Catalogue, size: int) -> str:
    return say("card.party", count=size)


def hours_text(say: Catalogue, venue: Venue, day: date | int | None) -> str:
    """Those of a date or a weekday; with neither, the hours of any weekday."""
    usual = [window for weekday, each in venue.hours.items() if day in (weekday, None) for window in each]
    windows: list[Window] = []
    for first, last in sorted(venue.windows(day) if isinstance(day, date) else usual):
        if windows and first <= windows[-1][1]:
            windows[-1] = windows[-1][0], max(last, windows[-1][1])
        else:
            windows.append((first, last))
    return say.listing(say("card.window", first=clock_time(first), last=clock_time(last)) for first, last in windows)


def facts(say: Catalogue, now: datetime, booking: Booking, *, was: Booking | None = None) -> Facts:
    """Place, day, time, party, and any area and menus; each as "old → new" where it differs from `was`."""
    new = _values(say, now, booking)
    old = _values(say, now, was) if was else new
    new = new | {"area": say("card.elsewhere")} if old["area"] and not new["area"] else new
    empty = {key: say("card.any_area" if key == "area" else "card.none") for key in new}
    pairs = ((key, old[key] or empty[key], new[key] or empty[key]) for key in new if old[key] or new[key])
    return tuple((say(f"card.{key}"), then if first == then else f"{first} → {then}") for key, first, then in pairs)


def name_facts(say: Catalogue, booking: Booking, reader: str) -> Facts:
    """The name that the table is under, unless that is the reader's own."""
    return ((say("card.guest"), booking.guest_name),) if booking.guest_name not in ("", reader) else ()


def note_facts(say: Catalogue, notes: Notes, *, read: bool = False) -> Facts:
    notes = owner_first(notes)
    allergies = say.listing(note.signed for note in allergies_in(notes))
    numbers = say.listing(note.text for note in notes if is_a_phone_number(note))
    others = say.listing(note.signed for note in wishes_in(notes) if not is_a_phone_number(note))
    lines = {"allergy_read" if read else "allergy_noted": allergies, "notes": others, "phone": numbers}
    return tuple((say(f"card.{key}"), value) for key, value in lines.items() if value)


def removed_facts(say: Catalogue, notes: Notes, kept: Notes, *, done: bool = False) -> Facts:
    """Notes that are to come off, or that have. Of one that only loses a part, that part."""
    notes = tuple(note for note in notes if not any(other.text.startswith(f"{note.text} ×") for other in kept))
    when = "removed" if done else "to_remove"
    both = ((f"card.allergy_{when}", allergies_in(notes)), (f"card.notes_{when}", wishes_in(notes)))
    return tuple((say(key), say.listing(_lost(note, kept) for note in some)) for key, some in both if some)


def _lost(note: Note, kept: Notes) -> str:
    for rest in (other.text for other in kept if other.author == note.author and len(other.text) < len(note.text)):
        start = next((i for i, letter in enumerate(rest) if letter != note.text[i]), len(rest))
        if note.text.endswith(rest[start:]) and (note.kind != "seating" or rest[start:]):
            if rest[start:]:  # back to the start of a word, as "peanuts and peas" share their "pea" with "peas"
                start = len(rest[:start].rstrip(ascii_letters))
            lost = note.text[start : start + len(note.text) - len(rest)]
            if (item := _LOOSE_ENDS.sub("", lost)) != lost:  # with no joint, it is half a word: "shell" of "shellfish"
                return replace(note, text=item).signed
    return note.signed


def booking_card(
    say: Catalogue,
    now: datetime,
    booking: Booking,
    text: str,
    *buttons: Button,
    was: Booking | None = None,
    notes: Notes = (),
) -> Card:
    """Notes are left out unless given, because a card may be seen where the guest did not write them."""
    code = ((say("card.code"), booking.code),) if booking.code else ()
    new, old = _values(say, now, booking), _values(say, now, was or booking)
    in_the_lead = {say(f"card.{key}") for key in ("date", "time", "party_size") if new[key] == old[key]}
    rest = tuple(fact for fact in facts(say, now, booking, was=was) if fact[0] not in in_the_lead)
    time = say("card.in_zone", time=new["time"], zone=say.zone(booking.zone)) if booking.call else new["time"]
    have_a_line = (*booking.areas, *booking.menus, _area(say, booking.areas), *[say("room.main")] * bool(booking.areas))
    notes = tuple(note for note in notes if note.text not in have_a_line)
    lead = say("card.lead", day=new["date"], time=time, party=new["party_size"])
    return Card(
        text, lead=lead, facts=rest + note_facts(say, notes, read=booking.allergies_read) + code, buttons=buttons
    )


def standing(say: Catalogue, booking: Booking) -> str:
    """One sentence on the booking's status."""
    if booking.status == "confirmed" and booking.call:
        return say("standing.confirmed_by", name=booking.call.confirmed_by or say("card.somebody"))
    return say(f"standing.{booking.status}", restaurant=booking.restaurant)


def days_text(say: Catalogue, now: datetime, first: date, last: date) -> str:
    ends = day_text(say, now, first), day_text(say, now, last)
    return ends[0] if first == last else say("card.window", first=ends[0], last=ends[1])


def seating(say: Catalogue, venue: Venue, booking: Booking) -> str:
    """The area of its tables. Unless that was asked for, they may yet be moved to make room."""
    areas = venue.areas_of(booking.tables)
    if not (any(venue.areas) and (area := _area(say, areas))):
        return ""
    booking = with_usable_areas(venue, booking)
    others = [each for each in venue.areas if each not in booking.areas]
    if booking.areas[1:] and "" not in booking.areas:
        return say("room.seated_among", area=area, areas=say.any_of(booking.areas))
    if booking.areas[1:] and others:
        return say("room.seated_within", area=area, others=say.any_of(others))
    if areas == ("",):
        area = say("room.regular_not_in", area=say.any_of(filter(None, venue.areas)))
    return say("room.seated" if booking.areas == areas else "room.seated_for_now", area=area)


def with_usable_areas(venue: Venue, booking: Booking) -> Booking:
    """For showing. "Inside" lets in a loft for ten or more, but two people will never be seated there."""
    size, held = booking.party_size, venue.areas_of(booking.tables)
    usable = (a for a in booking.areas if a in held or largest_seatable(venue, size, booking.day, (a,)) >= size)
    return replace(booking, areas=tuple(usable)) if booking.areas[1:] and all(booking.areas) else booking


def _area(say: Catalogue, areas: tuple[str, ...]) -> str:
    """The empty name is that of the tables in no area."""
    if areas == ("",):
        return say("room.regular")
    return say.any_of(areas) if areas and all(areas) else ""


def _values(say: Catalogue, now: datetime, booking: Booking) -> dict[str, str]:
    time = clock_time(booking.minute)
    if booking.minute >= DAY:
        time = say("card.night_of", time=time, day=say.day(booking.day))
    return {
        "restaurant": booking.restaurant,
        "date": day_text(say, now, booking.local.date()),
        "time": time,
        "party_size": party(say, booking.party_size),
        "area": _area(say, booking.areas),
        "menus": say.listing(booking.menus),
    }
