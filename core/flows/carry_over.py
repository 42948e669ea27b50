"""Takes a dinner to another restaurant: "move it to Sakura", or "Sakura instead" once the first has said no."""

from dataclasses import replace

from core.book.booking import Booking
from core.book.notes import added, without
from core.dialogue.booking_filter import is_at
from core.dialogue.commands import CarryOver, KeepEarlierBooking, SetDetails, TryAgain
from core.dialogue.conversation import Focus
from core.dialogue.frames import Change, NewBooking
from core.flows import modify, new
from core.flows.draft import edit
from core.flows.draft.earlier_booking import earlier_booking
from core.flows.turn import Turn
from core.reading.wish_words import is_number_of


def carry_over(turn: Turn, command: CarryOver) -> None:
    if turn.draft_refused or not isinstance(draft := turn.frame, NewBooking) or not draft.restaurant:
        return
    in_this_thread = bool(turn.place.thread) and turn.scene.thread.bot_has_spoken
    if not (in_this_thread or command.instead):
        return
    code = Focus.load(turn.tx, turn.user, turn.place)
    last = turn.tx.bookings.get(code) if code else None
    if not last or last.owner != turn.user or last.starts_at < turn.now:
        return
    if is_at(turn.directory, last, draft.restaurant) and last.status != "declined":
        return
    if last.status == "declined" or command.instead:
        turn.update(replace(_filled_from(turn, last, draft), earlier_fate="clashes" if command.replaces else "stays"))


def try_again(turn: Turn, _: TryAgain) -> None:
    draft, last = edit.draft_in_hand(turn), turn.scene.turned_down
    if isinstance(draft, NewBooking) and last:
        turn.update(replace(_filled_from(turn, last, draft), restaurant=last.restaurant))


def set_details(turn: Turn, command: SetDetails) -> None:
    """Another restaurant turns a change into a move, and the first one again turns a move back into a change."""
    draft, named = turn.frame, command.details.restaurant
    if named and not turn.draft_refused and "restaurant" not in command.details.unsure:
        if isinstance(draft, Change) and not (draft.as_staff or draft.tentative):
            _move(turn, draft, named)
        elif isinstance(draft, NewBooking) and draft.earlier_fate != "stays":
            _stay(turn, draft, named)
    edit.set_details(turn, command)


def keep_earlier(turn: Turn, _: KeepEarlierBooking) -> None:
    if isinstance(draft := edit.draft_in_hand(turn), NewBooking):
        turn.update(replace(draft, earlier_fate="stays"))


def _move(turn: Turn, change: Change, restaurant: str) -> None:
    booking = turn.tx.bookings.get(change.code)
    if not booking or not booking.live or booking.status == "seated" or is_at(turn.directory, booking, restaurant):
        return
    asked = NewBooking(
        day=change.day, minute=change.minute, party_size=change.party_size, name=change.name, notes=change.notes
    )
    draft = _filled_from(turn, booking, replace(asked, removed=change.removed))
    turn.pop()
    new.open_draft(turn, replace(draft, earlier_fate="moves"))


def _stay(turn: Turn, draft: NewBooking, restaurant: str) -> None:
    booking = earlier_booking(turn, draft)
    if not booking or not booking.live or not is_at(turn.directory, booking, restaurant):
        return
    turn.pop()
    modify.open_change(turn, booking)
    if isinstance(change := turn.frame, Change):
        turn.update(replace(change, notes=added(change.notes, without(draft.notes, booking.notes))))


def _filled_from(turn: Turn, last: Booking, draft: NewBooking) -> NewBooking:
    is_elsewhere = draft.restaurant and not is_at(turn.directory, last, draft.restaurant)
    notes = tuple(note for note in last.notes if not (is_elsewhere and is_number_of(last.restaurant, note)))
    names_a_day, names_a_time = draft.day or draft.day_options or draft.span, draft.time_options or draft.wish
    return replace(
        draft,
        day=draft.day if names_a_day else last.day,
        minute=draft.minute if names_a_time or draft.minute is not None else last.minute,
        party_size=draft.party_size or last.party_size,
        name=draft.name or ("" if last.guest_name == turn.name else last.guest_name),
        notes=added(without(notes, draft.removed), draft.notes),
        follows=last.code,
        earlier_size=last.party_size,
    )
