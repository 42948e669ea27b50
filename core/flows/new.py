"""A new booking, from the first word to the book."""

from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Event, Request
from core.book.groups import book_for
from core.book.notes import PERSONAL, Notes, added
from core.book.placement import Placement
from core.book.reservations import cancel
from core.book.visits import last_visit
from core.dialogue.commands import KeepEarlierBooking, RepeatLastVisit, ReplaceEarlierDraft, ResumeDraft, StartBooking
from core.dialogue.conversation import DroppedDraft, Option
from core.dialogue.frames import NewBooking
from core.flows.calls import is_agreed, with_agreement
from core.flows.draft.advance import advance, confirm_or_discard, note_options
from core.flows.draft.earlier_booking import caught_up, earlier_booking, given_up, group_of, has_notes_from_elsewhere
from core.flows.draft.large_party import second_table, which_of_two
from core.flows.draft.wishes import order_of, without_spent_second_choice
from core.flows.turn import Prompt, Turn
from core.flows.voice.flow import add_voice_line
from core.messages import Reply, alias
from core.reading.topics import holds
from core.replies import cards
from core.replies.outcomes import cancellation, confirmation
from core.replies.roll_call import names, too_few_seats

MOST_DRAFTS = 6
ROOM_FOR_NAMES = 900


def start(turn: Turn, command: StartBooking) -> None:
    turn.enter("new")
    sole = turn.directory.sole_venue
    dropped = DroppedDraft.take(turn.tx, turn.user, turn.place)
    fresh = NewBooking(restaurant=sole.name if sole else None, maybe_instead=command.maybe_instead)
    open_draft(turn, replace(dropped, checked=Request(), denied=False) if dropped and command.after_all else fresh)


def open_draft(turn: Turn, draft: NewBooking) -> None:
    turn.draft_refused = sum(isinstance(question.frame, NewBooking) for question in turn.stack) >= MOST_DRAFTS
    if turn.draft_refused:
        turn.answer(turn.say("new.too_many_drafts", count=MOST_DRAFTS))
    else:
        turn.push(draft)


def replace_earlier(turn: Turn, _: ReplaceEarlierDraft) -> None:
    """The second request was a correction of the first after all, and takes over its notes."""
    turn.enter("new")
    draft, earlier = turn.frame, _earlier_draft(turn)
    if isinstance(draft, NewBooking) and earlier:
        turn.close(lambda frame: frame is earlier)
        notes = added(earlier.notes, draft.notes)
        turn.update(replace(draft, notes=notes, name=draft.name or earlier.name, maybe_instead=False))


def resume(turn: Turn, command: ResumeDraft) -> None:
    turn.raise_question(lambda question: type(question.frame) is NewBooking and question.frame.day == command.day)


def repeat_last_visit(turn: Turn, _: RepeatLastVisit) -> None:
    """Allergies, diets and access needs come along, each with a button that removes it. A birthday does not."""
    if turn.draft_refused or not isinstance(draft := turn.frame, NewBooking) or draft.as_staff:
        return
    turn.enter("new")
    if not (visit := last_visit(turn.tx, turn.user, draft.restaurant)):
        if draft.missing:
            turn.answer(turn.say("new.no_last_visit"))
        return
    last = Request.of(visit)
    lasting = [note for note in visit.notes_of(turn.user) if note.kind in PERSONAL]
    names_a_time = draft.minute is not None or draft.time_options or draft.wish
    turn.update(
        replace(
            draft,
            restaurant=last.restaurant,
            minute=draft.minute if names_a_time else last.minute,
            party_size=draft.party_size or last.party_size,
            name=draft.name or ("" if visit.guest_name == turn.message.name else visit.guest_name),
            notes=added(draft.notes, lasting),
        )
    )
    turn.private |= bool(lasting) and turn.place != visit.place  # a note shows only where it was written


def ask(turn: Turn, draft: NewBooking) -> Prompt | None:
    prompt = advance(turn, caught_up(turn, draft), None, _read_back)
    return replace(prompt, private=True) if prompt and has_notes_from_elsewhere(turn, draft) else prompt


def confirm(turn: Turn, draft: NewBooking) -> None:
    """A read-back holds no table. If the book now refuses, the draft stays open and its next card says why."""
    if caught_up(turn, draft) != draft:
        turn.answer(turn.say("change.meanwhile"))
        turn.asks_again = True
        return
    draft = without_spent_second_choice(turn, draft)
    earlier, group = earlier_booking(turn, draft), group_of(turn, draft)
    place = earlier.place if earlier and group else turn.scene.conversation.place
    event = book_for(turn.book, replace(turn.actor(draft.as_staff), place=place), order_of(turn, draft, None), group)
    if not isinstance(event, Event):
        return
    turn.pop()
    turn.private |= has_notes_from_elsewhere(turn, draft)
    announce(turn, with_agreement(turn, draft, event), draft.notes)
    if old := given_up(turn, draft, event.booking):
        _give_up(turn, old)
    if draft.second_table:
        turn.push(second_table(turn, draft, event.booking))


def deny(turn: Turn, draft: NewBooking) -> None:
    asking = turn.stack[-1].asking
    if asking == ("confirm",):
        turn.update(replace(draft, denied=True))
    elif draft.denied or (draft.full_at and draft.minute is None):
        discard(turn, draft)
    elif {"date", "time"} <= set(asking) and draft.notes:
        turn.lets_it_rest = True
        turn.answer(turn.say("talk.when_ready"))
    else:
        turn.answer(turn.say("talk.no_problem"))


def discard(turn: Turn, draft: NewBooking) -> None:
    say, others = turn.say, 0 if draft.as_staff else len(turn.book.owned_by(turn.user))
    turn.pop()
    if not (draft.as_staff or draft.follows):
        DroppedDraft(draft).save(turn.tx, turn.user, turn.place, turn.services.options.keep_text)
    turn.answer(say.sentences(say("talk.dropped.new"), say("talk.others_stand", count=others) if others else ""))


def announce(turn: Turn, event: Event, notes: Notes, removed: Notes = ()) -> None:
    venue = turn.book.venue_of(event.booking) if event.what == "booked" else None
    shown = replace(event, booking=cards.with_usable_areas(venue, event.booking)) if venue else event
    turn.answer(confirmation(turn.say, turn.now, shown, notes, removed), private=event.actor.is_staff)
    if not event.actor.is_staff:
        turn.focus_on(event.booking)
        add_voice_line(turn, event.booking, notes)


def _read_back(turn: Turn, draft: NewBooking, placement: Placement) -> Prompt:
    say, booking = turn.say, placement.booking
    earlier = _earlier_draft(turn) if draft.maybe_instead else None
    question = "new.read_back_request" if booking.call else "new.read_back"
    agreed = is_agreed(draft, booking)
    text = say.sentences(
        say("change.has_room") if _asks_for_room(turn, draft, booking) else "",
        which_of_two(turn, draft, placement),
        say("call.read_back_agreed", restaurant=booking.restaurant) if agreed else say(question),
        say("new.must_phone", restaurant=booking.restaurant) if booking.status == "requested" and not agreed else "",
        say("new.needs_approval") if booking.status == "pending" else "",
        _about_the_earlier_booking(turn, draft, booking),
        say("new.overlap") if not draft.as_staff and _has_another(turn, draft, booking) else "",
    )
    card = cards.booking_card(say, turn.now, booking, text, notes=draft.notes)
    named = ((say("card.guest"), draft.name),) if draft.name else ()
    card = replace(card, facts=named + card.facts + cards.removed_facts(say, draft.removed, draft.notes))
    if (group := group_of(turn, draft)) and group.members:
        coming = names(say, ((member.name, member.guests) for member in group.members), ROOM_FOR_NAMES)
        card = replace(card, facts=(*card.facts, (say("group.members"), coming)))
        diets = say("poll.diets_go_along") if any(member.diet for member in group.members) else ""
        card = replace(card, text=say.sentences(card.text, too_few_seats(say, replace(booking, group=group)), diets))
    options = confirm_or_discard(turn)
    if given_up(turn, draft, booking):
        options += (Option(say("place.keep_both"), (KeepEarlierBooking(),)),)
    if earlier and earlier.day:
        label = say("button.instead_of", day=cards.day_text(say, turn.now, earlier.day))
        options += (Option(label, (ReplaceEarlierDraft(),)),)
    return Prompt(draft, card, ("confirm",), options + note_options(turn, draft.notes, draft.removed))


def _asks_for_room(turn: Turn, draft: NewBooking, booking: Booking) -> bool:
    """Whoever asks whether there is room hears a yes before the bot's own question."""
    is_news = not (turn.scene.draft and turn.scene.draft.request == draft.request) and not turn.outcomes
    return is_news and booking.status == "confirmed" and not draft.as_staff and holds(turn.message.text, "cue.free")


def _about_the_earlier_booking(turn: Turn, draft: NewBooking, booking: Booking) -> str:
    if not (earlier := earlier_booking(turn, draft)) or not earlier.live:
        return ""
    key = "place.other_goes" if given_up(turn, draft, booking) else "place.other_stands"
    return turn.say(key, restaurant=earlier.restaurant, code=earlier.code)


def _give_up(turn: Turn, booking: Booking) -> None:
    """In a message of its own, since a card carries one calendar file."""
    if isinstance(event := cancel(turn.book, turn.actor(), booking), Event):
        card = cancellation(turn.say, turn.now, event, 0)
        card = replace(card, text=turn.say.sentences(turn.say("place.earlier_one"), card.text))
        reply = Reply(turn.place, card, about=(alias(turn.user),))
        turn.after_reply.append(lambda _: turn.post(reply))


def _earlier_draft(turn: Turn) -> NewBooking | None:
    return next((q.frame for q in reversed(turn.stack[:-1]) if isinstance(q.frame, NewBooking)), None)


def _has_another(turn: Turn, draft: NewBooking, booking: Booking) -> bool:
    known = (draft.follows, draft.first_table)
    return any(other.overlaps(booking) and other.code not in known for other in turn.book.owned_by(turn.user))
