"""Turns a file's rows into the bookings that they ask for, or says what is wrong with each."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from typing import Literal, cast
from zoneinfo import ZoneInfo, available_timezones

from adapters.spreadsheets.dates import exact_moment
from adapters.spreadsheets.files import Row
from adapters.spreadsheets.marks import mark_of
from adapters.spreadsheets.notes import notes_of, text_of
from adapters.spreadsheets.party import is_plain_number, party_size_of
from adapters.spreadsheets.problems import Problem
from adapters.spreadsheets.schedule import schedule_of
from adapters.spreadsheets.wishes import RowWishes, WishReader
from adapters.spreadsheets.words import meaning
from core.book.booking import FORGOTTEN, Booking, Call, Status
from core.book.codes import as_code
from core.book.importing import IMPORTER
from core.book.placement import OUTSIDE_STAY
from core.book.venue import DateOrder, Directory, Venue, instant
from core.messages import Place

_LONGEST_CELL, _LONGEST_NAME = 4000, 200
_USER = re.compile(r"[a-z]+:\S.*")
_SOURCES: dict[str, Literal["", "walk_in"]] = {"chat": "", "staff": "", "walk_in": "walk_in"}


Remark = tuple[Literal["cancelled", "no_show", "may_be_cancelled", "no_menu", "date_from_above"], str]
"""What the manager should check about a row, and the words that it concerns."""


@dataclass(frozen=True)
class ReadRow:
    booking: Booking
    remarks: list[Remark]


@dataclass(frozen=True)
class RowReader:
    directory: Directory
    venue: Venue | None
    """For rows that name no listed venue."""
    zone: ZoneInfo
    """That of unlisted restaurants."""
    now: datetime
    order: DateOrder | None = None
    year: int | None = None

    @cached_property
    def _wish_readers(self) -> dict[str, WishReader]:
        return {venue.name: WishReader(venue) for venue in self.directory.venues}

    def read(self, row: Row) -> ReadRow | list[Problem]:
        """With the code and the tables that the row gives, if any."""
        cells, problems = row.cells, list(_misshapen(row))
        with _collecting(problems):
            venue = self._venue(row)
            zone = venue.zone if venue else self._zone_elsewhere(row)
            day, minute, stay = schedule_of(row, venue, zone, self.order, self.year)
        with _collecting(problems):
            party_size = party_size_of(row)
        with _collecting(problems):
            status = _status(row)
        if problems:
            return problems

        wishes = self._wish_readers[venue.name].wishes(row) if venue else RowWishes(list(row.others))
        others, menus, tables = wishes.others, wishes.menus, wishes.tables
        start = instant(day, minute, zone)
        if (exact := exact_moment(cells.get("starts_at"))) and _on_clock(exact, zone) == _on_clock(start, zone):
            start = exact  # the hour that comes twice in autumn
        end = start + (stay or (venue.stay(party_size, menus) if venue else OUTSIDE_STAY))
        status, remarks = _with_mark(row, status, has_begun=start <= self.now)
        if end <= self.now and (status is None or (status == "seated" and not row.from_export)):
            status = "finished"
        status = status or "confirmed"
        code = as_code(text_of(cells.get("code", ""))) or ""
        if not code and "code" in cells:
            others.append((row.headers["code"], cells["code"]))
        source = meaning("source", text_of(cells.get("source", "")))
        created_at = exact_moment(cells.get("created_at"))
        unread = {"source": not source, "created_at": not created_at, "owner": not row.from_export}
        unread |= {column: not is_plain_number(text_of(cells.get(column, ""))) for column in ("party_size", "adults")}
        unread |= {"adults": unread["adults"] or "children" in cells, "children": True}
        others += ((row.headers[column], cells[column]) for column in unread if unread[column] and column in cells)
        owner = _owner(row)
        staff = venue is not None and (source in ("staff", "walk_in") or (source != "chat" and owner in venue.staff))
        booking = Booking(
            code=code,
            status="pending" if venue and status == "requested" else status,
            owner=owner,
            restaurant=venue.name if venue else text_of(cells["restaurant"]),
            day=day,
            starts_at=start,
            ends_at=end,
            zone=zone.key,
            party_size=party_size,
            created_at=created_at or self.now,
            place=Place.direct(owner),
            language=venue.language if venue else "en",
            guest_name=_name(row),
            phone=text_of(cells.get("phone", "")),
            tables=tables,
            pinned=bool(tables) and not row.from_export,
            areas=wishes.areas,
            menus=menus,
            source=_SOURCES.get(source or "", "import"),
            notes=notes_of(row, others),
            call=None if venue else Call(restaurant_knows=status == "confirmed"),
            by_staff=staff or owner == IMPORTER,
        )
        if booking.live:
            remarks += (("no_menu", words) for words in dict.fromkeys(wishes.unmatched))
        if row.date_from_above:
            remarks.append(("date_from_above", ""))
        return ReadRow(booking, remarks)

    def _venue(self, row: Row) -> Venue | None:
        """None for a guest's own request to a restaurant that is not listed."""
        name = text_of(row.cells.get("restaurant", ""))
        if listed := self.directory.find(name):
            return listed
        if name and _owner(row) != IMPORTER and "tables" not in row.cells:
            return None
        if venue := self.venue or (None if name else self.directory.sole_venue):
            return venue
        raise Problem("unknown_venue", value=name) if name else Problem("no_venue")

    def _zone_elsewhere(self, row: Row) -> ZoneInfo:
        """It was the guest's own, which an export gives only as the gap between its two times."""
        with suppress(ValueError):
            clock = datetime.fromisoformat(f"{row.cells.get('date')}T{row.cells.get('time')}")
            if (exact := exact_moment(row.cells.get("starts_at"))) and _on_clock(exact, self.zone) != clock:
                return next((zone for zone in _all_zones() if _on_clock(exact, zone) == clock), self.zone)
        return self.zone


@contextmanager
def _collecting(problems: list[Problem]) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        problems.append(problem.with_traceback(None))


def _misshapen(row: Row) -> Iterator[Problem]:
    if row.overflow != "":
        yield Problem("overflow", value=row.overflow)
    for column, cell in (*row.cells.items(), *row.others):
        most = _LONGEST_NAME if column in ("name", "phone") else _LONGEST_CELL * (10 if row.from_export else 1)
        if len(text := text_of(cell)) > most:
            yield Problem("too_long", value=text, most=most)
        elif column == "phone" and re.fullmatch(r"\d[.,]\d+E\+\d+", text):
            yield Problem("rounded_phone", value=text)


def _status(row: Row) -> Status | None:
    written = text_of(row.cells.get("status", ""))
    if (status := meaning("status", written)) is None and written and meaning("cell", written) != "nothing":
        raise Problem("unknown_status", value=written)
    return cast(Status | None, status)


def _with_mark(row: Row, status: Status | None, *, has_begun: bool) -> tuple[Status | None, list[Remark]]:
    """A mark in the notes counts if the row has no status of its own."""
    mark, words = (None, "") if row.from_export else mark_of(row)
    if status is None and mark == "cancelled":
        return mark, [("cancelled", "")]
    if status is None and mark == "no_show" and has_begun:
        return mark, [("no_show", "")]
    holds_table = not has_begun and status in (None, "confirmed", "pending", "requested")
    return status, [("may_be_cancelled", words)] if words and holds_table else []


def _owner(row: Row) -> str:
    owner = text_of(row.cells.get("owner", ""))
    return owner if row.from_export and (owner == FORGOTTEN or _USER.fullmatch(owner)) else IMPORTER


def _name(row: Row) -> str:
    first, last = (text_of(row.cells.get(column, "")) for column in ("first_name", "last_name"))
    name = text_of(row.cells.get("name", ""))
    first, last = (part if part not in name else "" for part in (first, last))
    return " ".join(filter(None, (last, name, first) if row.japanese else (first, name, last)))


def _on_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None, second=0, microsecond=0)


@cache
def _all_zones() -> list[ZoneInfo]:
    """Plain offsets first, as they claim no place."""
    return [ZoneInfo(name) for name in sorted(available_timezones(), key=lambda name: ("Etc/" not in name, name))]
