"""`maitre import`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Order(StrEnum):
    day_first = "day_first"
    month_first = "month_first"


def import_(
    file: Annotated[Path, typer.Argument(help="CSV or .xlsx with a header row, or the output of `maitre export`.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would happen, and write nothing.")] = False,
    venue: Annotated[str | None, typer.Option(metavar="NAME", help="For rows that name no listed venue.")] = None,
    date_order: Annotated[Order | None, typer.Option(help="How to read a date such as 02/04/2030.")] = None,
    year: Annotated[int | None, typer.Option(min=1990, max=2199, help="For dates that have none.")] = None,
) -> None:
    """Bring in bookings from a spreadsheet: all rows or none. Nobody is messaged."""
    from bot.importer import Importer
    from bot.settings import load_settings

    importer = Importer(load_settings(), venue, year)
    importer.run(file, date_order.value if date_order else None, dry_run=dry_run)
