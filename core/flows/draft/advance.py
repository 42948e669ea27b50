"""Carries a draft as far as it can go: to a refusal, a question, the waitlist or its read-back."""

from collections.abc import Callable
from dataclasses import replace

from core.book import waitlist
from core.book.booking import Booking
from core.book.events import Reason, Refusal
from core.book.notes import Note
from core.book.placement import Placement
from core.book.reservations import quote
from core.book.rules import check_allowed, check_fields
from core.dialogue.commands import AddNotes, Affirm, Discard, Edit, RemoveNotes
from core.dialogue.conversation import Option
from core.dialogue.frames import Draft
from core.flows.draft.ask import ask_for_the_rest
from core.flows.draft.best_table import with_best_table
from core.flows.draft.earlier_booking import earlier_booking, group_of
from core.flows.draft.free_times import list_free_times
from core.flows.draft.merge import D, Merger, with_field
from core.flows.draft.wish_prompts import WISH_REASONS, ask_about_refused_wish, ask_which_menu, with_wishes
from core.flows.draft.wishes import (
    order_of,
    understood,
    wishes_of,
    with_plain_names,
    without_outdated_notes,
    without_rooms_ruled_out,
)
from core.flows.turn import Prompt, Turn
from core.flows.waitlist import join
from core.messages import Card
from core.reading.reading import Field
from core.replies import cards

MOST_NOTE_BUTTONS = 18
"""With its other buttons, a card must stay within the 25 that both platforms allow."""

_FIELDS: dict[Reason, Field] = {
    "unlisted": "restaurant",
    "too_large": "party_size",
    "past_day": "date",
    "too_far": "date",
    "closed_day": "date",
    "paused_day": "date",
    "out_of_season": "date",
    "too_small": "party_size",
}
"""Every other reason is against the time."""

ReadBack = Callable[[Turn, D, Placement], Prompt | None]


def advance(turn: Turn, draft: D, current: Booking | None, read_back: ReadBack[D]) -> Prompt | None:
    """`current` is the booking being changed. None once the draft is off the stack, and the writer told why."""
    actor = turn.actor(draft.as_staff)
    draft = without_rooms_ruled_out(turn, without_outdated_notes(turn, with_plain_names(turn, draft), current))
    if refusal := check_allowed(turn.book, actor, draft.request, current, wishes_of(turn, draft, current)):
        turn.pop()
        turn.refuse(refusal, current, as_staff=draft.as_staff)
        return None
    if browsing := draft.browsing:
        draft = replace(draft, browsing=None)
        if prompt := list_free_times(turn, draft, browsing, current):
            return prompt
        draft = Merger(turn.book, actor).merge(draft, browsing)
    draft = with_best_table(turn, draft, current)
    if draft.denied:
        discard = Option(turn.say("button.discard"), (Discard(),))
        return Prompt(draft, Card(turn.say("talk.what_then")), options=(discard,))
    wants_to_wait = draft.wants_waitlist and waitlist.may_wait(actor, current)
    if draft.full_at and draft.minute is None and (wants_to_wait or draft.request == draft.checked):
        draft = replace(draft, day=draft.full_at[0], minute=draft.full_at[1])
    asked_for = draft
    draft, refusals, outcome = _without_refused(turn, replace(draft, wants_waitlist=False), current)
    unmet = outcome if isinstance(outcome, Refusal) else None
    reasons = [refusal.reason for refusal in refusals.values() or filter(None, [unmet])]
    if wants_to_wait and reasons in (["full"], ["area_full"], ["menu_too_long"]):
        turn.pop()
        join(turn, order_of(turn, asked_for, current), current, group_of(turn, draft))
        if (earlier := earlier_booking(turn, draft)) and earlier.live:
            turn.answer(turn.say("place.other_stands", restaurant=earlier.restaurant, code=earlier.code))
        return None
    if unmet and not refusals:
        return ask_about_refused_wish(turn, draft, unmet, current)
    if refusals or draft.missing or draft.impossible or draft.either:
        return ask_for_the_rest(turn, draft, refusals, current)
    if doubts := understood(turn, draft, current).menu_doubts:
        return ask_which_menu(turn, draft, doubts[0], current)
    assert isinstance(outcome, Placement), "the rules have just let it through"
    if wants_to_wait and current and outcome.booking == current:
        turn.pop()
        turn.answer(cards.booking_card(turn.say, turn.now, current, turn.say("waitlist.already")))
        return None
    if wants_to_wait and not current:
        turn.answer(turn.say("waitlist.no_need"))
    prompt = read_back(turn, draft, outcome)
    return prompt and replace(prompt, card=with_wishes(turn, draft, outcome.booking, current, prompt.card))


def confirm_or_discard(turn: Turn) -> tuple[Option, ...]:
    return (
        Option(turn.say("button.confirm"), (Affirm(),), "primary"),
        Option(turn.say("button.discard"), (Discard(),)),
        *([Option(turn.say("button.edit"), (Edit(),))] if isinstance(turn.frame, Draft) else []),
    )


def note_options(turn: Turn, removable: tuple[Note, ...], removed: tuple[Note, ...] = ()) -> tuple[Option, ...]:
    """One tap takes a note off, and one keeps a note that was about to come off."""
    say = turn.say
    keep = [Option(say("button.keep_note", words=cards.shortened(n.text)), (AddNotes((n,)),)) for n in removed]
    remove = [Option(say("button.remove_note", words=cards.shortened(n.text)), (RemoveNotes((n,)),)) for n in removable]
    return tuple([*keep, *remove][:MOST_NOTE_BUTTONS])


def _without_refused(
    turn: Turn, draft: D, current: Booking | None
) -> tuple[D, dict[Field, Refusal], Placement | Refusal | None]:
    """Take out each refused value. Where it was a correction, the earlier value returns if it still holds.

    Last comes what the book says to the rest: a table, a wish that it cannot meet, or nothing yet.
    """
    refusals: dict[Field, Refusal] = {}
    while isinstance(refusal := _check(turn, draft, current), Refusal) and refusal.reason not in WISH_REASONS:
        field = _FIELDS.get(refusal.reason, "time")
        if refusal.reason == "full" and field not in refusals and draft.day and draft.minute is not None:
            draft = replace(draft, full_at=(draft.day, draft.minute))
        draft = with_field(draft, field, None if field in refusals else draft.checked)
        refusals.setdefault(field, refusal)
    return replace(draft, checked=draft.request), refusals, refusal


def _check(turn: Turn, draft: Draft, current: Booking | None) -> Placement | Refusal | None:
    actor, order = turn.actor(draft.as_staff), order_of(turn, draft, current)
    if draft.missing:
        return check_fields(turn.book, actor, draft.request, current, order.wishes(current))
    return quote(turn.book, actor, order, current)
