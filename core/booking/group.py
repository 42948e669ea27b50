"""Group dinners: people in the thread count themselves in or out."""

from collections.abc import Sequence

from core.book import groups
from core.book.booking import Booking
from core.book.events import Refusal
from core.book.notes import Note, Notes, allergies_in
from core.book.personal_notes import edit_notes
from core.booking import draft as drafts
from core.flows.turn import Turn
from core.messages import Button, Card
from core.replies import cards
from core.replies.outcomes import roll_call

DIETS = ("vegetarian", "vegan", "halal", "no_alcohol")


def open_to_thread(turn: Turn, booking: Booking) -> None:
    turn.flow = "modify"
    if not turn.place.thread:
        turn.answer(turn.say("group.needs_thread"))
    elif isinstance(outcome := groups.open_group(turn.book, turn.actor(), booking), Refusal):
        turn.refuse(outcome, booking, private=True)
    else:
        turn.answer(roll_call(turn.say, turn.now, booking, turn.say("group.opened", name=turn.name)))


def count_in(turn: Turn, booking: Booking, diet: Notes = ()) -> None:
    say = turn.say
    turn.flow = "modify"
    if diet and booking.member(turn.user):
        add_diet(turn, [booking], diet)
        return
    draft = drafts.find(turn.tx, turn.user, turn.place)
    outcome = groups.join(turn.book, turn.actor(), booking, (*allergies_in(draft.notes if draft else ()), *diet))
    if isinstance(outcome, Refusal) and outcome.reason == "full":
        turn.answer(say("group.no_room", name=turn.name, party=cards.party(say, booking.party_size)))
    elif event := turn.accepted(outcome, booking):
        turn.answer(roll_call(say, turn.now, event.booking, say("group.joined", name=turn.name), booking))


def count_out(turn: Turn, booking: Booking) -> None:
    turn.flow = "modify"
    if event := turn.accepted(groups.leave(turn.book, turn.actor(), booking), booking):
        turn.answer(roll_call(turn.say, turn.now, event.booking, turn.say("group.left", name=turn.name), booking))


def offer_diets(turn: Turn, booking: Booking, diet: str) -> None:
    say = turn.say
    turn.flow, turn.private = "modify", True
    if not booking.member(turn.user) or not booking.live:
        turn.answer(say("group.owner_diet" if turn.user == booking.owner else "group.join_first"))
    elif diet in DIETS:
        add_diet(turn, [booking], (Note(say(f"group.diets.{diet}"), "diet"),))
    else:
        buttons = tuple(Button(f"diet:{booking.code}:{name}", say(f"group.diets.{name}")) for name in DIETS)
        turn.answer(Card(say("group.ask_diet"), buttons=buttons))


def add_diet(turn: Turn, bookings: Sequence[Booking], notes: Notes) -> None:
    say = turn.say
    turn.flow = "modify"
    for booking in bookings:
        edit_notes(turn.book, turn.actor(), booking, add=notes)
    dinners = say.all_of(cards.line(say, turn.now, booking) for booking in bookings)
    turn.answer(Card(say("group.diet_noted", dinners=dinners), facts=cards.note_facts(say, notes)), private=True)


def is_member(user: str, booking: Booking) -> bool:
    return booking.member(user) is not None
