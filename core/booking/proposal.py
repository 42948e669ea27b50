"""Works out the booking that a request would become. Nothing here writes."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from core.booking.availability import Fit, Floor
from core.booking.booking import Booking, Call, Status
from core.booking.draft import Draft
from core.booking.merge import added
from core.booking.venue import Venue, instant
from core.turn import Desk, Turn

OUTSIDE_STAY = timedelta(hours=2)


@dataclass(frozen=True)
class Proposal:
    booking: Booking
    moved: tuple[Booking, ...] = ()


def as_booking(turn: Turn, draft: Draft, current: Booking | None) -> Booking:
    """A complete draft as a booking, before it has been given tables or a status."""
    assert draft.restaurant and draft.day and draft.minute is not None and draft.party_size
    venue = turn.directory.find(draft.restaurant)
    base = current or Booking(
        code="",
        status="requested",
        owner=draft.user,
        restaurant=venue.name if venue else draft.restaurant,
        day=draft.day,
        starts_at=turn.now,
        ends_at=turn.now + OUTSIDE_STAY,
        zone=turn.zone_of(draft.restaurant).key,
        party_size=draft.party_size,
        created_at=turn.now,
        place=draft.place,
        language=turn.say.language,
        guest_name="" if draft.by_staff else turn.name,
        call=None if venue else Call(),
        by_staff=draft.by_staff,
    )
    booking = replace(
        base,
        party_size=draft.party_size,
        notes=added(base.notes, draft.notes),
        guest_name=draft.guest_name or base.guest_name,
    )
    if current and (draft.day, draft.minute) == (current.day, current.minute):
        return booking
    return at(booking, None if booking.call else venue, draft.day, draft.minute)


def at(booking: Booking, venue: Venue | None, day: date, minute: int) -> Booking:
    """The same booking at another time."""
    if venue:
        day, minute = venue.sheet_of(day, minute)
        booking = replace(booking, zone=venue.zone.key)
    start = instant(day, minute, booking.time_zone)
    stay = venue.stay(booking.party_size) if venue else OUTSIDE_STAY
    return replace(booking, day=day, starts_at=start, ends_at=start + stay)


def propose(desk: Desk, wanted: Booking, current: Booking | None, *, by_staff: bool = False) -> Proposal | None:
    """Give it tables and a status; None if it does not fit."""
    if current and current.asked == wanted.asked:
        return Proposal(wanted)
    if wanted.call:
        return Proposal(replace(wanted, status="requested", call=replace(wanted.call, confirmed_by="")))
    venue = desk.directory.find(wanted.restaurant)
    asks_no_more = current and current.starts_at == wanted.starts_at and wanted.party_size <= current.party_size
    if asks_no_more and not venue:
        return Proposal(wanted)
    if venue is None:
        return None
    floor = Floor.load(desk.tx, venue, wanted.day, without=wanted.code)
    ends_at = wanted.starts_at + venue.stay(wanted.party_size)
    if current and asks_no_more and current.tables:
        # A party that shrinks is never refused. It gives up its tables only for smaller ones that stand free.
        ends_at = min(ends_at, current.ends_at)
        smaller = None if current.status == "seated" else floor.fit_stay(wanted.starts_at, ends_at, wanted.party_size)
        fit: Fit | None = smaller if smaller and not smaller.moved else Fit(current.tables)
    else:
        fit = floor.fit(wanted.minute, wanted.party_size, paced=not by_staff)
    if fit is None:
        return Proposal(wanted) if asks_no_more else None  # a smaller party stays on the waitlist
    agreed = current.asked if current and current.status == "confirmed" else wanted.agreed
    status: Status
    if current and (current.status == "seated" or (by_staff and current.status == "confirmed")):
        status = current.status
    elif agreed and agreed[:2] == wanted.asked[:2] and wanted.party_size <= agreed[2]:
        status = "confirmed"
    else:
        status = "confirmed" if by_staff and not current else status_at(venue, wanted.party_size)
    placed = replace(wanted, status=status, tables=fit.tables, ends_at=ends_at, offer_until=None)
    return Proposal(replace(placed, agreed=agreed if status == "pending" else None), fit.moved)


def status_at(venue: Venue | None, party_size: int) -> Status:
    return "pending" if venue and venue.approve_from and party_size >= venue.approve_from else "confirmed"
