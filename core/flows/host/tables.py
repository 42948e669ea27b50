"""Putting a party on a table, and keeping it there longer."""

from dataclasses import replace

from core.book import tables
from core.book.booking import Booking
from core.book.events import OVERRIDABLE, Refusal
from core.book.venue import DAY
from core.catalogue import clock_time
from core.dialogue.commands import Command, Discard
from core.dialogue.conversation import Option
from core.dialogue.host.parser import LONGEST_DURATION
from core.dialogue.host_commands import ChangeForGuest, ExtendStay, MoveToNumber, MoveToTable, Particulars, WhichNumber
from core.flows.host.service import managed, refusal_for_staff, report
from core.flows.turn import Prompt, Turn
from core.messages import Card
from core.reading.reading import Details
from core.replies import cards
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
