"""The organiser opens a poll, amends it, and closes or drops it."""

from dataclasses import replace
from datetime import date, timedelta

from core.book import polls
from core.book.notes import PERSONAL, added
from core.book.polls import MOST_DAYS, Ballot, Poll
from core.book.rules import is_open, within_reach
from core.catalogue import Catalogue, catalogue
from core.dialogue.commands import Discard
from core.dialogue.conversation import Option
from core.dialogue.frames import NewBooking
from core.dialogue.team_commands import AmendPoll, ClosePoll, DropPoll, StartPoll
from core.dialogue.team_frames import PollDays
from core.flows.draft.merge import Merger
from core.flows.live_cards import poll_subject, show_poll
from core.flows.poll.access import find_own, store
from core.flows.turn import Prompt, Turn, UnitOfWork
from core.messages import Card, Reply, alias
from core.reading.poll_days import SATURDAY
from core.reading.poll_talk import Proposal
from core.reading.reading import MEALS
from core.replies import cards
from core.replies.poll_card import book_button, days_text, deadline_text


def start(turn: Turn, command: StartPoll) -> None:
    say, proposal, sole = turn.say, command.proposal, turn.directory.sole_venue
    turn.enter("poll")
    turn.close(lambda frame: isinstance(frame, PollDays))
    if not turn.place.thread:
        turn.answer(say("group.needs_thread"))
        return
    if running := turn.scene.poll:
        turn.answer(say("poll.one_at_a_time", name=running.organiser_name))
        return
    organiser = Ballot(turn.user, turn.name)
    blank = Poll(polls.new_code(), turn.place, turn.user, say.language, (), (organiser,), proposal.title)
    poll = _amended(turn, replace(blank, restaurant=sole.name if sole else None), proposal)
    if poll is None or not poll.days:
        turn.push(PollDays(replace(proposal, days=(), spans=(), impossible=())))
        return
    polls.save(turn.tx, poll)
    show_poll(turn, poll)


def ask_for_days(turn: Turn, frame: PollDays) -> Prompt:
    say, today = turn.say, turn.book.today(frame.proposal.details.restaurant)
    monday = today + timedelta(7 - today.weekday())
    weeks = {"next_week": monday, "week_after": monday + timedelta(7)}
    options = [
        Option(say(f"poll.button.{key}"), (StartPoll(replace(frame.proposal, spans=((day, day + timedelta(6)),))),))
        for key, day in weeks.items()
    ]
    card = Card(say("poll.which_days", count=MOST_DAYS))
    return Prompt(frame, card, ("date",), (*options, Option(say("button.discard"), (Discard(),))))


def amend(turn: Turn, command: AmendPoll) -> None:
    if not (was := find_own(turn, command.code)):
        return
    say, proposal = turn.say, command.proposal
    poll = _amended(turn, replace(was, days=tuple(day for day in was.days if day not in proposal.dropped)), proposal)
    if poll and not poll.days:
        turn.answer(say("poll.needs_a_day"))
    elif poll and poll != was:
        store(turn, poll)
        new_days = [day for day in poll.days if day not in was.days]
        gone = [day for day in was.days if day not in poll.days]
        turn.answer(
            say.sentences(
                say("poll.amended"),
                say("poll.days_gone", days=days_text(say, turn.book, gone)) if gone else "",
                say("poll.new_days", days=days_text(say, turn.book, new_days)) if new_days else "",
                say("poll.closes", when=deadline_text(say, turn.book, poll)) if poll.deadline != was.deadline else "",
            )
        )
    elif not turn.outcomes:
        turn.answer(say("poll.unchanged"))


def close(turn: Turn, command: ClosePoll) -> None:
    if poll := find_own(turn, command.code):
        store(turn, replace(poll, state="closed"))
        result = _result(turn.say, turn, poll)
        turn.post(Reply(poll.place, result, about=(alias(turn.user),), subject=poll_subject(poll)))
        if turn.message.press is not None:
            turn.answer(turn.say("poll.closed_now"), private=True)


def close_at_deadline(work: UnitOfWork, code: str) -> None:
    if poll := work.tx.records.get(Poll, code):
        store(work, replace(poll, state="closed"))
        card = _result(catalogue(poll.language), work, poll)
        work.post(
            Reply(poll.place, card, ping=poll.organiser, about=(alias(poll.organiser),), subject=poll_subject(poll))
        )


def drop(turn: Turn, command: DropPoll) -> None:
    if poll := find_own(turn, command.code):
        store(turn, replace(poll, state="dropped", ballots=(), notes=()))
        turn.answer(turn.say("poll.was_dropped"))


def _result(say: Catalogue, work: UnitOfWork, poll: Poll) -> Card:
    winners = poll.winners(work.book.today(poll.restaurant))
    if len(winners) == 1:
        party = cards.party(say, poll.heads(winners[0]))
        outcome = say("poll.winner", day=days_text(say, work.book, winners), party=party)
    else:
        outcome = say("poll.tie", days=days_text(say, work.book, winners)) if winners else say("poll.no_winner")
    return Card(say.sentences(say("poll.closed_now"), outcome), buttons=(book_button(say, poll),) if winners else ())


def _amended(turn: Turn, poll: Poll, proposal: Proposal) -> Poll | None:
    """None if its days cannot be offered. The writer is told that, and of whatever else is left out."""
    details = proposal.details
    named = turn.directory.find(details.restaurant)
    poll = replace(poll, restaurant=named.name if named else details.restaurant or poll.restaurant)
    if proposal.doubtful_name:
        turn.answer(turn.say("poll.doubtful_name", words=proposal.doubtful_name))
    if details.meal:
        poll = replace(poll, hours=(MEALS[details.meal].start, MEALS[details.meal].stop))
    if details.times:
        draft = Merger(turn.book, turn.actor()).merge(NewBooking(restaurant=poll.restaurant), details)
        poll = replace(poll, minute=draft.minute)
    if (days := _days(turn, poll, proposal)) is None:
        return None
    own = poll.ballot(poll.organiser)
    answers = {day: own.answers.get(day, "yes") for day in days if day in own.answers or day not in poll.days}
    diet = added(own.diet, (note for note in proposal.notes if note.kind in PERSONAL))
    notes = added(poll.notes, (note for note in proposal.notes if note.kind not in PERSONAL))
    poll = replace(poll, days=days, notes=notes).with_ballot(replace(own, answers=answers, diet=diet))
    if (deadline := proposal.deadline) is None:
        return poll
    if deadline <= turn.now or (days and deadline.date() > days[-1]):
        turn.answer(turn.say("poll.bad_deadline"))
        return poll
    return replace(poll, deadline=deadline, state="open")


def _days(turn: Turn, poll: Poll, proposal: Proposal) -> tuple[date, ...] | None:
    say, book = turn.say, turn.book
    today, venue = book.today(poll.restaurant), turn.directory.find(poll.restaurant)
    if proposal.impossible:
        turn.answer(say("poll.no_such_day", words=say.listing(proposal.impossible)))
        return None
    if unusable := [day for day in proposal.days if day < today or not within_reach(book, day)]:
        turn.answer(say("poll.out_of_reach", days=days_text(say, book, unusable)))
        return None
    named = {*poll.days, *proposal.days}
    if len(named) > MOST_DAYS:
        turn.answer(say("poll.too_many_days", count=len(named), most=MOST_DAYS))
        return None
    spanned = sorted({first + timedelta(n) for first, last in proposal.spans for n in range((last - first).days + 1)})
    # Nobody has time to answer for today.
    picked = [d for d in spanned if d > today and d not in named and (not venue or is_open(book, venue, d))]
    if spanned and not picked and not named:
        turn.answer(say("poll.no_open_day"))
    room = MOST_DAYS - len(named)
    if len(picked) > room:
        picked = [day for day in picked if day.weekday() < SATURDAY]
    if len(picked) > room:
        turn.answer(say("poll.first_days_only", most=MOST_DAYS))
    return tuple(sorted({*named, *picked[:room]}))
