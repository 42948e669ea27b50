"""A user's own page, where the platform has one."""

from dataclasses import replace

from core.book.polls import Poll, open_polls_of
from core.dialogue.buttons import button
from core.dialogue.commands import ListBookings, StartBooking
from core.flows.host.sheet import tonight
from core.flows.lookup import list_bookings
from core.flows.turn import Turn
from core.messages import Card
from core.replies.joining import joined
from core.replies.poll_card import book_button, own_answers, poll_card

MOST_POLLS = 5


def home(turn: Turn) -> list[Card]:
    """A long evening may not fit, so it comes after what is the user's own."""
    polls = [_poll(turn, poll) for poll in open_polls_of(turn.tx, turn.user)[:MOST_POLLS]]
    service = tonight(turn)
    if service and not (turn.scene.own or turn.scene.joined):
        return [*polls, *service]
    return [_bookings(turn), *polls, *service, Card(footer=turn.say("home.how_to"))]


def _bookings(turn: Turn) -> Card:
    list_bookings(turn, ListBookings())
    listing, book = joined(turn.outcomes), button(StartBooking(), turn.say("button.book"), "primary")
    return replace(listing, title=turn.say("home.bookings"), buttons=tuple(dict.fromkeys((*listing.buttons, book))))


def _poll(turn: Turn, poll: Poll) -> Card:
    """The thread's card, as it concerns this user."""
    say, card = turn.say, poll_card(turn.say, turn.book, poll)
    not_theirs = None if poll.organiser == turn.user else book_button(say, poll)
    return replace(
        card,
        title=poll.title or say("home.poll", name=poll.organiser_name),
        footer=own_answers(say, turn.book, poll, poll.ballot(turn.user)),
        buttons=tuple(button for button in card.buttons if button != not_theirs),
    )
