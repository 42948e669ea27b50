""" "Forget me": erases what is known of a user. The venue keeps its figures."""

from core.book import erasure
from core.booking import draft as drafts
from core.booking import focus
from core.booking.draft import Draft
from core.flows.turn import Turn
from core.messages import Button, Card
from core.replies import cards


def read_back(turn: Turn) -> None:
    say = turn.say
    turn.flow, turn.private = "help", True
    draft = drafts.keep(turn, Draft(turn.user, turn.place, "forget", terms=_terms(turn)), "confirm")
    lines = [cards.line(say, turn.now, booking) for booking in focus.own(turn) if booking.status != "seated"]
    text = say.sentences(say("forget.read_back"), say("forget.cancels", count=len(lines)) if lines else "")
    buttons = (
        Button(f"yes:{draft.token}", say("button.forget"), "danger"),
        Button(f"drop:{draft.token}", say("button.discard")),
    )
    turn.answer(Card("\n".join((text, *lines)), buttons=buttons))


def erase(turn: Turn, draft: Draft) -> None:
    if draft.terms != _terms(turn):
        read_back(turn)
        return
    say = turn.say
    ended = (event.booking for event in erasure.erase(turn.book, turn.actor()))
    to_phone = [say("cancel.must_phone", restaurant=b.restaurant) for b in ended if b.call and b.call.restaurant_knows]
    turn.answer(say.sentences(say("forget.done"), *to_phone), private=True)


def _terms(turn: Turn) -> str:
    return " ".join(booking.code for booking in focus.own(turn))
