"""Somebody whom the owner booked for, and who is not on the list, cannot come. Only the owner can take the seat off."""

from dataclasses import dataclass
from typing import ClassVar

from core.book import groups
from core.book.booking import Booking
from core.catalogue import catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import Command, SetDetails, StartChange
from core.dialogue.team_commands import GiveUpSeat, TakeSeatOff
from core.flows import modify
from core.flows.draft.edit import set_details
from core.flows.routes import Handler
from core.flows.stamps import present_at
from core.flows.turn import Turn
from core.messages import Card, Place, Reply, alias
from core.reading.reading import Details
from core.replies import cards


@dataclass(frozen=True)
class SeatGivenUp:
    """So that the owner hears of each person once."""

    kind: ClassVar[str] = "seat_given_up"


def ask_if_counted(turn: Turn, booking: Booking) -> Card:
    say = turn.say
    giving_up = button(GiveUpSeat(booking.code), say("group.button.give_up"))
    return Card(say("group.maybe_counted", name=booking.guest_name), buttons=(giving_up,))


def give_up(turn: Turn, command: GiveUpSeat) -> None:
    if not (booking := present_at(turn, command.code)):
        return
    turn.enter("modify")
    key, theirs = f"{booking.code}|{turn.user}", catalogue(booking.language)
    if groups.seats_of(booking, turn.user) or not booking.expected:
        turn.answer(turn.say("talk.outdated"), private=True)
        return
    if not turn.tx.records.get(SeatGivenUp, key):
        turn.tx.records.put(key, SeatGivenUp(), owner=turn.user, until=booking.ends_at)
        text = theirs("group.seat_given_up", name=turn.name, booking=cards.line(theirs, turn.now, booking))
        card = Card(text, buttons=(button(TakeSeatOff(booking.code), theirs("group.button.seat_off")),))
        turn.post(Reply(Place.direct(booking.owner), card, booking.owner, about=(alias(turn.user),)))
    turn.answer(turn.say("group.owner_told", name=booking.guest_name), private=True)


def take_off(turn: Turn, command: TakeSeatOff) -> None:
    """It is read back like any change."""
    modify.start(turn, StartChange(command.code))
    set_details(turn, SetDetails(Details(party_change=-1)))


COMMANDS: dict[type[Command], Handler] = {GiveUpSeat: give_up, TakeSeatOff: take_off}
