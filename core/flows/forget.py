""" "Forget me"."""

from core.book import erasure, polls
from core.dialogue.commands import Affirm, Discard, ForgetMe
from core.dialogue.conversation import Option
from core.dialogue.frames import Erasure
from core.flows import traces
from core.flows.live_cards import redraw_poll
from core.flows.turn import Prompt, Turn
from core.messages import Card
from core.replies import cards


def start(turn: Turn, _: ForgetMe) -> None:
    turn.enter("help")
    turn.push(Erasure())


def ask(turn: Turn, _: Erasure) -> Prompt:
    say, bookings = turn.say, erasure.to_be_cancelled(turn.book, turn.user)
    organises = any(poll.organiser == turn.user for poll in polls.open_polls_of(turn.tx, turn.user))
    text = say.sentences(
        say("forget.read_back"),
        say("poll.forget_drops_it") if organises else "",
        say("forget.cancels", count=len(bookings)) if bookings else "",
    )
    card = Card("\n".join((text, *(cards.line(say, turn.now, booking) for booking in bookings))))
    options = Option(say("button.forget"), (Affirm(),), "danger"), Option(say("button.discard"), (Discard(),))
    return Prompt(Erasure(tuple(booking.code for booking in bookings)), card, ("confirm",), options, private=True)


def confirm(turn: Turn, frame: Erasure) -> None:
    """If their bookings are no longer those that were shown, the question stays open and is asked afresh."""
    if frame.codes != tuple(booking.code for booking in erasure.to_be_cancelled(turn.book, turn.user)):
        return
    say, theirs = turn.say, traces.Traces.of(turn.book, turn.user, turn.name)
    ended = (event.booking for event in erasure.erase(turn.book, turn.actor()))
    to_phone = [say("cancel.must_phone", restaurant=b.restaurant) for b in ended if b.call and b.call.restaurant_knows]
    traces.remove(turn.book, theirs)
    for poll in polls.forget(turn.tx, turn.user):
        redraw_poll(turn, poll)
    turn.stack.clear()
    turn.erased = True
    turn.answer(say.sentences(say("forget.done"), *to_phone), private=True)
