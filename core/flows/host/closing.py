"""Closing a day and blocking a table: show who is affected, move whom we can, tell the rest."""

from dataclasses import replace
from datetime import date

from core.book import closures
from core.book.booking import Booking
from core.book.events import Refusal
from core.book.venue import Venue
from core.booking import draft as drafts
from core.booking.draft import Draft
from core.catalogue import clock_time
from core.flows.turn import Turn
from core.messages import Button, Card, Section
from core.replies import cards


def close(turn: Turn, draft: Draft, *, confirmed: bool = False, ask_anyway: bool = False) -> None:
    """Close the draft's day, or block its table. Nothing happens to a guest that staff have not seen and agreed to."""
    venue, day = turn.directory.find(draft.restaurant), draft.day
    if not venue or not day or turn.user not in venue.staff:
        drafts.drop(turn, draft)
        turn.answer(turn.say("host.staff_only"))
        return
    plan = closures.plan_closure(turn.book, venue, day, draft.table)
    what = "block" if draft.table else "close"
    values = {"restaurant": venue.name, "day": cards.day_text(turn.say, turn.now, day), "table": draft.table}
    if (plan.moved or plan.lost or ask_anyway) and not (confirmed and plan.terms == draft.terms):
        draft = drafts.keep(turn, replace(draft, terms=plan.terms), "confirm")
        buttons = (
            Button(f"yes:{draft.token}", turn.say("button.confirm"), "danger"),
            Button(f"drop:{draft.token}", turn.say("button.discard")),
        )
        sections = _listing(turn, ("will_move", plan.moved), ("will_cancel", plan.lost))
        turn.answer(Card(turn.say(f"host.{what}.ask", **values), sections=sections, buttons=buttons))
        return
    if confirmed:
        drafts.drop(turn, draft)
    closures.close(turn.book, turn.actor(as_staff=True), plan)
    told, to_phone = ([b for b in plan.lost if b.by_staff == phoned] for phoned in (False, True))
    sections = _listing(turn, ("moved", plan.moved), ("cancelled", tuple(told)), ("to_phone", tuple(to_phone)))
    text = turn.say.sentences(turn.say(f"host.{what}.done", **values), "" if sections else turn.say("host.nobody"))
    turn.answer(Card(text, sections=sections))


def reopen(turn: Turn, venue: Venue, day: date, table: str | None) -> None:
    say = turn.say
    values = {"restaurant": venue.name, "day": cards.day_text(say, turn.now, day), "table": table}
    closure = closures.reopen(turn.book, turn.actor(as_staff=True), venue, day, table)
    if isinstance(closure, Refusal):
        turn.answer(say("host.open.by_file" if closure.reason == "closed_day" else "host.staff_only", **values))
        return
    blocked = say("host.sheet.blocked", tables=say.listing(closure.tables)) if closure.tables else ""
    turn.answer(say.sentences(say("host.open.table" if table else "host.open.day", **values), blocked))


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
