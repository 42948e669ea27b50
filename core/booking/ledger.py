"""The one way to change the book. With each change go its history, its timers and the word to staff."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from core.booking import draft as drafts
from core.booking import focus
from core.booking.booking import FORGOTTEN, Booking, Event
from core.booking.codes import new_code
from core.catalogue import clock_time
from core.host.notices import announce
from core.messages import Card, Reply
from core.turn import Desk

REMIND, NUDGE, LAPSE = "remind", "nudge", "lapse"
REMIND_AHEAD = timedelta(hours=24)
NUDGE_AFTER = timedelta(hours=3)


def write(desk: Desk, booking: Booking, what: str, *, moved: Sequence[Booking] = (), detail: str = "") -> Booking:
    """Store a booking, together with the parties that `moved` to make room. One without a code is new."""
    tx = desk.tx
    was = tx.bookings.get(booking.code) if booking.code else None
    if was is None:
        booking = replace(booking, code=_unused_code(desk))
    elif set(booking.allergies) - set(was.allergies):
        booking = replace(booking, allergies_read=False)
    if was and booking.starts_at != was.starts_at:
        booking = replace(booking, reminded=False, still_coming=False, late_minutes=None)
    booking = replace(booking, revision=was.revision + 1 if was else 0)
    tx.bookings.save(booking, *moved)
    tx.bookings.record(booking.code, Event(desk.now, desk.actor, what, detail or _difference(was, booking)))
    _note_moves(desk, moved)
    _set_timers(desk, was, booking)
    announce(desk, booking, what, was)
    return booking


def reseat(desk: Desk, moved: Sequence[Booking]) -> None:
    """Store parties on other tables. Nothing changes for the guests, so nobody is told."""
    desk.tx.bookings.save(*moved)
    _note_moves(desk, moved)


def tell_owner(desk: Desk, booking: Booking, card: Card) -> None:
    """Speak unasked. A guest whom staff wrote down by name is not in the chat."""
    if not booking.by_staff and booking.owner != FORGOTTEN:
        desk.post(Reply(booking.place, card, ping=booking.owner))


def ask_owner(desk: Desk, booking: Booking, card: Card, via: str = "") -> None:
    """Put a question that a bare yes or no can answer, whatever else was going on in the thread."""
    focus.set_on(desk, booking.owner, booking.place, booking)
    drafts.interrupt(desk.tx, booking.owner, booking.place)
    desk.post(Reply(booking.place, card, ping=booking.owner, via=via))


def _note_moves(desk: Desk, moved: Sequence[Booking]) -> None:
    for booking in moved:
        desk.tx.bookings.record(booking.code, Event(desk.now, "maitre", "reseated", "+".join(booking.tables)))


def _unused_code(desk: Desk) -> str:
    while desk.tx.bookings.get(code := new_code()):
        pass
    return code


def _difference(was: Booking | None, booking: Booking) -> str:
    """Figures only. A history outlives "forget me", so it holds nobody's words."""

    def figures(one: Booking) -> str:
        return f"{one.local:%Y-%m-%d} {clock_time(one.minute)} ×{one.party_size} {'+'.join(one.tables)}".strip()

    if was is None:
        return figures(booking)
    return "" if figures(was) == figures(booking) else f"{figures(was)} → {figures(booking)}"


def _set_timers(desk: Desk, was: Booking | None, booking: Booking) -> None:
    """Only a timer whose reason has changed is set again, so that one which has fired stays fired."""
    for kind, reason, due in (
        (REMIND, _reason_to_remind, booking.starts_at - REMIND_AHEAD),
        (NUDGE, _reason_to_nudge, desk.now + min(NUDGE_AFTER, (booking.starts_at - desk.now) / 2)),
        (LAPSE, _reason_to_lapse, booking.offer_until or booking.starts_at),
    ):
        before, after = reason(was) if was else None, reason(booking)
        key = f"{kind}:{booking.code}"
        if before and before != after:
            desk.tx.jobs.withdraw(key)
        if after and before != after and (due > desk.now or kind == LAPSE):
            desk.tx.jobs.add(kind, booking.place.platform, {"code": booking.code}, key=key, due=due)


def _reason_to_remind(booking: Booking) -> datetime | None:
    expected = booking.status in ("confirmed", "pending", "requested") and not booking.by_staff
    return booking.starts_at if expected else None


def _reason_to_nudge(booking: Booking) -> datetime | None:
    return booking.starts_at if booking.status == "requested" else None


def _reason_to_lapse(booking: Booking) -> datetime | None:
    return (booking.offer_until or booking.starts_at) if booking.status == "waitlisted" else None
