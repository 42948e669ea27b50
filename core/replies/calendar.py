"""A booking for the guest's calendar: a file, and a link for phones, which often only preview a file."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import quote, urlencode

from icalendar import Calendar, Event

from core.book.booking import Booking
from core.catalogue import Catalogue, catalogue
from core.messages import Attachment, Card, Link
from core.replies.cards import standing

_ORGANIZER = "mailto:bookings@maitre.invalid"
"""RFC 5546 requires an organiser. The bot has no mailbox, and this domain is reserved, so no mail can go astray."""
_GOOGLE = "https://calendar.google.com/calendar/render"
_NAME_IN_LINK = 60
"""The name is there twice, and a character may take twelve once it is encoded."""


def with_calendar(card: Card, booking: Booking, now: datetime) -> Card:
    if booking.by_staff or booking.status == "waitlisted":
        return card
    say = catalogue(booking.language)
    link = Link(say("card.add_to_google"), _google_url(say, booking)) if booking.live else None
    return replace(card, attachment=Attachment(f"{booking.code}.ics", _file(say, [booking], now)), link=link)


def with_series_calendar(card: Card, bookings: Sequence[Booking], now: datetime) -> Card:
    """One file for all the dates. A link holds only one event."""
    file = _file(catalogue(bookings[0].language), bookings, now)
    return replace(card, attachment=Attachment(f"{bookings[0].code}.ics", file))


def _file(say: Catalogue, bookings: Sequence[Booking], now: datetime) -> str:
    calendar = Calendar()
    calendar.add("prodid", "-//Maitre//Bookings//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH" if bookings[0].live else "CANCEL")
    for booking in bookings:
        calendar.add_component(_event(say, booking, now))
    return str(calendar.to_ical(), "utf-8")


def _event(say: Catalogue, booking: Booking, now: datetime) -> Event:
    """The event's identity never changes, so each new file updates the same one."""
    event = Event()
    event.add("uid", f"{booking.code}-{booking.created_at:%Y%m%dT%H%M%S}@maitre")
    event.add("sequence", booking.revision)
    event.add("dtstamp", now)
    event.add("dtstart", booking.starts_at)
    event.add("dtend", booking.ends_at)
    event.add("organizer", _ORGANIZER, parameters={"CN": "Maitre"})
    event.add("summary", _title(say, booking, booking.restaurant))
    event.add("location", booking.restaurant)
    event.add("description", standing(say, booking))
    event.add("status", _status(booking).upper())
    return event


def _google_url(say: Catalogue, booking: Booking) -> str:
    """It has no `details`, which Google would read as HTML."""
    name = booking.restaurant[:_NAME_IN_LINK]
    dates = "/".join(f"{time.astimezone(UTC):%Y%m%dT%H%M%SZ}" for time in (booking.starts_at, booking.ends_at))
    query = {"action": "TEMPLATE", "text": _title(say, booking, name), "dates": dates, "location": name}
    return f"{_GOOGLE}?{urlencode(query, safe='/', quote_via=quote)}"


def _title(say: Catalogue, booking: Booking, restaurant: str) -> str:
    """Many calendars show no status, so the title says it."""
    return say(f"card.event_{_status(booking)}", restaurant=restaurant, code=booking.code)


def _status(booking: Booking) -> str:
    if not booking.live:
        return "cancelled"
    return "tentative" if booking.status in ("requested", "pending") else "confirmed"
