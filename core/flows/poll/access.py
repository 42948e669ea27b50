"""Who may do what with a poll."""

from core.book import polls
from core.book.polls import Poll
from core.flows.live_cards import redraw_poll
from core.flows.turn import Turn, UnitOfWork
from core.messages import Card


def find(turn: Turn, code: str) -> Poll | None:
    """None, once the writer has been told why. A poll is for its thread, and for those who have answered it."""
    turn.enter("poll")
    poll = turn.tx.records.get(Poll, code)
    if poll and turn.place != poll.place and all(ballot.user != turn.user for ballot in poll.ballots):
        turn.answer(turn.say("talk.not_your_button"), private=True)
    elif not poll or not poll.undecided:
        turn.answer(turn.say("poll.already_booked" if poll and poll.booked_day else "poll.is_over"), private=True)
    else:
        return poll
    return None


def find_open(turn: Turn, code: str) -> Poll | None:
    poll = find(turn, code)
    if poll and poll.state == "closed":
        turn.answer(too_late(turn, poll), private=True)
        return None
    return poll


def too_late(turn: Turn, poll: Poll) -> Card:
    if turn.user == poll.organiser:
        return Card(turn.say("poll.yours_is_closed"))
    return Card(turn.say("poll.too_late", name=poll.organiser_name))


def find_own(turn: Turn, code: str) -> Poll | None:
    poll = find(turn, code)
    if poll and poll.organiser != turn.user:
        turn.answer(turn.say("poll.organiser_only", name=poll.organiser_name), private=True)
        return None
    return poll


def store(work: UnitOfWork, poll: Poll) -> None:
    polls.save(work.tx, poll)
    redraw_poll(work, poll)
