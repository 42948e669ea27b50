"""Questions that the bot puts to a booking's owner of its own accord."""

from datetime import datetime

from core.book.booking import Booking
from core.catalogue import Catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import (
    AnswerOffer,
    AnswerVolunteer,
    StartCancel,
    StillComing,
)
from core.messages import Card, alias
from core.replies import cards


def table_offer(say: Catalogue, now: datetime, booking: Booking) -> Card:
    buttons = (
        button(AnswerOffer(booking.code, take=True, stamp=booking.terms), say("button.take"), "primary"),
        button(AnswerOffer(booking.code, take=False, stamp=booking.terms), say("button.pass")),
    )
    until = (booking.offer_until or now).astimezone(booking.time_zone)
    return cards.booking_card(say, now, booking, say("waitlist.offer", until=f"{until:%H:%M}"), *buttons)


def reminder(say: Catalogue, now: datetime, booking: Booking) -> Card:
    buttons = (
        button(StillComing(booking.code, hour_of(booking)), say("button.still_coming"), "primary"),
        button(StartCancel(booking.code), say("button.cancel")),
    )
    caveat = "" if booking.status == "confirmed" else cards.standing(say, booking)
    text = say.sentences(say("reminder.text", restaurant=booking.restaurant), caveat)
    return cards.booking_card(say, now, booking, text, *buttons)


def volunteer(say: Catalogue, now: datetime, booking: Booking) -> Card:
    assert booking.call and booking.call.volunteer
    stamp = alias(booking.call.volunteer)
    buttons = (
        button(AnswerVolunteer(booking.code, accept=True, stamp=stamp), say("button.let_call"), "primary"),
        button(AnswerVolunteer(booking.code, accept=False, stamp=stamp), say("button.pass")),
    )
    return Card(say("call.volunteer", name=booking.call.volunteer_name, restaurant=booking.restaurant), buttons=buttons)


def hour_of(booking: Booking) -> str:
    """A reminder's button holds for as long as the time does."""
    return f"{booking.starts_at:%y%m%d%H%M}"
