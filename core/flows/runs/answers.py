"""Checks that every field of a model's answer must pass. Each returns the tidied value, or raises `Unfit`."""

import re
from collections.abc import Callable, Iterable

from core.claims import asserted, keep_sentences, pattern
from core.flows.runs.caller import Unfit
from core.guardrails import output

LONGEST_FIELD = 1500

Sound = Callable[[str], bool]
"""Whether a sentence may be posted."""

_LIST_MARK = re.compile(r"^\s*(?:[-+*/•・]\s*|(?:step\s*)?\d+[.):：、](?!\d)\s*)", re.IGNORECASE)


def has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)


def promises_nothing(sentence: str) -> bool:
    """By the output guardrail. That something costs nothing is a promise only where a host could be offering it."""
    claim = asserted(sentence)
    if not pattern("hospitality").search(claim):
        claim = pattern("costs_nothing").sub("", claim)
    return output.check(claim, limit=LONGEST_FIELD).passed


def tidy(text: str, limit: int = LONGEST_FIELD, sound: Sound = promises_nothing) -> str:
    """One paragraph within the limit, less any sentence that is not sound. Dropping one costs no call."""
    return keep_sentences(output.clip(" ".join(text.replace("**", "").split()).rstrip(",、"), limit), sound)


def words(key: str, text: str, limit: int = LONGEST_FIELD, sound: Sound = promises_nothing) -> str:
    if not has_words(text):
        raise Unfit(f'"{key}" was empty.')
    if not has_words(kept := tidy(text, limit, sound)):
        raise Unfit(f'"{key}" promised something that only a restaurant can, or spoke of its guests.', text)
    return kept


def items(
    key: str, texts: Iterable[str], most: int, limit: int = 300, sound: Sound = promises_nothing
) -> tuple[str, ...]:
    """Without bullets or numbers, which the cards add, and without the blanks and repeats of a weak model."""
    kept = tuple(dict.fromkeys(filter(has_words, (tidy(_LIST_MARK.sub("", text), limit, sound) for text in texts))))
    if not 1 <= len(kept) <= most:
        raise Unfit(f'"{key}" must list between 1 and {most} items.')
    return kept


def score(key: str, value: int) -> int:
    if not 0 <= value <= 100:
        raise Unfit(f'"{key}" must be a whole number from 0 to 100.')
    return value
