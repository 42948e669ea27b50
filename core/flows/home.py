"""A user's own page, where the platform has one."""

from dataclasses import replace

from core.dialogue.commands import ListBookings
from core.flows.lookup import list_bookings
from core.flows.turn import Turn
from core.messages import Card


def home(turn: Turn) -> list[Card]:
    list_bookings(turn, ListBookings())
    return [replace(card, title=turn.say("home.bookings")) for card in turn.outcomes]
