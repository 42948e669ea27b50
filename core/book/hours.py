"""Hours that differ from those of the weekday."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

import holidays

Window = tuple[int, int]
"""The first and the last minute at which a party may sit down. Past midnight, they exceed a day's."""
Windows = tuple[Window, ...]


@dataclass(frozen=True)
class DatedHours:
    first: date
    last: date
    windows: Windows


@dataclass(frozen=True)
class SpecialHours:
    dated: tuple[DatedHours, ...] = ()
    holiday: Windows | None = None
    holiday_eve: Windows | None = None

    def on(self, day: date, country: str | None) -> Windows | None:
        """A date beats a range, a shorter range a longer, any of them a holiday, and a holiday the eve of the next."""
        if covering := [hours for hours in self.dated if hours.first <= day <= hours.last]:
            return min(covering, key=lambda hours: hours.last - hours.first).windows
        for windows, holiday in ((self.holiday, day), (self.holiday_eve, day + timedelta(days=1))):
            if windows is not None and country and holiday in public_holidays(country, holiday.year):
                return windows
        return None

    @property
    def windows(self) -> Windows:
        """Those of any day."""
        return (*(w for hours in self.dated for w in hours.windows), *(self.holiday or ()), *(self.holiday_eve or ()))


@cache
def public_holidays(place: str, year: int) -> frozenset[date]:
    """`place` is a country such as JP, or a part of one such as GB-SCT."""
    country, _, part = place.partition("-")
    return frozenset(holidays.country_holidays(country, subdiv=part or None, years=year))
