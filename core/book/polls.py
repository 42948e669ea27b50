"""Polls for the day of a dinner. A poll with one day is a head count."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import ClassVar, Literal

from core.book.booking import Member
from core.book.notes import Notes
from core.book.venue import DAY
from core.messages import Place
from core.store import Transaction

Answer = Literal["yes", "maybe", "no"]

MOST_DAYS = 10
CLOSE = "close_poll"
"""The timer for a deadline."""
_KEEP_AFTER = timedelta(days=8)


@dataclass(frozen=True)
class Ballot:
    user: str
    name: str
    answers: Mapping[date, Answer] = field(default_factory=dict)
    guests: int = 0
    diet: Notes = ()
    """Never shown on the card. It goes on the booking with its voter."""
    message: str = ""
    """The id of the last message that answered."""
    before: Mapping[date, Answer] = field(default_factory=dict)
    """The answers without that message, in case it is edited."""

    @property
    def member(self) -> Member:
        return Member(self.user, self.name, self.diet, guests=self.guests)


@dataclass(frozen=True)
class Poll:
    kind: ClassVar[str] = "poll"

    code: str
    place: Place
    organiser: str
    language: str
    days: tuple[date, ...]
    ballots: tuple[Ballot, ...]
    """In the order of people's first answers. The organiser always has one."""
    title: str = ""
    restaurant: str | None = None
    minute: int | None = None
    hours: tuple[int, int] = (0, 2 * DAY)
    """Where to look for a table while there is no time: the evening, for a dinner."""
    notes: Notes = ()
    """The organiser's wishes for the booking."""
    deadline: datetime | None = None
    state: Literal["open", "closed", "booked", "dropped"] = "open"
    booked_day: date | None = None
    latest: Mapping[date, Answer] = field(default_factory=dict)
    """The last answer that anybody typed, for "same here"."""

    @property
    def undecided(self) -> bool:
        return self.state in ("open", "closed")

    @property
    def organiser_name(self) -> str:
        return self.ballot(self.organiser).name

    def ballot(self, user: str, name: str = "") -> Ballot:
        return next((ballot for ballot in self.ballots if ballot.user == user), Ballot(user, name))

    def with_ballot(self, ballot: Ballot) -> "Poll":
        ballots = {each.user: each for each in self.ballots} | {ballot.user: ballot}
        return replace(self, ballots=tuple(ballots.values()))

    def saying(self, answer: Answer, day: date) -> list[Ballot]:
        return [ballot for ballot in self.ballots if ballot.answers.get(day) == answer]

    def heads(self, day: date) -> int:
        """The yes votes and their guests."""
        return sum(1 + ballot.guests for ballot in self.saying("yes", day))

    def winners(self, today: date) -> list[date]:
        """The coming days that most people can make. Guests have no vote."""
        votes = {day: len(self.saying("yes", day)) for day in self.days if day >= today}
        return [day for day, count in votes.items() if count and count == max(votes.values())]


@dataclass(frozen=True)
class PollHere:
    """The latest poll of a thread."""

    kind: ClassVar[str] = "poll_here"

    code: str


def new_code() -> str:
    return secrets.token_hex(5)


def poll_in(tx: Transaction, place: Place) -> Poll | None:
    """The thread's poll, until it has been booked or dropped."""
    here = tx.records.get(PollHere, place.key) if place.thread else None
    poll = tx.records.get(Poll, here.code) if here else None
    return poll if poll and poll.undecided else None


def open_polls_of(tx: Transaction, user: str) -> list[Poll]:
    """Those that the user organises or has answered, and that are not yet booked. The soonest is first."""
    theirs = (poll for poll in tx.records.all(Poll) if any(ballot.user == user for ballot in poll.ballots))
    return sorted((poll for poll in theirs if poll.undecided), key=lambda poll: poll.days)


def save(tx: Transaction, poll: Poll) -> None:
    """With its deadline's timer. It is kept until a week after its last day."""
    was = tx.records.get(Poll, poll.code)
    until = datetime.combine(max(poll.days), time(), UTC) + _KEEP_AFTER
    tx.records.put(poll.code, poll, until=until)
    if was is None or (was.days != poll.days and poll.undecided):
        tx.records.put(poll.place.key, PollHere(poll.code), until=until)
    before, after = (each.deadline if each and each.state == "open" else None for each in (was, poll))
    if before != after:
        tx.jobs.withdraw(key := f"{CLOSE}:{poll.code}")
        if after:
            tx.jobs.add(CLOSE, poll.place.platform, {"code": poll.code}, key=key, due=after.astimezone(UTC))


def forget(tx: Transaction, user: str) -> list[Poll]:
    """Take the user out of every poll, and drop those that they organise. Gives the polls as they are now."""
    changed = []
    for poll in tx.records.all(Poll):
        others = tuple(ballot for ballot in poll.ballots if ballot.user != user)
        if poll.organiser == user:
            state: Literal["booked", "dropped"] = "booked" if poll.state == "booked" else "dropped"
            changed.append(replace(poll, organiser="", title="", notes=(), ballots=(), state=state))
        elif others != poll.ballots:
            changed.append(replace(poll, ballots=others, notes=tuple(n for n in poll.notes if n.author != user)))
    for poll in changed:
        save(tx, poll)
    return changed
