"""Notes that each person gives for themselves: the owner, a member of the group, or a colleague in the thread."""

from dataclasses import replace

from core.book import ledger
from core.book.actor import Actor
from core.book.book import Book
from core.book.booking import Booking, Group
from core.book.events import Event, Refusal
from core.book.notes import Notes, added, without


def edit_notes(
    book: Book, actor: Actor, booking: Booking, *, add: Notes = (), remove: Notes = ()
) -> Event | Refusal | None:
    """Add to the actor's own notes, or take some off. None if that changes nothing.

    A member's go with them when they leave. Anybody else's stay on the booking, under their name.
    """
    if not booking.live or booking.ends_at <= book.now:
        return Refusal("over")
    if book.may_manage(actor, booking):
        edited = replace(booking, notes=added(without(booking.notes, remove), add))
    else:
        edited = replace(booking, notes=without(booking.notes, [note for note in remove if note.author == actor.user]))
        if member := booking.member(actor.user):
            dieting = replace(member, diet=added(without(member.diet, remove), add))
            members = tuple(dieting if m is member else m for m in booking.members)
            edited = replace(edited, group=replace(booking.group or Group(), members=members))
        elif actor.place == booking.place:
            edited = replace(edited, notes=added(edited.notes, (note.by(actor.user, actor.name) for note in add)))
        else:
            return Refusal("not_allowed")
    if edited == booking:
        return None
    return ledger.write(book, actor, edited, "changed" if book.may_manage(actor, booking) else "diet")
