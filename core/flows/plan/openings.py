"""Where and when the party could really sit down."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from core.book.venue import Venue
from core.flows.plan.plan import Wish
from core.lookup import Lookup

_MOST_VENUES = 5
_DAYS_IF_UNSAID = 7
_MEALS = {"morning": range(11 * 60), "lunch": range(11 * 60, 15 * 60), "evening": range(17 * 60, 48 * 60)}
_USUAL_TIME = {"morning": 9 * 60, "lunch": 12 * 60 + 30, "evening": 19 * 60, None: 19 * 60}
_TIMES_A_DAY = 4


@dataclass(frozen=True)
class Opening:
    venue: Venue
    free: Mapping[date, tuple[int, ...]] | None
    """The free times nearest to the wish, on the days that have any. None if the party's size is not known."""


async def find_openings(wish: Wish, lookup: Lookup) -> tuple[Opening, ...]:
    """The venue that the guest named, or else the listed ones, those with room first."""
    directory = lookup.services.directory
    named = directory.find(wish.restaurant)
    venues = [named] if named else [] if wish.restaurant else directory.venues
    openings = [Opening(venue, await _free(venue, wish, lookup)) for venue in venues]
    return tuple(sorted(openings, key=lambda opening: not opening.free)[:_MOST_VENUES])


async def _free(venue: Venue, wish: Wish, lookup: Lookup) -> dict[date, tuple[int, ...]] | None:
    if wish.party_size is None:
        return None
    today = lookup.services.clock().astimezone(venue.zone).date()
    spans = [(day, day) for day in wish.dates] or [wish.span or (today, today + timedelta(days=_DAYS_IF_UNSAID - 1))]
    free: dict[date, list[int]] = {}
    for first, last in spans:
        free |= await lookup.free_times(venue, first, last, wish.party_size)
    return {day: times for day in sorted(free) if (times := _nearest(free[day], wish))}


def _nearest(free: list[int], wish: Wish) -> tuple[int, ...]:
    if wish.meal and not wish.times:
        free = [minute for minute in free if minute in _MEALS[wish.meal]]
    wanted = wish.times or (_USUAL_TIME[wish.meal],)
    by_distance = sorted(free, key=lambda minute: min(abs(minute - other) for other in wanted))
    return tuple(sorted(by_distance[:_TIMES_A_DAY]))
