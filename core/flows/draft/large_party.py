"""What is offered to a party that is too large to sit together."""

from dataclasses import replace

from core.book.events import Refusal
from core.book.venue import Venue
from core.dialogue.commands import AddNotes, Say, SetDetails, StartBooking
from core.dialogue.conversation import Option
from core.dialogue.edits import details_of
from core.dialogue.frames import Draft, NewBooking
from core.flows.turn import Turn
from core.reading.reading import Details
from core.replies.staff import reaches_staff


def what_else_would_do(turn: Turn, draft: Draft, refusal: Refusal) -> tuple[str, list[Option]]:
    """Two tables, if the room has them. Whether they are free is found out as each is read back."""
    say, venue = turn.say, turn.directory.find(draft.restaurant)
    if not venue:
        return "", []
    sizes = _halves(venue, refusal.request.party_size or 0) if type(draft) is NewBooking else None
    if not sizes:
        return say("ask.or_staff") if reaches_staff(turn.book, venue) else "", []
    second = replace(details_of(draft), restaurant=venue.name, party_size=sizes[1])
    # Nobody knows yet who will sit where, so both tables get every note.
    commands = (SetDetails(Details(party_size=sizes[0])), StartBooking(), SetDetails(second), AddNotes(draft.notes))
    label = say("button.two_tables", first=sizes[0], second=sizes[1])
    option = Option(label, (Say("two_tables"), *commands), listed=True)
    return say("ask.or_split", first=sizes[0], second=sizes[1]), [option]


def _halves(venue: Venue, size: int) -> tuple[int, int] | None:
    """As even as the two largest tables, or runs of tables, allow."""
    layout = venue.layout
    seats = sorted(map(layout.seats, layout.runs(layout.suiting(size // 2, None, (), False))))
    if not seats[1:] or sum(seats[-2:]) < size:
        return None
    fewer = min(size // 2, seats[-2])
    return size - fewer, fewer
