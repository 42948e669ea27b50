"""What staff hear without asking."""

from dataclasses import replace
from datetime import datetime, timedelta

from core.book.actor import Actor
from core.book.booking import Booking
from core.book.events import Event, Happening
from core.book.notes import Notes, allergies_in, without
from core.book.venue import Venue
from core.catalogue import Catalogue, catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import (
    HostAction,
)
from core.messages import Button, Card, Place, Reply
from core.replies import cards

_HEADLINES: dict[Happening, str] = {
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


def staff_notices(now: datetime, venue: Venue, event: Event) -> list[Reply]:
    if event.what not in _HEADLINES:
        return []
    say, booking, was, late = catalogue(venue.language), event.booking, event.was, event.what == "late"
    waits = booking.status == "pending" and not late
    headline = "pending" if waits else "late_by" if late and booking.late_minutes else _HEADLINES[event.what]
    text = say(f"staff.{headline}", name=booking.guest_name or say("host.no_name"), count=booking.late_minutes or 0)
    removed = without(was.all_notes, booking.all_notes) if was and event.what in ("changed", "diet") else ()
    new_allergy = booking.unread_allergy and (was is None or was.allergies != booking.allergies)
    urgent = waits or late or bool(allergies_in(removed)) or (new_allergy and booking.starts_at - now < _SOON)
    return _to_staff(venue, event.actor, staff_card(say, now, booking, text, was=was, removed=removed), urgent=urgent)


def passed_on(venue: Venue, actor: Actor, kind: str, words: str) -> list[Reply]:
    """A question that the bot could not answer, or a wish to talk to a person, in the guest's words."""
    say = catalogue(venue.language)
    platform = actor.user.partition(":")[0].title()
    text = say(f"staff.{kind}", name=actor.name, platform=platform, restaurant=venue.name)
    return _to_staff(venue, actor, Card(f"{text}\n{words}"), urgent=kind != "question")


def staff_card(
    say: Catalogue, now: datetime, booking: Booking, text: str, *, was: Booking | None = None, removed: Notes = ()
) -> Card:
    buttons = to_do(say, booking)
    card = cards.booking_card(say, now, booking, text, *buttons, was=was, notes=booking.all_notes)
    tables = ((say("card.tables"), "+".join(booking.tables)),) if booking.tables and booking.live else ()
    return replace(card, facts=card.facts + cards.removed_facts(say, removed, booking.all_notes, done=True) + tables)


def to_do(say: Catalogue, booking: Booking) -> list[Button]:
    """A button for each decision that the booking waits for."""
    actions = ["read"] if booking.unread_allergy and booking.live else []
    actions += ["approve", "decline"] if booking.status == "pending" else []
    return [staff_button(say, booking, action) for action in actions]


def staff_button(say: Catalogue, booking: Booking, action: str) -> Button:
    label = say(f"host.button.{action}", code=booking.code)
    return button(HostAction(booking.code, action, booking.terms), label, "danger" if action == "decline" else "plain")


def _to_staff(venue: Venue, actor: Actor, card: Card, *, urgent: bool) -> list[Reply]:
    """With no staff channel, only what cannot wait for the sheet is sent, to each of the staff."""
    if venue.staff_channel:
        platform, _, channel = venue.staff_channel.partition(":")
        return [Reply(Place(platform, channel), card)]
    return [Reply(Place.direct(user), card, only_for=user) for user in venue.staff if urgent and user != actor.user]
