"""A party's size as staff write it: 4, 2+1 highchair, 大人2子供1, 3-4."""

import re

from adapters.spreadsheets.files import Row
from adapters.spreadsheets.notes import text_of
from adapters.spreadsheets.problems import Problem
from adapters.spreadsheets.words import folded, meaning, pattern

_LARGEST_PARTY, _LONGEST_CELL = 9999, 100
_NUMBER = re.compile(r"[x×]? ?(\d+)(?:[.,]0+)?")
_RANGE = re.compile(r"(\d+) *(?:[-~〜–—]|to|or|か|から) *(\d+)")
_KIND = "\0"
"""Stands for a word such as "adults" or "baby"."""
_BY_KIND = re.compile(rf"(?:\d+{_KIND}+)+|(?:{_KIND}\d+)+")


def party_size_of(row: Row) -> int:
    """Children are added to adults. A column for the whole party counts them already."""
    columns = ("party_size",) if "party_size" in row.cells else ("adults", "children")
    if not (cells := [text_of(row.cells[column]) for column in columns if column in row.cells]):
        raise Problem("no_party")
    size = sum(read_party(cell) for cell in cells if meaning("cell", cell) != "nothing")
    if not 0 < size <= _LARGEST_PARTY:
        raise Problem("not_a_party", value=cells[0])
    return size


def is_plain_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(pattern("people").sub("", folded(cell)).strip(" '")))


def read_party(cell: str) -> int:
    """Of a range, the larger. What follows in brackets is part of the party, unless it has a plus. Raises `Problem`."""
    text = re.sub(r"\( ?(\+[^()]*)\)", r"\1", folded(cell[:_LONGEST_CELL]))
    text = pattern("of_which").split(re.sub(r"\([^()]*\)", " ", text))[0]
    counts = [_count(part) for part in re.split(r"\+|&|\band\b|\bplus\b|と(?!な)", text)]
    if None in counts or len(cell) > _LONGEST_CELL or not re.search(r"\d", text):
        raise Problem("not_a_party", value=cell)
    return sum(filter(None, counts))


def _count(part: str) -> int | None:
    part = pattern("people", "roughly").sub(" ", pattern("kind_of_guest").sub(_KIND, part)).strip(" ',、")
    if number := _NUMBER.fullmatch(part):
        return int(number[1])
    if (span := _RANGE.fullmatch(part)) and int(span[1]) < int(span[2]):
        return int(span[2])
    if part == _KIND:
        return 1
    if _BY_KIND.fullmatch(re.sub(r"[\s,、・/:x×]", "", part)) and not re.search(rf"\d[^\d{_KIND}]+\d", part):
        return sum(map(int, re.findall(r"\d+", part)))
    return None
