"""A booking as a row of `maitre export`."""

import csv
import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import TextIO

from core.book.booking import Booking

COLUMNS = (
    "code", "status", "owner", "restaurant", "date", "time", "starts_at", "party_size", "tables", "notes",
    "name", "phone", "allergies", "menus", "ends_at", "source", "created_at",
)  # fmt: skip
BETWEEN_ITEMS = "; "

# Where a spreadsheet could see a formula start. In many countries it splits cells at semicolons, even in a CSV.
_UNGUARDED = re.compile(r"""(^|[;\t\r\n])(?=[\s"']*[-=+@－＝＋＠])""")
_GUARDED = re.compile(r"""(^|[;\t\r\n])'(?=[\s"']{0,100}[-=+@－＝＋＠])""")

Value = str | int | list[str]


def write_jsonl(bookings: Iterable[Booking], out: TextIO) -> None:
    out.writelines(json.dumps(_row(booking), ensure_ascii=False) + "\n" for booking in bookings)


def write_csv(bookings: Iterable[Booking], out: TextIO) -> None:
    out.write("\ufeff")  # without the mark, Excel reads the file in the system's own encoding
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in _row(booking).items()} for booking in bookings)


def unguarded(cell: str) -> str:
    """The text as it was before `write_csv` kept it from being a formula."""
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell


def _cell(value: Value) -> str:
    text = BETWEEN_ITEMS.join(value) if isinstance(value, list) else str(value)
    return _UNGUARDED.sub(r"\1'", text.replace("\0", ""))


def _row(booking: Booking) -> dict[str, Value]:
    return {
        "code": booking.code,
        "status": booking.status,
        "owner": booking.owner,
        "restaurant": booking.restaurant,
        "date": booking.local.date().isoformat(),
        "time": f"{booking.local:%H:%M}",
        "starts_at": _in_utc(booking.starts_at),
        "party_size": booking.party_size,
        "tables": list(booking.tables),
        "notes": [note.signed for note in booking.all_notes],
        "name": booking.guest_name,
        "phone": booking.phone,
        "allergies": [note.signed for note in booking.allergies],
        "menus": list(booking.menus),
        "ends_at": _in_utc(booking.ends_at),
        "source": booking.source or ("staff" if booking.by_staff else "chat"),
        "created_at": _in_utc(booking.created_at),
    }


def _in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
