"""The lines of a list of who is coming: its heading, and whether a line is no more than names or a count."""

import re

from core.reading.tokens import tokenise
from core.reading.topics import holds, phrases_in

_REMARK = re.compile(r"[(（].*?[)）]|(?: [-–] |[:：]).*")
_COMPANION = re.compile(r" ?(?:[+＋&]|\band\b|\bplus\b) ?([1-9](?!\d))?")
_NAME = re.compile(r"me|myself|[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)?|[一-龠々]{1,4}(?:さん|様)?|[ァ-ー]{2,6}(?:さん|様)")
_NEEDS = ("link.any_allergy", "label.allergy", "label.diet", "note.allergy", "note.diet")


def heading_start(line: str) -> int | None:
    """Where it begins, if the line ends in one. "Allergic guests:" is none."""
    if any(holds(line, kind) for kind in _NEEDS):
        return None
    tokens = list(tokenise(line))
    ends = (each for each in phrases_in(line, "label.roll") if all(t.shape == "mark" for t in tokens[each.end :]))
    return min((tokens[each.start].start for each in ends), default=None)


def names_people(line: str) -> bool:
    """As "Al", "Bo + 1" and "Cy and Di (vegan)" do."""
    names = [name.strip() for name in _COMPANION.split(_REMARK.sub("", line))[::2] if name.strip()]
    is_something_else = any(holds(name, kind) for name in names for kind in ("link.food", "note.occasion", *_NEEDS))
    return bool(names) and all(map(_NAME.fullmatch, names)) and not is_something_else


def is_a_count(line: str) -> bool:
    """As "4 adults" is."""
    length = len(list(tokenise(line)))
    counts = (each for kind in ("value.party", "value.member") for each in phrases_in(line, kind))
    return any(map(str.isdigit, line)) and any(each.end - each.start == length for each in counts)


def has_a_remark(line: str) -> bool:
    return bool(_REMARK.search(line))


def heads_in(line: str) -> int:
    return 1 + sum(int(more or 1) for more in _COMPANION.findall(_REMARK.sub("", line)))
