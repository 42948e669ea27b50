"""Opens a CSV file, a workbook or JSON lines, and finds its rows of bookings under their header."""

import csv
import io
import json
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path

import charset_normalizer

from adapters.spreadsheets.problems import Problem
from adapters.spreadsheets.words import column_named, meaning
from adapters.spreadsheets.writing import unguarded

MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES, MOST_ROWS, MOST_COLUMNS = 30, 150, 50_000, 200
_HEADER_WITHIN = 50
_SHEET_ROWS = 1_048_576
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
_CODE_PAGES = {"en": "cp1252", "ja": "cp932"}
"""What Excel saves a plain CSV file in. Each can spell the other's bytes, so the venue's language decides."""
_SEPARATORS = ",;\t|"
_SINGLE = ("date", "time", "party_size", "status", "restaurant", "code", "starts_at", "ends_at")
_COUNTS = ("party_size", "adults", "children")

Cell = str | float | date | time | timedelta | list[str]
"""Empty is "". A list comes only from JSON."""
Line = tuple[int, list[Cell]]
Merges = dict[int, dict[int, int]]
"""By the first row and the column of a merged cell, its last row."""


@dataclass(frozen=True)
class Row:
    sheet: str
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, Cell]
    """By the column's meaning, without the empty ones."""
    others: tuple[tuple[str, Cell], ...]
    """Under their own headers: cells of columns that have no meaning here, or the same as an earlier one."""
    headers: dict[str, str]
    """How the file spells each meaning."""
    from_export: bool
    japanese: bool
    """Whether the header is."""
    overflow: Cell = ""
    """The first cell beyond the end of a CSV file's header."""
    date_from_above: bool = False


@dataclass
class Contents:
    rows: list[Row] = field(default_factory=list)
    skipped_sheets: list[str] = field(default_factory=list)
    """Those of a workbook that are hidden or have no header of bookings."""
    unicode: bool = True
    """If not, the same bytes may spell other letters in another encoding."""


def read_file(path: Path, language: str) -> Contents:
    """`language` is the venue's. Raises `Problem`."""
    with path.open("rb") as file:
        data = file.read(MOST_MEGABYTES * 10**6 + 1)
    if len(data) > MOST_MEGABYTES * 10**6:
        raise Problem("too_large", most=MOST_MEGABYTES)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF")):
        raise Problem("format")
    contents = _workbook(data) if data.startswith(b"PK\x03\x04") else _text_file(data, language)
    if not contents.rows:
        raise Problem("no_rows")
    return contents


def _at_most(rows: Iterable[Row], most: int) -> list[Row]:
    if len(taken := list(islice(rows, most + 1))) > most:
        raise Problem("too_many_rows", most=f"{MOST_ROWS:,}")
    return taken


def _text_file(data: bytes, language: str) -> Contents:
    encodings = [*_UNICODE, _CODE_PAGES.get(language, "cp1252")]
    # Names and figures are too little prose to be told apart by their language, so that part of the ranking is off.
    decoded = charset_normalizer.from_bytes(
        data, cp_isolation=encodings, threshold=1, language_threshold=2, preemptive_behaviour=False
    ).best()
    if decoded is None:
        raise Problem("encoding")
    text = str(decoded).removeprefix("\ufeff").removesuffix("\x1a")
    if not text.strip():
        raise Problem("no_rows")
    rows = _json_rows(text) if text.lstrip().startswith("{") else _under_header("", _csv_lines(text), ragged=False)
    return Contents(_at_most(rows, MOST_ROWS), unicode=decoded.encoding.startswith("utf"))


def _json_rows(text: str) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(text), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            json.dumps(record, ensure_ascii=False).encode()  # half of an emoji is valid JSON, but cannot be stored
            cells = [list(map(_clean, v)) if isinstance(v, list) else _clean(v) for v in record.values()]
        except (ValueError, AttributeError, RecursionError):
            raise Problem("json", row=number) from None
        yield _Header(list(record)).row("", number, list(cells))


def _csv_lines(text: str) -> Iterator[Line]:
    # Titles above the header and commas in the notes would mislead the sniffer, so it is shown the header alone.
    start = (line[:4000] for line in islice(io.StringIO(text, newline=None), _HEADER_WITHIN))
    header = max(start, key=lambda line: len(set(map(column_named, re.split(f"[{_SEPARATORS}]", line))) - {None}))
    try:
        separator = csv.Sniffer().sniff(header.replace('"', "").replace("'", ""), _SEPARATORS).delimiter
    except csv.Error:
        raise Problem("no_header") from None
    number = 0
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
        for number, cells in enumerate(rows, 1):
            if any(cells):
                yield number, [unguarded(_clean(cell)) for cell in cells]
    except csv.Error:
        raise Problem("quotes", row=number + 1) from None


def _workbook(data: bytes) -> Contents:
    import openpyxl  # slow to load, and most files are CSV

    contents, reasons = Contents(), []
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 1e6:
            raise Problem("too_large_unpacked", most=MOST_UNPACKED_MEGABYTES)
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it does not know
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state a wrong size
                numbered = enumerate(islice(sheet.iter_rows(), _SHEET_ROWS * (sheet.sheet_state == "visible")), 1)
                lines = (
                    (number, [_typed(cell.value, cell.number_format) for cell in row[: MOST_COLUMNS + 1]])
                    for number, row in numbered
                    if row
                )
                merged = _merged_downwards(archive.read(sheet._worksheet_path))  # type: ignore[attr-defined]
                try:
                    rows = _under_header(sheet.title, lines, ragged=True, merged=merged)
                except Problem as reason:
                    reasons.append(reason)
                    contents.skipped_sheets.append(sheet.title)
                else:
                    contents.rows += _at_most(rows, MOST_ROWS - len(contents.rows))
    except (zipfile.BadZipFile, zlib.error, LookupError, OSError, SyntaxError, TypeError, ValueError, RuntimeError):
        raise Problem("format") from None
    if reasons and not contents.rows:
        raise next((reason for reason in reasons if reason.key != "no_header"), reasons[0])
    return contents


def _merged_downwards(xml: bytes) -> Merges:
    """openpyxl gives these only if it loads every cell of the workbook into memory."""
    from openpyxl.utils import column_index_from_string

    merged: Merges = {}
    for column, first, last in re.findall(rb'mergeCell ref="([A-Z]{1,2})(\d{1,7}):[A-Z]+(\d{1,7})"', xml):
        merged.setdefault(int(first), {})[column_index_from_string(column.decode()) - 1] = int(last)
    return merged


def _unmerged(lines: Iterator[Line], merged: Merges, header: "_Header") -> Iterator[Line]:
    """A merged cell counts for each of its rows, except a party's size, which would then be booked twice."""
    shared = {position for position, column in enumerate(header.columns) if column not in _COUNTS}
    reaching: dict[int, tuple[int, Cell]] = {}
    for number, cells in lines:
        if any(cell != "" for cell in cells):
            cells.extend([""] * (len(header.columns) - len(cells)))
            for position, (last, cell) in reaching.items():
                if number <= last:
                    cells[position] = cell
        reaching |= {
            at: (last, cells[at]) for at, last in merged.get(number, {}).items() if at in shared and at < len(cells)
        }
        yield number, cells


def _typed(value: object, number_format: str | None) -> Cell:
    if isinstance(value, int) and re.fullmatch(r"0[0\\ -]+", number_format or ""):  # how a phone number keeps its 0
        return str(value).zfill((number_format or "").count("0"))
    if isinstance(value, date | time | timedelta) or (isinstance(value, int | float) and not isinstance(value, bool)):
        return value
    return unguarded(_clean(value).replace("_x000D_", "\r"))


def _clean(value: object) -> str:
    return "" if value is None else str(value).replace("\0", "").strip()


class _Header:
    def __init__(self, cells: Sequence[Cell]) -> None:
        self.names = [str(cell) for cell in cells]
        self.columns = [column_named(name) for name in self.names]
        self._spelt = {column: name for column, name in zip(self.columns, self.names, strict=True) if column}
        self._from_export = {"code", "owner", "starts_at"} <= set(self.columns)
        self._japanese = bool(re.search("[ぁ-鿿]", "".join(self._spelt.values())))

    @property
    def missing(self) -> list[str]:
        """The time is not among them, since it may stand with the date."""
        needs = {"date": {"date", "starts_at"}, "party_size": {"party_size", "adults"}}
        return [name for name, columns in needs.items() if columns.isdisjoint(self.columns)]

    def row(self, sheet: str, number: int, cells: list[Cell], *, ragged: bool = True) -> Row:
        known: dict[str, Cell] = {}
        others, overflow = [], []
        for position, cell in enumerate(cells):
            if cell == "" or cell == []:
                continue
            if position >= len(self.columns):
                overflow.append(cell)
            elif (column := self.columns[position]) and column not in known:
                known[column] = cell
            elif column != "unused":
                others.append((self.names[position], cell))
        if ragged:
            others += (("", cell) for cell in overflow)
        first_beyond = overflow[0] if overflow and not ragged else ""
        return Row(sheet, number, known, tuple(others), self._spelt, self._from_export, self._japanese, first_beyond)


def _under_header(sheet: str, lines: Iterator[Line], *, ragged: bool, merged: Merges | None = None) -> Iterator[Row]:
    header = _find_header(lines)

    def rows() -> Iterator[Row]:
        for number, cells in _unmerged(lines, merged, header) if merged else lines:
            if any(cell != "" for cell in cells[MOST_COLUMNS:]):
                raise Problem("too_many_columns", most=MOST_COLUMNS)
            row = header.row(sheet, number, cells, ragged=ragged)
            filled = [cell for cell in cells if cell != ""]
            repeats_header = filled == [name for name in header.names if name]
            if (row.cells.keys() - {"unused"} or row.others) and not repeats_header and not _is_total(row, filled[0]):
                yield row

    return rows()


def _find_header(lines: Iterator[Line]) -> _Header:
    nearest: _Header | None = None
    for _, cells in islice(lines, _HEADER_WITHIN):
        header = _Header(cells[:MOST_COLUMNS])
        if not header.missing:
            for column in _SINGLE:
                if len(names := [n for n, c in zip(header.names, header.columns, strict=True) if c == column]) > 1:
                    raise Problem("two_columns", first=names[0], second=names[1])
            return header
        if not nearest and len(set(header.columns) - {None, "unused"}) > 1:
            nearest = header
    if nearest:
        raise Problem(f"no_{nearest.missing[0]}_column", header=", ".join(filter(None, nearest.names)))
    raise Problem("no_header")


def _is_total(row: Row, first: Cell) -> bool:
    """A day's total may stand beside that day's merged date, but it has no time."""
    day, clock = (str(row.cells.get(column, "")) for column in ("date", "time"))
    if "time" in row.headers and not re.search(r"\d", clock) and ":" not in day.removesuffix(" 00:00:00"):
        day, first = "", next((c for c in row.cells.values() if meaning("cell", str(c)) == "total"), first)
    return meaning("cell", str(first)) == "total" and not re.search(r"\d", day + clock)
