"""A poll's card, which is edited in place. It shows names, and never a diet."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from core.book.actor import Actor
from core.book.book import Book
from core.book.events import Request
from core.book.floor import Floor
from core.book.polls import Answer, Ballot, Poll
from core.book.rules import check_fields
from core.catalogue import Catalogue, clock_time
from core.dialogue.buttons import button
from core.dialogue.team_commands import AddPollGuest, BookWinner, TapVote
from core.messages import Button, Card, Choice, Section
from core.replies import cards
from core.replies.roll_call import names

MARKS: dict[Answer, str] = {"yes": "○", "maybe": "△", "no": "×"}
_MOST_DAYS_AS_BUTTONS = 4
_ROOM_FOR_NAMES = 1800
"""Characters on the whole card. An edit cannot spill into a second message."""


def poll_card(say: Catalogue, book: Book, poll: Poll) -> Card:
    if poll.state == "dropped":
        return Card(say("poll.was_dropped"))
    if poll.booked_day:
        return Card(say("poll.was_booked", day=cards.day_text(say, book.now, poll.booked_day)), title=poll.title)
    is_head_count, is_open = len(poll.days) == 1, poll.state == "open"
    invitation = say("poll.asks_who" if is_head_count else "poll.asks_when", name=poll.organiser_name)
    facts = (
        (say("card.restaurant"), poll.restaurant or ""),
        (say("card.time"), "" if poll.minute is None else clock_time(poll.minute)),
        (say("poll.deadline"), deadline_text(say, book, poll) if is_open else ""),
    )
    return Card(
        invitation if is_open else say("poll.is_closed", name=poll.organiser_name),
        title=poll.title,
        facts=tuple((label, value) for label, value in facts if value),
        sections=standings(say, book, poll),
        footer=say("poll.how_to_count" if is_head_count else "poll.how_to_vote") if is_open else "",
        buttons=(*_answer_buttons(say, poll), book_button(say, poll)) if is_open else (),
        choices=_answer_lists(say, poll) if is_open and len(poll.days) > _MOST_DAYS_AS_BUTTONS else (),
    )


def with_answer_buttons(say: Catalogue, poll: Poll, ballot: Ballot, card: Card) -> Card:
    """Those of the poll's card that would change this person's answers."""
    given = {_vote_button(say, poll, answer, day).id for day, answer in ballot.answers.items()}
    if len(set(ballot.answers.values())) == 1 and ballot.answers.keys() >= set(poll.days):
        given.add(button(TapVote(poll.code, ballot.answers[poll.days[0]]), "").id)
    buttons = tuple(each for each in _answer_buttons(say, poll) if each.id not in given)
    lists = _answer_lists(say, poll) if len(poll.days) > _MOST_DAYS_AS_BUTTONS else ()
    return replace(card, buttons=(*buttons, *card.buttons), choices=lists)


def standings(say: Catalogue, book: Book, poll: Poll) -> tuple[Section, ...]:
    leaders = poll.winners(book.today(poll.restaurant)) if len(poll.days) > 1 else []
    room = _ROOM_FOR_NAMES // len(poll.days)
    sections = []
    for day in poll.days:
        heading = (
            cards.day_text(say, book.now, day),
            cards.party(say, poll.heads(day)),
            _table(say, book, poll, day),
            say("poll.leads") if leaders == [day] else "",
        )
        lines = (
            f"{mark} {names(say, ((b.name, b.guests) for b in ballots), room // (2 if answer == 'yes' else 4))}"
            for answer, mark in MARKS.items()
            if (ballots := poll.saying(answer, day))
        )
        sections.append(Section(" · ".join(filter(None, heading)), "\n".join(lines) or say("poll.nobody")))
    return tuple(sections)


def own_answers(say: Catalogue, book: Book, poll: Poll, ballot: Ballot) -> str:
    answered = (
        f"{cards.day_text(say, book.now, day)} {MARKS[ballot.answers[day]]}"
        for day in poll.days
        if day in ballot.answers
    )
    return say.sentences(
        say("poll.your_answers", answers=say.listing(answered)) if ballot.answers else "",
        say("group.your_guests", count=ballot.guests) if ballot.guests else "",
    )


def days_text(say: Catalogue, book: Book, days: Iterable[date]) -> str:
    return say.all_of(cards.day_text(say, book.now, day) for day in days)


def deadline_text(say: Catalogue, book: Book, poll: Poll) -> str:
    if not poll.deadline:
        return ""
    local = poll.deadline.astimezone(book.zone_of(poll.restaurant))
    return cards.moment(say, book.now, local.date(), local.hour * 60 + local.minute)


def book_button(say: Catalogue, poll: Poll) -> Button:
    return button(BookWinner(poll.code), say("poll.button.book" if len(poll.days) == 1 else "poll.button.winner"))


def has_table(book: Book, poll: Poll, day: date) -> bool:
    return _no_table(book, poll, day) is None


def _table(say: Catalogue, book: Book, poll: Poll, day: date) -> str:
    """Empty for a restaurant whose tables the bot does not know."""
    return say(f"poll.table.{_no_table(book, poll, day) or 'free'}") if book.directory.find(poll.restaurant) else ""


def _no_table(book: Book, poll: Poll, day: date) -> str | None:
    """Why not, as a key under `poll.table`."""
    size, venue = max(poll.heads(day), 1), book.directory.find(poll.restaurant)
    if refusal := check_fields(book, Actor(poll.organiser), Request(poll.restaurant, day, poll.minute, size)):
        known = {"closed_day": "closed", "closed_hour": "closed", "full": "full", "too_large": "full"}
        return known.get(refusal.reason, "not_bookable")
    if venue and poll.minute is None:
        free = Floor.load(book.tx, venue, day).free_times(size)
        return None if any(poll.hours[0] <= minute < poll.hours[1] for minute in free) else "full"
    return None


def _answer_buttons(say: Catalogue, poll: Poll) -> tuple[Button, ...]:
    guest = button(AddPollGuest(poll.code, 1), say("group.button.guest"))
    if len(poll.days) == 1:
        return (*(button(TapVote(poll.code, answer), say(f"poll.button.{answer}")) for answer in MARKS), guest)
    by_day = poll.days if len(poll.days) <= _MOST_DAYS_AS_BUTTONS else ()
    return (
        *(_vote_button(say, poll, answer, day) for day in by_day for answer in MARKS),
        button(TapVote(poll.code, "yes"), say("poll.button.all"), "primary"),
        button(TapVote(poll.code, "no"), say("poll.button.none")),
        guest,
    )


def _answer_lists(say: Catalogue, poll: Poll) -> tuple[Choice, ...]:
    return tuple(
        Choice(f"{mark} {say(f'poll.list.{answer}')}", tuple(_vote_button(say, poll, answer, d) for d in poll.days))
        for answer, mark in MARKS.items()
    )


def _vote_button(say: Catalogue, poll: Poll, answer: Answer, day: date) -> Button:
    return button(TapVote(poll.code, answer, day.isoformat()), f"{MARKS[answer]} {say.day(day)}")
