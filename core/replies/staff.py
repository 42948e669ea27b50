"""What staff hear without asking."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import FORGOTTEN, Booking
from core.book.enquiries import Enquiry
from core.book.events import Event, Happening
from core.book.notes import Notes, allergies_in, without
from core.book.service import door_queue
from core.book.venue import Venue
from core.catalogue import Catalogue, catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import Command
from core.dialogue.host_commands import HostAction, ReplyToGuest
from core.messages import OPENS_FORM, Button, Card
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
    "handed_over": "changed",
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
    enquiry: bool = False
    """It holds the actor's own words, to which staff can reply."""
    subject: str = ""
    """The name by which its buttons will be taken off."""


def reaches_staff(book: Book, venue: Venue) -> bool:
    """As far as is known before sending."""
    return any(book.tx.is_served(a.partition(":")[0]) for a in (venue.staff_channel, *venue.staff) if a)


def staff_notice(now: datetime, venue: Venue, event: Event) -> StaffNotice | None:
    if event.what == "reseated" or (event.what == "moved" and event.was and event.was.tables != event.booking.tables):
        text = reseated_text(catalogue(venue.language), now, event)
        return StaffNotice(venue, event.actor, Card(text), event.booking.people, False, event.booking.code)
    if event.what not in _HEADLINES:
        return None
    say, booking, was, late = catalogue(venue.language), event.booking, event.was, event.what == "late"
    waits = booking.status == "pending" and not late
    headline = "pending" if waits else "late_by" if late and booking.late_minutes else _HEADLINES[event.what]
    removed = without(was.all_notes, booking.all_notes) if was and event.what in ("changed", "diet", "left") else ()
    only_news = was is not None and event.what in ("joined", "left", "diet", "handed_over")
    notes = without(booking.all_notes, was.all_notes) if was and only_news else booking.all_notes
    new_allergy = booking.unread_allergy and (was is None or was.allergies != booking.allergies)
    lost_allergy = bool(allergies_in(removed)) and event.what != "left"
    urgent = waits or late or lost_allergy or (new_allergy and booking.starts_at - now < _SOON)
    card = staff_card(say, now, booking, _headline(say, headline, booking), was=was, notes=notes, removed=removed)
    people = (*booking.people, *(was.people if was else ()))
    if_unheard = _if_unheard(venue, event)
    return StaffNotice(venue, event.actor, card, people, urgent, booking.code, if_unheard, subject=subject_of(booking))


def subject_of(booking: Booking) -> str:
    """The notices on a booking share one for as long as their buttons would be the same."""
    decisions = ":".join((booking.terms, *to_do(booking))) if to_do(booking) else str(booking.live)
    return f"notice:{booking.code}:{decisions}"


def still_to_do(now: datetime, venue: Venue, event: Event) -> StaffNotice | None:
    """One decision has taken the buttons off a notice that waited for another too."""
    booking = event.booking
    if not (event.was and to_do(event.was) and to_do(booking)) or subject_of(event.was) == subject_of(booking):
        return None
    say, waits = catalogue(venue.language), booking.status == "pending"
    card = staff_card(say, now, booking, _headline(say, "pending" if waits else "unread", booking))
    return StaffNotice(venue, event.actor, card, booking.people, waits, booking.code, subject=subject_of(booking))


def reseated_text(say: Catalogue, now: datetime, event: Event) -> str:
    booking, was = event.booking, event.was or event.booking
    when = cards.moment(say, now, booking.day, booking.minute)
    tables = {"old": tables_text(say, was), "new": tables_text(say, booking)}
    return say("staff.reseated", guest=guest_text(say, booking), when=when, **tables)


def passed_on(venue: Venue, actor: Actor, kind: str, words: str) -> StaffNotice:
    """A question that the bot could not answer, a wish to talk to a person, or an answer, in the guest's words."""
    say = catalogue(venue.language)
    platform = actor.user.partition(":")[0].title()
    text = say(f"staff.{kind}", name=actor.name, platform=platform, restaurant=venue.name)
    # A "message" goes with the notice that they are late, which speaks for both.
    key = {"message": "", "answer": "unheard.person"}.get(kind, f"unheard.{kind}")
    if_unheard = key and catalogue(actor.language)(key, restaurant=venue.name)
    card = Card(f"{text}\n{words}", buttons=(reply_button(say, Enquiry.key_of(actor, venue)),))
    return StaffNotice(venue, actor, card, (actor.user,), kind != "question", "", if_unheard, enquiry=True)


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
    key = "queued" if key == "waitlisted" and door_queue([booking]) else key
    return say(f"staff.{key}", name=name_text(say, booking), count=booking.late_minutes or 0)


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
    say: Catalogue,
    now: datetime,
    booking: Booking,
    text: str,
    *,
    was: Booking | None = None,
    notes: Notes | None = None,
    removed: Notes = (),
) -> Card:
    """With all of the booking's notes, unless `notes` are given."""
    buttons = [staff_button(say, booking, verb, booking.code) for verb in to_do(booking)]
    buttons += [reply_button(say, booking.code)] if can_be_written_to(booking) else []
    card = cards.booking_card(
        say, now, booking, text, *buttons, was=was, notes=booking.all_notes if notes is None else notes
    )
    facts = cards.removed_facts(say, removed, booking.all_notes, done=True) + staff_facts(say, booking, was)
    return replace(card, facts=card.facts + tuple(fact for fact in facts if fact[0] not in dict(card.facts)))


def staff_facts(say: Catalogue, booking: Booking, was: Booking | None = None) -> cards.Facts:
    """The phone and the tables, which a guest's card leaves out."""
    tables = "+".join(booking.tables) if booking.live else ""
    if tables and was and was.tables and was.tables != booking.tables:
        tables = f"{'+'.join(was.tables)} → {tables}"
    facts = ((say("host.phone"), booking.phone), (say("card.tables"), tables))
    return tuple(fact for fact in facts if fact[1])


def guest_text(say: Catalogue, booking: Booking) -> str:
    return say("host.guest", name=name_text(say, booking), count=booking.party_size)


def name_text(say: Catalogue, booking: Booking) -> str:
    return booking.guest_name or say("host.walk_in" if booking.source == "walk_in" else "host.no_name")


def tables_text(say: Catalogue, booking: Booking) -> str:
    """A bare number would be lost among the times and the party sizes."""
    tables = "+".join(booking.tables)
    return say("host.table", tables=tables) if tables.replace("+", "").isdecimal() else tables or say("host.no_table")


def area_wish(say: Catalogue, booking: Booking) -> str:
    """Empty for a party that only asked to stay out of some area."""
    return say("host.asked_for_area", area=say.any_of(booking.areas)) if booking.areas and all(booking.areas) else ""


def can_be_written_to(booking: Booking) -> bool:
    return not booking.by_staff and booking.owner != FORGOTTEN


def to_do(booking: Booking) -> list[str]:
    """The verb of each decision that the booking waits for."""
    verbs = ["read"] if booking.unread_allergy and booking.live else []
    return verbs + (["approve", "decline"] if booking.status == "pending" else [])


def staff_button(say: Catalogue, booking: Booking, verb: str, name: str) -> Button:
    label = say(f"host.button.{verb}", name=name).strip()
    return button(HostAction(booking.code, verb, booking.terms), label, "danger" if verb == "decline" else "plain")


def reply_button(say: Catalogue, key: str) -> Button:
    return form_button(ReplyToGuest(key), say("host.button.reply"))


def form_button(command: Command, label: str) -> Button:
    return Button(OPENS_FORM + button(command, label).id, label)
