"""What is said to somebody who has just made, changed or ended a booking."""

from dataclasses import replace
from datetime import datetime

from core.book.booking import Booking
from core.book.events import Event
from core.book.notes import Notes, added, allergies_in
from core.catalogue import Catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import ClaimCall, RecordCall, ShowNotes, StartCancel, StartChange
from core.dialogue.team_commands import OpenGroup
from core.messages import Card
from core.replies import cards
from core.replies.calendar import with_calendar
from core.replies.call_sheet import sheet_section
from core.replies.roll_call import too_few_seats


def confirmation(say: Catalogue, now: datetime, event: Event, notes: Notes = (), removed: Notes = ()) -> Card:
    """`notes` are those that were given in this conversation, and so may be shown in it."""
    booking, was = event.booking, event.was if event.what == "changed" else None
    if event.actor.is_staff:
        saved = say("host.saved", tables="+".join(booking.tables) or "–")
        text = say.sentences(saved, who_tells_the_guest(say, booking) if was else "")
        return cards.booking_card(say, now, booking, text, was=was, notes=notes)
    about_notes = ""
    if was and booking.call and was.status == booking.status == "confirmed" and set(booking.notes) - set(was.notes):
        about_notes = say("call.mention_notes")
    elif not was and not booking.call and allergies_in(notes):
        about_notes = say("new.allergy_noted")
    welcome = say("new.welcome") if booking.status == "confirmed" and not booking.call else ""
    done = say("change.done") if was else ""
    is_no_news = (
        was and was.status == booking.status == "confirmed" and (not booking.call or was.asked == booking.asked)
    )
    standing = "" if is_no_news else cards.standing(say, booking)
    text = say.sentences(done, standing, about_notes, too_few_seats(say, booking) or welcome)
    buttons = [
        button(StartChange(booking.code), say("button.change")),
        button(StartCancel(booking.code), say("button.cancel")),
    ]
    if booking.status == "requested":
        buttons.append(button(ClaimCall(booking.code), say("button.claim"), "primary"))
    if booking.place.thread and not booking.group and booking.status != "waitlisted":
        buttons.append(button(OpenGroup(booking.code), say("button.open_group")))
    if notes or (was and booking.notes):
        buttons.append(button(ShowNotes(booking.code), say("button.edit_notes")))
    # Whoever has just taken one note off wants to see that the others are still there.
    staying = booking.notes_of(booking.owner) if was and event.actor.place == booking.place else ()
    card = cards.booking_card(say, now, booking, text, *buttons, was=was, notes=added(staying, notes))
    card = replace(
        card,
        tone="done",
        facts=cards.name_facts(say, booking, event.actor.name)
        + card.facts
        + cards.removed_facts(say, removed, notes, done=True),
    )
    if booking.status == "requested":
        card = replace(card, sections=(sheet_section(say, now, booking, notes),))
    return with_calendar(card, booking, now)


def cancellation(say: Catalogue, now: datetime, event: Event, others: int) -> Card:
    """`others` counts the guest's bookings that still stand."""
    booking, after = event.booking, ""
    if event.actor.is_staff:
        after = who_tells_the_guest(say, booking)
    elif booking.call:
        key = "cancel.must_phone" if booking.call.restaurant_knows else "cancel.phone_if_asked"
        after = say(key, restaurant=booking.restaurant)
    rest = say("cancel.others_stand", count=others) if others and not event.actor.is_staff else ""
    card = cards.booking_card(say, now, booking, say.sentences(say("cancel.done"), after, rest))
    card = replace(card, tone="done")
    had_a_calendar_file = event.was is not None and event.was.status != "waitlisted" and not event.actor.is_staff
    return with_calendar(card, booking, now) if had_a_calendar_file else card


def call_result(say: Catalogue, now: datetime, event: Event) -> Card:
    booking, buttons = event.booking, []
    if event.what == "restaurant_declined" and event.was and event.was.status == "confirmed":
        text = say("call.withdrawn", restaurant=booking.restaurant)
    elif event.what == "restaurant_declined":
        earlier = say("call.earlier_table") if booking.call and booking.call.restaurant_knows else ""
        text = say.sentences(say("call.declined", restaurant=booking.restaurant), earlier)
    elif event.what == "restaurant_offered":
        text = say("call.offered")
        buttons.append(button(RecordCall(booking.code, "booked", booking.terms), say("button.rang_yes"), "primary"))
    else:
        text = cards.standing(say, booking)
    return with_calendar(cards.booking_card(say, now, booking, text, *buttons, was=event.was), booking, now)


def who_tells_the_guest(say: Catalogue, booking: Booking) -> str:
    return say("host.tell_yourself" if booking.by_staff else "host.guest_told")
