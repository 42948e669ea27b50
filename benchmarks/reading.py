"""How long the built-in reader takes: on usual messages, and on nasty ones as they grow to the length limit."""

import gc
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from statistics import median

from benchmarks.figure import Figure
from core.guardrails.rules import MAX_LENGTH
from core.reading.builtin import read
from core.reading.context import Context, Listed

_CONTEXT = Context(datetime(2027, 3, 3, 10, tzinfo=UTC), listed=(Listed("Sakura", ("さくら",), ("parking",)),))
_USUAL = (
    "yes",
    "table for 4 tomorrow at 7pm",
    "move my Thursday booking to Sunday",
    "Could I book Luigi's for me and my wife next Friday at half past seven? One of us has a nut allergy.",
    "明日の19時に4名で予約をお願いします",
    "さくらに来週の土曜、夜7時半から大人3人と子供2人で伺いたいです。駐車場はありますか？",
)
_NASTY = {
    "numbers": "1 ",
    "one long number": "9",
    "one long word": "a",
    "times": "7pm or ",
    "dates": "3/4, ",
    "corrections": "not 7, 8 ",
    "people": "me and my wife and ",
    "allergies": "allergy vegan 2 ",
    "capitals": "at The Big Old ",
    "near misses of a venue": "sakur ",
    "little words": "of the ",
    "questions": "is there parking ",
    "changes": "move friday to ",
    "brackets": "「",
    "colons": ":a",
    "kana": "のはが",
    "kanji numerals": "二十",
    "Japanese requests": "明日19時4名予約",
    "emoji": "👍",
}


def measure() -> list[Figure]:
    began = time.process_time()
    read(_USUAL[-1], _CONTEXT)
    first = (time.process_time() - began) * 1000
    gc.freeze()  # or collections of whatever else this process holds are charged to the longest messages
    usual = _milliseconds(_USUAL, rounds=300)
    full, quarter = {}, {}
    for name, unit in _NASTY.items():
        texts = [(unit * length)[:length] for length in (MAX_LENGTH, MAX_LENGTH // 4)]
        full[name], quarter[name] = _milliseconds(texts, rounds=7)
    slowest = max(full, key=full.__getitem__)
    steepest = max(full, key=lambda name: full[name] / quarter[name])
    return [
        Figure("first message, which loads the word files", first, "ms"),
        Figure("usual message, median", median(usual), "ms", at_most=2),
        Figure("usual message, slowest", max(usual), "ms", at_most=2),
        Figure(f"{MAX_LENGTH:,} characters, slowest ({slowest})", full[slowest], "ms"),
        # Linear is 4 and quadratic 16.
        Figure(f"4 times the length, steepest ({steepest})", full[steepest] / quarter[steepest], "x", at_most=7),
    ]


def _milliseconds(texts: Sequence[str], rounds: int) -> list[float]:
    """The median processor time of each. They take turns, so that a slow spell of the machine slows them all alike."""
    spent: list[list[float]] = [[] for _ in texts]
    for _ in range(rounds):
        for text, times in zip(texts, spent, strict=True):
            began = time.process_time()
            read(text, _CONTEXT)
            times.append(time.process_time() - began)
    return [median(times) * 1000 for times in spent]
