"""Who hears of each event, besides the staff and the person who caused it."""

from collections.abc import Iterator
from datetime import datetime

from core.book.book import Book
from core.book.booking import FORGOTTEN, Booking
from core.book.events import Event
from core.book.floor import Closure
from core.book.notes import allergies_in
from core.catalogue import Catalogue, catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import (
    ClaimCall,
    RecordCall,
)
from core.dialogue.team_commands import LeaveGroup
from core.messages import Card, Place, Reply, Route
from core.replies import cards, outcomes
from core.replies.calendar import with_calendar
from core.replies.call_sheet import sheet_card
from core.replies.roll_call import dinner_subject


def notices(book: Book, event: Event) -> Iterator[Reply]:
    booking, say = event.booking, catalogue(event.booking.language)
    if booking.by_staff or booking.owner == FORGOTTEN:  # neither is in the chat
        return
    if card := _for_the_owner(say, book, event):
        yield Reply(booking.place, card, ping=booking.owner, route=_back_to_the_host(event))
    elif card := _for_the_group(say, book, event):
        yield Reply(booking.place, card)
    yield from _for_the_members(say, book, event)
    yield from _for_the_caller(say, book.now, event)
    if event.what == "allergies_read":
        yield from _for_the_allergic(say, book.now, booking)


def _back_to_the_host(event: Event) -> Route | None:
    """A host has read that the guest is told."""
    actor, booking = event.actor, event.booking
    if not actor.is_staff:
        return None
    card = Card(catalogue(actor.language)("unheard.guest", code=booking.code))
    return Route((booking.owner,), Reply(Place.direct(actor.user), card, only_for=actor.user), code=booking.code)


def _for_the_owner(say: Catalogue, book: Book, event: Event) -> Card | None:
    booking, was, now = event.booking, event.was, book.now
    if event.actor.user == booking.owner and not event.actor.is_staff:
        return None
    match event.what:
        case "changed" if event.actor.is_staff:
            text = say.sentences(say("told.changed", restaurant=booking.restaurant), cards.standing(say, booking))
        case "approved" | "declined" | "change_declined" | "cancelled" | "area_lost":
            text = say(f"told.{event.what}", restaurant=booking.restaurant)
        case "closed":
            venue = book.venue_of(booking)
            whole_day = venue is not None and Closure.load(book.tx, venue, booking.day).whole_day
            text = say("told.closed" if whole_day else "told.table_lost", restaurant=booking.restaurant)
        case "unanswered":
            key = "told.change_unanswered" if booking.agreed else "told.unanswered"
            return cards.booking_card(say, now, booking, say(key, restaurant=booking.restaurant))
        case "lapsed":
            key = "waitlist.offer_lapsed" if was and was.offer_until else "waitlist.no_luck"
            return cards.booking_card(say, now, booking, say(key))
        case "joined" | "left" if booking.call and was and was.status == "confirmed" != booking.status:
            claim = button(ClaimCall(booking.code), say("button.claim"))
            text = say("group.size_to_phone", restaurant=booking.restaurant, party=cards.party(say, booking.party_size))
            return Card(text, buttons=(claim,))
        case "diet" if booking.call and booking.status == "confirmed":
            claim = button(ClaimCall(booking.code), say("button.claim"))
            return Card(say("group.diet_to_phone", restaurant=booking.restaurant), buttons=(claim,))
        case "restaurant_confirmed" | "restaurant_offered" | "restaurant_declined" if (
            event.actor.place != booking.place
        ):
            return outcomes.call_result(say, now, event)
        case _:
            return None
    return with_calendar(cards.booking_card(say, now, booking, text, was=was), booking, now)


def _for_the_group(say: Catalogue, book: Book, event: Event) -> Card | None:
    """The owner has done something elsewhere that the dinner's own thread must know of."""
    booking, was, now = event.booking, event.was, book.now
    if not booking.group or not was or event.actor.place == booking.place:
        return None
    match event.what:
        case "changed" if booking.asked != was.asked:
            return cards.booking_card(say, now, booking, say("group.changed"), was=was)
        case "cancelled":
            return cards.booking_card(say, now, booking, _called_off(say, book, booking))
        case "restaurant_confirmed" | "restaurant_offered" | "restaurant_declined":
            return outcomes.call_result(say, now, event)
    return None


def _called_off(say: Catalogue, book: Book, booking: Booking) -> str:
    """Only the table is, if the group has one elsewhere."""
    later = (each for each in book.owned_by(booking.owner) if each.group and each.group.came_from == booking.code)
    if moved := next(later, None):
        return say("group.table_given_up", restaurant=booking.restaurant, booking=cards.line(say, book.now, moved))
    return say("group.declined" if booking.status == "declined" else "group.cancelled", restaurant=booking.restaurant)


def _for_the_members(say: Catalogue, book: Book, event: Event) -> Iterator[Reply]:
    """Each is told directly, with a file for their calendar. A new head count shows only on the dinner's card."""
    booking, was, now = event.booking, event.was, book.now
    if not booking.members or not (news := _news_for_members(event)):
        return
    is_unsettled = booking.live and booking.status != "confirmed"
    text = _called_off(say, book, booking) if news == "cancelled" else say(f"group.{news}")
    text = say.sentences(text, cards.standing(say, booking) if is_unsettled else "")
    out = (button(LeaveGroup(booking.code), say("button.out")),) if booking.live else ()
    card = Card(text, facts=cards.facts(say, now, booking, was=was), buttons=out)
    card = card if news == "reminder" or booking.status == "waitlisted" else with_calendar(card, booking, now)
    for member in booking.members:
        if member.user != event.actor.user:
            yield Reply(Place.direct(member.user), card, only_for=member.user, subject=dinner_subject(booking))


def _news_for_members(event: Event) -> str | None:
    booking, was = event.booking, event.was
    if was is None:
        return "moved" if booking.group and booking.group.came_from else "booked_in"
    if event.what == "reminded":
        return "reminder"
    if booking.status in ("cancelled", "declined"):
        return "cancelled" if was.live else None
    is_settled = booking.status == "confirmed" and was.status in ("requested", "pending", "waitlisted")
    if booking.starts_at != was.starts_at:
        return "changed"
    return "settled" if is_settled and event.what not in ("joined", "left") else None


def _for_the_caller(say: Catalogue, now: datetime, event: Event) -> Iterator[Reply]:
    booking = event.booking
    caller = booking.call.caller if booking.call else None
    if event.what == "nudged":
        buttons = (
            button(ClaimCall(booking.code), say("button.claim"), "primary"),
            button(RecordCall(booking.code, "booked", booking.terms), say("button.rang_yes")),
        )
        card = cards.booking_card(say, now, booking, say("call.nudge", restaurant=booking.restaurant), *buttons)
        yield Reply(booking.place, card, ping=caller or booking.owner)
    elif not caller or caller == booking.owner:
        return
    elif event.what in ("caller_accepted", "changed", "joined", "left", "diet"):
        yield Reply(booking.place, sheet_card(say, now, booking), only_for=caller)
    elif not booking.live and caller != event.actor.user:
        yield Reply(booking.place, Card(say("call.called_off", booking=cards.line(say, now, booking))), only_for=caller)


def _for_the_allergic(say: Catalogue, now: datetime, booking: Booking) -> Iterator[Reply]:
    """Each person who named an allergy is told, privately, that it was read. That promises nothing about a dish."""
    card = Card(say("told.allergy_read", restaurant=booking.restaurant, booking=cards.line(say, now, booking)))
    for user in dict.fromkeys(note.author or booking.owner for note in allergies_in(booking.all_notes)):
        yield Reply(booking.place if user == booking.owner else Place.direct(user), card, only_for=user)
