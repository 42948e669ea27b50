"""Changing, cancelling and listing the bookings that a guest already has."""

from collections.abc import Sequence
from dataclasses import replace

from core.book import reservations
from core.book.booking import Booking
from core.booking import draft as drafts
from core.booking import focus
from core.booking.asking import show
from core.booking.draft import Draft
from core.booking.group import is_member
from core.booking.request import advance
from core.flows.turn import Turn
from core.messages import Button, Card, Section
from core.reading.reading import Reading
from core.replies import cards
from core.replies.outcomes import cancellation

MOST_BUTTONS = 10


def begin(turn: Turn, draft: Draft, reading: Reading) -> None:
    """Find the booking that the words mean, or ask which."""
    if reading.code:
        booking = None if draft.by_staff else focus.owned(turn, reading.code)
        if booking is None and (booking := focus.staffed(turn, reading.code)):
            draft, turn.private = replace(draft, by_staff=True), True
        if booking:
            _proceed(turn, draft, booking, reading)
        else:
            turn.answer(turn.say("lookup.not_found", code=reading.code))
        return
    mine = focus.own(turn)
    if not mine:
        turn.answer(turn.say("lookup.none"))
        return
    described = _description(draft, reading)
    if described.gives_details:
        found = focus.matching(turn, mine, described)
        if not found and len(mine) == 1 and draft.purpose == "modify" and not reading.which_dates:
            found = mine
    else:
        found = focus.here(turn, mine) if draft.purpose == "modify" or turn.place.thread else []
        found = found or mine
    if len(found) == 1:
        _proceed(turn, draft, found[0], reading)
    else:
        _ask_which(turn, replace(draft, held_over=reading), found or mine, matched=bool(found))


def choose(turn: Turn, draft: Draft, reading: Reading) -> None:
    """Take the answer to "which booking?"."""
    mine = focus.own(turn)
    listed = [booking for offer in draft.offers for booking in mine if booking.code == offer.code]
    described = replace(reading, dates=reading.which_dates or reading.dates, times=reading.which_times or reading.times)
    found = focus.matching(turn, mine if reading.code else listed, described)
    held = draft.held_over or Reading()
    held = replace(held, notes=held.notes + reading.notes, restaurant=None)
    if len(found) == 1 and (reading.code or described.gives_details or "yes" in reading.acts):
        says_the_change_too = reading.which_dates or reading.which_times
        _proceed(turn, draft, found[0], replace(reading, notes=held.notes) if says_the_change_too else held)
    elif mine:
        _ask_which(turn, replace(draft, held_over=held), found or listed or mine, matched=bool(found))
    else:
        drafts.drop(turn, draft)
        turn.answer(turn.say("lookup.none"))


def read_back_cancel(turn: Turn, draft: Draft, booking: Booking) -> None:
    say = turn.say
    if refusal := reservations.check_cancel(turn.book, turn.actor(draft.by_staff), booking):
        drafts.drop(turn, draft)
        turn.refuse(refusal, booking)
        return
    draft = drafts.keep(turn, replace(draft, was=None).about(booking), "confirm")
    buttons = (
        Button(f"yes:{draft.token}", say("button.cancel_booking"), "danger"),
        Button(f"drop:{draft.token}", say("button.keep_booking")),
    )
    text = say("cancel.read_back_waitlist" if booking.status == "waitlisted" else "cancel.read_back")
    turn.answer(cards.booking_card(say, turn.now, booking, text, *buttons))


def cancel(turn: Turn, draft: Draft, booking: Booking) -> None:
    say = turn.say
    if not booking.live or booking.terms != draft.terms or (booking.status == "seated" and not draft.by_staff):
        if booking.live:
            turn.asides.append(say("change.meanwhile"))
        read_back_cancel(turn, draft, booking)
        return
    drafts.drop(turn, draft)
    if event := turn.accepted(reservations.cancel(turn.book, turn.actor(draft.by_staff), booking), booking):
        turn.answer(cancellation(say, turn.now, event, len(focus.own(turn))))


def list_own(turn: Turn, reading: Reading) -> None:
    say = turn.say
    turn.flow, turn.private = "lookup", True
    if reading.code:
        booking = focus.owned(turn, reading.code) or focus.staffed(turn, reading.code)
        found = [booking] if booking else []
    else:
        joined = [booking for booking in focus.tied(turn) if is_member(turn.user, booking)]
        mine = sorted((*focus.own(turn), *joined), key=lambda booking: booking.starts_at)
        found = focus.matching(turn, mine, reading) or mine
    if not found:
        turn.answer(say("lookup.not_found", code=reading.code) if reading.code else say("lookup.none"))
        return
    sections = tuple(Section(cards.line(say, turn.now, booking), _particulars(turn, booking)) for booking in found)
    buttons = tuple(
        Button(f"cancel:{booking.code}", say("button.cancel_code", code=booking.code))
        for booking in found[:MOST_BUTTONS]
        if booking.live and booking.owner == turn.user
    )
    turn.answer(Card(say("lookup.heading", count=len(found)), sections=sections, buttons=buttons))


def _particulars(turn: Turn, booking: Booking) -> str:
    if is_member(turn.user, booking):  # the owner's notes and code are not a member's to see
        return turn.say("lookup.joined", name=booking.guest_name, status=turn.say(f"status.{booking.status}"))
    notes = cards.note_facts(turn.say, booking.notes, read=booking.allergies_read)
    status = f"{booking.code} · {turn.say(f'status.{booking.status}')}"
    return "\n".join((status, *(f"{label}: {value}" for label, value in notes)))


def _description(draft: Draft, reading: Reading) -> Reading:
    """In a cancellation every detail describes the booking; in a change, most are what it should become."""
    if draft.purpose == "cancel":
        dates, times = reading.which_dates or reading.dates, reading.which_times or reading.times
        return Reading(restaurant=reading.restaurant, dates=dates, times=times, span=reading.span)
    return Reading(restaurant=reading.restaurant, dates=reading.which_dates, times=reading.which_times)


def _proceed(turn: Turn, draft: Draft, booking: Booking, reading: Reading) -> None:
    if draft.purpose == "cancel":
        read_back_cancel(turn, draft, booking)
    else:
        advance(turn, draft.about(booking), reading)


def _ask_which(turn: Turn, draft: Draft, bookings: Sequence[Booking], *, matched: bool) -> None:
    say = turn.say
    turn.private = True
    lines = (f"{n}. {cards.line(say, turn.now, booking)} ({booking.code})" for n, booking in enumerate(bookings, 1))
    question = say.sentences("" if matched else say("lookup.no_match"), say(f"lookup.which_to_{draft.purpose}"))
    offers = [(cards.moment(say, turn.now, b.day, b.minute), Reading(code=b.code)) for b in bookings]
    show(turn, draft, Card("\n".join((question, *lines))), ["booking"], offers)
