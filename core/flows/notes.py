"""Notes that go on a booking at once, whoever gives them, and the list from which they are taken off."""

from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Refusal
from core.book.notes import Notes, added, allergies_in, without
from core.book.personal_notes import edit_notes
from core.dialogue.buttons import button
from core.dialogue.commands import AddOwnNotes, AddToColleaguesDraft, RemoveOwnNotes, ShowNotes, StartChange
from core.dialogue.conversation import Conversation
from core.dialogue.frames import Change, NewBooking, NoteList, OwnNotesRemoval
from core.flows.draft.advance import confirm_or_discard, note_options
from core.flows.draft.edit import MOST_NOTES
from core.flows.lookup import find_managed
from core.flows.turn import Prompt, Turn
from core.messages import Card
from core.replies import cards


def add_own(turn: Turn, command: AddOwnNotes) -> None:
    say, frame, booking = turn.say, turn.frame, turn.tx.bookings.get(command.code)
    turn.enter("modify")
    if booking and len(booking.notes_of(turn.user)) + len(command.notes) > MOST_NOTES:
        turn.answer(say("notes.too_many", count=MOST_NOTES), private=True)
        return
    actor = turn.actor(as_staff=frame is not None and frame.by_staff)
    outcome = edit_notes(turn.book, actor, booking, add=command.notes) if booking else None
    if booking is None or outcome == Refusal("not_allowed"):
        turn.answer(say("lookup.not_found"))
    elif isinstance(outcome, Refusal):
        turn.refuse(outcome, booking)
    else:
        if isinstance(frame, Change) and frame.code == booking.code:  # given again, it is not to come off after all
            turn.update(replace(frame, removed=without(frame.removed, command.notes)))
        _acknowledge(turn, booking, command.notes, is_theirs=turn.book.may_manage(actor, booking))


def add_to_colleagues_draft(turn: Turn, command: AddToColleaguesDraft) -> None:
    """The owner's card keeps its buttons, since adding an allergy needs no yes. Their confirmation shows it."""
    turn.enter("modify")
    theirs = Conversation.load(turn.tx, command.owner, turn.place)
    signed = tuple(note.by(turn.user, turn.name) for note in command.notes)
    stack = tuple(
        replace(question, frame=replace(frame, notes=added(frame.notes, signed)[:MOST_NOTES]))
        if isinstance(frame := question.frame, NewBooking)
        else question
        for question in theirs.stack
    )
    replace(theirs, stack=stack).save(turn.tx)
    turn.answer(Card(turn.say("notes.on_colleagues_draft"), facts=cards.note_facts(turn.say, signed)))


def start_removing_own(turn: Turn, command: RemoveOwnNotes) -> None:
    turn.enter("modify")
    turn.push(OwnNotesRemoval(command.code, command.notes, command.keep))


def ask_to_remove_own(turn: Turn, frame: OwnNotesRemoval) -> Prompt:
    say, booking = turn.say, turn.tx.bookings.get(frame.code)
    assert booking, "bookings are never deleted"
    facts = (
        cards.facts(say, turn.now, booking)
        + cards.note_facts(say, frame.keep)
        + cards.removed_facts(say, frame.notes, frame.keep)
    )
    card = Card(say("notes.read_back_removal"), facts=facts)
    return Prompt(frame, card, ("confirm",), confirm_or_discard(turn), private=True)


def remove_own(turn: Turn, frame: OwnNotesRemoval) -> None:
    turn.pop()
    if booking := turn.tx.bookings.get(frame.code):
        outcome = edit_notes(turn.book, turn.actor(), booking, add=frame.keep, remove=frame.notes)
        if outcome is None or turn.accepted(outcome, booking):
            turn.answer(
                Card(turn.say("change.done"), facts=cards.removed_facts(turn.say, frame.notes, frame.keep, done=True)),
                private=True,
            )


def show(turn: Turn, command: ShowNotes) -> None:
    turn.enter("modify")
    if booking := find_managed(turn, command.code)[0]:
        turn.push(NoteList(booking.code))


def list_notes(turn: Turn, frame: NoteList) -> Prompt | None:
    say, booking = turn.say, turn.tx.bookings.get(frame.code)
    if booking is None or not booking.notes:
        turn.pop()
        turn.answer(say("notes.none"), private=True)
        return None
    card = cards.booking_card(say, turn.now, booking, say("notes.list"), notes=booking.notes)
    options = tuple(
        replace(option, commands=(StartChange(booking.code), *option.commands))
        for option in note_options(turn, booking.notes)
    )
    return Prompt(frame, card, options=options, private=True)


def _acknowledge(turn: Turn, booking: Booking, notes: Notes, *, is_theirs: bool) -> None:
    say = turn.say
    line = cards.line(say, turn.now, booking)
    if booking.member(turn.user):
        turn.answer(Card(say("group.diet_noted", dinners=line), facts=cards.note_facts(say, notes)), private=True)
        return
    if not is_theirs:
        notes = tuple(note.by(turn.user, turn.name) for note in notes)
    then = say("call.mention_allergy" if booking.call else "notes.will_tell") if allergies_in(notes) else ""
    facts = (f"{label}: {value}" for label, value in cards.note_facts(say, notes))
    text = "\n".join((say.sentences(say("notes.added", booking=line), then), *facts))
    turn.answer(Card(text, buttons=(button(ShowNotes(booking.code), say("button.edit_notes")),) if is_theirs else ()))
