"""What a sheet's headers and cells may say, from `core/locales/*/sheets.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from core.catalogue import languages

_ASIDE = re.compile(r"[(\[【][^(\[【]*?[)\]】]")


@lru_cache(maxsize=4096)
def column_named(header: str) -> str | None:
    """ "Date (dd/mm)" is the date, and "Name (first)" the first name."""
    header = unicodedata.normalize("NFKC", header[:80])
    return meaning("column", header) or meaning("column", _ASIDE.sub("", header))


def meaning(section: str, words: str) -> str | None:
    """The key of the section that lists these words, whatever their case, width and punctuation."""
    return _meanings(section).get(_plain(words[:80]))


def folded(words: str) -> str:
    return unicodedata.normalize("NFKC", words).casefold().replace("’", "'").strip()


@cache
def pattern(*keys: str) -> re.Pattern[str]:
    """For folded text in any language. It never starts or ends within a word in Latin letters."""
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return re.compile(f"{edge}(?:{'|'.join(table[key] for key in keys for table in _sections('pattern'))}){edge}")


def says_only(text: str, *keys: str) -> bool:
    """Whether the folded text has no letters but those of these patterns."""
    return not re.search(r"[^\W\d]", pattern(*keys).sub(" ", text))


def says_no(words: str) -> bool:
    return meaning("cell", words) in ("nothing", "cross")


def is_for_notes(header: str) -> bool:
    return not header or column_named(header) == "notes" or bool(pattern("notes_header").search(folded(header)))


@lru_cache(maxsize=4096)
def _plain(words: str) -> str:
    return re.sub(r"[\W_]", "", folded(words)) or folded(words)


@cache
def _meanings(section: str) -> dict[str, str]:
    return {_plain(word): key for table in _sections(section) for key, words in table.items() for word in words}


def _sections(name: str) -> list[dict[str, Any]]:
    found = (files("core") / "locales" / language / "sheets.toml" for language in languages())
    return [tomllib.loads(file.read_text("utf-8"))[name] for file in found]
