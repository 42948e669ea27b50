"""A status that staff wrote beside a booking, such as CANCELLED in its notes."""

import re

from adapters.spreadsheets.files import Row
from adapters.spreadsheets.notes import clauses_of, remarks_of, text_of
from adapters.spreadsheets.words import folded, meaning, pattern
from core.book.booking import Status

_MARKS: tuple[Status, ...] = ("no_show", "cancelled")


def mark_of(row: Row) -> tuple[Status | None, str]:
    """The status and the words that give it. Words without a status speak of cancelling, but not plainly."""
    ticked = (header for header, cell in row.others if meaning("cell", text_of(cell)) == "tick")
    elsewhere = (text_of(row.cells.get(column, "")) for column in ("name", "tables", "menus"))
    unclear = ""
    for text in (*remarks_of(row), *ticked, *elsewhere):
        if not pattern(*_MARKS).search(folded(text)):
            continue
        if status := _plain_mark(text):
            return status, text
        if pattern("cancelled").search(folded(text)):
            unclear = text
    return None, unclear


def _plain_mark(text: str) -> Status | None:
    if pattern("undoes_mark").search(folded(text)):
        return None
    for clause in clauses_of(text):
        for status in _MARKS:
            rest, marks = pattern(status).subn(" ", clause)
            if marks and not re.search(r"\w", pattern("beside_mark").sub("", rest)):
                return status
    return None
