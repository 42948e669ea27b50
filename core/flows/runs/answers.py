"""Checks that every field of a model's answer must pass. Each returns the tidied value, or raises `Unfit`."""

import re
from collections.abc import Iterable

from core.claims import asserted, keep_sentences
from core.flows.runs.caller import Unfit
from core.guardrails import output

LONGEST_FIELD = 1500

_LIST_MARK = re.compile(r"^\s*(?:[-+*/•・]\s*|(?:step\s*)?\d+[.):：、](?!\d)\s*)", re.IGNORECASE)


def has_words(text: str) -> bool:
    return any(character.isalnum() for character in text)


def tidy(text: str, limit: int = LONGEST_FIELD) -> str:
    """One paragraph within the limit, less any sentence that the output guardrail stops.

    Dropping the sentence costs no call, and cannot end a battle over a joke about food that is "on the house".
    """
    clipped = output.clip(" ".join(text.replace("**", "").split()).rstrip(",、"), limit)
    return keep_sentences(clipped, lambda sentence: output.check(asserted(sentence), limit=limit).passed)


def words(key: str, text: str, limit: int = LONGEST_FIELD) -> str:
    if not has_words(text):
        raise Unfit(f'"{key}" was empty.')
    if not has_words(kept := tidy(text, limit)):
        raise Unfit(f'"{key}" promised something that only a restaurant can.')
    return kept


def items(key: str, texts: Iterable[str], most: int, limit: int = 300) -> tuple[str, ...]:
    """Without bullets or numbers, which the cards add, and without the blanks and repeats of a weak model."""
    kept = tuple(dict.fromkeys(filter(has_words, (tidy(_LIST_MARK.sub("", text), limit) for text in texts))))
    if not 1 <= len(kept) <= most:
        raise Unfit(f'"{key}" must list between 1 and {most} items.')
    return kept


def score(key: str, value: int) -> int:
    if not 0 <= value <= 100:
        raise Unfit(f'"{key}" must be a whole number from 0 to 100.')
    return value
