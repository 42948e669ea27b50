"""Putting a party on a table, swapping it with another, and keeping it there longer."""

from dataclasses import replace

from core.book import guests, tables
from core.book.booking import Booking
from core.book.events import OVERRIDABLE, Refusal
from core.book.guests import Who
from core.book.venue import DAY
from core.catalogue import clock_time
from core.dialogue.commands import Command, Discard
from core.dialogue.conversation import Option
from core.dialogue.host.parser import LONGEST_DURATION
from core.dialogue.host_commands import (
    ChangeForGuest,
    ExtendStay,
    MoveToNumber,
    MoveToTable,
    Particulars,
    SwapGuests,
    SwapTables,
    WhichNumber,
)
from core.flows.host.finding import likeliest, named, on_days, say_not_found
from core.flows.host.service import managed, refusal_for_staff, report
from core.flows.turn import Prompt, Turn
from core.messages import Card
from core.reading.reading import Details
from core.replies import cards, host_lines
from core.replies.host_lines import last_minute
from core.replies.staff import area_wish, guest_text, tables_text


def move_warning(turn: Turn, command: MoveToTable) -> str:
    actor = turn.actor(as_staff=True)
    if not (booking := turn.book.find(actor, command.code)):
        return ""
    plan = tables.plan_move(turn.book, actor, booking, command.tables)
    if isinstance(plan, Refusal) and plan.reason not in OVERRIDABLE:
        return ""
    say, moved = turn.say, replace(booking, tables=command.tables)
    faults = refusal_for_staff(turn, plan, booking) if isinstance(plan, Refusal) else "", area_warning(turn, moved)
    question = say("host.move_anyway", guest=guest_text(say, booking), tables=tables_text(say, moved))
    return say.sentences(*faults, question) if any(faults) else ""


def area_warning(turn: Turn, moved: Booking) -> str:
    venue = turn.book.venue_of(moved)
    return area_wish(turn.say, moved) if venue and moved.expected and tables.is_out_of_its_area(venue, moved) else ""


def ask_which_number(turn: Turn, frame: WhichNumber) -> Prompt | None:
    say, command = turn.say, frame.command
    if not (booking := managed(turn, command.code)):
        turn.pop()
        return None
    options = [
        Option(label, (Discard(quietly=True), meant), listed=True) for label, meant in meanings(turn, booking, command)
    ]
    card = Card(say("host.which_number", guest=guest_text(say, booking), number=command.table), tone="question")
    return Prompt(frame, card, options=(*options, Option(say("button.discard"), (Discard(),))))


def meanings(turn: Turn, booking: Booking, command: MoveToNumber) -> list[tuple[str, Command]]:
    """Each with its label. The table comes first. A party that has sat down keeps its time."""

    def change(details: Details) -> Command:
        return ChangeForGuest(booking.code, Particulars(details=details))

    say, venue = turn.say, turn.book.venue_of(booking)
    found: list[tuple[str, Command]] = [
        (say("host.button.to_table", table=command.table), MoveToTable(booking.code, (command.table,)))
    ]
    number = int(command.table) if command.table.isdecimal() else 0
    for minute in (number * 60, (number + 12) * 60) if number and booking.status != "seated" else ():
        if venue and venue.seats_at(booking.day, minute) and (minute == number * 60 or number <= 12):
            found.append((say("host.button.to_time", time=clock_time(minute)), change(Details(times=(minute,)))))
    if command.may_be_party and number:
        found.append((say("host.button.to_party", party=cards.party(say, number)), change(Details(party_size=number))))
    return found


def move(turn: Turn, command: MoveToTable) -> None:
    if booking := managed(turn, command.code):
        report(turn, tables.move(turn.book, turn.actor(as_staff=True), booking, command.tables, override=True), booking)


def extend(turn: Turn, command: ExtendStay) -> None:
    """A party that has stayed past its time gets its minutes from now."""
    if not (booking := managed(turn, command.code)):
        return
    overstayed = max(int((turn.now - booking.ends_at).total_seconds() // 60), 0) if booking.status == "seated" else 0
    minutes = overstayed + command.minutes
    if command.until:
        minutes = min((minute - last_minute(booking)) % DAY for minute in command.until)
    if command.until and not 0 < minutes < LONGEST_DURATION // 2:
        turn.answer(turn.say("host.not_later", until=clock_time(last_minute(booking))))
    else:
        report(turn, tables.extend(turn.book, turn.actor(as_staff=True), booking, minutes), booking)


def swap_meant_by(turn: Turn, command: SwapGuests) -> Command | None:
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


def swap_warning(turn: Turn, command: SwapTables) -> str:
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
