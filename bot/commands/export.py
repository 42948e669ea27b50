"""`maitre export`: every booking, for a script or a spreadsheet."""

import io
import sys
from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    jsonl = "jsonl"
    csv = "csv"


def export(
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="jsonl for scripts, csv for spreadsheets.")
    ] = Format.jsonl,
) -> None:
    """Print every booking, in order of time."""
    import asyncio

    from adapters.spreadsheets.writing import write_csv, write_jsonl
    from adapters.storage.snapshot import Snapshot, read_snapshot
    from bot.settings import load_settings
    from core.book.booking import Booking

    def every_booking(book: Snapshot) -> list[Booking]:
        if not book.connection:
            typer.echo(f"There is no book in {book.name} yet, so there are no bookings.", err=True)
        return book.bookings() if book.connection else []

    bookings = asyncio.run(read_snapshot(load_settings().db, every_booking))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")  # or Windows would double the CSV's carriage returns
    (write_csv if format is Format.csv else write_jsonl)(bookings, sys.stdout)
