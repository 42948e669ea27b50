"""Things that must not be cooked, from `locales/<language>/inedible.toml`.

The lists catch the obvious without a model call; the Alchemist's verdict covers the rest. All languages' lists
apply to every battle, since people mix them.
"""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

from core.catalogue import languages
from core.guardrails.phrases import folded

Hazard = Literal["poisonous", "inedible"]

_HIRAGANA_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_JOINED = re.compile(r" (?:and|with|or|&|\+) |[,、(]")
_AMOUNT = re.compile(r"[\d/.]+ ?(?:[a-z]{1,4}\b|[個本枚粒片束])?|適量|少々|[大小]サジ|[):]")


@dataclass(frozen=True)
class _Lists:
    foods: re.Pattern[str]
    hazards: tuple[tuple[Hazard, re.Pattern[str], re.Pattern[str]], ...]


def hazard_of(ingredient: str) -> Hazard | None:
    lists = _lists()
    # Known foods become a neutral word, so that "rice paper" passes and "rice paper in bleach" does not.
    text = lists.foods.sub(" food ", same_script(ingredient))
    names = [_AMOUNT.sub("", part).strip() for part in _JOINED.split(text)]
    for hazard, anywhere, alone in lists.hazards:
        if anywhere.search(text) or any(map(alone.fullmatch, names)):
            return hazard
    return None


@cache
def _lists() -> _Lists:
    paths = (files("core") / "locales" / language / "inedible.toml" for language in languages())
    tables = [tomllib.loads(path.read_text("utf-8")) for path in paths if path.is_file()]

    def pattern(key: str) -> str:
        return _any_of(word for table in tables for word in table[key])

    return _Lists(
        re.compile(pattern("foods")),
        tuple(
            (
                hazard,
                re.compile(pattern(hazard)),
                re.compile(f"(?:{pattern('fillers')} ?)*{pattern(f'{hazard}_alone')}"),
            )
            for hazard in get_args(Hazard)
        ),
    )


def _any_of(words: Iterable[str]) -> str:
    """Latin words match whole, with or without a plural ending. Japanese has no spaces to match by."""
    longest_first = sorted(map(same_script, words), key=len, reverse=True)
    options = (f"(?<![a-z]){re.escape(w)}(?:e?s)?(?![a-z])" if w.isascii() else re.escape(w) for w in longest_first)
    return f"(?:{'|'.join(options)})"


def same_script(text: str) -> str:
    """たまご and タマゴ become one spelling."""
    return folded(text.replace("-", " ")).translate(_HIRAGANA_TO_KATAKANA)
