"""What a sheet's headers and cells may say, from `core/locales/*/sheets.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from core.catalogue import languages

_ASIDE = re.compile(r"[(\[【][^(\[【]*?[)\]】]")


def column_named(header: str) -> str | None:
    """ "Date (dd/mm)" is the date, and "Name (first)" the first name."""
    header = unicodedata.normalize("NFKC", header[:80])
    return meaning("column", header) or meaning("column", _ASIDE.sub("", header))


def meaning(section: str, words: str) -> str | None:
    """The key of the section that lists these words, whatever their case, width and punctuation."""
    return _meanings(section).get(_plain(words[:80]))


@lru_cache(maxsize=4096)
def _plain(words: str) -> str:
    folded = unicodedata.normalize("NFKC", words).casefold()
    return re.sub(r"[\W_]", "", folded) or folded.strip()


@cache
def _meanings(section: str) -> dict[str, str]:
    found = (files("core") / "locales" / language / "sheets.toml" for language in languages())
    tables = [tomllib.loads(file.read_text("utf-8"))[section] for file in found]
    return {_plain(word): key for table in tables for key, words in table.items() for word in words}
