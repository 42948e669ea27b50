"""The waitlist: a freed table is held for the first party that fits, and then passes on."""

from dataclasses import replace
from datetime import date, timedelta

from core.booking import allergies, cards, focus, ledger
from core.booking.availability import Floor
from core.booking.booking import Booking
from core.booking.calendar import with_calendar
from core.booking.proposal import status_at
from core.booking.venue import Venue
from core.catalogue import catalogue
from core.messages import Button
from core.reading.reading import Note
from core.turn import Desk, Turn


def join(turn: Turn, wanted: Booking, notes: tuple[Note, ...]) -> None:
    venue = turn.directory.find(wanted.restaurant)
    assert venue, "only a listed venue is ever full"
    was = turn.tx.bookings.get(wanted.code)
    same = (b for b in focus.own(turn) if b.status == "waitlisted" and b.restaurant == wanted.restaurant)
    if not was and (twin := next((b for b in same if b.asked == wanted.asked), None)):
        twin = allergies.attach(turn, twin, notes)
        turn.answer(cards.booking_card(turn, turn.say, twin, turn.say("waitlist.already")))
        return
    last = max((b.queue_number for b in turn.tx.bookings.on_days(venue.names, wanted.day, wanted.day)), default=0)
    waiting = replace(wanted, status="waitlisted", tables=(), offer_until=None, queue_number=last + 1)
    booking = ledger.write(turn, waiting, "waitlisted")
    focus.set_on(turn, turn.user, turn.place, booking)
    text = turn.say("waitlist.joined", count=venue.waitlist_hold_minutes)
    turn.answer(cards.booking_card(turn, turn.say, booking, text, notes=notes))
    if was:
        offer_freed(turn, was)


def offer_freed(desk: Desk, was: Booking) -> None:
    """Call after a booking, given as it was, has let go of tables."""
    if was.tables and (venue := desk.directory.find(was.restaurant)):
        offer_on(desk, venue, was.day - timedelta(days=1), was.day + timedelta(days=1))


def offer_on(desk: Desk, venue: Venue, first: date, last: date) -> None:
    near = desk.tx.bookings.on_days(venue.names, first, last)
    waiting = (b for b in near if b.status == "waitlisted" and not b.tables and b.starts_at > desk.now)
    for booking in sorted(waiting, key=lambda booking: booking.queue_number):
        if not venue.seats_at(booking.day, booking.minute):
            continue
        if fit := Floor.load(desk.tx, venue, booking.day).fit(booking.minute, booking.party_size):
            until = min(desk.now + timedelta(minutes=venue.waitlist_hold_minutes), booking.starts_at)
            ends_at = booking.starts_at + venue.stay(booking.party_size)
            held = replace(booking, tables=fit.tables, offer_until=until, ends_at=ends_at)
            held = ledger.write(Desk(desk.tx, desk.services), held, "offered", moved=fit.moved)
            say = catalogue(booking.language)
            buttons = (
                Button(f"take:{held.code}:{held.terms}", say("button.take"), "primary"),
                Button(f"pass:{held.code}:{held.terms}", say("button.pass")),
            )
            text = say("waitlist.offer", until=f"{until.astimezone(venue.zone):%H:%M}")
            ledger.ask_owner(desk, held, cards.booking_card(desk, say, held, text, *buttons))


def on_offer(desk: Desk, booking: Booking) -> bool:
    return booking.status == "waitlisted" and booking.offer_until is not None and booking.offer_until > desk.now


def take(turn: Turn, booking: Booking) -> None:
    turn.flow = "new"
    if not on_offer(turn, booking):
        turn.answer(turn.say("talk.outdated"), private=True)
        return
    status = status_at(turn.directory.find(booking.restaurant), booking.party_size)
    booking = ledger.write(turn, replace(booking, status=status, offer_until=None), "booked")
    focus.set_on(turn, turn.user, turn.place, booking)
    card = cards.booking_card(turn, turn.say, booking, cards.standing(turn.say, booking))
    turn.answer(with_calendar(card, booking, turn.now))


def pass_on(turn: Turn, booking: Booking) -> None:
    turn.flow = "cancel"
    if not on_offer(turn, booking):
        turn.answer(turn.say("talk.outdated"), private=True)
        return
    turn.answer(turn.say("waitlist.passed"))
    _leave(turn, booking, "passed")


def lapse(desk: Desk, booking: Booking) -> None:
    """The offer was not taken in time, or the hour came and no table had."""
    if booking.status != "waitlisted":
        return
    say = catalogue(booking.language)
    text = say("waitlist.offer_lapsed" if booking.offer_until else "waitlist.no_luck")
    ledger.tell_owner(desk, booking, cards.booking_card(desk, say, booking, text))
    _leave(desk, booking, "lapsed")


def _leave(desk: Desk, booking: Booking, what: str) -> None:
    ledger.write(desk, replace(booking, status="cancelled", tables=(), offer_until=None), what)
    offer_freed(desk, booking)
