""" "Forget me": erases what is known of a user. The venue keeps its figures."""

from dataclasses import replace

from core.book import groups, invitations, ledger
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import FORGOTTEN, Booking, Call
from core.book.events import Event
from core.messages import Place


def to_be_cancelled(book: Book, user: str) -> list[Booking]:
    return [booking for booking in book.owned_by(user) if booking.status != "seated"]


def erase(book: Book, actor: Actor) -> list[Event]:
    """Gives the cancellations."""
    user, cancelled = actor.user, []
    # Places on the waitlist go first, or the guest's own table could be offered to them.
    for mine in sorted(to_be_cancelled(book, user), key=lambda booking: booking.status != "waitlisted"):
        booking = book.tx.bookings.get(mine.code) or mine  # an earlier cancellation may have re-seated it
        ended = replace(booking, status="cancelled", offer_until=None, guest_name="", phone="", notes=())
        cancelled.append(ledger.write(book, actor, ended, "cancelled"))
    for joined in groups.tied_to(book, user):
        groups.leave(book, actor, book.tx.bookings.get(joined.code) or joined)
    book.tx.bookings.save(*(nameless(_unsigned(book, b, user), user) for b in book.tx.bookings.involving(user)))
    invitations.withdraw_all_by(book.tx, user)
    book.tx.erase(user)
    # The notices that follow must not repeat what has just been erased.
    book.events[:] = (_retold(event, user) for event in book.events)
    return cancelled


def _retold(event: Event, user: str) -> Event:
    """Their own cancellations keep their thread and their caller, who have yet to hear."""
    booking = event.booking if event.booking.owner == user else nameless(event.booking, user)
    return replace(event, booking=booking, was=event.was and nameless(event.was, user))


def _unsigned(book: Book, booking: Booking, user: str) -> Booking:
    """Only the history knows whose name is under the restaurant's yes: the call may have changed hands since."""
    if not booking.call:
        return booking
    recorders = [entry.who for entry in book.tx.bookings.history(booking.code) if entry.what == "restaurant_confirmed"]
    return replace(booking, call=replace(booking.call, confirmed_by="")) if recorders[-1:] == [user] else booking


def nameless(booking: Booking, user: str) -> Booking:
    booking = replace(booking, notes=tuple(note for note in booking.notes if note.author != user))
    if booking.group:
        others = tuple(member for member in booking.members if member.user != user)
        booking = replace(booking, group=replace(booking.group, members=others))
    if (call := booking.call) and user == booking.owner:
        booking = replace(booking, call=Call(restaurant_knows=call.restaurant_knows))
    elif call and user == call.caller:
        booking = replace(booking, call=replace(call, caller=None, caller_name=""))
    elif call and user == call.volunteer:
        booking = replace(booking, call=replace(call, volunteer=None, volunteer_name=""))
    if booking.owner != user:
        return booking
    booking = replace(booking, owner=FORGOTTEN, place=Place(booking.place.platform, ""))
    # What a member of staff wrote down for a guest is that guest's, and stays.
    return booking if booking.by_staff else replace(booking, guest_name="", phone="", notes=())
