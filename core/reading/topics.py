"""What a text is about, whether it is a guest's question or one of the venue's facts."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from core.reading.chart import Chart, Phrase
from core.reading.grammar import automaton, languages_in
from core.reading.message import Message
from core.reading.tokens import Token, tokenise

RULES_OUT = {"coeliac": "gluten", "celiac": "gluten", "lactose": "dairy", "セリアック": "グルテン"}
"""The food that a condition stands for."""
_CJK = re.compile("[ァ-ー一-龠]+")
_AMOUNT = re.compile(r"(\d[\d,]*(?:\.\d+)?) ?([万千]?)")
_UNITS = {"": 1, "千": 1_000, "万": 10_000}
_SHORTEST_TERM = 4


def topics_in(message: Message, keys: list[str]) -> list[tuple[Phrase, str]]:
    """A key's own words come first; then any synonym of a topic that the key itself reads as."""
    typed = [_singular(token) for token in message.tokens]
    own: list[tuple[Phrase, str]] = []
    for key in keys:
        words = _meaning(key)[0]
        starts = (
            i for i, word in enumerate(typed) if words and word == words[0] and typed[i : i + len(words)] == words
        )
        slots = {"noted": 1} if words and holds(key, "link.food") else {}  # a note may have taken the word already
        own += ((Phrase("topic.listed", start, start + len(words), slots), key) for start in starts)
    taken = {index for phrase, _ in own for index in range(phrase.start, phrase.end)}
    synonyms = {topic: key for key in reversed(keys) for topic in _meaning(key)[1]}
    return own + [
        (phrase, synonyms.get(phrase.kind, phrase.kind.removeprefix("topic.")))
        for phrase in message.topics
        if taken.isdisjoint(range(phrase.start, phrase.end))
    ]


def facts_touched(message: Message, facts: Mapping[str, str], *, asks: bool) -> list[str]:
    """Those that the message names, then those that share most with its question: a cake may be under corkage."""
    named = {topic for _, topic in topics_in(message, list(facts))}
    terms = {_singular(token) for index, token in enumerate(message.tokens) if _is_a_thing(message, index)}
    terms |= {pair for run in _CJK.findall(message.text) for pair in map("".join, pairwise(run))}
    shared = {
        topic: sum(term in answer.casefold() for term in terms) + sum(speaks_of(answer, each) for each in named)
        for topic, answer in facts.items()
    }
    touched = (topic for topic in facts if topic in named or (asks and shared[topic]))
    return sorted(touched, key=lambda topic: (topic not in named, -shared[topic]))


def things_in(message: Message) -> set[str]:
    """Its longer words that are no filler. In Japanese, its runs of kanji or of katakana."""
    words = {_singular(token) for index, token in enumerate(message.tokens) if _is_a_thing(message, index)}
    return words | set(re.findall("[ァ-ー]{3,}|[一-龠]{3,}", message.text))


def speaks_of(text: str, topic: str) -> bool:
    """In so many words. "Open" may be about anything."""
    return any("weak" not in phrase for phrase in phrases_in(text, f"topic.{topic}"))


def named(text: str, kind: str) -> set[str]:
    """The words of each such phrase."""
    tokens = _chart(text)[0]
    return {"".join(map(_singular, tokens[phrase.start : phrase.end])) for phrase in phrases_in(text, kind)}


def foods_in(text: str) -> set[str]:
    return named(text, "link.food") | {food for condition, food in RULES_OUT.items() if condition in text.casefold()}


def budget_in(text: str) -> tuple[Decimal, bool] | None:
    """The most that they would spend, and whether they say that it is for each person."""
    amount = amount_in(text) if holds(text, "link.spending_limit") else None
    return (amount, holds(text, "link.per_head")) if amount else None


def bottles_in(text: str) -> int | None:
    return max((phrase.get("n") for phrase in phrases_in(text, "link.bottles")), default=None)


def holds(text: str, kind: str) -> bool:
    return bool(phrases_in(text, kind))


def is_only(text: str, kind: str) -> bool:
    """Whether one such phrase is all that the text says."""
    tokens = _chart(text)[0]
    whole = (phrase for phrase in phrases_in(text, kind) if phrase.start == 0)
    return any(all(token.shape == "mark" for token in tokens[phrase.end :]) for phrase in whole)


def amount_in(text: str) -> Decimal | None:
    """None unless there is just one sum of money."""
    tokens = _chart(text)[0]
    sums = sorted(phrases_in(text, "link.money"), key=lambda phrase: (phrase.start, -phrase.end))
    if not sums or any(other.start >= sums[0].end for other in sums):
        return None
    words = unicodedata.normalize("NFKC", text[tokens[sums[0].start].start : tokens[sums[0].end - 1].end])
    figures = _AMOUNT.findall(words)
    return sum((Decimal(figure.replace(",", "")) * _UNITS[unit] for figure, unit in figures), Decimal())


def _is_a_thing(message: Message, index: int) -> bool:
    token = message.tokens[index]
    return token.shape == "word" and len(token.key) >= _SHORTEST_TERM and message.words[index] != "word.filler"


def _singular(token: Token) -> str:
    return token.key.removesuffix("s") or token.key


def phrases_in(text: str, kind: str) -> list[Phrase]:
    return [phrase for kinds in _chart(text)[1].starting for phrase in kinds.get(kind, ())]


@lru_cache(maxsize=128)
def _chart(text: str) -> tuple[list[Token], Chart]:
    tokens = list(tokenise(text))
    return tokens, Chart(tokens, automaton(languages_in(tokens)[0]))


@lru_cache(maxsize=1024)
def _meaning(key: str) -> tuple[list[str], list[str]]:
    """The words of a fact's key, and the common topics that they name."""
    tokens = [token for token in tokenise(key) if token.shape != "mark"]
    chart = Chart(tokens, automaton(languages_in(tokens)[0]))
    topics = [kind for kinds in chart.starting for kind in kinds if kind.startswith("topic.") and kind != "topic.hours"]
    return list(map(_singular, tokens)), topics
