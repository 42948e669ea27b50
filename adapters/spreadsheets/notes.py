"""A row's notes. They keep their words; the built-in reader only says which are allergies."""

import re
from datetime import UTC, datetime
from functools import lru_cache

from adapters.spreadsheets.files import Cell, Row
from adapters.spreadsheets.words import column_named, folded, is_for_notes, meaning, pattern, says_no, says_only
from adapters.spreadsheets.writing import BETWEEN_ITEMS
from core.book.notes import Kind, Note, Notes, added, allergies_in
from core.reading.allergy_words import read_unnamed_allergies
from core.reading.context import Context
from core.reading.message import Message
from core.reading.notes import read_notes

_ANY_DAY = Context(datetime(2030, 1, 1, tzinfo=UTC))
_PREFERENCE = ("preference", "beside_food")
_BETWEEN_CLAUSES = re.compile(r"[;、。()【】\[\]\n→※!]|,(?!\d{3})|\.(?!\S)|\s[-–—/]+\s")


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
        notes = [*_cell_notes("", text_of(written)), *_cell_notes(row.headers.get("allergies", ""), text_of(allergies))]
    for header, cell in others:
        notes += _cell_notes(header, text_of(cell))
    return tuple(notes) if row.from_export else added((), notes)


def remarks_of(row: Row) -> list[str]:
    """What stands in its columns for notes."""
    cells = (row.cells.get("notes", ""), *(cell for header, cell in row.others if is_for_notes(header)))
    return [text_of(cell) for cell in cells if cell != ""]


def clauses_of(text: str) -> list[str]:
    """Folded."""
    return [clause.strip() for clause in _BETWEEN_CLAUSES.split(folded(text)) if clause.strip()]


def _cell_notes(header: str, text: str) -> Notes:
    if not text or meaning("cell", text) == "nothing":
        return ()
    needs_no_label = not header or column_named(header) in ("notes", "allergies")
    is_tick = bool(header) and meaning("cell", text) == "tick"
    words = text if needs_no_label and not is_tick else f"{header}: {text}"
    if pattern("diet_header").search(folded(header)):
        is_preference = pattern("preference").search(folded(text)) and says_only(folded(text), *_PREFERENCE)
        return () if says_no(text) else (Note(words, "diet" if is_preference else "allergy"),)
    if is_tick:  # as under "GF" or "Nuts"
        return (Note(words, _kind(header, shorthand=True)),)
    return (Note(words, "other" if says_no(text) else _kind(words, shorthand=is_for_notes(header))),)


@lru_cache(maxsize=4096)
def _kind(text: str, may_be_allergy: bool = True, *, shorthand: bool = False) -> Kind:
    """With `shorthand`, the words are staff's own, for whom "nuts x1" or "GF" is enough."""
    message = Message(text, _ANY_DAY)
    found = read_notes(message) + read_unnamed_allergies(message, after_allergy=False)
    if allergies_in(found) or (shorthand and _is_short_for_allergy(text, message)):
        return "allergy" if may_be_allergy else "other"
    kinds = [note.kind for note in found]
    return "diet" if "diet" in kinds else next(iter(kinds), "other")


def _is_short_for_allergy(text: str, message: Message) -> bool:
    if pattern("allergy_short").search(folded(text)):
        return True
    found = message.find("link.food", range(len(message.tokens)))
    if not (foods := {folded(message.quote(food.start, food.end)) for food in found} - {""}):
        return False
    food = re.compile("|".join(map(re.escape, sorted(foods, key=len, reverse=True))))
    clauses = (part for clause in clauses_of(text) for part in re.split(r":|(?<=[^ -~]) ", clause))
    is_bare = any(food.search(clause) and says_only(food.sub(" ", clause), *_PREFERENCE) for clause in clauses)
    return is_bare or bool(re.search(rf"(?:{food.pattern}) ?(?:[x×] ?\d|×)", folded(text)))
