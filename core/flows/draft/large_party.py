"""A party that is too large to sit together is offered two tables, which are read back one after the other."""

from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Refusal
from core.book.notes import Note
from core.book.placement import Placement
from core.book.rules import halves
from core.dialogue.commands import AddSecondTable, SetDetails
from core.dialogue.conversation import Option
from core.dialogue.frames import Draft, NewBooking
from core.flows.turn import Turn
from core.reading.reading import Details
from core.replies import cards
from core.replies.staff import reaches_staff


def what_else_would_do(turn: Turn, draft: Draft, refusal: Refusal) -> tuple[str, list[Option]]:
    """Two tables, if the room has them. Whether they are free is found out as each is read back."""
    say, venue = turn.say, turn.directory.find(draft.restaurant)
    if not venue:
        return "", []
    size, rooms = refusal.request.party_size or 0, refusal.about or venue.areas
    in_one_room = next(filter(None, (halves(venue, size, draft.day, (room,)) for room in rooms)), None)
    if type(draft) is not NewBooking or not (sizes := in_one_room or halves(venue, size, draft.day, refusal.about)):
        return say("ask.or_staff") if reaches_staff(turn.book, venue) else "", []
    label = say("button.two_tables", first=sizes[0], second=sizes[1])
    option = Option(label, (SetDetails(Details(party_size=sizes[0])), AddSecondTable(sizes[1])), listed=True)
    offer = say("ask.or_split", first=sizes[0], second=sizes[1])
    return say.sentences(offer, "" if in_one_room else say("new.rooms_apart")), [option]


def add_second_table(turn: Turn, command: AddSecondTable) -> None:
    if isinstance(draft := turn.frame, NewBooking) and not turn.draft_refused:
        turn.update(replace(draft, second_table=command.party_size))


def second_table(turn: Turn, draft: NewBooking, first: Booking) -> NewBooking:
    """Nobody knows yet who will sit where, so both tables get every note. Staff must not count them twice."""
    notes = (*draft.notes, Note(turn.say("new.same_party", code=first.code))) if draft.notes else ()
    table = replace(draft.request, party_size=draft.second_table)
    return NewBooking(**vars(table), name=draft.name, notes=notes, first_table=first.code)


def which_of_two(turn: Turn, draft: NewBooking, placement: Placement) -> str:
    """For the read-back. Empty if the party is not split."""
    say, booking = turn.say, placement.booking
    venue = turn.book.venue_of(booking)
    if draft.second_table:
        everybody = cards.party(say, booking.party_size + draft.second_table)
        return say("new.first_table", party=everybody, rest=cards.party(say, draft.second_table))
    if not (venue and draft.first_table and (first := turn.tx.bookings.get(draft.first_table))):
        return ""
    first = next((each for each in placement.moved if each.code == first.code), first)  # to make room for this one
    areas = [next(iter(venue.areas_of(each.tables)), "") for each in (first, booking)]
    rooms = [area or say("room.regular") for area in areas]
    apart = say("new.tables_apart", first=rooms[0], second=rooms[1]) if areas[0] != areas[1] else ""
    return say.sentences(say("new.second_table"), apart)
