"""Carries a new booking or a change from the guest's words to the read-back, and from "yes" to the book."""

from dataclasses import replace

from core.book.booking import Booking
from core.book.events import Event
from core.book.placement import Placement
from core.book.reservations import quote, reserve, wanted_booking
from core.book.rules import check_allowed
from core.booking import allergies, focus, waitlist
from core.booking import draft as drafts
from core.booking.asking import ask, may_wait
from core.booking.draft import Draft
from core.booking.merge import merge, refusal_of, sift, weighed
from core.flows.turn import Turn
from core.flows.voice.flow import request_line
from core.messages import Button
from core.reading.reading import Reading
from core.replies import cards
from core.replies.outcomes import confirmation
from core.replies.refusals import refusal_text


def advance(turn: Turn, before: Draft, reading: Reading) -> None:
    """Take in what was said, then ask for the rest or read the whole back."""
    say = turn.say
    current = turn.tx.bookings.get(before.code) if before.code else None
    if current and current.terms != before.terms:
        before = before.about(current)
        turn.asides.append(say("change.meanwhile"))
    if current and current.live:
        current = allergies.attach(turn, current, reading.notes, as_staff=before.by_staff)
        before = replace(before, terms=current.terms)
    reading = weighed(turn, before, reading)
    draft = merge(turn, before, reading)
    if obstacle := _obstacle(turn, draft, current, reading):
        drafts.drop(turn, draft)
        turn.answer(obstacle)
        return
    wants_to_wait = "waitlist" in reading.acts and may_wait(turn, draft)
    if draft.full_at and (wants_to_wait or (draft.minute is None and not reading.gives_details)):
        draft = replace(draft, day=draft.full_at[0], minute=draft.full_at[1])
    draft, refusals = sift(turn, before, draft, current)
    if wants_to_wait and [refusal.reason for refusal in refusals] == ["full"]:
        drafts.drop(turn, draft)
        waitlist.join(turn, refusals[0].draft.order, current)
    elif refusals or draft.missing or reading.impossible:
        ask(turn, draft, refusals, reading)
    elif (
        wants_to_wait
        and current
        and wanted_booking(turn.book, turn.actor(draft.by_staff), draft.order, current) == current
    ):
        drafts.drop(turn, draft)
        turn.answer(cards.booking_card(say, turn.now, current, say("waitlist.already")))
    else:
        if wants_to_wait and not current:
            turn.asides.append(say("waitlist.no_need"))
        _read_back(turn, draft, current)


def commit(turn: Turn, draft: Draft) -> None:
    """The owner said yes. A read-back holds no table, so everything is checked again."""
    current = turn.tx.bookings.get(draft.code) if draft.code else None
    stale = current is not None and current.terms != draft.terms
    if stale or _obstacle(turn, draft, current, Reading()) or refusal_of(turn, draft, current):
        advance(turn, draft, Reading())
        return
    proposal = quote(turn.book, turn.actor(draft.by_staff), draft.order, current)
    assert isinstance(proposal, Placement), "the rules have just let it through"
    if current and proposal.booking == current:  # only an allergy was read back, and that is stored already
        drafts.drop(turn, draft)
        turn.answer(turn.say("change.allergy_right"))
        return
    event = reserve(turn.book, turn.actor(draft.by_staff), draft.order, current)
    assert isinstance(event, Event)
    booking = event.booking
    drafts.drop(turn, draft)
    if not draft.by_staff:
        focus.set_on(turn, turn.user, turn.place, booking)
    card = confirmation(turn.say, turn.now, event, draft.notes)
    venue = turn.directory.find(booking.restaurant)
    if venue and venue.voice and turn.services.model and booking.status == "confirmed" and not draft.by_staff:
        ref = f"confirmation:{booking.code}:{booking.revision}"
        card = turn.answer(card, ref=ref)
        request_line(turn, replace(booking, notes=draft.notes, group=None), venue, card, ref)
    else:
        turn.answer(card)


def _obstacle(turn: Turn, draft: Draft, current: Booking | None, reading: Reading) -> str | None:
    """Why no answer of the guest's could make this draft work."""
    say = turn.say
    actor = turn.actor(draft.by_staff)
    if refusal := check_allowed(turn.book, actor, draft.request, current):
        return refusal_text(say, turn.book, actor, refusal, current)
    if current and reading.restaurant and not focus.is_at(turn, current, reading.restaurant):
        return say("change.other_restaurant")
    return None


def _read_back(turn: Turn, draft: Draft, current: Booking | None) -> None:
    say = turn.say
    wanted = wanted_booking(turn.book, turn.actor(draft.by_staff), draft.order, current)
    if current and wanted == current and not draft.notes:
        drafts.keep(turn, draft)
        turn.answer(cards.booking_card(say, turn.now, current, say("change.what")))
        return
    proposal = quote(turn.book, turn.actor(draft.by_staff), draft.order, current)
    assert isinstance(proposal, Placement), "the rules have just let it through"
    booking = proposal.booking
    sentences = [say("change.read_back" if current else "new.read_back_request" if booking.call else "new.read_back")]
    if booking == current:
        sentences = [say("change.check_allergy")]
    elif booking.status == "requested":
        sentences.append(say("change.must_phone" if current else "new.must_phone", restaurant=booking.restaurant))
    elif booking.status == "pending":
        sentences.append(say("new.needs_approval"))
    if not current and not draft.by_staff and _has_another(turn, booking):
        sentences.append(say("new.overlap"))
    draft = drafts.keep(turn, draft, "confirm")
    buttons = (
        Button(f"yes:{draft.token}", say("button.confirm"), "primary"),
        Button(f"drop:{draft.token}", say("button.discard")),
    )
    card = cards.booking_card(
        say, turn.now, booking, say.sentences(*sentences), *buttons, was=current, notes=draft.notes
    )
    named = ((say("card.guest"), draft.guest_name),) if draft.guest_name else ()
    turn.answer(replace(card, facts=named + card.facts))


def _has_another(turn: Turn, booking: Booking) -> bool:
    return any(own.starts_at < booking.ends_at and booking.starts_at < own.ends_at for own in focus.own(turn))
