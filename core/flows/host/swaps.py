"""Two parties change tables."""

from core.book import guests, tables
from core.book.booking import Booking
from core.book.events import Refusal
from core.book.guests import Who
from core.dialogue.commands import Command
from core.dialogue.host_commands import MoveToTable, SwapGuests, SwapTables
from core.flows.host.finding import likeliest, named, on_days, say_not_found
from core.flows.host.service import report
from core.flows.host.tables import area_warning
from core.flows.turn import Turn
from core.replies import host_lines
from core.replies.staff import guest_text, tables_text


def meant_by(turn: Turn, command: SwapGuests) -> Command | None:
    """A swap with an empty table is a move. None once the host has been told what is wrong."""
    found: list[Booking] = []
    empty: list[Who] = []
    for who in (command.one, command.other):
        fitting = guests.at_table(who.table, on_days(turn, 0, 0), turn.now) if who.table else named(turn, who)
        fitting = likeliest(turn, MoveToTable("", ()), fitting)
        if fitting[1:]:
            lines = (host_lines.dated(turn.say, turn.now, booking) for booking in fitting[:10])
            turn.answer("\n".join((turn.say("host.swap_several", words=who.text), *lines)))
            return None
        found += fitting
        empty += [] if fitting else [who]
    if empty and not (found and empty[0].table):
        say_not_found(turn, empty[0])
    elif empty:
        return MoveToTable(found[0].code, (empty[0].table,))
    elif found[0].tables == found[1].tables:
        turn.answer(turn.say("host.swap_same"))
    elif (found[0].restaurant, found[0].day) != (found[1].restaurant, found[1].day):
        turn.answer(turn.say("host.swap_days"))
    else:
        return SwapTables(found[0].code, found[1].code)
    return None


def warning(turn: Turn, command: SwapTables) -> str:
    say, pair = turn.say, _pair(turn, command)
    if not pair or isinstance(plan := tables.plan_swap(turn.book, turn.actor(as_staff=True), *pair), Refusal):
        return ""
    faults = []
    for booking in (plan.booking, plan.moved[0]):
        venue, guest = turn.book.venue_of(booking), guest_text(say, booking)
        if venue and venue.layout.seats(venue.layout.named(booking.tables)) < booking.party_size:
            faults.append(say("host.swap_too_small", tables=tables_text(say, booking), guest=guest))
        if wish := area_warning(turn, booking):
            faults.append(f"{guest}: {wish}")
    return say.sentences(*faults, say("host.swap_anyway")) if faults else ""


def swap(turn: Turn, command: SwapTables) -> None:
    if not (pair := _pair(turn, command)):
        turn.answer(turn.say("host.staff_only"))
    elif isinstance(outcome := tables.swap(turn.book, turn.actor(as_staff=True), *pair), Refusal):
        report(turn, outcome, next((booking for booking in pair if not booking.live or not booking.tables), pair[0]))
    else:
        for event in outcome:
            report(turn, event)


def _pair(turn: Turn, command: SwapTables) -> tuple[Booking, Booking] | None:
    one, other = (turn.book.find(turn.actor(as_staff=True), code) for code in (command.code, command.other))
    return (one, other) if one and other else None
