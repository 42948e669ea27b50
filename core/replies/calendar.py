"""The calendar file of a booking. Its identity never changes, so each new file updates the same event."""

from dataclasses import replace
from datetime import datetime

from icalendar import Calendar, Event

from core.book.booking import Booking
from core.catalogue import catalogue
from core.messages import Attachment, Card
from core.replies.cards import standing


def with_calendar(card: Card, booking: Booking, now: datetime) -> Card:
    if booking.by_staff or booking.status == "waitlisted":
        return card
    say = catalogue(booking.language)
    event = Event()
    event.add("uid", f"{booking.code}-{booking.created_at:%Y%m%dT%H%M%S}@maitre")
    event.add("sequence", booking.revision)
    event.add("dtstamp", now)
    event.add("dtstart", booking.starts_at)
    event.add("dtend", booking.ends_at)
    event.add("summary", say("card.event", restaurant=booking.restaurant, code=booking.code))
    event.add("location", booking.restaurant)
    event.add("description", standing(say, booking))
    tentative = booking.status in ("requested", "pending")
    event.add("status", "TENTATIVE" if tentative else "CONFIRMED" if booking.live else "CANCELLED")
    calendar = Calendar()
    calendar.add("prodid", "-//Maitre//Bookings//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")  # CANCEL is for invitations, which have an organiser's address
    calendar.add_component(event)
    return replace(card, attachment=Attachment(f"{booking.code}.ics", calendar.to_ical().decode()))
