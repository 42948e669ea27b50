"""Venues as the venue file describes them."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Literal
from zoneinfo import ZoneInfo

from core.book.hours import SpecialHours, Windows
from core.book.hours import Window as Window
from core.book.layout import Layout, Need
from core.book.layout import Table as Table

DAY = 24 * 60
_LONGEST_BREAK = timedelta(366)

DateOrder = Literal["day_first", "month_first"]


@dataclass(frozen=True)
class Menu:
    """A course, a set menu or a drinks plan."""

    name: str
    price: Decimal | None = None
    aliases: tuple[str, ...] = ()
    minutes: int | None = None
    """The stay, if it has its own."""
    min_party: int = 1


@dataclass(frozen=True)
class Venue:
    name: str
    zone: ZoneInfo
    hours: Mapping[int, Windows]
    """By weekday, from Monday as 0. A missing day is closed."""
    tables: tuple[Table, ...]
    aliases: tuple[str, ...] = ()
    stay_minutes: int = 120
    facts: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    voice: str | None = None
    """How a model should sound in a personal line on confirmations."""

    staff: tuple[str, ...] = ()
    staff_channel: str | None = None
    """With its platform, as in `slack:C024BE91L`."""
    language: str = "en"
    """The language of the staff channel."""
    approve_from: int | None = None

    stay_by_party: Mapping[int, int] = field(default_factory=dict)
    """Minutes for a party of at least this size."""
    max_covers_per_quarter: int | None = None
    min_notice_minutes: int = 0
    max_days_ahead: int | None = None
    closed_dates: frozenset[date] = frozenset()
    max_bookings_per_guest: int | None = None
    waitlist_hold_minutes: int = 30

    special_hours: SpecialHours = field(default_factory=SpecialHours)
    holidays: str | None = None
    """The country whose public holidays the hours mean."""
    slot_minutes: int | None = None
    """Guests book on this grid, counted from the start of each range of hours."""
    menus: tuple[Menu, ...] = ()
    currency: str | None = None
    service_percent: Decimal = Decimal()
    service_min_party: int = 1
    service_hours: Window | None = None

    def charges_service(self, party_size: int | None, minute: int | None) -> bool | None:
        """None if that depends on what is not known yet."""
        is_large = self.service_min_party == 1 or (None if party_size is None else party_size >= self.service_min_party)
        hours = self.service_hours
        is_in_hours = hours is None or (None if minute is None else hours[0] <= minute <= hours[1])
        if not self.service_percent or False in (is_large, is_in_hours):
            return False
        return is_large and is_in_hours

    def stay(self, party_size: int, menus: Collection[str] = ()) -> timedelta:
        """The longest that any of the menus sets, or else the usual for the party's size."""
        own = [menu.minutes for menu in self.menus_named(menus) if menu.minutes]
        reached = [size for size in self.stay_by_party if size <= party_size]
        usual = self.stay_by_party[max(reached)] if reached else self.stay_minutes
        return timedelta(minutes=max(own, default=usual))

    def windows(self, day: date) -> Windows:
        if day in self.closed_dates:
            return ()
        special = self.special_hours.on(day, self.holidays)
        return self.hours.get(day.weekday(), ()) if special is None else special

    def break_round(self, day: date) -> tuple[date, date] | None:
        """The first and the last of the closed days in a row with this one, unless they are only the weekly ones."""
        if self.windows(day):
            return None
        ends = [day, day]
        for end, step in enumerate((timedelta(-1), timedelta(1))):
            while not self.windows(ends[end] + step) and abs(ends[end] - day) < _LONGEST_BREAK:
                ends[end] += step
        days = (ends[0] + timedelta(n) for n in range((ends[1] - ends[0]).days + 1))
        is_a_break = any(self.hours.get(each.weekday()) for each in days)
        return (ends[0], ends[1]) if is_a_break else None

    def seats_at(self, day: date, minute: int) -> bool:
        return any(first <= minute <= last for first, last in self.windows(day))

    def on_grid(self, day: date, minute: int) -> bool:
        step = self.slot_minutes or 1
        return any(minute in range(first, last + 1, step) for first, last in self.windows(day))

    def sheet_of(self, day: date, minute: int) -> tuple[date, int]:
        """The same moment, counted from the day whose hours hold it: Saturday 00:30 may be Friday 24:30."""
        for shift in (0, -1, 1):
            other = day + timedelta(days=shift), minute - shift * DAY
            if self.seats_at(*other):
                return other
        return day, minute

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.tables)

    @cached_property
    def largest_party(self) -> int:
        return self.layout.largest_party(sum(self.layout.table))

    @cached_property
    def areas(self) -> tuple[str, ...]:
        """With "" for the tables that are in none."""
        return tuple(dict.fromkeys(table.area for table in self.tables))

    def areas_for(self, need: Need) -> tuple[str, ...]:
        """Empty if all of them meet it, or none."""
        areas = tuple(dict.fromkeys(table.area for table in self.tables if table.meets(need)))
        return () if areas == self.areas else areas

    def known_areas(self, areas: Collection[str]) -> tuple[str, ...]:
        """A wish for an area that has left the venue file binds nobody."""
        return tuple(area for area in areas if area in self.areas)

    def table(self, name: str) -> Table | None:
        """By its name or an alias, whatever the case, width or spacing."""
        exact = self.layout.table.get(self.layout.named([name]))
        return exact or next((t for t in self.tables if _plain(name) in map(_plain, (t.name, *t.aliases))), None)

    def tables_named(self, names: Collection[str]) -> list[Table]:
        """By their present names."""
        return [table for table in self.tables if table.name in names]

    def areas_of(self, tables: Collection[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(table.area for table in self.tables_named(tables)))

    def menus_named(self, names: Collection[str]) -> tuple[Menu, ...]:
        wanted = set(map(_plain, names))
        return tuple(m for m in self.menus if wanted and wanted.intersection(map(_plain, (m.name, *m.aliases))))

    def find_menus(self, words: str) -> tuple[Menu, ...]:
        """The one with this name or alias, or else all that have this price."""
        price = re.fullmatch(r"\W?(\d[\d,]*(?:\.\d+)?)[\W円]?", _plain(words))
        amount = Decimal(price[1].replace(",", "")) if price else None
        return self.menus_named([words]) or tuple(menu for menu in self.menus if price and menu.price == amount)


def _plain(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


@dataclass(frozen=True)
class Directory:
    """The whole venue file."""

    venues: tuple[Venue, ...] = ()
    outside_requests: bool = True

    def find(self, name: str | None) -> Venue | None:
        """The venue with this name or alias. A renamed venue keeps its bookings by keeping the old name as an alias."""
        wanted = (name or "").casefold()
        return next((v for v in self.venues if wanted in map(str.casefold, v.names)), None)

    def staffed_by(self, user: str) -> tuple[Venue, ...]:
        return tuple(venue for venue in self.venues if user in venue.staff)

    @property
    def sole_venue(self) -> Venue | None:
        """The one that is meant when no place is named."""
        return self.venues[0] if len(self.venues) == 1 else None

    def zone_of(self, restaurant: str | None, unlisted: ZoneInfo) -> ZoneInfo:
        """With no restaurant named, the zone that the listed venues share, if they do."""
        if restaurant:
            venue = self.find(restaurant)
            return venue.zone if venue else unlisted
        zones = {venue.zone for venue in self.venues}
        return zones.pop() if len(zones) == 1 else unlisted


def instant(day: date, minute: int, zone: ZoneInfo) -> datetime:
    """The UTC instant of a time on the wall clock."""
    return (datetime.combine(day, time(), zone) + timedelta(minutes=minute)).astimezone(UTC)


def skipped(day: date, minute: int, zone: ZoneInfo) -> bool:
    """Whether the clocks jump over this time."""
    shown = instant(day, minute, zone).astimezone(zone)
    return shown.hour * 60 + shown.minute != minute % DAY
