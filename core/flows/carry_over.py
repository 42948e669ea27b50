"""When one restaurant says no, "Sakura instead" asks the next for the same table."""

from dataclasses import replace

from core.book.notes import added
from core.dialogue.booking_filter import is_at
from core.dialogue.commands import CarryOver
from core.dialogue.conversation import Focus
from core.dialogue.frames import NewBooking
from core.flows.turn import Turn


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
    if is_at(turn.directory, last, draft.restaurant):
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
            group_from=last.code if last.group else "",
        )
    )
    if last.live:
        turn.answer(turn.say("place.other_stands", restaurant=last.restaurant, code=last.code))
