"""Getting an unlisted restaurant phoned: who calls, and what the restaurant said."""

from dataclasses import replace

from core.booking import cards, focus, ledger, outcome
from core.booking import draft as drafts
from core.booking.booking import Booking, Call
from core.booking.calendar import with_calendar
from core.booking.call_sheet import send_sheet, sheet_card
from core.booking.draft import Draft
from core.booking.merge import added, merge
from core.booking.proposal import at
from core.booking.rules import refusal_of
from core.catalogue import catalogue
from core.messages import Button, Card, Reply
from core.reading.reading import Reading
from core.turn import Desk, Turn


def may_record(turn: Turn, booking: Booking) -> bool:
    return booking.call is not None and turn.user in (booking.owner, booking.call.caller)


def claim(turn: Turn, booking: Booking) -> None:
    """The owner may always take the call. Anybody else needs the owner's leave, as the sheet holds allergies."""
    say, call = turn.say, booking.call
    turn.flow = "modify"
    if call is None or (booking.status != "requested" and not may_record(turn, booking)):
        turn.answer(say("call.not_needed"), private=True)
    elif may_record(turn, booking):
        if call.caller != turn.user:
            mine = replace(call, caller=turn.user, caller_name=turn.name, volunteer=None, volunteer_name="")
            booking = ledger.write(turn, replace(booking, call=mine), "claimed")
        turn.answer(sheet_card(turn, say, booking), private=True)
    elif call.caller or call.volunteer:
        turn.answer(say("call.taken", name=call.caller_name or call.volunteer_name), private=True)
    else:
        offered = replace(call, volunteer=turn.user, volunteer_name=turn.name)
        booking = ledger.write(turn, replace(booking, call=offered), "volunteered")
        theirs = catalogue(booking.language)
        buttons = (
            Button(f"let:{booking.code}:{drafts.mark(turn.user)}", theirs("button.let_call"), "primary"),
            Button(f"refuse:{booking.code}:{drafts.mark(turn.user)}", theirs("button.pass")),
        )
        card = Card(theirs("call.volunteer", name=turn.name, restaurant=booking.restaurant), buttons=buttons)
        ledger.ask_owner(turn, booking, card, turn.message.via)


def answer_volunteer(turn: Turn, booking: Booking, *, accept: bool) -> None:
    say, call = turn.say, booking.call
    turn.flow = "modify"
    if not call or not call.volunteer or booking.status != "requested":
        turn.answer(say("talk.outdated"), private=True)
        return
    settled = replace(call, volunteer=None, volunteer_name="")
    if accept:
        settled = replace(settled, caller=call.volunteer, caller_name=call.volunteer_name)
    booking = ledger.write(turn, replace(booking, call=settled), "caller_accepted" if accept else "caller_refused")
    turn.answer(say("call.accepted" if accept else "call.refused", name=call.volunteer_name))
    if accept:
        focus.tie(turn, call.volunteer, booking)
        send_sheet(turn, booking, call.volunteer)


def record_time(turn: Turn, booking: Booking, reading: Reading, *, agreed: bool) -> None:
    """The restaurant said yes, maybe to another time. A time that it only offered is not yet a table."""
    say = turn.say
    turn.flow = "modify"
    asked = Draft(turn.user, turn.place, "call_time").about(booking)
    draft = merge(turn, asked, reading)
    if draft.missing or refusal_of(turn, draft, booking) or (not agreed and draft.substance == asked.substance):
        ask_time(turn, booking)
        return
    assert booking.call and draft.day and draft.minute is not None and draft.party_size
    call = replace(booking.call, volunteer=None, volunteer_name="", confirmed_by=turn.name if agreed else "")
    updated = replace(
        at(booking, None, draft.day, draft.minute),
        status="confirmed" if agreed else "requested",
        party_size=draft.party_size,
        notes=added(booking.notes, draft.notes),
        call=replace(call, restaurant_knows=call.restaurant_knows or agreed),
    )
    updated = ledger.write(turn, updated, "restaurant_confirmed" if agreed else "restaurant_offered")
    if agreed:
        card = cards.booking_card(turn, say, updated, cards.standing(say, updated), was=booking)
    else:
        taken = Button(f"rang_yes:{updated.code}:{updated.terms}", say("button.rang_yes"), "primary")
        card = cards.booking_card(turn, say, updated, say("call.offered"), taken, was=booking)
    _report(turn, updated, card)


def ask_time(turn: Turn, booking: Booking) -> None:
    turn.flow = "modify"
    drafts.keep(turn, Draft(turn.user, turn.place, "call_time").about(booking), "time")
    turn.answer(turn.say("call.which_time"), private=turn.place != booking.place)


def record_declined(turn: Turn, booking: Booking) -> None:
    say = turn.say
    turn.flow = "modify"
    call = booking.call or Call()
    ended = outcome.end(turn, booking, "declined", "restaurant_declined")
    text = say.sentences(
        say("call.declined", restaurant=booking.restaurant), say("call.earlier_table") if call.restaurant_knows else ""
    )
    _report(turn, ended, cards.booking_card(turn, say, ended, text))


def nudge(desk: Desk, booking: Booking) -> None:
    if booking.starts_at <= desk.now or not booking.call:
        return
    say = catalogue(booking.language)
    buttons = (
        Button(f"claim:{booking.code}", say("button.claim"), "primary"),
        Button(f"rang_yes:{booking.code}:{booking.terms}", say("button.rang_yes")),
    )
    card = cards.booking_card(desk, say, booking, say("call.nudge", restaurant=booking.restaurant), *buttons)
    desk.post(Reply(booking.place, card, ping=booking.call.caller or booking.owner))


def _report(turn: Turn, booking: Booking, card: Card) -> None:
    """The answer belongs in the booking's own thread, wherever it was recorded."""
    card = with_calendar(card, booking, turn.now)
    if turn.place == booking.place:
        owner = booking.owner if turn.user != booking.owner else None
        turn.post(Reply(booking.place, card, ping=owner, via=turn.message.via))
    else:
        turn.answer(card)
        if turn.user != booking.owner or booking.group:
            ledger.tell_owner(turn, booking, card)
