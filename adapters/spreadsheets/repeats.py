"""Cells that stand for the one above: ditto marks, and a date that is written once for its day."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from adapters.spreadsheets.dates import read_date
from adapters.spreadsheets.files import Cell, Row
from adapters.spreadsheets.problems import Problem
from adapters.spreadsheets.words import meaning


def with_repeats_filled(rows: Iterable[Row]) -> Iterator[Row]:
    """Without the rows that only head a day, or are a free slot of a diary."""
    for _, of_sheet in groupby(rows, key=lambda row: row.sheet):
        sheet = list(of_sheet)
        dates = [row.cells.get("date") for row in sheet]
        dated_once = not any(first and first == second for first, second in pairwise(dates))
        above: dict[str, Cell] = {}
        for row in sheet:
            dittos = {
                c: above[c] for c, cell in row.cells.items() if c in above and meaning("cell", str(cell)) == "ditto"
            }
            takes_date = dated_once and "date" in above and "date" not in row.cells and "time" in row.cells
            above = row.cells | dittos | ({"date": above["date"]} if takes_date else {})
            if not _is_only_a_slot(row):
                yield replace(row, cells=above, date_from_above=takes_date)


def _is_only_a_slot(row: Row) -> bool:
    """Other words in the date's place may be a whole booking, typed into one cell."""
    if row.others or row.overflow or row.cells.keys() - {"date", "time", "unused"}:
        return False
    try:
        if "date" in row.cells and meaning("cell", str(row.cells["date"])) != "ditto":
            read_date(row.cells["date"], japanese=row.japanese, year=None)
    except Problem as problem:
        return problem.key == "no_year"
    return True
