"""Cards that are posted once and then edited in place: a poll's, and a group dinner's."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from core.book.booking import Booking
from core.book.polls import Poll
from core.catalogue import catalogue
from core.flows.turn import Turn, UnitOfWork
from core.messages import Card, Place, Reply, alias
from core.outbox import retire_all
from core.replies.poll_card import poll_card
from core.replies.roll_call import dinner_subject, roll_call


@dataclass(frozen=True)
class GroupCard:
    """A dinner's card has been posted. Release 0.1.0 posted a new one each time, which cannot be edited."""

    kind: ClassVar[str] = "group_card"

    place: Place


def show_poll(turn: Turn, poll: Poll) -> None:
    _answer_with(turn, f"poll:{poll.code}", poll_card(catalogue(poll.language), turn.book, poll))


def redraw_poll(work: UnitOfWork, poll: Poll) -> None:
    card, about = poll_card(catalogue(poll.language), work.book, poll), tuple(alias(b.user) for b in poll.ballots)
    work.post(Reply(poll.place, card, replaces=f"poll:{poll.code}", about=about))
    if poll.state != "closed":
        retire_all(work.tx, poll_subject(poll))


def poll_subject(poll: Poll) -> str:
    """That of the message with a closed poll's result, whose button books it."""
    return f"poll_result:{poll.code}"


def show_group(turn: Turn, booking: Booking) -> None:
    """From now on, this is the copy that is kept up to date."""
    _answer_with(turn, _remember(turn, booking), roll_call(catalogue(booking.language), turn.now, booking))


def redraw_group(work: UnitOfWork, was: Booking | None, booking: Booking) -> None:
    say, ref = catalogue(booking.language), f"group:{booking.code}"
    card, about = roll_call(say, work.now, booking), tuple(map(alias, booking.people))
    if not booking.live:
        retire_all(work.tx, dinner_subject(booking))
    if not (posted := work.tx.records.get(GroupCard, ref)):
        if booking.expected and (was is None or was.members != booking.members or not was.expected):
            work.post(Reply(booking.place, card, ref=_remember(work, booking), about=about))
    elif was is None or card != roll_call(say, work.now, was):
        work.post(Reply(posted.place, card, replaces=ref, about=about))


def _remember(work: UnitOfWork, booking: Booking) -> str:
    ref = f"group:{booking.code}"
    work.tx.records.put(ref, GroupCard(booking.place), until=booking.ends_at + timedelta(days=365))
    return ref


def _answer_with(turn: Turn, ref: str, card: Card) -> None:
    """An edit would wipe out whatever else the turn has to say, so then the card is a message of its own."""
    if turn.stack or turn.outcomes or turn.private:
        turn.post(Reply(turn.place, card, ref=ref, about=(alias(turn.user),)))
        turn.asks_again = True
    else:
        turn.answer(card)
        turn.ref = ref
