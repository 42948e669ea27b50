"""When one restaurant says no, "Sakura instead" asks the next for the same table."""

from dataclasses import replace

from core.book.notes import added
from core.dialogue.booking_filter import is_at
from core.dialogue.commands import CarryOver
from core.dialogue.frames import NewBooking
from core.flows.turn import Turn


def carry_over(turn: Turn, command: CarryOver) -> None:
    if turn.draft_refused or not isinstance(draft := turn.frame, NewBooking) or not draft.restaurant:
        return
    in_this_thread = bool(turn.place.thread) and turn.scene.thread.bot_has_spoken
    if not (in_this_thread or command.instead):
        return
    here = [b for b in turn.tx.bookings.involving(turn.user) if (b.owner, b.place) == (turn.user, turn.place)]
    last = max(here, key=lambda booking: booking.created_at, default=None)
    if last is None or last.starts_at < turn.now or is_at(turn.directory, last, draft.restaurant):
        return
    if last.status != "declined" and not command.instead:
        return
    names_a_day, names_a_time = draft.day or draft.day_options or draft.span, draft.time_options or draft.wish
    turn.update(
        replace(
            draft,
            day=draft.day if names_a_day else last.day,
            minute=draft.minute if names_a_time or draft.minute is not None else last.minute,
            party_size=draft.party_size or last.party_size,
            name=draft.name or ("" if last.guest_name == turn.name else last.guest_name),
            notes=added(last.notes, draft.notes),
        )
    )
    if last.live:
        turn.answer(turn.say("place.other_stands", restaurant=last.restaurant, code=last.code))
