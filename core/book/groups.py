"""Group dinners: people count themselves and their guests in or out, and the table follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import ClassVar

from core.book import ledger
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, Group, Member
from core.book.events import Event, Happening, Refusal, Request
from core.book.notes import Notes, added
from core.book.placement import place
from core.book.reservations import Order, quote

MOST_GUESTS = 10
"""For one person."""


@dataclass(frozen=True)
class Tie:
    """A user's part in somebody else's booking, as a member of its group or as its caller."""

    kind: ClassVar[str] = "tie"

    code: str
    diet: Notes = ()
    """That of somebody who is not coming, in case they do after all."""


def tie(book: Book, user: str, booking: Booking, diet: Notes = ()) -> None:
    until = booking.ends_at + timedelta(days=365)  # the booking may be put off
    book.tx.records.put(f"{booking.code}|{user}", Tie(booking.code, diet), owner=user, until=until)


def tied_to(book: Book, user: str) -> list[Booking]:
    """Other people's coming bookings in which the user has, or had, a part."""
    found = (book.tx.bookings.get(tie.code) for tie in book.tx.records.all(Tie, owner=user))
    return [booking for booking in found if booking and booking.live and booking.ends_at > book.now]


def open_group(book: Book, actor: Actor, booking: Booking) -> Event | Refusal | None:
    """Let people join where the actor is. None if they can already."""
    if not book.may_manage(actor, booking) or not actor.place:
        return Refusal("not_allowed")
    if not _takes_people(book, booking):
        return Refusal("group_closed")
    if booking.group and booking.place == actor.place:
        return None
    group = booking.group or Group(counted=booking.party_size)
    return ledger.write(book, actor, replace(booking, group=group, place=actor.place), "opened")


def book_for(book: Book, actor: Actor, order: Order, group: Group | None) -> Event | Refusal:
    """A new booking, whose group may be known already."""
    placement = quote(book, actor, order)
    if isinstance(placement, Refusal):
        return placement
    return write_with_group(book, actor, placement.booking, group, "booked", placement.moved)


def write_with_group(
    book: Book, actor: Actor, booking: Booking, group: Group | None, what: Happening, moved: Sequence[Booking] = ()
) -> Event:
    if group:
        counted = max(heads(replace(booking, group=group)), booking.party_size)
        booking = replace(booking, group=replace(group, counted=counted))
    event = ledger.write(book, actor, booking, what, moved=moved)
    for member in group.members if group else ():
        tie(book, member.user, event.booking)
    return event


def seats_of(booking: Booking, user: str) -> int:
    """Theirs and their guests'."""
    if user == booking.owner:
        return booking.group.owner_seats if booking.group else 1
    member = booking.member(user)
    return 1 + member.guests if member else 0


def heads(booking: Booking) -> int:
    """Everybody who is counted in. The party may have more seats than that."""
    return seats_of(booking, booking.owner) + sum(1 + member.guests for member in booking.members)


def goes_by(full_name: str, name: str) -> bool:
    """Japanese names are often written with no space, so 佐藤 fits 佐藤花子."""
    name, full = name.casefold(), full_name.casefold()
    return name in (full, *full.split()) or (not name.isascii() and name in full)


def remember_diet(book: Book, user: str, booking: Booking, diet: Notes) -> None:
    tie(book, user, booking, added(_earlier_diet(book, user, booking), diet))


def join(book: Book, actor: Actor, booking: Booking, diet: Notes = (), guests: int | None = None) -> Event | Refusal:
    """For somebody who is in already, this sets the number of their guests."""
    if not (group := booking.group) or not _takes_people(book, booking):
        return Refusal("group_closed")
    had = seats_of(booking, actor.user)
    seats = max(had, 1) if guests is None else 1 + guests
    if seats == had:
        return Refusal("already_in")
    what: Happening = "joined" if seats > had else "left"
    if actor.user == booking.owner:
        booking = replace(booking, notes=added(booking.notes, diet))
        return _resize(book, actor, booking, replace(group, owner_seats=seats), what)
    member = booking.member(actor.user) or Member(actor.user, actor.name, _earlier_diet(book, actor.user, booking))
    members = {each.user: each for each in group.members}
    members[actor.user] = replace(member, diet=added(member.diet, diet), guests=seats - 1)
    outcome = _resize(book, actor, booking, replace(group, members=tuple(members.values())), what)
    if isinstance(outcome, Event):
        tie(book, actor.user, booking)
    return outcome


def leave(book: Book, actor: Actor, booking: Booking, user: str | None = None) -> Event | Refusal:
    """The owner may take another `user` off."""
    if user and not book.may_manage(actor, booking):
        return Refusal("not_allowed")
    user = user or actor.user
    if not (group := booking.group) or not (_takes_people(book, booking) or booking.status == "waitlisted"):
        return Refusal("group_closed")
    if not (member := booking.member(user)):
        return Refusal("owner_out" if user == booking.owner else "not_in")
    tie(book, user, booking, member.diet)
    others = tuple(each for each in group.members if each is not member)
    return _resize(book, actor, booking, replace(group, members=others), "left")


def _resize(book: Book, actor: Actor, booking: Booking, group: Group, what: Happening) -> Event | Refusal:
    """An owner who hears that Ben is out may take his seat off before he taps Out. It is not taken off again."""
    size, staying = booking.party_size, heads(replace(booking, group=group))
    change = staying - heads(booking)
    taken_off = max(group.counted - size, 0)
    if taken_off > sum(1 + member.guests for member in booking.members):  # more than leaving could explain
        taken_off = 0
    counted = size + taken_off + change
    new_size = size + change if change > 0 else min(size, max(counted, staying, 1))
    wanted = replace(booking, party_size=new_size, group=replace(group, counted=counted))
    if booking.status == "waitlisted":  # it has only become smaller, and keeps its place
        return ledger.write(book, actor, wanted, what)
    if not (placement := place(book, actor, wanted, booking)):
        return Refusal("full", Request.of(wanted))
    return ledger.write(book, actor, placement.booking, what, moved=placement.moved)


def _earlier_diet(book: Book, user: str, booking: Booking) -> Notes:
    earlier = book.tx.records.get(Tie, f"{booking.code}|{user}")
    return earlier.diet if earlier else ()


def _takes_people(book: Book, booking: Booking) -> bool:
    return booking.expected and booking.starts_at > book.now
