"""Getting an unlisted restaurant phoned: who calls, and what the restaurant said."""

from dataclasses import replace

from core.book import ledger
from core.book.actor import MAITRE, Actor
from core.book.book import Book
from core.book.booking import Booking
from core.book.events import Event, Refusal, Request
from core.book.groups import tie
from core.book.placement import at
from core.book.rules import check_fields


def claim(book: Book, actor: Actor, booking: Booking) -> Event | Refusal | None:
    """The owner may always take the call; anybody else only offers to, as the call sheet holds allergies.

    None if the call is theirs already.
    """
    call = booking.call
    if call and booking.may_record(actor.user):
        if call.caller == actor.user:
            return None
        mine = replace(call, caller=actor.user, caller_name=actor.name, volunteer=None, volunteer_name="")
        return ledger.write(book, actor, replace(booking, call=mine), "claimed")
    if call is None or booking.status != "requested":
        return Refusal("no_call_needed")
    if call.caller or call.volunteer:
        return Refusal("call_taken")
    offered = replace(call, volunteer=actor.user, volunteer_name=actor.name)
    return ledger.write(book, actor, replace(booking, call=offered), "volunteered")


def answer_volunteer(book: Book, actor: Actor, booking: Booking, *, accept: bool) -> Event | Refusal:
    call = booking.call
    if not book.may_manage(actor, booking):
        return Refusal("not_allowed")
    if not call or not call.volunteer or booking.status != "requested":
        return Refusal("outdated")
    settled = replace(call, volunteer=None, volunteer_name="")
    if accept:
        settled = replace(settled, caller=call.volunteer, caller_name=call.volunteer_name)
        tie(book, call.volunteer, booking)
    return ledger.write(book, actor, replace(booking, call=settled), "caller_accepted" if accept else "caller_refused")


def record_table(book: Book, actor: Actor, booking: Booking, request: Request, *, booked: bool) -> Event | Refusal:
    """The restaurant has `booked` this table, or has only offered it."""
    if not booking.call or not booking.may_record(actor.user):
        return Refusal("not_allowed")
    if refusal := check_fields(book, actor, request, booking):
        return refusal
    assert request.day and request.minute is not None and request.party_size
    call = replace(
        booking.call,
        volunteer=None,
        volunteer_name="",
        confirmed_by=actor.name if booked else "",
        restaurant_knows=booking.call.restaurant_knows or booked,
    )
    moved = at(booking, None, request.day, request.minute)
    updated = replace(moved, status="confirmed" if booked else "requested", party_size=request.party_size, call=call)
    return ledger.write(book, actor, updated, "restaurant_confirmed" if booked else "restaurant_offered")


def record_declined(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    if not booking.may_record(actor.user):
        return Refusal("not_allowed")
    return ledger.write(book, actor, replace(booking, status="declined"), "restaurant_declined")


def nudge(book: Book, booking: Booking) -> Event | None:
    """Nobody has said what the restaurant answered."""
    return ledger.write(book, MAITRE, booking, "nudged") if booking.call and booking.starts_at > book.now else None
