"""Folds what a message says into a draft, field by field."""

from dataclasses import dataclass, replace

from core.book import rules
from core.book.booking import Booking
from core.book.events import Reason
from core.book.notes import added
from core.book.rules import check_fields, within_reach
from core.book.venue import DAY, Venue
from core.booking.draft import Draft
from core.flows.turn import Turn
from core.reading.reading import Field, Reading

SMALL_HOURS = 6 * 60
"""Before this, "Friday at 00:30" may mean the night that follows Friday."""
MEALS = {"morning": range(4 * 60, 12 * 60), "lunch": range(11 * 60, 16 * 60), "evening": range(16 * 60, 2 * DAY)}


_FIELDS: dict[Reason, Field] = {
    "unlisted": "restaurant",
    "too_large": "party_size",
    "past_day": "date",
    "too_far": "date",
    "closed_day": "date",
}


@dataclass(frozen=True)
class Refusal:
    field: Field
    reason: Reason
    draft: Draft


def refusal_of(turn: Turn, draft: Draft, current: Booking | None) -> Refusal | None:
    found = check_fields(turn.book, turn.actor(draft.by_staff), draft.request, current)
    return Refusal(_FIELDS.get(found.reason, "time"), found.reason, draft) if found else None


def time_fault(turn: Turn, draft: Draft, venue: Venue | None) -> Reason | None:
    return rules.time_fault(turn.book, turn.actor(draft.by_staff), venue, draft.day, draft.minute or 0)


def weighed(turn: Turn, draft: Draft, reading: Reading) -> Reading:
    """Settle a number that could be a party or an hour. If it truly could be both, it is left as `either` alone."""
    either = reading.either
    if either is None or not (reading.party_size or reading.times):
        return reading
    venue = turn.directory.find(draft.restaurant)
    is_party = is_hour = False
    if either.instead_of is not None:  # "not 7, 8" is whichever is 7 now
        is_party = draft.party_size == either.instead_of
        is_hour = draft.minute is not None and draft.minute // 60 % 12 == either.instead_of % 12
    elif venue and {"time", "party_size"} <= set(draft.asking):
        is_party = either.party_size <= venue.largest_party
        is_hour = any(not time_fault(turn, replace(draft, minute=minute), venue) for minute in either.times)
        if is_party and is_hour:
            return replace(reading, party_size=None, times=())
    if is_party == is_hour:
        return replace(reading, either=None)
    size, times = (either.party_size, ()) if is_party else (None, either.times)
    return replace(reading, party_size=size, times=times, either=None)


def merge(turn: Turn, before: Draft, reading: Reading) -> Draft:
    """Take every value as given; `sift` then takes out those that cannot be booked."""
    draft, reading = before, weighed(turn, before, reading)
    for field in reading.rejected:
        draft = _with(draft, field, None)
    sole = turn.directory.sole_venue
    named = reading.restaurant or draft.restaurant or (sole.name if sole else None)
    draft = replace(
        draft,
        restaurant=draft.restaurant if draft.code else named,
        party_size=_party_size(draft, reading),
        notes=added(draft.notes, reading.notes),
        meal=reading.meal or draft.meal,
        guest_name=reading.guest_name or draft.guest_name,
    )
    if len(reading.dates) == 1:
        draft = replace(draft, day=reading.dates[0], day_options=())
    elif reading.dates:
        draft = replace(draft, day=None, day_options=reading.dates)
    elif reading.span and not (draft.day and reading.span[0] <= draft.day <= reading.span[1]):
        draft = replace(draft, day=None, day_options=())
    return _merge_time(turn, before, draft, reading)


def sift(turn: Turn, before: Draft, draft: Draft, current: Booking | None) -> tuple[Draft, list[Refusal]]:
    """Take out each refused value. Where it was a correction, the earlier value returns if it still holds."""
    refusals: dict[Field, Refusal] = {}
    while refusal := refusal_of(turn, draft, current):
        draft = _with(draft, refusal.field, None if refusal.field in refusals else before)
        refusals.setdefault(refusal.field, refusal)
        if refusal.reason == "full" and refusal is refusals["time"]:
            assert refusal.draft.day and refusal.draft.minute is not None
            draft = replace(draft, full_at=(refusal.draft.day, refusal.draft.minute))
    return draft, list(refusals.values())


def _with(draft: Draft, field: Field, source: Draft | None) -> Draft:
    """The draft with one field as it is in `source`, or empty."""
    match field:
        case "restaurant" if not draft.code:
            return replace(draft, restaurant=source.restaurant if source else None)
        case "date":
            return replace(draft, day=source.day if source else None)
        case "time":
            return replace(draft, minute=source.minute if source else None, time_options=())
        case "party_size":
            return replace(draft, party_size=source.party_size if source else None)
    return draft


def _party_size(draft: Draft, reading: Reading) -> int | None:
    if reading.party_size:
        return reading.party_size
    if reading.party_change and draft.party_size:
        size = draft.party_size + reading.party_change
        return size if size > 0 else None
    return draft.party_size


def _merge_time(turn: Turn, before: Draft, draft: Draft, reading: Reading) -> Draft:
    moved = (draft.restaurant, draft.day, draft.party_size) != (before.restaurant, before.day, before.party_size)
    anchor = draft.full_at[1] if draft.full_at and draft.minute is None else draft.minute
    if reading.times:
        options = reading.times
    elif reading.time_shift and anchor is not None:
        options = (max(anchor + reading.time_shift, 0),)
    elif draft.time_options and (moved or reading.meal):
        options = draft.time_options
    elif anchor is not None and reading.meal and anchor not in MEALS[reading.meal] and anchor >= SMALL_HOURS:
        return replace(draft, minute=None, full_at=None)
    elif anchor is not None and moved and (draft.minute is None or anchor < SMALL_HOURS) and not reading.rejected:
        options = (anchor,)  # a time that was full may be free for another day or party
    else:
        return draft if draft.day == before.day else replace(draft, full_at=None)
    live = _live_times(turn, draft, options, own_choice=reading.time_choice)
    if len(live) > 1 and live == before.time_options and reading.times and len({m % DAY for m in live}) == 1:
        live = live[:1]  # asked which night, the guest said the same again
    if len(live) > 1:
        return replace(draft, minute=None, time_options=live, full_at=None)
    return replace(draft, minute=live[0], time_options=(), full_at=None)


def _live_times(turn: Turn, draft: Draft, options: tuple[int, ...], *, own_choice: bool) -> tuple[int, ...]:
    """The readings of a time that could be booked; if none could, the likeliest, so that it is refused by name."""
    venue = turn.directory.find(draft.restaurant)
    if draft.day and within_reach(turn.book, draft.day):
        options += tuple(minute + DAY for minute in options if minute < SMALL_HOURS)
        now = turn.now.astimezone(turn.book.zone_of(draft.restaurant))
        if draft.day == now.date() and now.hour * 60 < SMALL_HOURS:  # "tonight" has not ended yet
            options = tuple(minute - DAY for minute in options if minute >= DAY) + options
    elif draft.day:
        return options[:1]
    options = tuple(dict.fromkeys(options))
    live = tuple(m for m in options if not time_fault(turn, replace(draft, minute=m), venue))
    # "Saturday at 00:30" is Friday's last table, where Saturday closes early.
    live = live or tuple(
        m - DAY for m in options if m >= DAY and not time_fault(turn, replace(draft, minute=m - DAY), venue)
    )
    if not live:
        # One that has merely passed is a better guess at what was meant than one at which the doors are shut.
        opening = (m for m in options if not time_fault(turn, replace(draft, day=None, minute=m), venue))
        return (next(opening, options[0]),)
    if draft.meal:
        live = tuple(minute for minute in live if minute in MEALS[draft.meal]) or live
    if own_choice or venue:
        return live
    if draft.restaurant is None and turn.directory.venues:
        anywhere = turn.directory.venues
        listed = (m for m in live if any(not time_fault(turn, replace(draft, minute=m), v) for v in anywhere))
        return tuple(listed) or live[:1]
    return live[:1]
