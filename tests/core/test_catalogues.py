import re
from pathlib import Path
from string import Formatter

import pytest

from core.catalogue import catalogue, languages

ENGLISH = catalogue("en").entries


def slots(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", [language for language in languages() if language != "en"])
def test_every_language_says_everything_with_the_same_slots(language):
    entries = catalogue(language).entries
    plurals = (".zero", ".one", ".two", ".few", ".many")
    assert {k for k in entries if not k.endswith(plurals)} == {k for k in ENGLISH if not k.endswith(plurals)}
    shared = [key for key in entries.keys() & ENGLISH.keys() if not key.endswith(plurals)]
    assert [key for key in shared if slots(entries[key]) != slots(ENGLISH[key])] == []


def test_every_key_that_the_source_spells_out_exists():
    root = Path(__file__).parents[2]
    source = "".join(
        f.read_text("utf-8") for package in ("adapters", "bot", "core") for f in (root / package).rglob("*.py")
    )
    keys = set(re.findall(r"""\b(?:say|theirs)\(\s*["']([a-z_]+\.[a-z_.]+)["']""", source))
    assert len(keys) > 100
    assert [key for key in keys if key not in ENGLISH and f"{key}.other" not in ENGLISH] == []
