"""Pydantic's errors, in the words of the person who wrote the file."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from adapters.venue_file.entries import FileEntry, MenuEntry, TableEntry, VenueEntry, misplaced
from adapters.venue_file.limits import MAX_FAULTS
from adapters.venue_file.spelling import advice, likely

_LEVELS: tuple[type[BaseModel], ...] = (FileEntry, VenueEntry, TableEntry, MenuEntry)
_LINE_END = 400
_HEADINGS = {"table": "[[venue.table]]", "menu": "[[venue.menu]]", "hours": "[venue.hours]"}
_MISSING = {
    "name": 'Add a line name = "...", with the name between the quotes.',
    "seats": "Add a line such as seats = 4.",
    "timezone": 'Add a line such as timezone = "Asia/Tokyo".',
    "hours": 'Add [venue.hours], and under it a line such as fri = ["17:00-21:30"].',
    "table": "Add [[venue.table]], and under it the table's name and seats.",
}
_WRONG_KIND = {
    "string_type": "this must be text, in quotes.",
    "string_too_short": "this is empty. Fill it in, or take it out.",
    "bool_parsing": "this must be true or false.",
    "bool_type": "this must be true or false.",
    "dict_type": "this must be a heading with key = value lines under it.",
    "model_type": "this must be a heading in double brackets, with key = value lines under it.",
}


def describe(error: ValidationError, document: Mapping[str, Any]) -> list[str]:
    """One line for each fault, with its place."""
    errors = error.errors()[:MAX_FAULTS]
    # A misspelt key is also a missing one, and a list whose only item is at fault is also too short.
    explained = {(*each["loc"][:-1], _meant(each)) for each in errors if each["type"] == "extra_forbidden"}
    explained |= {each["loc"][:length] for each in errors for length in range(len(each["loc"]))}
    lines = [_shortened(_line(each, document)) for each in errors if each["loc"] not in explained]
    more = error.error_count() > MAX_FAULTS
    return [*lines, "There are more faults. Fix these first."] if more else lines


def _shortened(line: str) -> str:
    """A fault quotes the value, which may be of any length. Its place comes first, and the advice last."""
    return line if len(line) <= 2 * _LINE_END else f"{line[:_LINE_END]}…{line[-_LINE_END:]}"


def _line(error: ErrorDetails, document: Mapping[str, Any]) -> str:
    path = error["loc"]
    match error["type"]:
        case "extra_forbidden":
            path, fault = path[:-1], _unknown_key(error)
        case "missing" | "too_short":
            path, fault = path[:-1], f'"{path[-1]}" is missing. {_MISSING[str(path[-1])]}'
        case "value_error":
            fault = str(error["ctx"]["error"])
        case kind:
            fault = _WRONG_KIND.get(kind, f"{error['msg']}.")
    place = _place(path, document)
    return f"{place}: {fault}" if place else fault


def _keys_beside(error: ErrorDetails) -> list[str]:
    path = error["loc"]
    return list((MenuEntry if path[2:3] == ("menu",) and path[3:] else _LEVELS[len(path) // 2]).model_fields)


def _meant(error: ErrorDetails) -> str | None:
    return likely(str(error["loc"][-1]), _keys_beside(error))


def _unknown_key(error: ErrorDetails) -> str:
    key = str(error["loc"][-1])
    if key in _HEADINGS:
        return f'the heading of "{key}" is {_HEADINGS[key]}.'
    if any(key in level.model_fields for level in _LEVELS):
        return misplaced(key)
    return f'"{key}" is not a key here. {advice(key, _keys_beside(error))}'


def _place(path: tuple[int | str, ...], document: Any) -> str:
    """Such as `venue "Sakura", table "T2", seats`."""
    words: list[str] = []
    for step in path:
        if isinstance(step, str):
            document = document.get(step) if isinstance(document, dict) else None
            words += [] if step == "[key]" else [step]
        elif words[-1] in ("venue", "table", "menu"):
            document = document[step] if isinstance(document, list) else document
            name = document.get("name") if isinstance(document, dict) else None
            words[-1] += f' "{name}"' if name else f" number {step + 1}"
    return ", ".join(words)
