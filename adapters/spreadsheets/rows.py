"""Turns a file's rows into the bookings that they ask for, or says what is wrong with each."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from typing import Literal, cast
from zoneinfo import ZoneInfo, available_timezones

from adapters.spreadsheets.dates import exact_moment
from adapters.spreadsheets.files import Cell, Row
from adapters.spreadsheets.notes import items_of, notes_of, text_of
from adapters.spreadsheets.problems import Problem
from adapters.spreadsheets.schedule import schedule_of
from adapters.spreadsheets.words import meaning
from core.book.booking import FORGOTTEN, Booking, Call, Status
from core.book.codes import as_code
from core.book.importing import IMPORTER
from core.book.placement import OUTSIDE_STAY
from core.book.venue import DateOrder, Directory, Venue, instant
from core.messages import Place

_LONGEST_CELL, _LONGEST_NAME, _LARGEST_PARTY = 4000, 200, 9999
_PARTY = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0+)? ?(\D*)")
_USER = re.compile(r"[a-z]+:\S.*")
_SOURCES: dict[str, Literal["", "walk_in"]] = {"chat": "", "staff": "", "walk_in": "walk_in"}


def with_dittos_filled(rows: Iterable[Row]) -> Iterator[Row]:
    above: dict[str, Cell] = {}
    for row in rows:
        dittos = {c: above[c] for c, cell in row.cells.items() if c in above and meaning("cell", str(cell)) == "ditto"}
        above = row.cells | dittos
        yield replace(row, cells=above) if dittos else row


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

    def booking(self, row: Row) -> Booking | list[Problem]:
        """With the code and the tables that the row gives, if any."""
        cells, problems = row.cells, list(_misshapen(row))
        with _collecting(problems):
            venue = self._venue(row)
            zone = venue.zone if venue else self._zone_elsewhere(row)
            day, minute, stay = schedule_of(row, venue, zone, self.order, self.year)
        with _collecting(problems):
            party_size = _party_size(row)
        with _collecting(problems):
            status = _status(row)
        if problems:
            return problems

        others = list(row.others)
        menus = _menus(row, venue, others)
        start = instant(day, minute, zone)
        if (exact := exact_moment(cells.get("starts_at"))) and _on_clock(exact, zone) == _on_clock(start, zone):
            start = exact  # the hour that comes twice in autumn
        end = start + (stay or (venue.stay(party_size, menus) if venue else OUTSIDE_STAY))
        if end <= self.now and (status is None or (status == "seated" and not row.from_export)):
            status = "finished"
        status = status or "confirmed"
        code = as_code(text_of(cells.get("code", ""))) or ""
        if not code and "code" in cells:
            others.append((row.headers["code"], cells["code"]))
        source = meaning("source", text_of(cells.get("source", "")))
        created_at = exact_moment(cells.get("created_at"))
        unread = {"source": not source, "created_at": not created_at, "owner": not row.from_export}
        unread |= {"adults": "children" in cells, "children": True}
        others += ((row.headers[column], cells[column]) for column in unread if unread[column] and column in cells)
        owner = _owner(row)
        staff = venue is not None and (source in ("staff", "walk_in") or (source != "chat" and owner in venue.staff))
        tables = _tables(row, venue)
        return Booking(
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
            menus=menus,
            source=_SOURCES.get(source or "", "import"),
            notes=notes_of(row, others),
            call=None if venue else Call(restaurant_knows=status == "confirmed"),
            by_staff=staff or owner == IMPORTER,
        )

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


def _party_size(row: Row) -> int:
    """Children are added to adults. A column for the whole party counts them already."""
    columns = ("party_size",) if "party_size" in row.cells else ("adults", "children")
    if not (cells := [text_of(row.cells[column]) for column in columns if column in row.cells]):
        raise Problem("no_party")
    size = 0
    for cell in cells:
        for part in unicodedata.normalize("NFKC", cell).split("+"):
            found = _PARTY.fullmatch(part.strip(" '"))
            if found and (not found[2] or meaning("cell", found[2]) == "people"):
                size += int(found[1])
            elif meaning("cell", cell) != "nothing":
                raise Problem("not_a_party", value=cell)
    if not 0 < size <= _LARGEST_PARTY:
        raise Problem("not_a_party", value=cells[0])
    return size


def _status(row: Row) -> Status | None:
    written = text_of(row.cells.get("status", ""))
    if (status := meaning("status", written)) is None and written and meaning("cell", written) != "nothing":
        raise Problem("unknown_status", value=written)
    return cast(Status | None, status)


def _owner(row: Row) -> str:
    owner = text_of(row.cells.get("owner", ""))
    return owner if row.from_export and (owner == FORGOTTEN or _USER.fullmatch(owner)) else IMPORTER


def _name(row: Row) -> str:
    first, last = (text_of(row.cells.get(column, "")) for column in ("first_name", "last_name"))
    name = text_of(row.cells.get("name", ""))
    first, last = (part if part not in name else "" for part in (first, last))
    return " ".join(filter(None, (last, name, first) if row.japanese else (first, name, last)))


def _tables(row: Row, venue: Venue | None) -> tuple[str, ...]:
    """By the names that the venue file gives them now. One that it lacks stays as it was written."""
    cell = row.cells.get("tables", "")
    if venue is None or cell == "" or (meaning("cell", text_of(cell)) == "nothing" and not venue.table(text_of(cell))):
        return ()
    names = items_of(cell)
    if not all(map(venue.table, names)):
        names = [name.strip() for name in re.split("[;,+&/、・＋]", text_of(cell)) if name.strip()]
    found = (venue.table(name) or venue.table(re.sub(r"(?i)^table|^テーブル|番?卓?$", "", name)) for name in names)
    return tuple(dict.fromkeys(table.name if table else name for table, name in zip(found, names, strict=True)))


def _menus(row: Row, venue: Venue | None, others: list[tuple[str, Cell]]) -> tuple[str, ...]:
    """A cell that names none of the venue's goes to `others`."""
    cell = row.cells.get("menus", "")
    if row.from_export or cell == "":
        return tuple(items_of(cell))
    for names in ([text_of(cell)], re.split("[;,+、＋]", text_of(cell))):
        if venue and all(len(venue.find_menus(name)) == 1 for name in names):
            return tuple(dict.fromkeys(venue.find_menus(name)[0].name for name in names))
    others.append((row.headers["menus"], cell))
    return ()


def _on_clock(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None, second=0, microsecond=0)


@cache
def _all_zones() -> list[ZoneInfo]:
    """Plain offsets first, as they claim no place."""
    return [ZoneInfo(name) for name in sorted(available_timezones(), key=lambda name: ("Etc/" not in name, name))]
