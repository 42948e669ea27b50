"""Which booking a message is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from core.book.booking import Booking
from core.book.groups import tied_to
from core.book.venue import DAY
from core.flows.turn import Turn, UnitOfWork
from core.messages import Place
from core.reading.reading import Reading

IN_A_DM = timedelta(hours=1)
"""A DM is one endless conversation, so there "it" soon stops meaning the last booking."""


@dataclass(frozen=True)
class Focus:
    """The booking that a user last dealt with in a conversation."""

    kind: ClassVar[str] = "focus"

    code: str


def set_on(desk: UnitOfWork, user: str, place: Place, booking: Booking) -> None:
    until = booking.ends_at if place.thread else desk.now + IN_A_DM
    desk.tx.records.put(f"{place.key}|{user}", Focus(booking.code), owner=user, until=until)


def tied(turn: Turn) -> list[Booking]:
    return tied_to(turn.book, turn.user)


def own(turn: Turn) -> list[Booking]:
    return turn.book.owned_by(turn.user)


def here(turn: Turn, bookings: Sequence[Booking]) -> list[Booking]:
    """Those that this conversation is about."""
    if not bookings:
        return []
    focus = turn.tx.records.get(Focus, f"{turn.place.key}|{turn.user}")
    in_focus = [booking for booking in bookings if focus and booking.code == focus.code]
    return in_focus or [booking for booking in bookings if booking.place == turn.place and turn.place.thread]


def owned(turn: Turn, code: str) -> Booking | None:
    """A booking of the user's own. Somebody else's is as good as not there."""
    booking = turn.tx.bookings.get(code)
    return booking if booking and booking.owner == turn.user and not booking.by_staff else None


def staffed(turn: Turn, code: str) -> Booking | None:
    """A booking at a venue where the user works."""
    booking = turn.tx.bookings.get(code)
    venue = turn.directory.find(booking.restaurant) if booking and not booking.call else None
    return booking if venue and turn.user in venue.staff else None


def is_at(desk: UnitOfWork, booking: Booking, restaurant: str) -> bool:
    if venue := desk.directory.find(restaurant):
        return booking.restaurant in venue.names
    return fuzz.partial_ratio(restaurant, booking.restaurant, processor=default_process) >= 85


def matching(desk: UnitOfWork, bookings: Sequence[Booking], reading: Reading) -> list[Booking]:
    """Those that fit every word that describes a booking."""
    span, minutes = reading.span, {minute % DAY for minute in reading.times}
    return [
        booking
        for booking in bookings
        if (not reading.code or booking.code == reading.code)
        and (not reading.restaurant or is_at(desk, booking, reading.restaurant))
        and (not reading.dates or booking.day in reading.dates or booking.local.date() in reading.dates)
        and (not span or bool(reading.dates) or span[0] <= booking.day <= span[1])
        and (not minutes or booking.minute % DAY in minutes)
    ]
