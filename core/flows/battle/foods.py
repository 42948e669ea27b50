"""What a line of a recipe is made of, by the lists in `locales/<language>/foods.toml`.

All languages' lists apply at once, since an allergy may be written in one and the recipe in another.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from core.catalogue import languages
from core.guardrails.phrases import folded

Table = Literal["allergen", "kind", "without", "note"]

_NOT_MID_WORD = r"(?:(?<![ぁ-ん一-龥])|(?<=[とやのはをに生]))"


@dataclass(frozen=True)
class Found:
    word: str
    keys: frozenset[str]
    start: int
    end: int


def allergens_in(text: str) -> dict[str, frozenset[str]]:
    """The allergens of each food that is named. "Oat milk" has none, and "gluten-free soy sauce" only soy."""
    taken_out = {found.end: found.keys for found in find("without", text)}
    foods: dict[str, frozenset[str]] = {}
    for food in find("allergen", text):
        absent = taken_out.get(food.start) or taken_out.get(food.start - 1, frozenset())
        foods[food.word] = foods.get(food.word, frozenset()) | (food.keys - absent)
    return foods


def allergens_of_recipe(ingredients: Iterable[str], steps: Iterable[str]) -> dict[str, frozenset[str]]:
    """A step may bring in a food of its own. But its "the milk" is the oat milk of the list."""
    return allergens_in("\n".join(steps)) | allergens_in(";\n".join(ingredients))


def kinds_in(text: str) -> frozenset[str]:
    """Spaghetti is `pasta`, and both 卵 and たまご are `egg`."""
    return frozenset(key for found in find("kind", text) for key in found.keys)


def find(table: Table, text: str) -> Iterator[Found]:
    """Where names overlap the longest stands, so "peanut butter" is no butter. Positions are those of `plain`."""
    pattern, keys = _lexicon(table)
    for match in pattern.finditer(plain(text)):
        word = next(filter(None, match.groups()))
        yield Found(word, keys[word], match.start(), match.end())


def plain(text: str) -> str:
    return folded(text).replace("-", " ")


@cache
def _lexicon(table: Table) -> tuple[re.Pattern[str], dict[str, frozenset[str]]]:
    keys: dict[str, frozenset[str]] = defaultdict(frozenset)
    word_starts = set()
    for language in languages():
        if (path := files("core") / "locales" / language / "foods.toml").is_file():
            for key, listed in tomllib.loads(path.read_text("utf-8"))[table].items():
                for entry in re.split("[,、\n]", plain(listed)):
                    if word := entry.strip().removeprefix("^"):
                        keys[word] |= {key} - {"none"}
                        word_starts |= {word} if "^" in entry else set()

    def any_of(words: Iterable[str]) -> str:
        return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"

    latin = {word for word in keys if word[0].isascii()}
    patterns = (
        f"(?<![a-z])({any_of(latin)})(?:e?s)?(?![a-z])",
        f"({any_of(keys.keys() - latin - word_starts)})",
        f"{_NOT_MID_WORD}({any_of(word_starts)})",
    )
    return re.compile("|".join(patterns)), dict(keys)
