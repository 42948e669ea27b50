"""`maitre export`: every booking, for a script or a spreadsheet."""

import csv
import io
import json
import re
import sys
from collections.abc import Iterable
from datetime import UTC
from enum import StrEnum
from typing import Annotated, TextIO

import typer

from core.book.booking import Booking

Row = dict[str, str | int | list[str]]

_COLUMNS = (
    "code",
    "status",
    "owner",
    "restaurant",
    "date",
    "time",
    "starts_at",
    "party_size",
    "tables",
    "notes",
    "name",
    "allergies",
)
# Where a spreadsheet could see a formula start. In many countries it splits cells at semicolons, even in a CSV.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@－＝＋＠])""")


class Format(StrEnum):
    jsonl = "jsonl"
    csv = "csv"


def export(
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="jsonl for scripts, csv for spreadsheets.")
    ] = Format.jsonl,
) -> None:
    """Print every booking, in order of time."""
    from adapters.storage.snapshot import snapshot
    from bot.settings import load_settings

    with snapshot(load_settings().db) as book:
        if not book.connection:
            typer.echo(f"There is no book in {book.name} yet, so there are no bookings.", err=True)
        rows = map(_row, book.bookings() if book.connection else ())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # or Windows would double the CSV's carriage returns
    if format is Format.csv:
        _write_csv(rows, sys.stdout)
    else:
        sys.stdout.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def _row(booking: Booking) -> Row:
    return {
        "code": booking.code,
        "status": booking.status,
        "owner": booking.owner,
        "restaurant": booking.restaurant,
        "date": booking.local.date().isoformat(),
        "time": f"{booking.local:%H:%M}",
        "starts_at": f"{booking.starts_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "party_size": booking.party_size,
        "tables": list(booking.tables),
        "notes": [note.signed for note in booking.all_notes],
        "name": booking.guest_name,
        "allergies": [note.signed for note in booking.allergies],
    }


def _write_csv(rows: Iterable[Row], out: TextIO) -> None:
    out.write("\ufeff")  # without the mark, Excel reads the file in the system's own encoding
    writer = csv.DictWriter(out, _COLUMNS)
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)


def _cell(value: str | int | list[str]) -> str:
    text = "; ".join(value) if isinstance(value, list) else str(value)
    return _FORMULA.sub(r"\1'", text.replace("\0", ""))
