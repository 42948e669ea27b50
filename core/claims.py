"""What a model's prose claims, by the patterns in `locales/<language>/claims.toml`.

These are stricter than the output guardrail, because here a false alarm costs a sentence and turns nobody away.
"""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Literal

from core.catalogue import languages

Kind = Literal[
    "wondering", "assurance", "staff_promise", "booking_fact", "describes", "a_venue", "venue_name", "common",
    "costs_nothing", "hospitality", "real_visit", "allergy_talk",
]  # fmt: skip

_SENTENCE = re.compile(r".+?(?:[.!?]+[\"'”’)]*(?:\s+|$)|[。！？]+[」』）]*\s*|$)", re.DOTALL)


def sentences_of(text: str) -> list[str]:
    """Each keeps the space that follows it."""
    return _SENTENCE.findall(text)


def keep_sentences(text: str, sound: Callable[[str], bool]) -> str:
    return "".join(filter(sound, sentences_of(text))).strip()


def asserted(sentence: str) -> str:
    """Without what it only wonders about: "ask whether they have a private room" claims nothing."""
    return pattern("wondering").sub("", sentence)


@cache
def pattern(kind: Kind) -> re.Pattern[str]:
    """Every language's at once, since a model may stray from the one that it was asked for."""
    paths = (files("core") / "locales" / language / "claims.toml" for language in languages())
    tables = (tomllib.loads(path.read_text("utf-8")) for path in paths if path.is_file())
    return re.compile("|".join(f"(?:{one})" for table in tables for one in table.get(kind, ())), re.ASCII | re.I)
