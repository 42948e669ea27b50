"""Putting a party on a table, and keeping it there longer."""

from dataclasses import replace

from core.book import tables
from core.book.events import OVERRIDABLE, Refusal
from core.book.venue import DAY
from core.catalogue import clock_time
from core.dialogue.host.parser import LONGEST_DURATION
from core.dialogue.host_commands import ExtendStay, MoveToTable
from core.flows.host.service import managed, refusal_for_staff, report
from core.flows.turn import Turn
from core.replies.host_lines import last_minute
from core.replies.staff import guest_text, tables_text


def move_warning(turn: Turn, command: MoveToTable) -> str:
    actor = turn.actor(as_staff=True)
    if not (booking := turn.book.find(actor, command.code)):
        return ""
    plan = tables.plan_move(turn.book, actor, booking, command.tables)
    if not isinstance(plan, Refusal) or plan.reason not in OVERRIDABLE:
        return ""
    say, there = turn.say, tables_text(turn.say, replace(booking, tables=command.tables))
    question = say("host.move_anyway", guest=guest_text(say, booking), tables=there)
    return say.sentences(refusal_for_staff(turn, plan, booking), question)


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
