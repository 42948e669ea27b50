"""Sends each of a message's commands to its flow, and then has the open question asked."""

from dataclasses import replace

from core.dialogue import commands as c
from core.dialogue import frames
from core.dialogue.commands import Command
from core.dialogue.frames import Frame
from core.flows import (
    arrival,
    booking_form,
    calls,
    cancel,
    carry_over,
    consent,
    forget,
    good_to_know,
    group,
    lookup,
    modify,
    new,
    notes,
    off_topic,
    questions,
    series,
    series_change,
    waitlist,
)
from core.flows.battle import flow as battle
from core.flows.draft import edit, large_party
from core.flows.host import routes as host
from core.flows.plan import flow as plan
from core.flows.poll import routes as poll
from core.flows.routes import Handler, QuestionFlow
from core.flows.runs import control as runs
from core.flows.turn import Prompt, Turn
from core.flows.turn_end import end_turn
from core.flows.turn_start import is_settled

QUESTIONS: dict[type[Frame], QuestionFlow] = {
    frames.NewBooking: QuestionFlow("new", new.ask, new.confirm, new.discard, new.deny),
    frames.Change: QuestionFlow("modify", modify.ask, modify.confirm, modify.discard),
    frames.Cancellation: QuestionFlow("cancel", cancel.ask, cancel.confirm, "talk.dropped.cancel"),
    frames.WhichBooking: QuestionFlow("modify", lookup.ask_which, discard="talk.dropped.which"),
    frames.NoteList: QuestionFlow("modify", notes.list_notes),
    frames.OwnNotesRemoval: QuestionFlow("modify", notes.ask_to_remove_own, notes.remove_own, "talk.dropped.modify"),
    frames.CallTime: QuestionFlow("modify", calls.ask_time, discard="talk.dropped.call_time"),
    frames.Declined: QuestionFlow("modify", calls.ask_if_declined, calls.confirm_declined, "talk.dropped.modify"),
    frames.Erasure: QuestionFlow("help", forget.ask, forget.confirm, "talk.dropped.forget"),
    frames.TableOffer: QuestionFlow("new", waitlist.ask_again),
    frames.Reminder: QuestionFlow("lookup"),
    frames.Volunteer: QuestionFlow("modify"),
    **host.QUESTIONS,
    **poll.QUESTIONS,
    **series.QUESTIONS,
    **series_change.QUESTIONS,
}


def route(turn: Turn, commands: list[Command]) -> None:
    """Questions come last, so that a total or a seat is that of the table as the message leaves it."""
    for command in sorted(commands, key=lambda command: isinstance(command, c.AskVenue)):
        COMMANDS[type(command)](turn, command)
    good_to_know.mention_facts(
        turn, tuple(note for each in commands if isinstance(each, c.AddNotes) for note in each.notes)
    )
    end_turn(turn, _prompt(turn, commands) if commands else None, commands)


def _affirm(turn: Turn, _: c.Affirm) -> None:
    """A yes is to the question as it was shown. If the same message has changed that, it is shown again."""
    question = _enter_question(turn)
    top = turn.stack[-1]
    shown = next((before for before in turn.scene.conversation.stack if before.token == top.token), None)
    agreed = consent.agreed_to(turn, shown.frame, top.frame) if shown and shown.asking == ("confirm",) else None
    if question.affirm and agreed:
        question.affirm(turn, agreed)
    elif isinstance(top.frame, frames.Draft):
        turn.update(replace(top.frame, denied=False))
    turn.asks_again = True


def _deny(turn: Turn, _: c.Deny) -> None:
    if deny := _enter_question(turn).deny:
        deny(turn, turn.frame)
    else:
        _discard(turn, c.Discard())


def _discard(turn: Turn, command: c.Discard) -> None:
    if command.quietly:
        turn.pop()
    elif isinstance(discard := _enter_question(turn).discard, str):
        turn.private |= isinstance(turn.frame, frames.Erasure | frames.WhichBooking | frames.OwnNotesRemoval)
        turn.pop()
        turn.answer(turn.say(discard))
    else:
        discard(turn, turn.frame)


def _resume(turn: Turn, command: c.Resume) -> None:
    turn.raise_question(lambda question: question.token == command.token)
    turn.private |= turn.stack[-1].frame.by_staff
    turn.asks_again = True


def _enter_question(turn: Turn) -> QuestionFlow:
    frame = turn.stack[-1].frame
    question = QUESTIONS[type(frame)]
    is_cancelling = isinstance(frame, frames.WhichBooking) and frame.question.purpose == "cancel"
    turn.enter("host" if frame.by_staff else "cancel" if is_cancelling else question.flow)
    turn.private |= frame.by_staff
    return question


COMMANDS: dict[type[Command], Handler] = {
    c.StartBooking: new.start,
    c.ReplaceEarlierDraft: new.replace_earlier,
    c.ResumeDraft: new.resume,
    c.RepeatLastVisit: new.repeat_last_visit,
    c.CarryOver: carry_over.carry_over,
    c.TryAgain: carry_over.try_again,
    c.MarkAgreed: edit.mark_agreed,
    c.KeepEarlierBooking: carry_over.keep_earlier,
    c.StartChange: modify.start,
    c.SuggestChange: modify.suggest,
    c.StartCancel: cancel.start,
    c.ListBookings: lookup.list_bookings,
    c.AskWhichBooking: lookup.start_asking_which,
    c.SetDetails: carry_over.set_details,
    c.AddNotes: edit.add_notes,
    c.RemoveNotes: edit.remove_notes,
    c.AddSecondTable: large_party.add_second_table,
    c.ShowFreeTimes: edit.show_free_times,
    c.JoinWaitlist: edit.join_waitlist,
    c.Edit: booking_form.ask_what_to_change,
    c.SendForm: booking_form.send,
    c.Affirm: _affirm,
    c.Deny: _deny,
    c.Discard: _discard,
    c.Resume: _resume,
    c.AddOwnNotes: notes.add_own,
    c.RemoveOwnNotes: notes.start_removing_own,
    c.AddToColleaguesDraft: notes.add_to_colleagues_draft,
    c.ShowNotes: notes.show,
    c.ReportLate: arrival.report_late,
    c.StillComing: arrival.still_coming,
    c.AnswerOffer: waitlist.answer_offer,
    c.ClaimCall: calls.claim,
    c.AnswerVolunteer: calls.answer_volunteer,
    c.RecordCall: calls.record,
    c.CheckDeclined: calls.check_declined,
    c.ForgetMe: forget.start,
    c.AskVenue: questions.answer,
    c.AskForStaff: questions.fetch_person,
    c.OffTopic: off_topic.decline,
    c.Say: off_topic.say,
    c.AskAgain: off_topic.ask_again,
    **battle.COMMANDS,
    **plan.COMMANDS,
    **runs.COMMANDS,
    **host.COMMANDS,
    **group.COMMANDS,
    **poll.COMMANDS,
    **series.COMMANDS,
    **series_change.COMMANDS,
}


def _prompt(turn: Turn, commands: list[Command]) -> Prompt | None:
    """The question on top of the stack, unless it stands as it was and nothing calls for repeating it."""
    turn.close(lambda frame: is_settled(turn.book, frame))
    _ask_in_order_written(turn)
    before = turn.scene.top
    while turn.stack:
        top = turn.stack[-1]
        is_unchanged = before is not None and (top.token, top.frame) == (before.token, before.frame)
        if (is_unchanged and not _is_worth_repeating(turn)) or not (ask := QUESTIONS[type(top.frame)].ask):
            return None
        resumed = bool(top.token) and before is not None and top.token != before.token and bool(turn.outcomes)
        if prompt := ask(turn, top.frame):
            if turn.flow is None:
                _enter_question(turn)
            return _in_its_place(turn, prompt, resumed=resumed)
    return None


def _is_worth_repeating(turn: Turn) -> bool:
    """After a side matter in the conversation itself, but not under a private list or a battle's scoreboard."""
    is_talk = turn.message.press is None and not turn.message.text.startswith("/") and not turn.message.edits
    in_the_open = is_talk and not turn.private and turn.ref is None and turn.scene.hearing == "always"
    return turn.asks_again or (not turn.outcomes and not turn.message.edits) or (in_the_open and not turn.lets_it_rest)


def _ask_in_order_written(turn: Turn) -> None:
    """Of several requests in one message, the first is asked about first."""
    earlier = turn.scene.conversation.stack
    fresh = [question for question in turn.stack if not question.token and all(question is not e for e in earlier)]
    if len(fresh) > 1 and turn.stack[-len(fresh) :] == fresh:
        turn.stack[-len(fresh) :] = reversed(fresh)


def _in_its_place(turn: Turn, prompt: Prompt, *, resumed: bool) -> Prompt:
    """Say that this is an earlier question again, and that others are waiting behind it."""
    say, card = turn.say, prompt.card
    waiting = sum(not isinstance(question.frame, frames.Unprompted) for question in turn.stack[:-1])
    text = say.sentences(say("talk.resumed") if resumed else "", card.text)
    footer = say("talk.waiting", count=waiting) if waiting else card.footer
    return replace(prompt, card=replace(card, text=text, footer=footer))
