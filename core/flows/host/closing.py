"""Closing a day and blocking a table. Nothing happens to a guest that staff have not seen and agreed to."""

from dataclasses import replace
from datetime import date

from core.book import closures
from core.book.booking import Booking
from core.book.closures import ClosurePlan
from core.book.events import Refusal
from core.book.venue import Venue
from core.catalogue import clock_time
from core.dialogue.commands import Affirm, Discard
from core.dialogue.conversation import Option
from core.dialogue.host_commands import Closing
from core.flows.turn import Prompt, Turn
from core.messages import Card, Section
from core.replies import cards


def close(turn: Turn, venue: Venue, day: date, table: str | None, *, ask_anyway: bool) -> None:
    plan, frame = closures.plan_closure(turn.book, venue, day, table), Closing(venue.name, day, table)
    if plan.moved or plan.lost or ask_anyway:
        turn.push(frame)
    else:
        _carry_out(turn, frame, plan)


def ask(turn: Turn, frame: Closing) -> Prompt | None:
    if not (plan := _plan(turn, frame)):
        turn.pop()
        turn.answer(turn.say("host.staff_only"), private=True)
        return None
    sections = _listing(turn, ("will_move", plan.moved), ("will_cancel", plan.lost))
    options = (
        Option(turn.say("button.confirm"), (Affirm(),), "danger"),
        Option(turn.say("button.discard"), (Discard(),)),
    )
    card = Card(_sentence(turn, frame, "ask"), sections=sections)
    return Prompt(replace(frame, terms=plan.terms), card, ("confirm",), options)


def confirm(turn: Turn, frame: Closing) -> None:
    """If other guests would now be affected, the question stays open and is asked afresh."""
    if (plan := _plan(turn, frame)) and plan.terms == frame.terms:
        turn.pop()
        _carry_out(turn, frame, plan)


def reopen(turn: Turn, venue: Venue, day: date, table: str | None) -> None:
    say = turn.say
    values = {"restaurant": venue.name, "day": cards.day_text(say, turn.now, day), "table": table}
    closure = closures.reopen(turn.book, turn.actor(as_staff=True), venue, day, table)
    if isinstance(closure, Refusal):
        turn.answer(say("host.open.by_file" if closure.reason == "closed_day" else "host.staff_only", **values))
        return
    blocked = say("host.sheet.blocked", tables=say.listing(closure.tables)) if closure.tables else ""
    turn.answer(say.sentences(say("host.open.table" if table else "host.open.day", **values), blocked))


def _plan(turn: Turn, frame: Closing) -> ClosurePlan | None:
    venue = turn.directory.find(frame.restaurant)
    return (
        closures.plan_closure(turn.book, venue, frame.day, frame.table) if venue and turn.user in venue.staff else None
    )


def _carry_out(turn: Turn, frame: Closing, plan: ClosurePlan) -> None:
    if isinstance(outcome := closures.close(turn.book, turn.actor(as_staff=True), plan), Refusal):
        turn.refuse(outcome, as_staff=True)
        return
    told, to_phone = (tuple(b for b in plan.lost if b.by_staff == phoned) for phoned in (False, True))
    sections = _listing(turn, ("moved", plan.moved), ("cancelled", told), ("to_phone", to_phone))
    text = turn.say.sentences(_sentence(turn, frame, "done"), "" if sections else turn.say("host.nobody"))
    turn.answer(Card(text, sections=sections))


def _sentence(turn: Turn, frame: Closing, step: str) -> str:
    day = cards.day_text(turn.say, turn.now, frame.day)
    what = "block" if frame.table else "close"
    return turn.say(f"host.{what}.{step}", restaurant=frame.restaurant, day=day, table=frame.table)


def _listing(turn: Turn, *groups: tuple[str, tuple[Booking, ...]]) -> tuple[Section, ...]:
    def entry(booking: Booking, key: str) -> str:
        parts = (
            clock_time(booking.minute),
            cards.party(turn.say, booking.party_size),
            booking.guest_name,
            booking.code,
        )
        notes = [note.text for note in booking.notes] if key == "to_phone" else []
        tables = f" → {'+'.join(booking.tables)}" if "move" in key else ""
        return " · ".join(filter(None, (*parts, *notes))) + tables

    return tuple(
        Section(turn.say(f"host.affected.{key}"), "\n".join(entry(booking, key) for booking in bookings))
        for key, bookings in groups
        if bookings
    )
