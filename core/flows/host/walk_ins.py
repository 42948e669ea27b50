"""A party at the door: found in the book, seated in one step, or queued with a quoted wait."""

from dataclasses import replace
from datetime import timedelta

from core.book import guests, service
from core.book.events import Refusal, Request
from core.book.reservations import Order, quote
from core.book.tables import next_free
from core.book.venue import Venue
from core.catalogue import clock_time
from core.dialogue.host_commands import (
    Arrive,
    ChangeForGuest,
    HostAction,
    Particulars,
    ShowUsage,
    StaffBooking,
    WalkIn,
    Warned,
    WhichGuest,
)
from core.flows.draft.wishes import order_of
from core.flows.host import drafts, usage
from core.flows.host.finding import MOST_LISTED, likeliest, on_days
from core.flows.host.overrides import broken_rules
from core.flows.host.service import act, next_steps, refusal_for_staff, report
from core.flows.turn import Turn
from core.messages import Card
from core.reading.reading import Details
from core.replies import cards
from core.replies.staff import guest_text, name_text

_QUOTE_STEP = 5


def _start(turn: Turn, command: WalkIn) -> None:
    plan = None if command.queue else quote(turn.book, turn.actor(as_staff=True), _order(turn, command))
    if isinstance(plan, Refusal) and plan.reason in ("full", "area_full") and (wait := _wait(turn, command)):
        turn.push(Warned(replace(command, queue=True, wait=wait)))
    elif not command.queue and warning(turn, command):
        turn.push(Warned(command))
    else:
        carry_out(turn, command)


def warning(turn: Turn, command: WalkIn) -> str:
    """A host who seats somebody knows what time it is, so the hours are not warned of."""
    say, order = turn.say, _order(turn, command)
    if command.queue:
        return say("host.queue.offer", party=cards.party(say, order.request.party_size or 0), count=command.wait)
    if isinstance(plan := quote(turn.book, turn.actor(as_staff=True), order), Refusal):
        return ""
    rules = [refusal_for_staff(turn, rule) for rule in broken_rules(turn, order, plan) if rule.reason != "closed_hour"]
    return say.sentences(*rules, say("host.seat_anyway")) if rules else ""


def carry_out(turn: Turn, command: WalkIn) -> None:
    say, actor, order = turn.say, turn.actor(as_staff=True), _order(turn, command)
    if not command.queue:
        report(turn, service.seat_walk_in(turn.book, actor, order))
        return
    if (wait := command.wait or _wait(turn, command)) is None:
        turn.answer(
            Card(say("host.queue.no_table", party=cards.party(say, order.request.party_size or 0)), tone="refusal")
        )
        return
    outcome = service.queue_walk_in(turn.book, actor, order, timedelta(minutes=wait))
    if isinstance(outcome, Refusal):
        report(turn, outcome)
        return
    booking = outcome.booking
    values = {"guest": guest_text(say, booking), "code": booking.code, "time": clock_time(booking.minute)}
    text = say("host.queue.joined" if wait else "host.queue.no_wait", count=wait, **values)
    turn.answer(
        Card(text, buttons=tuple(next_steps(turn, booking, cards.shortened(name_text(say, booking)))), tone="done")
    )


def _order(turn: Turn, command: WalkIn) -> Order:
    given, venue = command.given, _venue(turn, command)
    request = Request(venue.name, *service.now_at(turn.book, venue), given.details.party_size)
    draft = StaffBooking(
        restaurant=venue.name, as_staff=True, name=given.name, notes=given.notes, phone=given.phone, tables=given.tables
    )
    return replace(order_of(turn, draft, None), request=request, source="walk_in", override=True)


def _wait(turn: Turn, command: WalkIn) -> int | None:
    """In minutes, rounded up, behind those who wait already. None if no table would ever do."""
    venue = _venue(turn, command)
    day, _ = service.now_at(turn.book, venue)
    ahead = [b for b in service.door_queue(turn.tx.bookings.on_days(venue.names, day, day)) if b.ends_at > turn.now]
    if not (free := next_free(turn.book, venue, day, command.given.details.party_size or 0, ahead)):
        return None
    return -((turn.now - free) // timedelta(minutes=_QUOTE_STEP)) * _QUOTE_STEP


def _venue(turn: Turn, command: WalkIn) -> Venue:
    venue = turn.directory.find(command.venue)
    assert venue, "the route has checked"
    return venue


def walk_in(turn: Turn, command: WalkIn) -> None:
    """With no party given, the name can only be a booking's. With one, it may be a namesake's, so the host is asked."""
    given, size = command.given, command.given.details.party_size
    today = [b for b in on_days(turn, 0, 0) if (venue := turn.book.venue_of(b)) and venue.name == command.venue]
    today = [booking for booking in today if booking.live or booking.status == "no_show"]
    exact = guests.matching(guests.Who(given.name), today)
    found = likeliest(
        turn, HostAction("", "seat"), exact or guests.matching(guests.Who(given.name), today, loosely=True)
    )
    if command.has_no_booking or command.queue or not found:
        if size:
            _start(turn, command)
        else:
            usage.show(turn, ShowUsage("walkin", "not_booked", given.name))
    elif exact and not size and not found[1:]:
        arrive(turn, Arrive(found[0].code, given))
    else:
        codes = tuple(booking.code for booking in found[:MOST_LISTED])
        turn.push(WhichGuest(codes, Arrive("", given), replace(command, has_no_booking=True)))


def arrive(turn: Turn, command: Arrive) -> None:
    given = command.given
    act(turn, HostAction(command.code, "seat", tables=given.tables))
    booking = turn.book.find(turn.actor(as_staff=True), command.code)
    if booking and booking.status == "seated":
        size = given.details.party_size if given.details.party_size != booking.party_size else None
        news = replace(given, name="", tables=(), details=Details(party_size=size))
        if news != Particulars():
            drafts.change(turn, ChangeForGuest(booking.code, news))
