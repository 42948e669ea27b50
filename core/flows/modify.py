"""A change to a booking: its day, time, party, name, area, menus or notes."""

from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Event, Request
from core.book.notes import Notes, allergies_in, wishes_in
from core.book.placement import Placement
from core.book.reservations import reserve
from core.dialogue.commands import StartChange, SuggestChange
from core.dialogue.conversation import Suggestion
from core.dialogue.frames import Cancellation, Change
from core.flows.calls import is_agreed, with_agreement
from core.flows.draft.advance import advance, confirm_or_discard, note_options
from core.flows.draft.wishes import order_of
from core.flows.lookup import find_managed
from core.flows.new import announce
from core.flows.turn import Prompt, Turn
from core.reading.topics import holds
from core.reading.wish_words import is_a_phone_number
from core.replies import cards
from core.replies.roll_call import too_few_seats


def start(turn: Turn, command: StartChange) -> None:
    turn.enter("modify")
    booking, as_staff = find_managed(turn, command.code)
    turn.draft_refused = booking is None
    if booking:
        open_change(turn, booking, as_staff=as_staff, tentative=command.tentative)


def suggest(turn: Turn, command: SuggestChange) -> None:
    overheard = turn.scene.hearing != "always" and not turn.outcomes  # an allergy beside it is answered anyway
    Suggestion(command.details, overheard).save(turn.tx, turn.user, turn.place)
    if not overheard:
        turn.enter("help")
        turn.answer(turn.say("talk.suggested"))


def open_change(turn: Turn, booking: Booking, *, as_staff: bool = False, tentative: bool = False) -> None:
    """One that is open already carries on."""
    turn.close(lambda frame: isinstance(frame, Cancellation) and frame.code == booking.code)
    turn.close(lambda frame: isinstance(frame, Change) and frame.tentative and not tentative)
    if not turn.raise_question(
        lambda question: isinstance(question.frame, Change) and question.frame.code == booking.code
    ):
        turn.push(_about(Change(code=booking.code, as_staff=as_staff, tentative=tentative), booking))


def ask(turn: Turn, change: Change) -> Prompt | None:
    booking = turn.tx.bookings.get(change.code)
    assert booking, "bookings are never deleted"
    if Request.of(booking) != change.was:
        change = _about(change, booking)
        turn.answer(turn.say("change.meanwhile"))
    prompt = advance(turn, change, booking, _read_back)
    # A note is shown only where it was written.
    shows_stored_notes = bool(change.removed) and turn.place != booking.place
    return prompt and replace(prompt, private=change.tentative or shows_stored_notes)


def confirm(turn: Turn, change: Change) -> None:
    booking = turn.tx.bookings.get(change.code)
    if booking is None or Request.of(booking) != change.was:
        return
    order = order_of(turn, change, booking)
    if isinstance(event := reserve(turn.book, turn.actor(change.as_staff), order, booking), Event):
        turn.pop()
        turn.private |= change.tentative or (bool(change.removed) and turn.place != booking.place)
        announce(turn, with_agreement(turn, change, event), change.notes, change.removed)


def discard(turn: Turn, change: Change) -> None:
    say = turn.say
    turn.pop()
    text = say.sentences(
        say("talk.dropped.modify"), say("change.allergy_stays") if allergies_in(change.removed) else ""
    )
    turn.answer(text, private=change.tentative)


def _about(change: Change, booking: Booking) -> Change:
    """The change, for the booking as it is now. What the guest has already asked to be different stays asked for."""
    was, now = change.was, Request.of(booking)
    return replace(
        change,
        was=now,
        checked=now,
        restaurant=now.restaurant,
        day=now.day if change.day == was.day else change.day,
        minute=now.minute if change.minute == was.minute else change.minute,
        party_size=now.party_size if change.party_size == was.party_size else change.party_size,
    )


def _read_back(turn: Turn, change: Change, placement: Placement) -> Prompt | None:
    say, booking, current = turn.say, placement.booking, turn.tx.bookings.get(change.code)
    assert current, "bookings are never deleted"
    if agreed := is_agreed(change, booking):
        question = "call.read_back_agreed"
    elif _terms(booking) == _terms(current):
        if set(booking.notes) == set(current.notes):
            return _nothing_to_change(turn, change, current)
        question = "notes.read_back_removal" if change.removed else "notes.offer"
    else:
        question = "change.read_back"
    has_room = booking.asked != current.asked and booking.status == "confirmed" and not booking.call
    timed = _notes_with_a_time(turn, booking, current)
    text = say.sentences(
        say("change.has_room") if has_room and not change.as_staff else "",
        say(question, restaurant=booking.restaurant),
        say("change.must_phone", restaurant=booking.restaurant) if booking.status == "requested" and not agreed else "",
        say("new.needs_approval") if booking.status == "pending" and booking.asked != current.asked else "",
        too_few_seats(say, booking),
        say("change.note_has_a_time", words=say.listing(note.text for note in timed)) if timed else "",
    )
    card = cards.booking_card(say, turn.now, booking, text, was=current, notes=change.notes)
    named = ((say("card.guest"), change.name),) if change.name else ()
    card = replace(card, facts=named + card.facts + cards.removed_facts(say, change.removed, change.notes))
    several = len(change.notes) + len(change.removed) > 1 or question == "change.read_back"
    notes = note_options(turn, (*change.notes, *timed), change.removed) if several else ()
    return Prompt(change, card, ("confirm",), confirm_or_discard(turn) + notes)


def _notes_with_a_time(turn: Turn, booking: Booking, current: Booking) -> Notes:
    """ "Out by 9" may not hold once the table is moved. A note is shown only where it was written."""
    if booking.minute == current.minute or turn.place != current.place or current.owner != turn.user:
        return ()
    kept = (note for note in wishes_in(current.notes) if note in booking.notes and not note.author)
    return tuple(note for note in kept if holds(note.text, "value.time") and not is_a_phone_number(note))


def _terms(booking: Booking) -> object:
    """All that a change may alter, but the notes."""
    chosen_tables = booking.tables if booking.pinned else ()
    return booking.asked, booking.guest_name, booking.phone, booking.areas, booking.menus, chosen_tables


def _nothing_to_change(turn: Turn, change: Change, booking: Booking) -> Prompt | None:
    say = turn.say
    if change.notes or turn.stack[-1].asking == ("confirm",):
        turn.pop()
        turn.answer(say("notes.already_there" if change.notes else "talk.dropped.modify"), private=change.tentative)
        return None
    return Prompt(change, cards.booking_card(say, turn.now, booking, say("change.what")))
