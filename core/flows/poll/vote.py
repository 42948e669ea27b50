"""People answer a poll. Each is told privately what was counted, so that a misreading is seen and put right."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from core.book import polls
from core.book.groups import MOST_GUESTS, goes_by
from core.book.notes import added, without
from core.book.polls import Answer, Ballot, Poll
from core.catalogue import catalogue
from core.dialogue.buttons import button
from core.dialogue.team_commands import (
    AddPollGuest,
    CastVote,
    ClosePoll,
    OfferPollButtons,
    RemovePollDiet,
    RemoveVoter,
    ShowPoll,
    TapVote,
)
from core.dialogue.team_frames import PollDietRemoval
from core.flows.draft.advance import confirm_or_discard
from core.flows.draft.edit import MOST_NOTES
from core.flows.nudges import nudge
from core.flows.poll.access import find, find_open, find_own, store, too_late
from core.flows.turn import Prompt, Turn
from core.messages import Card, Place, Reply, alias
from core.reading.votes import Vote
from core.replies import cards
from core.replies.poll_card import MARKS, book_button, days_text, own_answers, standings, with_answer_buttons


def cast(turn: Turn, command: CastVote) -> None:
    """A closed poll takes no more answers, but still takes an allergy."""
    if not (was := find(turn, command.code)):
        return
    say, vote, ballot = turn.say, command.vote, was.ballot(turn.user, turn.name)
    if len(ballot.diet) + len(command.diet) > MOST_NOTES:
        turn.answer(say("notes.too_many", count=MOST_NOTES), private=True)
        return
    ballot = replace(ballot, diet=added(ballot.diet, command.diet))
    if vote != Vote() and find_open(turn, was.code):
        ballot = _with_vote(turn, was, ballot, vote)
    before = was.ballot(turn.user)
    if (ballot.answers, ballot.guests) != (before.answers, before.guests):
        latest = ballot.answers if turn.message.press is None and vote.answers else was.latest
        store(turn, replace(was.with_ballot(ballot), latest=latest))
    elif ballot.diet != before.diet:  # the card does not show it
        polls.save(turn.tx, was.with_ballot(ballot))
    _acknowledge(turn, was, ballot)
    if command.diet:
        turn.answer(Card(say("poll.diet_kept"), facts=cards.note_facts(say, ballot.diet)), private=True)


def tap(turn: Turn, command: TapVote) -> None:
    if not (poll := find_open(turn, command.code)):
        return
    answers = {
        day: answer for day in poll.days for answer in MARKS if answer == command.answer
        if command.day in ("", day.isoformat())
    }  # fmt: skip
    if answers:
        cast(turn, CastVote(poll.code, Vote(answers)))
    else:
        turn.answer(turn.say("talk.outdated"), private=True)


def add_guest(turn: Turn, command: AddPollGuest) -> None:
    if poll := find_open(turn, command.code):
        cast(turn, CastVote(poll.code, Vote(guests=max(poll.ballot(turn.user).guests + command.step, 0))))


def offer_buttons(turn: Turn, command: OfferPollButtons) -> None:
    if not (poll := find(turn, command.code)):
        return
    say, ballot, is_open = turn.say, poll.ballot(turn.user), poll.state == "open"
    if command.as_organiser:
        close = (button(ClosePoll(poll.code), say("poll.button.close")),) if is_open else ()
        turn.answer(Card(say("poll.what_to_do"), buttons=(book_button(say, poll), *close)), private=True)
        return
    if is_open:
        text = say.sentences(say("poll.not_counted"), own_answers(say, turn.book, poll, ballot))
        card = with_answer_buttons(say, poll, ballot, Card(text))
    else:
        card = too_late(turn, poll)
    nudge(turn, poll.code, ballot.message if is_open else "closed", card)
    if command.names_a_day and not turn.outcomes:  # even if they have been nudged before
        turn.answer(card, private=True)


def show(turn: Turn, command: ShowPoll) -> None:
    if poll := find(turn, command.code):
        say = turn.say
        text = say.sentences(say("group.diets_are_private") if command.about_diets else "", say("poll.so_far"))
        turn.answer(Card(text, sections=standings(say, turn.book, poll)))


def remove_voter(turn: Turn, command: RemoveVoter) -> None:
    """They are told, so that they can put a mistake right."""
    if not (poll := find_own(turn, command.code)):
        return
    theirs, ballot = catalogue(poll.language), poll.ballot(command.user)
    ballot = replace(ballot, answers=dict.fromkeys(poll.days, "no"), message="")
    store(turn, poll.with_ballot(ballot))
    turn.answer(turn.say("group.removed", name=ballot.name))
    card = Card(theirs("poll.you_were_removed", name=turn.name, days=days_text(theirs, turn.book, poll.days)))
    card = with_answer_buttons(theirs, poll, ballot, card) if poll.state == "open" else card
    turn.post(Reply(Place.direct(ballot.user), card, ballot.user, about=(alias(turn.user),)))


def start_removing_diet(turn: Turn, command: RemovePollDiet) -> None:
    turn.enter("poll")
    turn.push(PollDietRemoval(command.code, command.notes, command.keep))


def ask_to_remove_diet(turn: Turn, frame: PollDietRemoval) -> Prompt:
    facts = cards.note_facts(turn.say, frame.keep) + cards.removed_facts(turn.say, frame.notes, frame.keep)
    card = Card(turn.say("notes.read_back_removal"), facts=facts)
    return Prompt(frame, card, ("confirm",), confirm_or_discard(turn), private=True)


def remove_diet(turn: Turn, frame: PollDietRemoval) -> None:
    turn.pop()
    if poll := find(turn, frame.poll):
        ballot = poll.ballot(turn.user, turn.name)
        store(turn, poll.with_ballot(replace(ballot, diet=added(without(ballot.diet, frame.notes), frame.keep))))
        removed = cards.removed_facts(turn.say, frame.notes, frame.keep, done=True)
        turn.answer(Card(turn.say("change.done"), facts=removed), private=True)


def _with_vote(turn: Turn, poll: Poll, ballot: Ballot, vote: Vote) -> Ballot:
    say, message = turn.say, turn.message
    before = ballot.before if message.edits and message.edits == ballot.message else ballot.answers
    given = _copied(turn, poll, vote.same_as) if vote.same else vote.answers
    answers: dict[date, Answer] = {**given, **before} if vote.fills_in else {**before, **given}
    guests = vote.guests_after(ballot.guests)
    if vote.guests and len(poll.days) == 1 and not vote.answers and before.get(poll.days[0]) in (None, "no"):
        answers = {poll.days[0]: "yes"}
        guests = 0 if vote.bare_plus and vote.guests == 1 else guests
    if guests > MOST_GUESTS:
        turn.answer(say("group.too_many_guests", count=MOST_GUESTS), private=True)
        guests = ballot.guests
    if vote.may_bring:
        turn.answer(say("group.how_many_guests"), private=True)
    if vote.outside:
        days = days_text(say, turn.book, vote.outside)
        turn.answer(say("poll.not_offered", days=days, offered=days_text(say, turn.book, poll.days)), private=True)
    if vote.unclear or (vote.guests and not answers) or (vote.same and not given):
        turn.answer(say("poll.for_which_days"), private=True)
        guests = ballot.guests if vote.bare_plus else guests
    heard = message.edits or message.id
    return replace(ballot, name=turn.name, answers=answers, guests=guests, message=heard, before=before)


def _copied(turn: Turn, poll: Poll, name: str) -> Mapping[date, Answer]:
    """ "Same here" is the latest answer that was typed, unless it says whose it is. A name must fit one voter alone."""
    for _, user in turn.message.mentions:
        return poll.ballot(user).answers
    if name:
        named = [ballot for ballot in poll.ballots if goes_by(ballot.name, name)]
        return named[0].answers if len(named) == 1 else {}
    return poll.latest or (dict.fromkeys(poll.days, "yes") if len(poll.days) == 1 else {})


def _acknowledge(turn: Turn, poll: Poll, ballot: Ballot) -> None:
    """Whoever has tapped has the poll's own buttons in front of them."""
    say = turn.say
    text = own_answers(say, turn.book, poll, ballot)
    if not text and not turn.outcomes and not ballot.diet:
        text = say("poll.for_which_days")
    if set(ballot.answers.values()) == {"no"} and not ballot.answers.keys() >= set(poll.days) and poll.state == "open":
        text = say.sentences(text, say("poll.and_the_others"))
    fewer = (button(AddPollGuest(poll.code, -1), say("group.button.no_guest")),) if ballot.guests else ()
    card = Card(text, buttons=fewer)
    if turn.message.press is None and poll.state == "open":
        card = with_answer_buttons(say, poll, ballot, card)
    if text or card.taps:
        turn.answer(card, private=True)
