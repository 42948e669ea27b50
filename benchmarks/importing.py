"""`maitre import` on 10,000 rows, as the whole command, in processor time."""

import csv
import os
import random
import resource
import subprocess
import sys
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from benchmarks.figure import Figure

ROWS, ROWS_A_DAY = 10_000, 50
_TABLES = (2,) * 10 + (4,) * 9 + (6,) * 3
_NOTES = ("", "birthday, turning {}", "nut allergy, room {}", "えびアレルギー 会員{}", "deposit of {} paid")
_VENUE = '[[venue]]\nname = "Bench"\ntimezone = "Asia/Tokyo"\nhours = { mon-sun = ["12:00-14:00", "18:00-22:00"] }\n'


def measure(folder: Path) -> list[Figure]:
    """Every row is still to come, so each needs a table, and no two notes are alike."""
    tables = (f'[[venue.table]]\nname = "{n}"\nseats = {seats}\n' for n, seats in enumerate(_TABLES, 1))
    (folder / "venues.toml").write_text(_VENUE + "".join(tables), "utf-8")
    with (folder / "book.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(_rows())
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in _rows():
        sheet.append(row)
    workbook.save(folder / "book.xlsx")
    return [
        Figure(f"{ROWS:,} rows, {what}", _seconds(folder, name, database, expected), "s", at_most=30)
        for what, name, database, expected in (
            ("CSV", "book.csv", "one.db", f"Imported {ROWS:,}"),
            ("the same file again", "book.csv", "one.db", f"{ROWS:,} rows are in the book"),
            ("xlsx", "book.xlsx", "two.db", f"Imported {ROWS:,}"),
        )
    ]


def _rows() -> Iterator[list[object]]:
    dice, first = random.Random(1), date(2100, 1, 1)
    yield ["Date", "Time", "Name", "Covers", "Phone", "Notes"]
    for n in range(ROWS):
        day = first + timedelta(days=n // ROWS_A_DAY)
        time = f"{dice.choice((12, 13, 18, 19, 20, 21))}:{dice.choice((0, 15, 30, 45)):02}"
        yield [
            day,
            time,
            f"Guest {n}",
            dice.choice((2, 2, 2, 3, 4, 4, 6)),
            f"090 {n:08}",
            dice.choice(_NOTES).format(n),
        ]


def _seconds(folder: Path, file: str, database: str, expected: str) -> float:
    settings = {"MAITRE_DB": database, "MAITRE_VENUES": "venues.toml", "PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-c", "from bot.cli import main; main()", "import", file]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True, encoding="utf-8")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if expected not in done.stdout:
        raise RuntimeError(f"The import went wrong: {done.stderr or done.stdout}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print(*measure(Path(scratch)), sep="\n")
