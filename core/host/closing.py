"""Closing a day and blocking a table: show who is affected, move whom we can, tell the rest."""

from dataclasses import dataclass, replace
from datetime import date

from core.booking import cards, ledger, outcome, waitlist
from core.booking import draft as drafts
from core.booking.availability import Closure, Floor
from core.booking.booking import Booking
from core.booking.draft import Draft
from core.booking.venue import Venue
from core.catalogue import clock_time
from core.messages import Button, Card, Section
from core.turn import Turn


@dataclass(frozen=True)
class _Plan:
    closure: Closure
    moved: tuple[Booking, ...]
    """On their new tables."""
    lost: tuple[Booking, ...]

    @property
    def terms(self) -> str:
        return " ".join(b.code for b in self.moved) + "|" + " ".join(b.code for b in self.lost)


def close(turn: Turn, draft: Draft, *, confirmed: bool = False, ask_anyway: bool = False) -> None:
    """Close the draft's day, or block its table. Nothing happens to a guest that staff have not seen and agreed to."""
    venue, day = turn.directory.find(draft.restaurant), draft.day
    if not venue or not day or turn.user not in venue.staff:
        drafts.drop(turn, draft)
        turn.answer(turn.say("host.staff_only"))
        return
    plan = _plan(turn, venue, day, draft.table)
    what = "block" if draft.table else "close"
    values = {"restaurant": venue.name, "day": cards.day_text(turn, turn.say, day), "table": draft.table}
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
    _carry_out(turn, venue, day, plan)
    told, to_phone = ([b for b in plan.lost if b.by_staff == phoned] for phoned in (False, True))
    sections = _listing(turn, ("moved", plan.moved), ("cancelled", tuple(told)), ("to_phone", tuple(to_phone)))
    text = turn.say.sentences(turn.say(f"host.{what}.done", **values), "" if sections else turn.say("host.nobody"))
    turn.answer(Card(text, sections=sections))


def reopen(turn: Turn, venue: Venue, day: date, table: str | None) -> None:
    say = turn.say
    values = {"restaurant": venue.name, "day": cards.day_text(turn, say, day), "table": table}
    closure = Closure.load(turn.tx, venue, day)
    if not venue.windows(day):
        turn.answer(say("host.open.by_file", **values))
        return
    if table:
        closure = replace(closure, tables=tuple(name for name in closure.tables if name != table))
    else:
        closure = replace(closure, whole_day=False)
    closure.store(turn.tx, venue, day)
    blocked = say("host.sheet.blocked", tables=say.listing(closure.tables)) if closure.tables else ""
    turn.answer(say.sentences(say("host.open.table" if table else "host.open.day", **values), blocked))
    waitlist.offer_on(turn, venue, day, day)


def _plan(turn: Turn, venue: Venue, day: date, table: str | None) -> _Plan:
    """Those who are at their table already, or have left it, are let be."""
    closure = Closure.load(turn.tx, venue, day)
    on_the_day = turn.tx.bookings.on_days(venue.names, day, day)
    to_come = [b for b in on_the_day if b.live and b.status != "seated" and b.ends_at > turn.now]
    if table is None:
        return _Plan(replace(closure, whole_day=True), (), tuple(to_come))
    closure = replace(closure, tables=tuple(dict.fromkeys((*closure.tables, table))))
    floor = replace(Floor.load(turn.tx, venue, day), closure=closure)
    ousted = [booking for booking in to_come if table in booking.tables]
    held = {booking.code: booking for booking in floor.held if booking not in ousted}
    lost = []
    # Who was promised a table goes before who was not yet, and then who booked first.
    for booking in sorted(ousted, key=lambda booking: (booking.status != "confirmed", booking.created_at)):
        fit = replace(floor, held=tuple(held.values())).fit_stay(booking.starts_at, booking.ends_at, booking.party_size)
        if fit:
            held |= {b.code: b for b in (replace(booking, tables=fit.tables), *fit.moved)}
        else:
            lost.append(booking)
    moved = (held[b.code] for b in floor.held if b.code in held and held[b.code].tables != b.tables)
    return _Plan(closure, tuple(moved), tuple(lost))


def _carry_out(turn: Turn, venue: Venue, day: date, plan: _Plan) -> None:
    plan.closure.store(turn.tx, venue, day)
    for booking in plan.lost:
        ended = ledger.write(turn, replace(booking, status="cancelled", offer_until=None), "closed")
        outcome.tell_ended(turn, ended, "told.closed" if plan.closure.whole_day else "told.table_lost")
    ledger.reseat(turn, plan.moved)
    waitlist.offer_on(turn, venue, day, day)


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
