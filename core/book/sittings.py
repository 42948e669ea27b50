"""A venue's day as its staff see it: breakfast, lunch and dinner, and an evening that runs past midnight."""

from datetime import date, datetime, timedelta
from typing import Literal

from core.book.venue import DAY, Venue, Window

Sitting = Literal["morning", "lunch", "evening"]


def sittings(venue: Venue, day: date) -> dict[Sitting, Window]:
    """They hold every minute, and part at 11:00 and 16:00 unless that would cut a sliver off the hours."""
    windows = venue.windows(day)
    lunch, evening = _edge(windows, 11 * 60, sliver=60), _edge(windows, 16 * 60, sliver=2 * 60)
    return {"morning": (0, lunch - 1), "lunch": (lunch, evening - 1), "evening": (evening, 2 * DAY)}


def service_day(venue: Venue, now: datetime) -> date:
    """Today; or yesterday, while its last guests may still be at table."""
    local = now.astimezone(venue.zone)
    yesterday = local.date() - timedelta(days=1)
    until = max((last + venue.stay_minutes for _, last in venue.windows(yesterday)), default=0)
    return yesterday if DAY + local.hour * 60 + local.minute < until else local.date()


def minute_of(venue: Venue, day: date, moment: datetime) -> int:
    """From the midnight that starts `day`."""
    local = moment.astimezone(venue.zone)
    return (local.date() - day).days * DAY + local.hour * 60 + local.minute


def _edge(windows: tuple[Window, ...], usual: int, *, sliver: int) -> int:
    first, last = next(((first, last) for first, last in windows if first < usual <= last), (usual, usual))
    return first if usual - first <= sliver else last + 1 if last - usual <= sliver else usual
