"""A party at the door: seated in one step, or queued with a quoted wait."""

from dataclasses import replace
from datetime import timedelta

from core.book import service
from core.book.events import Refusal, Request
from core.book.reservations import Order, quote
from core.book.tables import next_free
from core.book.venue import Venue
from core.catalogue import clock_time
from core.dialogue.host_commands import StaffBooking, WalkIn, Warned
from core.flows.draft.wishes import order_of
from core.flows.host.overrides import broken_rules
from core.flows.host.service import next_steps, refusal_for_staff, report
from core.flows.turn import Turn
from core.messages import Card
from core.replies import cards
from core.replies.staff import guest_text, name_text

_QUOTE_STEP = 5


def start(turn: Turn, command: WalkIn) -> None:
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
