"""Phone numbers, e-mail addresses and card numbers stay out of prompts, logs and model text.

Booking talk is full of other numbers, so dates, times, prices and head counts are set aside before the search.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from core.guardrails.phrases import phrases
from core.guardrails.verdict import PASSED, Verdict

Kind = Literal["phone", "email", "card"]

# One character for one, so that positions hold in the original.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("\u3000\xa0‐‑–−ー", "  -----")
_EMAIL = re.compile(r"(?<![\w.%+-])[\w.%+-]{1,64}@(?:[a-z0-9-]{1,63}\.){1,8}[a-z]{2,24}(?![a-z0-9])", re.A | re.I)
_INNOCENT = re.compile(
    r"""(?<![\d.+-]) (?: 20\d\d [-/.] \d\d? [-/.] \d\d? | \d\d? [-/. ] \d\d? [-/. ] 20\d\d ) (?![.-]?\d)  # dates
      | (?<!\d) \d\d?:\d\d (?::\d\d)? (?!\d)                                                 # times
      | (?<![\d.+-]) \d\d?\.\d\d (?: -\d\d?\.\d\d )? (?![.-]?\d)
      | (?<![\d.-]) \d{1,2} (?= \ ? (?: [ap]\.?m\b | people | guests | adults | [/時月日名人] ) )
      | [$£€¥￥] \ ? \d{1,7} (?: -\d{1,7} )? (?!\d)                                           # prices
      | (?<![\d.-]) \d{1,7} (?: -\d{1,7} )? (?= \ ? (?: 円 | yen | dollars | euros | pounds ) )
      | \b [a-z]{3} - \d{3} (?![.-]?\d)                                                      # booking codes
      | (?<!\d) \d{10}\.\d{6} (?!\d)                                                         # Slack's message ids
    """,
    re.A | re.I | re.X,
)
_RUN = re.compile(r"(?<![\w+])[+(]{0,2}\d+(?:(?:[ .-]|\) ?-?| ?\()\d+)*(?![\w])", re.A)
_LABEL = re.compile(r"(?<![a-z])(?:tel|phone|fax)(?=[\d+(])", re.I)
_GROUP = re.compile(r"[+(]{0,2}\d+", re.A)
_MOST_GROUPS = 7
_CUE_REACH = 24

_SHAPES: tuple[tuple[Kind, re.Pattern[str], range], ...] = (
    ("card", re.compile(r"[2-6]\d+|\d{4}([ -])\d{4}\1\d{4}\1\d{4}|\d{4}([ -])\d{6}\2\d{4,5}"), range(14, 17)),
    ("phone", re.compile(r"\(?\+.*\d\d"), range(8, 16)),
    ("phone", re.compile(r"\(?0\d.*\d\d"), range(9, 12)),
    ("phone", re.compile(r"(1[ .-]?)?\(?\d{3}(\) ?|[ .-])?\d{3}[ .-]?\d{4}"), range(10, 12)),
    ("phone", re.compile(r"\d+|\d{2,5}-\d{3,4}-\d{4}"), range(10, 14)),
)
_ROUND_NUMBERS = re.compile(r"\d{1,2}(00|15|30|45)([ -]\d{1,2}(00|15|30|45))+")  # 1800 1830 1900, or 3000-5000


@dataclass(frozen=True)
class Found:
    start: int
    end: int
    kind: Kind

    @property
    def placeholder(self) -> str:
        return f"[{self.kind}]"


def find(text: str) -> list[Found]:
    """In order of position, and never overlapping."""
    narrow = text.translate(_NARROW)
    found = [Found(*match.span(), "email") for match in _EMAIL.finditer(narrow)]
    numbers = narrow
    for pattern in (_EMAIL, _LABEL, _INNOCENT):
        numbers = pattern.sub(lambda match: "\0" * len(match[0]), numbers)
    for run in _RUN.finditer(numbers):
        cued = phrases("phone_cue").search(narrow[max(run.start() - _CUE_REACH, 0) : run.start()].lower())
        found.extend(_within(run, cued=bool(cued)))
    return sorted(found, key=lambda item: item.start)


def mask(text: str) -> str:
    """`text` with [phone], [email] and [card] in place of what they stand for."""
    parts, position = [], 0
    for item in find(text):
        parts += [text[position : item.start], item.placeholder]
        position = item.end
    return "".join(parts) + text[position:]


def check(text: str) -> Verdict:
    return Verdict("personal_data") if find(text) else PASSED


def _within(run: re.Match[str], *, cued: bool) -> Iterator[Found]:
    """A run may hold more than the number itself, as in "for 4 090-1234-5678 7", so each stretch of it is tried."""
    groups = list(_GROUP.finditer(run.string, *run.span()))
    position = run.start()
    for index, first in enumerate(groups):
        if first.start() < position:
            continue
        for last in reversed(groups[index : index + _MOST_GROUPS]):
            if kind := _kind(run.string[first.start() : last.end()]):
                position = last.end()
                yield Found(first.start(), position, kind)
                break
    # A short local number looks like anything else, and only the words before it give it away.
    if cued and position == run.start() and 7 <= _digits(run[0]) <= 15 and not _ROUND_NUMBERS.fullmatch(run[0]):
        yield Found(*run.span(), "phone")


def _kind(number: str) -> Kind | None:
    if _ROUND_NUMBERS.fullmatch(number) or re.search(r"-\d{4} \d\d?$", number):
        return None
    digits = _digits(number)
    return next((kind for kind, shape, lengths in _SHAPES if digits in lengths and shape.fullmatch(number)), None)


def _digits(number: str) -> int:
    return sum(map(str.isdigit, number))
