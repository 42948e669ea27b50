"""Carries a new booking or a change from the guest's words to the read-back, and from "yes" to the book."""

from dataclasses import replace

from core.booking import allergies, cards, focus, ledger, waitlist
from core.booking import draft as drafts
from core.booking.asking import ask, may_wait
from core.booking.booking import Booking
from core.booking.draft import Draft
from core.booking.merge import merge, sift, weighed
from core.booking.outcome import confirmation, spread
from core.booking.proposal import as_booking, propose
from core.booking.rules import over_guest_limit, refusal_of
from core.messages import Button
from core.reading.reading import Reading
from core.turn import Turn
from core.voice.flow import request_line


def advance(turn: Turn, before: Draft, reading: Reading) -> None:
    """Take in what was said, then ask for the rest or read the whole back."""
    say = turn.say
    current = turn.tx.bookings.get(before.code) if before.code else None
    if current and current.terms != before.terms:
        before = before.about(current)
        turn.asides.append(say("change.meanwhile"))
    if current and current.live:
        current = allergies.attach(turn, current, reading.notes)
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
        waitlist.join(turn, as_booking(turn, refusals[0].draft, current), draft.notes)
    elif refusals or draft.missing or reading.impossible:
        ask(turn, draft, refusals, reading)
    elif wants_to_wait and current and as_booking(turn, draft, current) == current:
        drafts.drop(turn, draft)
        turn.answer(cards.booking_card(turn, say, current, say("waitlist.already")))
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
    proposal = propose(turn, as_booking(turn, draft, current), current, by_staff=draft.by_staff)
    assert proposal, "the rules have just let it through"
    if current and proposal.booking == current:  # only an allergy was read back, and that is stored already
        drafts.drop(turn, draft)
        turn.answer(turn.say("change.allergy_right"))
        return
    booking = ledger.write(turn, proposal.booking, "changed" if current else "booked", moved=proposal.moved)
    drafts.drop(turn, draft)
    if not draft.by_staff:
        focus.set_on(turn, turn.user, turn.place, booking)
    card = confirmation(turn, turn.say, booking, current, draft.notes, for_staff=draft.by_staff)
    venue = turn.directory.find(booking.restaurant)
    if venue and venue.voice and turn.services.model and booking.status == "confirmed" and not draft.by_staff:
        ref = f"confirmation:{booking.code}:{booking.revision}"
        card = turn.answer(card, ref=ref)
        request_line(turn, replace(booking, notes=draft.notes, group=None), venue, card, ref)
    else:
        turn.answer(card)
    if current:
        spread(turn, booking, current)


def _obstacle(turn: Turn, draft: Draft, current: Booking | None, reading: Reading) -> str | None:
    """Why no answer of the guest's could make this draft work."""
    say = turn.say
    if limit := over_guest_limit(turn, draft):
        return say("refused.too_many", count=limit, restaurant=draft.restaurant)
    if not turn.directory.outside_requests and not turn.directory.venues and not current:
        return say("refused.nowhere")
    if current is None:
        return None
    if not current.live or current.ends_at <= turn.now:
        return cards.too_late(say, current)
    if reading.restaurant and not focus.is_at(turn, current, reading.restaurant):
        return say("change.other_restaurant")
    if (draft.day, draft.minute, draft.party_size) == current.asked:
        return None
    if current.status == "seated" and not draft.by_staff:
        return say("change.seated")
    if not current.call and not turn.directory.find(current.restaurant):
        return say("change.delisted", restaurant=current.restaurant)
    return None


def _read_back(turn: Turn, draft: Draft, current: Booking | None) -> None:
    say = turn.say
    wanted = as_booking(turn, draft, current)
    if current and wanted == current and not draft.notes:
        drafts.keep(turn, draft)
        turn.answer(cards.booking_card(turn, say, current, say("change.what")))
        return
    proposal = propose(turn, wanted, current, by_staff=draft.by_staff)
    assert proposal, "the rules have just let it through"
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
    card = cards.booking_card(turn, say, booking, say.sentences(*sentences), *buttons, was=current, notes=draft.notes)
    named = ((say("card.guest"), draft.guest_name),) if draft.guest_name else ()
    turn.answer(replace(card, facts=named + card.facts))


def _has_another(turn: Turn, booking: Booking) -> bool:
    return any(own.starts_at < booking.ends_at and booking.starts_at < own.ends_at for own in focus.own(turn))
