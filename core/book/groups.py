"""Group dinners: people count themselves in or out, and the table follows."""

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


@dataclass(frozen=True)
class Tie:
    """A user's part in somebody else's booking, as a member of its group or as its caller."""

    kind: ClassVar[str] = "tie"

    code: str
    diet: Notes = ()
    """That of a member who has left, in case they come back."""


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
    return ledger.write(book, actor, replace(booking, group=booking.group or Group(), place=actor.place), "opened")


def join(book: Book, actor: Actor, booking: Booking, diet: Notes = ()) -> Event | Refusal:
    if not booking.group or not _takes_people(book, booking):
        return Refusal("group_closed")
    if actor.user == booking.owner or booking.member(actor.user):
        return Refusal("already_in")
    earlier = book.tx.records.get(Tie, f"{booking.code}|{actor.user}")
    member = Member(actor.user, actor.name, added(earlier.diet if earlier else (), diet))
    outcome = _resize(book, actor, booking, (*booking.members, member), "joined")
    if isinstance(outcome, Event):
        tie(book, actor.user, booking)
    return outcome


def leave(book: Book, actor: Actor, booking: Booking) -> Event | Refusal:
    if not booking.group or not _takes_people(book, booking):
        return Refusal("group_closed")
    if not (member := booking.member(actor.user)):
        return Refusal("owner_out" if actor.user == booking.owner else "not_in")
    tie(book, actor.user, booking, member.diet)
    return _resize(book, actor, booking, tuple(m for m in booking.members if m is not member), "left")


def _resize(
    book: Book, actor: Actor, booking: Booking, members: tuple[Member, ...], what: Happening
) -> Event | Refusal:
    size = max(booking.party_size + len(members) - len(booking.members), 1)
    wanted = replace(booking, party_size=size, group=Group(members))
    if not (placement := place(book, actor, wanted, booking)):
        return Refusal("full", Request.of(wanted))
    return ledger.write(book, actor, placement.booking, what, moved=placement.moved)


def _takes_people(book: Book, booking: Booking) -> bool:
    return booking.expected and booking.starts_at > book.now
