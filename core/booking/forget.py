""" "Forget me": erases what is known of a user. The venue keeps its figures."""

from dataclasses import replace

from core.booking import cards, focus, group, outcome
from core.booking import draft as drafts
from core.booking.booking import FORGOTTEN, Booking, Call, Group
from core.booking.draft import Draft
from core.messages import Button, Card, Place
from core.turn import Turn


def read_back(turn: Turn) -> None:
    say = turn.say
    turn.flow, turn.private = "help", True
    draft = drafts.keep(turn, Draft(turn.user, turn.place, "forget", terms=_terms(turn)), "confirm")
    lines = [cards.line(turn, say, booking) for booking in focus.own(turn) if booking.status != "seated"]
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
    say, user = turn.say, turn.user
    to_phone = []
    # Places on the waitlist go first, or the guest's own table could be offered to them.
    for mine in sorted(focus.own(turn), key=lambda booking: booking.status != "waitlisted"):
        if (booking := turn.tx.bookings.get(mine.code)) and booking.status != "seated":
            outcome.end(turn, replace(booking, guest_name="", notes=()), "cancelled", "cancelled")
            if booking.call and booking.call.restaurant_knows:
                to_phone.append(say("cancel.must_phone", restaurant=booking.restaurant))
    for joined in focus.tied(turn):
        if (booking := turn.tx.bookings.get(joined.code)) and group.is_member(user, booking):
            group.without(turn, booking, user)
    turn.tx.bookings.save(*(_nameless(booking, user) for booking in turn.tx.bookings.involving(user)))
    turn.tx.erase(user)
    turn.answer(say.sentences(say("forget.done"), *to_phone), private=True)


def _terms(turn: Turn) -> str:
    return " ".join(booking.code for booking in focus.own(turn))


def _nameless(booking: Booking, user: str) -> Booking:
    if booking.group:
        booking = replace(booking, group=Group(tuple(m for m in booking.group.members if m.user != user)))
    if (call := booking.call) and user == booking.owner:
        booking = replace(booking, call=Call(restaurant_knows=call.restaurant_knows))
    elif call and user == call.caller:
        booking = replace(booking, call=replace(call, caller=None, caller_name="", confirmed_by=""))
    elif call and user == call.volunteer:
        booking = replace(booking, call=replace(call, volunteer=None, volunteer_name=""))
    if booking.owner != user:
        return booking
    booking = replace(booking, owner=FORGOTTEN, place=Place(booking.place.platform, ""))
    # What a member of staff wrote down for a guest is that guest's, and stays.
    return booking if booking.by_staff else replace(booking, guest_name="", notes=())
