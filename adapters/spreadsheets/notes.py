"""A row's notes. They keep their words; the built-in reader only says which are allergies."""

from datetime import UTC, datetime
from functools import lru_cache

from adapters.spreadsheets.files import Cell, Row
from adapters.spreadsheets.words import column_named, meaning
from adapters.spreadsheets.writing import BETWEEN_ITEMS
from core.book.notes import Kind, Note, Notes, added, allergies_in
from core.reading.allergy_words import read_unnamed_allergies
from core.reading.message import Message
from core.reading.notes import read_notes
from core.reading.reading import Context

_ANY_DAY = Context(datetime(2030, 1, 1, tzinfo=UTC))


def text_of(cell: Cell) -> str:
    if isinstance(cell, list):
        return BETWEEN_ITEMS.join(cell)
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell).removesuffix(" 00:00:00") if isinstance(cell, datetime) else str(cell)


def items_of(cell: Cell) -> list[str]:
    """Those of a list that `export` wrote."""
    return [item for item in (cell if isinstance(cell, list) else text_of(cell).split(BETWEEN_ITEMS)) if item]


def notes_of(row: Row, others: list[tuple[str, Cell]]) -> Notes:
    """`others` are the cells that have no field of their own. Each is kept under its header."""
    written, allergies = row.cells.get("notes", ""), row.cells.get("allergies", "")
    if row.from_export:
        marked, says_which = items_of(allergies), "source" in row.cells
        notes = [Note(text, "allergy" if text in marked else _kind(text, not says_which)) for text in items_of(written)]
        notes += (Note(text, "allergy") for text in marked if text not in items_of(written))
    else:
        notes = [*_cell_notes("notes", text_of(written)), *_cell_notes("allergies", text_of(allergies))]
    for header, cell in others:
        text, column = text_of(cell), column_named(header)
        if column in ("notes", "allergies") or not header:
            notes += _cell_notes(column, text)
        elif meaning("cell", text) != "nothing":
            labelled = f"{header}: {text}"
            notes.append(Note(labelled, _kind(labelled)))
    return tuple(notes) if row.from_export else added((), notes)


def _cell_notes(column: str | None, text: str) -> Notes:
    if not text or meaning("cell", text) == "nothing":
        return ()
    return (Note(text, "allergy" if column == "allergies" else _kind(text)),)


@lru_cache(maxsize=4096)
def _kind(text: str, may_be_allergy: bool = True) -> Kind:
    message = Message(text, _ANY_DAY)
    found = read_notes(message) + read_unnamed_allergies(message, after_allergy=False)
    if allergies_in(found):
        return "allergy" if may_be_allergy else "other"
    kinds = [note.kind for note in found]
    return "diet" if "diet" in kinds else next(iter(kinds), "other")
