"""Marks readings against their labels, and sets the figures of several set-ups side by side."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from rich import box
from rich.table import Table
from rich.text import Text

from bot.evaluation.bench import Result
from bot.evaluation.cases import Case, Expected
from bot.evaluation.description import printable
from core.catalogue import DEFAULT_LANGUAGE
from core.reading.builtin import language_of

_WHOLE = "all right"
_INVENTED = "invented"
_MEASURES = (*Expected.model_fields, _WHOLE, _INVENTED)


@dataclass
class Score:
    """One set-up's marks."""

    name: str
    marks: dict[tuple[str, str], list[bool]] = field(default_factory=lambda: defaultdict(list))
    """By measure and language."""
    results: list[Result] = field(default_factory=list)

    def add(self, case: Case, result: Result, *, model_only: bool) -> list[str]:
        """Returns what was wrong. With `model_only` there is no reading to fall back on, so a failure earns nothing."""
        self.results.append(result)
        language = case.lang or language_of(case.text) or DEFAULT_LANGUAGE
        wanted, found = case.expect.model_dump(mode="json", exclude_unset=True), result.summary
        lost = model_only and result.failure is not None
        right = {key: not lost and agrees(key, found[key], value) for key, value in wanted.items()}
        for key, mark in right.items():
            self.marks[key, language].append(mark)
        if right:
            self.marks[_WHOLE, language].append(all(right.values()))
        if absent := [key for key, value in wanted.items() if value is None]:
            self.marks[_INVENTED, language].append(any(found[key] is not None for key in absent))
        misses = [f"{key} is {found[key]}, not {wanted[key]}" for key in wanted if not right[key]]
        return ["the model failed"] if lost else misses


def compare(scores: Sequence[Score]) -> Table:
    table = side_by_side([score.name for score in scores])
    for key in sorted(scores[0].marks, key=lambda key: (key[1], _MEASURES.index(key[0]))):
        shares = (f"{statistics.mean(score.marks[key]):.1%}" for score in scores)
        table.add_row(Text(printable(f"{key[1]} {key[0]}")), str(len(scores[0].marks[key])), *shares)
    table.add_section()
    for label, figure in _COSTS.items():
        table.add_row(label, "", *(figure(score.results) for score in scores))
    return table


def side_by_side(names: Sequence[str]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, padding=(0, 1, 0, 0))
    table.add_column(no_wrap=True)
    for heading in ("cases", *names):
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def agrees(key: str, found: object, wanted: object) -> bool:
    if key == "restaurant" and isinstance(found, str) and isinstance(wanted, str):
        return _bare(found) == _bare(wanted)
    # Asking whether a table is free opens the same draft as asking for one.
    return found == wanted or (key == "intent" and (found, wanted) == ("availability", "new"))


def _bare(name: str) -> str:
    name = name.casefold().strip().removeprefix("the ").removesuffix(" restaurant")
    return "".join(filter(str.isalnum, name))


def _latency(results: Sequence[Result], share: float) -> str:
    seconds = sorted(result.seconds for result in results)[math.ceil(share * len(results)) - 1]
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.1f} ms"


_COSTS: dict[str, Callable[[Sequence[Result]], str]] = {
    "model calls": lambda results: f"{sum(result.calls for result in results):,}",
    "model failures": lambda results: f"{sum(result.failure is not None for result in results):,}",
    "tokens": lambda results: f"{sum(result.tokens for result in results):,}",
    "latency median": lambda results: _latency(results, 0.5),
    "latency p95": lambda results: _latency(results, 0.95),
}
