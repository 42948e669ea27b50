"""An owner offers a booking or a poll to a colleague, and it is theirs when they accept."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal

from core import outbox
from core.book.booking import Booking
from core.book.hand_over import take_over
from core.book.invitations import Invitation
from core.book.polls import Poll
from core.dialogue.buttons import button
from core.dialogue.commands import Command
from core.dialogue.team_commands import AnswerHandOver, OfferBooking, OfferPoll
from core.flows.poll.access import find_own, store
from core.flows.routes import Handler
from core.flows.turn import Turn
from core.messages import Card, Place, Reply, alias
from core.replies import cards
from core.replies.calendar import with_calendar
from core.replies.poll_card import days_text

OPEN_FOR = timedelta(days=7)


def offer_booking(turn: Turn, command: OfferBooking) -> None:
    turn.enter("modify")
    booking = turn.book.find(turn.actor(), command.code)
    if booking is None or not booking.live or booking.ends_at <= turn.now:
        turn.answer(turn.say("lookup.not_found"))
        return
    text = turn.say("hand_over.offer_booking", name=turn.name)
    _offer(turn, "booking", booking.code, command.people, Card(text, facts=cards.facts(turn.say, turn.now, booking)))


def offer_poll(turn: Turn, command: OfferPoll) -> None:
    if poll := find_own(turn, command.code):
        text = turn.say("hand_over.offer_poll", name=turn.name, days=days_text(turn.say, turn.book, poll.days))
        _offer(turn, "poll", poll.code, command.people, Card(text))


def answer(turn: Turn, command: AnswerHandOver) -> None:
    """The giver's own "no" withdraws the offer."""
    say, offer = turn.say, turn.tx.records.get(Invitation, command.code)
    turn.enter("poll" if offer and offer.to == "poll" else "modify")
    if offer is None:
        turn.answer(say("hand_over.gone"), private=True)
    elif turn.user == offer.giver and not command.accept:
        _end(turn, offer)
        turn.answer(say("hand_over.withdrawn"), private=True)
    elif turn.user != offer.user:
        turn.answer(say("talk.not_your_button"), private=True)
    elif not command.accept:
        _end(turn, offer)
        turn.answer(say("hand_over.declined", name=turn.name, giver=offer.giver_name))
        _tell_giver(turn, offer, say("hand_over.declined", name=turn.name, giver=offer.giver_name))
    elif offer.to == "poll":
        _take_poll(turn, offer, turn.tx.records.get(Poll, offer.code))
    else:
        _take_booking(turn, offer, turn.tx.bookings.get(offer.code))


def _offer(
    turn: Turn, what: Literal["booking", "poll"], code: str, people: tuple[tuple[str, str], ...], card: Card
) -> None:
    say, others = turn.say, [person for person in dict.fromkeys(people) if person[1] != turn.user]
    if len(others) != 1:
        turn.answer(say("hand_over.to_whom"))
        return
    name, user = others[0]
    if earlier := turn.tx.records.get(Invitation, code):
        _end(turn, earlier)
    accept, decline = AnswerHandOver(code, accept=True), AnswerHandOver(code, accept=False)
    buttons = button(accept, say("hand_over.button.accept"), "primary"), button(decline, say("button.pass"))
    reply = Reply(turn.place, replace(card, buttons=buttons), ping=user, asks=True, about=(alias(turn.user),))
    if not turn.place.thread:  # the colleague cannot see this conversation
        reply = replace(reply, place=Place.direct(user), only_for=user, ping=None)
    offer = Invitation(what, code, user, reply.place, turn.post(reply), turn.user, turn.name, turn.place)
    offer.save(turn.tx, until=turn.now + OPEN_FOR)
    withdraw = button(decline, say("hand_over.button.withdraw"))
    turn.answer(Card(say("hand_over.asked", name=name), buttons=(withdraw,)), private=True)


def _take_booking(turn: Turn, offer: Invitation, booking: Booking | None) -> None:
    say = turn.say
    if booking is None or booking.owner != offer.giver:
        _end(turn, offer)
        turn.answer(say("hand_over.gone"), private=True)
    elif event := turn.accepted(take_over(turn.book, turn.actor(), booking, offer.giver_name), booking):
        taken, done = event.booking, say("hand_over.booking_taken", name=turn.name, giver=offer.giver_name)
        is_known_by_the_old_name = taken.call and taken.call.restaurant_knows and taken.guest_name != booking.guest_name
        name = say("hand_over.old_name", restaurant=taken.restaurant, giver=offer.giver_name)
        standing = say("hand_over.table_stays") if taken.status == "confirmed" else cards.standing(say, taken)
        text = say.sentences(done, standing, name if is_known_by_the_old_name else "")
        _end(turn, offer)
        turn.focus_on(taken)
        turn.answer(with_calendar(cards.booking_card(say, turn.now, taken, text), taken, turn.now))
        _tell_giver(turn, offer, done)


def _take_poll(turn: Turn, offer: Invitation, poll: Poll | None) -> None:
    _end(turn, offer)
    if poll is None or not poll.undecided or poll.organiser != offer.giver:
        turn.answer(turn.say("hand_over.gone"), private=True)
        return
    own = poll.ballot(turn.user, turn.name)
    answers = {day: own.answers.get(day, "yes") for day in poll.days} if not own.answers else own.answers
    notes = tuple(note if note.author else note.by(offer.giver, offer.giver_name) for note in poll.notes)
    store(turn, replace(poll, organiser=turn.user, notes=notes).with_ballot(replace(own, answers=answers)))
    done = turn.say("hand_over.poll_taken", name=turn.name, giver=offer.giver_name)
    turn.answer(done)
    _tell_giver(turn, offer, done)


def _end(turn: Turn, offer: Invitation) -> None:
    offer.close(turn.tx)
    turn.after_reply.append(lambda _: outbox.retire(turn.tx, offer.card))


def _tell_giver(turn: Turn, offer: Invitation, text: str) -> None:
    if offer.asked_in == turn.place:
        turn.ping = offer.giver
    elif offer.asked_in:
        turn.post(Reply(offer.asked_in, Card(text), only_for=offer.giver, about=(alias(turn.user),)))


COMMANDS: dict[type[Command], Handler] = {OfferBooking: offer_booking, OfferPoll: offer_poll, AnswerHandOver: answer}
