"""What staff hear without asking."""

from dataclasses import replace
from datetime import timedelta

from core.booking import cards
from core.booking.booking import Booking
from core.booking.venue import Venue
from core.catalogue import Catalogue, catalogue
from core.messages import Button, Card, Place, Reply
from core.turn import Desk, Turn

_HEADLINES = {
    "booked": "new",
    "changed": "changed",
    "joined": "changed",
    "left": "changed",
    "diet": "changed",
    "cancelled": "cancelled",
    "waitlisted": "waitlisted",
    "late": "late",
}
_SOON = timedelta(hours=24)


def reaches_staff(venue: Venue) -> bool:
    return bool(venue.staff_channel or venue.staff)


def announce(desk: Desk, booking: Booking, what: str, was: Booking | None) -> None:
    venue = None if booking.call else desk.directory.find(booking.restaurant)
    if venue is None or what not in _HEADLINES:
        return
    say = catalogue(venue.language)
    waits = booking.status == "pending" and what != "late"
    new_allergy = booking.unread_allergy and (was is None or was.allergies != booking.allergies)
    urgent = waits or what == "late" or (new_allergy and booking.starts_at - desk.now < _SOON)
    headline = "pending" if waits else "late_by" if what == "late" and booking.late_minutes else _HEADLINES[what]
    text = say(f"staff.{headline}", name=booking.guest_name or say("host.no_name"), count=booking.late_minutes or 0)
    _tell(desk, venue, staff_card(desk, say, booking, text, was=was), urgent=urgent)


def pass_to_staff(turn: Turn, venue: Venue, kind: str) -> None:
    """A question that the bot could not answer, or a wish to talk to a person, in the guest's words."""
    say = catalogue(venue.language)
    text = say(f"staff.{kind}", name=turn.name, platform=turn.place.platform.title(), restaurant=venue.name)
    _tell(turn, venue, Card(f"{text}\n{turn.message.text}"), urgent=kind == "person")


def staff_card(desk: Desk, say: Catalogue, booking: Booking, text: str, *, was: Booking | None = None) -> Card:
    card = cards.booking_card(desk, say, booking, text, *to_do(say, booking), was=was, notes=booking.all_notes)
    tables = ((say("card.tables"), "+".join(booking.tables)),) if booking.tables and booking.live else ()
    return replace(card, facts=card.facts + tables)


def to_do(say: Catalogue, booking: Booking) -> list[Button]:
    """A button for each decision that the booking waits for."""
    actions = ["read"] if booking.unread_allergy and booking.live else []
    actions += ["approve", "decline"] if booking.status == "pending" else []
    return [staff_button(say, booking, action) for action in actions]


def staff_button(say: Catalogue, booking: Booking, action: str) -> Button:
    label = say(f"host.button.{action}", code=booking.code)
    return Button(f"host_{action}:{booking.code}:{booking.terms}", label, "danger" if action == "decline" else "plain")


def _tell(desk: Desk, venue: Venue, card: Card, *, urgent: bool) -> None:
    """With no staff channel, only what cannot wait for the sheet is sent, to each of the staff."""
    if venue.staff_channel:
        platform, _, channel = venue.staff_channel.partition(":")
        desk.post(Reply(Place(platform, channel), card))
    elif urgent:
        for user in venue.staff:
            if user != desk.actor:
                desk.post(Reply(Place.direct(user), card, only_for=user))
