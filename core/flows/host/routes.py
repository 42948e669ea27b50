"""Where the router sends the commands and the questions of staff."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from core.book.venue import Venue
from core.dialogue import host_commands as h
from core.dialogue.commands import Command
from core.dialogue.frames import Frame
from core.dialogue.host.parser import parse
from core.dialogue.slash import slash_command
from core.flows import modify, new
from core.flows.host import (
    closing,
    drafts,
    finding,
    forms,
    messages,
    overrides,
    service,
    tables,
    usage,
    walk_ins,
)
from core.flows.host.kitchen import show_kitchen
from core.flows.host.overrides import Careful
from core.flows.host.report import show_report
from core.flows.host.sheet import show_sheet
from core.flows.routes import Handler, QuestionFlow
from core.flows.turn import Turn


def _staff_only(handler: Handler) -> Handler:
    def handle(turn: Turn, command: Command) -> None:
        turn.flow, turn.private = "host", True
        turn.close(lambda frame: isinstance(frame, h.WhichGuest | h.WhichNumber))  # they have moved on
        if not isinstance(command, h.AmendDraft | h.BookingForm | h.ChangeForm | h.ShowUsage):
            drafts.set_aside(turn)
        mine = turn.directory.staffed_by(turn.user)
        if mine and (not isinstance(command, h.AtVenue) or turn.directory.find(command.venue) in mine):
            handler(turn, command)
        else:
            turn.answer(turn.say("host.staff_only"))

    return handle


def _at_venue(handler: Callable[[Turn, Venue, Any], None]) -> Handler:
    def handle(turn: Turn, command: h.AtVenue) -> None:
        venue = turn.directory.find(command.venue)
        assert venue, "the writer is on its staff"
        handler(turn, venue, command)

    return handle


def _for_guest(turn: Turn, command: h.ForGuest) -> None:
    if messages.reply_to_enquirer(turn, command) or not (booking := finding.booking_for(turn, command)):
        return
    # Only now is it known by whose clock and tables the words are to be read.
    typed, venue = slash_command(turn.message.text), turn.book.venue_of(booking)
    exact = parse(typed.words, turn.scene, [venue]) if typed and venue and turn.directory.venues[1:] else command
    then = replace(exact.then, code=booking.code) if isinstance(exact, h.ForGuest) else exact
    COMMANDS[type(then)](turn, then)


def _move_to_number(turn: Turn, command: h.MoveToNumber) -> None:
    booking = service.managed(turn, command.code)
    if booking and tables.meanings(turn, booking, command)[1:]:
        turn.push(h.WhichNumber(command))
    elif booking:
        COMMANDS[h.MoveToTable](turn, h.MoveToTable(booking.code, (command.table,)))


def _swap(turn: Turn, command: h.SwapGuests) -> None:
    if meant := tables.swap_meant_by(turn, command):
        COMMANDS[type(meant)](turn, meant)


_CAREFUL: dict[type[Command], Careful] = {
    h.MoveToTable: Careful(tables.move_warning, tables.move),
    h.SwapTables: Careful(tables.swap_warning, tables.swap),
    h.WalkIn: Careful(walk_ins.warning, _staff_only(walk_ins.carry_out)),
    h.ReplyToGuest: Careful(messages.warning, messages.reply),
}
_FOR_STAFF: dict[type[Command], Handler] = {
    h.ShowUsage: usage.show,
    h.ShowSheet: _at_venue(show_sheet),
    h.ShowKitchen: _at_venue(show_kitchen),
    h.ShowReport: _at_venue(lambda turn, venue, command: show_report(turn, venue, command.words)),
    h.Close: _at_venue(closing.close),
    h.Reopen: _at_venue(closing.reopen),
    h.BookGuest: drafts.book,
    h.ChangeForGuest: drafts.change,
    h.AmendDraft: drafts.amend,
    h.BookingForm: forms.book,
    h.ChangeForm: forms.change,
    h.WalkIn: walk_ins.walk_in,
    h.Arrive: walk_ins.arrive,
    h.FindGuest: finding.find,
    h.ForGuest: _for_guest,
    h.HostAction: service.act,
    h.CancelForGuest: service.cancel,
    h.MoveToTable: _CAREFUL[h.MoveToTable].start,
    h.MoveToNumber: _move_to_number,
    h.SwapGuests: _swap,
    h.SwapTables: _CAREFUL[h.SwapTables].start,
    h.ExtendStay: tables.extend,
    h.ReplyToGuest: messages.reply,
    h.ReplyByName: messages.reply_by_name,
}

COMMANDS: dict[type[Command], Handler] = {
    **{command: _staff_only(handler) for command, handler in _FOR_STAFF.items()},
    h.AnswerStaff: messages.pass_answer_on,
}
QUESTIONS: dict[type[Frame], QuestionFlow] = {
    h.StaffBooking: QuestionFlow("host", drafts.ask, drafts.confirm, new.discard, new.deny),
    h.StaffChange: QuestionFlow("host", drafts.ask, drafts.confirm, modify.discard),
    h.Closing: QuestionFlow("host", closing.ask, closing.confirm, "talk.dropped.closure"),
    h.WhichGuest: QuestionFlow("host", finding.ask_which, discard="talk.dropped.closure"),
    h.WhichNumber: QuestionFlow("host", tables.ask_which_number, discard="talk.dropped.closure"),
    h.Warned: QuestionFlow(
        "host", partial(overrides.ask, _CAREFUL), partial(overrides.confirm, _CAREFUL), "talk.dropped.closure"
    ),
    h.StaffMessage: QuestionFlow("help"),
}
