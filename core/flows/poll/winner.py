"""From a poll to its booking. The yes votes become the group, and the maybes are asked once."""

from dataclasses import replace
from datetime import date

from core.book import groups
from core.book.booking import Group
from core.book.events import Event
from core.book.invitations import Invitation
from core.book.notes import added
from core.book.polls import Poll
from core.catalogue import catalogue
from core.dialogue.buttons import button
from core.dialogue.commands import SetDetails
from core.dialogue.conversation import Option
from core.dialogue.team_commands import BookWinner, JoinGroup, LeaveGroup
from core.dialogue.team_frames import PollBooking
from core.flows import new
from core.flows.draft.merge import Merger
from core.flows.draft.wishes import order_of
from core.flows.poll.access import find_own, store
from core.flows.turn import Prompt, Turn
from core.messages import Card, Reply
from core.reading.reading import MEALS, Details
from core.replies import cards
from core.replies.poll_card import days_text, has_table
from core.replies.roll_call import dinner_subject, names

_FIRST_DINNER_HOUR = 5
_MOST_RUNNERS_UP = 3


def start(turn: Turn, command: BookWinner) -> None:
    if not (poll := find_own(turn, command.code)):
        return
    say, proposal = turn.say, command.proposal
    days = proposal.days or tuple(poll.winners(turn.book.today(poll.restaurant)))
    if not days:
        turn.answer(say("poll.no_winner"))
        return
    if len(days) > 1 and not proposal.days:
        turn.answer(say("poll.tie", days=days_text(say, turn.book, days)))
    heads = poll.heads(days[0]) or None
    meal = next((meal for meal, hours in MEALS.items() if (hours.start, hours.stop) == poll.hours), None)
    draft = PollBooking(
        poll=poll.code, restaurant=poll.restaurant, minute=poll.minute, meal=meal, party_size=heads, counted=heads
    )
    details = _with_number_settled(replace(proposal.details, dates=days), poll, heads)
    draft = replace(Merger(turn.book, turn.actor()).merge(draft, details), either=details.either)
    turn.close(lambda frame: isinstance(frame, PollBooking) and frame.poll == poll.code)
    new.open_draft(turn, replace(draft, notes=added(poll.notes, proposal.notes)))


def ask(turn: Turn, draft: PollBooking) -> Prompt | None:
    if not (poll := find_own(turn, draft.poll)):
        turn.pop()
        return None
    say, counted = turn.say, _recounted(poll, draft)
    if draft.counted_day == counted.counted_day and draft.counted != counted.counted:
        turn.answer(say("poll.votes_changed"))
    turn.update(counted)
    if not (prompt := new.ask(turn, counted)):
        return None
    if prompt.asking == ("confirm",) and counted.day:
        return replace(prompt, card=_with_the_group(turn, poll, counted, counted.day, prompt.card))
    if counted.day in poll.days and counted.day and not has_table(turn.book, poll, counted.day):
        return _with_runners_up(turn, poll, counted.day, prompt)
    return prompt


def confirm(turn: Turn, draft: PollBooking) -> None:
    """If a vote has changed the number since the read-back, the draft stays open and is read back afresh."""
    poll = turn.tx.records.get(Poll, draft.poll)
    if not poll or not poll.undecided or poll.organiser != turn.user or _recounted(poll, draft) != draft:
        return
    assert draft.day, "it has been read back"
    own, coming = poll.ballot(turn.user), poll.saying("yes", draft.day)
    members = tuple(ballot.member for ballot in coming if ballot.user != turn.user)
    own_seats = 1 + own.guests if own in coming else int(draft.day not in poll.days)
    order = order_of(turn, draft, None)
    order = replace(order, add_notes=added(order.add_notes, own.diet if own_seats else ()))
    event = groups.book_for(turn.book, replace(turn.actor(), place=poll.place), order, Group(members, own_seats))
    if not isinstance(event, Event):
        return
    turn.pop()
    new.announce(turn, event, draft.notes)
    for ballot in poll.ballots:
        if ballot.diet and ballot not in coming and ballot is not own:  # in case they come after all
            groups.tie(turn.book, ballot.user, event.booking, ballot.diet)
    store(turn, replace(poll, state="booked", booked_day=draft.day, ballots=(), notes=()))
    turn.after_reply.append(lambda _: _ask_the_maybes(turn, poll, event))


def _with_number_settled(details: Details, poll: Poll, heads: int | None) -> Details:
    """ "For 7" repeats the count, or gives the hour. If it is plainly neither, it is left to be asked about."""
    if (either := details.either) is None:
        return details
    if poll.minute is None and either.party_size >= _FIRST_DINNER_HOUR and either.party_size != heads:
        return replace(details, times=either.times, either=None)
    return replace(details, either=None) if either.party_size == heads or poll.minute in either.times else details


def _recounted(poll: Poll, draft: PollBooking) -> PollBooking:
    """A size that the organiser gave stays, and so does the gap where one was refused."""
    if draft.day is None or draft.day not in poll.days:
        return draft
    heads = poll.heads(draft.day) or None
    if (draft.day, heads) == (draft.counted_day, draft.counted):
        return draft
    size = heads if draft.party_size in (None, draft.counted) else draft.party_size
    return replace(draft, party_size=size, counted_day=draft.day, counted=heads)


def _with_the_group(turn: Turn, poll: Poll, draft: PollBooking, day: date, card: Card) -> Card:
    say, heads, size = turn.say, poll.heads(day), draft.party_size or 0
    lists = ((say("group.members"), poll.saying("yes", day)), (say("poll.to_be_asked"), poll.saying("maybe", day)))
    facts = tuple(
        (label, names(say, ((ballot.name, ballot.guests) for ballot in ballots), new.ROOM_FOR_NAMES))
        for label, ballots in lists
        if ballots
    )
    text = say.sentences(
        card.text,
        "" if day in poll.days else say("poll.nobody_voted_for_it"),
        say("group.too_few_seats", heads=cards.party(say, heads), party=cards.party(say, size)) if size < heads else "",
        say("poll.diets_go_along") if any(ballot.diet for ballot in poll.saying("yes", day)) else "",
    )
    return replace(card, text=text, facts=card.facts + facts)


def _with_runners_up(turn: Turn, poll: Poll, refused: date, prompt: Prompt) -> Prompt:
    say = turn.say
    others = (day for day in poll.days if day != refused and poll.heads(day) and has_table(turn.book, poll, day))
    best = sorted(others, key=lambda day: -len(poll.saying("yes", day)))[:_MOST_RUNNERS_UP]
    times = () if poll.minute is None else (poll.minute,)
    options = tuple(
        Option(
            say("poll.runner_up", day=cards.day_text(say, turn.now, day), party=cards.party(say, poll.heads(day))),
            (SetDetails(Details(dates=(day,), times=times)),),
        )
        for day in best
    )
    if not options:
        return prompt
    text = say.sentences(prompt.card.text, say("poll.runners_up", days=say.any_of(each.label for each in options)))
    return replace(prompt, card=replace(prompt.card, text=text), options=(*options, *prompt.options))


def _ask_the_maybes(turn: Turn, poll: Poll, event: Event) -> None:
    booking, say = event.booking, catalogue(poll.language)
    buttons = (
        button(JoinGroup(booking.code), say("button.in"), "primary"),
        button(LeaveGroup(booking.code), say("button.out")),
    )
    card = Card(say("poll.ask_maybe", when=cards.moment(say, turn.now, booking.day, booking.minute)), buttons=buttons)
    for ballot in poll.saying("maybe", booking.day):
        if ballot.user != booking.owner:
            key = turn.post(Reply(poll.place, card, ping=ballot.user, asks=True, subject=dinner_subject(booking)))
            invitation = Invitation("seat", booking.code, ballot.user, poll.place, key, guests=ballot.guests)
            invitation.save(turn.tx, until=booking.starts_at)
