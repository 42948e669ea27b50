""" "Forget me"."""

from dataclasses import replace
from datetime import timedelta

from core.book import erasure
from core.dialogue.commands import Affirm, Discard, ForgetMe
from core.dialogue.conversation import Conversation, Option, Transcript
from core.dialogue.frames import Draft, Erasure
from core.flows.turn import Prompt, Turn
from core.messages import Card
from core.replies import cards


def start(turn: Turn, _: ForgetMe) -> None:
    turn.enter("help")
    turn.push(Erasure())


def ask(turn: Turn, _: Erasure) -> Prompt:
    say, bookings = turn.say, erasure.to_be_cancelled(turn.book, turn.user)
    text = say.sentences(say("forget.read_back"), say("forget.cancels", count=len(bookings)) if bookings else "")
    card = Card("\n".join((text, *(cards.line(say, turn.now, booking) for booking in bookings))))
    options = Option(say("button.forget"), (Affirm(),), "danger"), Option(say("button.discard"), (Discard(),))
    return Prompt(Erasure(tuple(booking.code for booking in bookings)), card, ("confirm",), options, private=True)


def confirm(turn: Turn, frame: Erasure) -> None:
    """If their bookings are no longer those that were shown, the question stays open and is asked afresh."""
    if frame.codes != tuple(booking.code for booking in erasure.to_be_cancelled(turn.book, turn.user)):
        return
    say = turn.say
    ended = (event.booking for event in erasure.erase(turn.book, turn.actor()))
    to_phone = [say("cancel.must_phone", restaurant=b.restaurant) for b in ended if b.call and b.call.restaurant_knows]
    _leave_colleagues_drafts(turn)
    turn.stack.clear()
    turn.erased = True
    turn.answer(say.sentences(say("forget.done"), *to_phone), private=True)


def _leave_colleagues_drafts(turn: Turn) -> None:
    """A note that they put on somebody else's unconfirmed booking is in that person's conversation."""
    for theirs in Conversation.open_in(turn.tx, f"{turn.place.platform}:"):
        stack = tuple(
            replace(question, frame=replace(frame, notes=kept), options=(), asking=(), token="")
            if isinstance(frame := question.frame, Draft)
            and (kept := tuple(note for note in frame.notes if note.author != turn.user)) != frame.notes
            else question
            for question in theirs.stack
        )
        if stack != theirs.stack:
            replace(theirs, stack=stack).save(turn.tx)
            Transcript().save(turn.tx, theirs, timedelta())
