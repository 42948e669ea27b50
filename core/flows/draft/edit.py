"""The commands that edit the draft on top of the stack."""

import re
from dataclasses import replace

from core.book.layout import Need
from core.book.notes import Note, Notes, added, allergies_in, without
from core.book.venue import Venue
from core.dialogue.booking_filter import is_at
from core.dialogue.commands import AddNotes, JoinWaitlist, MarkAgreed, RemoveNotes, SetDetails, ShowFreeTimes
from core.dialogue.frames import Change, Draft, NewBooking
from core.dialogue.series import Series, with_dates
from core.flows.draft.merge import Merger
from core.flows.draft.needs import needs_in, only_repeats_a_need
from core.flows.draft.wishes import all_notes, is_said_already
from core.flows.turn import Turn
from core.messages import Flow
from core.reading.parts import read_parts
from core.reading.reading import Details
from core.reading.rolls import is_a_count
from core.reading.topics import holds, named

MOST_NOTES = 100
_COMPANY: tuple[Need, ...] = ("children", "pets")
_FIGURES = re.compile(r"\d+")
_A_MOMENT = 5
"""Minutes."""


def flow_of(draft: Draft) -> Flow:
    return "host" if draft.as_staff else "modify" if isinstance(draft, Change) else "new"


def set_details(turn: Turn, command: SetDetails) -> None:
    if not (draft := draft_in_hand(turn)):
        return
    named = command.details.restaurant
    booking = turn.tx.bookings.get(draft.code) if isinstance(draft, Change) and named else None
    if booking and named and draft.restaurant and not is_at(turn.directory, booking, named):
        turn.pop()
        turn.draft_refused = True
        turn.answer(turn.say("change.other_restaurant", restaurant=named))
        return
    details = _on_the_grid(turn, draft, command.details)
    if isinstance(draft, NewBooking) and details.party_size not in (None, draft.party_size):
        draft = replace(draft, second_table=0)  # a new figure may be for everybody
    if (details.party_size or details.party_change) and not draft.as_staff:
        draft = replace(draft, notes=added(draft.notes, _company(turn, draft)))
    if type(draft) is NewBooking or isinstance(draft, Series):
        draft, details = with_dates(draft, details, turn.book.today(named or draft.restaurant))
    elif details.repeat and details.repeat.every + len(details.repeat.days):
        turn.answer(turn.say("series.only_new"))
    turn.update(Merger(turn.book, turn.actor(draft.as_staff), turn.stack[-1].asking).merge(draft, details))


def _on_the_grid(turn: Turn, draft: Draft, details: Details) -> Details:
    """A time that was worked out, from "in two hours" or a walk from the office, is not meant to the minute."""
    venue, text = turn.directory.find(details.restaurant or draft.restaurant), turn.message.text
    if not (venue and (step := venue.slot_minutes) and len(details.times) == 1) or turn.message.press or draft.as_staff:
        return details
    day, time = next(iter(details.dates), draft.day) or turn.book.today(venue.name), details.times[0]
    slots = (minute for first, last in venue.windows(day) for minute in range(first, last + 1, step))
    slot = min((minute for minute in slots if -_A_MOMENT <= minute - time < step), default=time)
    if slot == time or venue.on_grid(day, time):
        return details
    is_named = any(time in part.times for part in read_parts(text, turn.scene.context()))
    return details if is_named and not holds(text, "value.soon") else replace(details, times=(slot,))


def _company(turn: Turn, draft: Draft) -> list[Note]:
    """A party is only a number, so a note says that it has children or a pet, where they may not sit everywhere."""
    if not (venue := turn.directory.find(draft.restaurant)):
        return []
    text = turn.message.text
    is_the_first_count = isinstance(draft, NewBooking) and not (draft.party_size or turn.scene.here)
    talk = "\n".join((*(each.text for each in turn.scene.transcript.exchanges if is_the_first_count), text))
    said: set[Need] = {need for need in needs_in(venue, [Note(text)]) if need != "pets"}
    if holds(talk, "link.own_pet") and "pets" in needs_in(venue, [Note(talk)]):  # "do you allow dogs?" brings none
        said.add("pets")
    said -= set(needs_in(venue, draft.notes))
    return [Note(turn.say(f"needs.with.{need}")) for need in _COMPANY if need in said]


def _away_from_steps(
    turn: Turn, venue: Venue, draft: Draft, earlier: Notes, new: list[Note]
) -> tuple[Draft, list[Note]]:
    """A room with steps that they chose earlier, or only "if possible", is shown as coming off. A button keeps it."""
    if "step_free" not in set(needs_in(venue, new)) - set(needs_in(venue, earlier)):
        return draft, new
    chosen = (*earlier, *(new if holds(turn.message.text, "link.if_possible") else ()))
    with_steps = [note for note in chosen if note.text in set(venue.areas) - set(venue.areas_for("step_free"))]
    if with_steps:
        turn.answer(turn.say("needs.not_in.step_free", areas=turn.say.any_of(note.text for note in with_steps)))
    draft = replace(draft, notes=without(draft.notes, with_steps), removed=added(draft.removed, with_steps))
    return draft, [note for note in new if note not in with_steps]


def add_notes(turn: Turn, command: AddNotes) -> None:
    if not (draft := draft_in_hand(turn)):
        return
    venue = turn.directory.find(draft.restaurant)
    in_their_words = (need for need in _COMPANY if venue and need in needs_in(venue, command.notes))
    draft = replace(
        draft, notes=without(draft.notes, [Note(turn.say(f"needs.with.{each}")) for each in in_their_words])
    )
    earlier = all_notes(draft, turn.tx.bookings.get(draft.code) if isinstance(draft, Change) else None)
    new = [note for note in command.notes if not (venue and only_repeats_a_need(venue, note, earlier))]
    if venue and not draft.as_staff:
        draft, new = _away_from_steps(turn, venue, draft, earlier, new)
    kept = [note for note in draft.notes if not any(_says_it_better(each, note) for each in new)]
    draft = replace(draft, notes=tuple(kept))
    notes = added(draft.notes, (note for note in new if not is_said_already(turn, draft, note)))
    if len(notes) > MOST_NOTES:
        turn.answer(turn.say("notes.too_many", count=MOST_NOTES))
    else:
        turn.update(replace(draft, notes=notes, removed=without(draft.removed, new), denied=False))


def _says_it_better(new: Note, old: Note) -> bool:
    """ "Two halal, one vegan" leaves no need for the bare "halal" that they first asked about."""
    if old.kind == new.kind == "seating" and old.text.casefold().startswith(f"{new.text.casefold()} if "):
        return True  # "the garden", after "garden if it's warm"
    if old.kind == new.kind == "other" and new != old and not old.author and is_a_count(old.text):
        are_children = holds(old.text, "link.a_child") and holds(new.text, "link.a_child")
        return are_children and _FIGURES.findall(old.text) == _FIGURES.findall(new.text)
    if old.kind == new.kind == "diet" and not old.author and _FIGURES.sub("", old.text) == _FIGURES.sub("", new.text):
        return new != old  # "3 veggies", after "2 veggies"
    word = old.text.casefold().removeprefix("a ").removesuffix("s")
    is_bare = old.kind == new.kind == "diet" and named(word, "note.diet") == {word.replace(" ", "")}
    return (
        is_bare and new != old and word in new.text.casefold() and not (old.author or holds(new.text, "cue.negation"))
    )


def remove_notes(turn: Turn, command: RemoveNotes) -> None:
    """A wish that was never stored just goes. An allergy, and whatever is stored, is shown as coming off."""
    if not (draft := draft_in_hand(turn)):
        return
    given_here = [note for note in command.notes if note in draft.notes]
    booking = turn.tx.bookings.get(draft.code) if isinstance(draft, Change) else None
    only_here = without(given_here, booking.notes if booking else ())
    shown = allergies_in(given_here) if isinstance(draft, NewBooking) else without(command.notes, only_here)
    notes = added(without(draft.notes, command.notes), command.keep)
    turn.update(replace(draft, notes=notes, removed=added(draft.removed, shown), denied=False))


def show_free_times(turn: Turn, command: ShowFreeTimes) -> None:
    if draft := draft_in_hand(turn):
        turn.flow = "host" if draft.as_staff else "availability"
        turn.update(replace(draft, browsing=command.details))


def join_waitlist(turn: Turn, _: JoinWaitlist) -> None:
    if draft := draft_in_hand(turn):
        turn.update(replace(draft, wants_waitlist=True))


def mark_agreed(turn: Turn, _: MarkAgreed) -> None:
    if draft := draft_in_hand(turn):
        turn.update(replace(draft, agreed=True))
        turn.asks_again = True


def draft_in_hand(turn: Turn) -> Draft | None:
    """None if an earlier command of the message was refused, and has said why."""
    if turn.draft_refused or not isinstance(draft := turn.frame, Draft):
        return None
    turn.enter(flow_of(draft))
    turn.stack[-1] = replace(turn.stack[-1], misses=0)
    return draft
