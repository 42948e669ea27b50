"""A booking changes hands."""

from dataclasses import replace

from core.book import groups, ledger
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, Member
from core.book.events import Event, Refusal, Request
from core.book.notes import added
from core.book.rules import check_allowed


def take_over(book: Book, taker: Actor, booking: Booking, giver_name: str) -> Event | Refusal:
    """The table stays as it is. Each note stays its writer's, so that "forget me" still finds it."""
    if not booking.live or booking.ends_at <= book.now:
        return Refusal("over")
    if refusal := check_allowed(book, taker, Request.of(booking)):
        return refusal
    giver, member, group = booking.owner, booking.member(taker.user), booking.group
    notes = added(
        (
            replace(note, author=None, author_name="") if note.author == taker.user else note
            for note in (note if note.author else note.by(giver, giver_name) for note in booking.notes)
        ),
        member.diet if member else (),
    )
    if group and member:
        # Both have seats already, so they change places. A newcomer takes the giver's seat instead.
        stays = (Member(giver, giver_name, guests=group.owner_seats - 1),) if group.owner_seats else ()
        members = (*(other for other in group.members if other is not member), *stays)
        group = replace(group, members=members, owner_seats=1 + member.guests)
    taken = replace(
        booking,
        owner=taker.user,
        guest_name=taker.name if booking.guest_name in ("", giver_name) else booking.guest_name,
        phone="",
        notes=notes,
        group=group,
        language=taker.language,
        place=booking.place if group or not taker.place else taker.place,
    )
    book.tx.records.delete(groups.Tie, f"{booking.code}|{taker.user}")
    groups.tie(book, giver, booking)
    return ledger.write(book, taker, taken, "handed_over")
