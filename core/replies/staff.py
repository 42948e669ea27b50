"""What staff hear without asking."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Event, Happening
from core.book.notes import Notes, allergies_in, without
from core.book.venue import Venue
from core.catalogue import Catalogue, catalogue
from core.dialogue.buttons import button
from core.dialogue.host_commands import HostAction
from core.messages import Button, Card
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
    "unanswered": "pending",
}
_SOON = timedelta(hours=24)


@dataclass(frozen=True)
class StaffNotice:
    venue: Venue
    actor: Actor
    card: Card
    people: tuple[str, ...]
    """Whose names or words it holds."""
    urgent: bool
    """It cannot wait for the sheet."""
    code: str = ""
    if_unheard: str = ""
    """What the actor must be told if it reaches nobody."""


def reaches_staff(book: Book, venue: Venue) -> bool:
    """As far as is known before sending."""
    return any(book.tx.is_served(a.partition(":")[0]) for a in (venue.staff_channel, *venue.staff) if a)


def staff_notice(now: datetime, venue: Venue, event: Event) -> StaffNotice | None:
    if event.what not in _HEADLINES:
        return None
    say, booking, was, late = catalogue(venue.language), event.booking, event.was, event.what == "late"
    waits = booking.status == "pending" and not late
    headline = "pending" if waits else "late_by" if late and booking.late_minutes else _HEADLINES[event.what]
    removed = without(was.all_notes, booking.all_notes) if was and event.what in ("changed", "diet") else ()
    new_allergy = booking.unread_allergy and (was is None or was.allergies != booking.allergies)
    urgent = waits or late or bool(allergies_in(removed)) or (new_allergy and booking.starts_at - now < _SOON)
    card = staff_card(say, now, booking, _headline(say, headline, booking), was=was, removed=removed)
    people = (*booking.people, *(was.people if was else ()))
    return StaffNotice(venue, event.actor, card, people, urgent, booking.code, _if_unheard(venue, event))


def passed_on(venue: Venue, actor: Actor, kind: str, words: str) -> StaffNotice:
    """A question that the bot could not answer, or a wish to talk to a person, in the guest's words."""
    say = catalogue(venue.language)
    platform = actor.user.partition(":")[0].title()
    text = say(f"staff.{kind}", name=actor.name, platform=platform, restaurant=venue.name)
    # A "message" goes with the notice that they are late, which speaks for both.
    if_unheard = "" if kind == "message" else catalogue(actor.language)(f"unheard.{kind}", restaurant=venue.name)
    return StaffNotice(venue, actor, Card(f"{text}\n{words}"), (actor.user,), kind != "question", "", if_unheard)


def out_of_reach(book: Book, event: Event) -> str:
    """What a guest must be told at once, where they count on staff who cannot be reached."""
    venue = book.venue_of(event.booking)
    return "" if not venue or reaches_staff(book, venue) else _if_unheard(venue, event)


def redrawn(now: datetime, venue: Venue, booking: Booking) -> Card:
    """Stands for any notice on the booking, with only what the book holds now."""
    say = catalogue(venue.language)
    headline = booking.status if booking.status in ("pending", "cancelled", "waitlisted") else "changed"
    return staff_card(say, now, booking, _headline(say, headline, booking))


def _headline(say: Catalogue, key: str, booking: Booking) -> str:
    return say(f"staff.{key}", name=booking.guest_name or say("host.no_name"), count=booking.late_minutes or 0)


def _if_unheard(venue: Venue, event: Event) -> str:
    """Empty unless the guest has been led to count on the staff."""
    booking, was, actor = event.booking, event.was, event.actor
    if actor.role != "guest" or event.what not in _HEADLINES or not booking.live:
        return ""
    if event.what == "late":
        key = "late"
    elif booking.status == "pending" and not (was and was.status == "pending"):
        key = "pending"
    elif set(booking.allergies) - set(was.allergies if was else ()):
        key = "note"
    else:
        return ""
    return catalogue(actor.language)(f"unheard.{key}", restaurant=venue.name)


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
