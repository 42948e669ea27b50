"""Phrases that no word file can hold: booking codes, and the names of the listed venues."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from core.book.codes import as_code
from core.reading.chart import Phrase
from core.reading.context import Listed
from core.reading.grammar import is_typo
from core.reading.tokens import Token, script_of, tokenise

_TO_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(ord("ァ"), ord("ヶ") + 1)}
_KANA_TAIL = re.compile(r".*[一-龥]([ぁ-ゖー]{3,})")
_FIRST, _LAST = -1, 1_000_000


def codes(tokens: Sequence[Token]) -> Iterator[Phrase]:
    for start, token in enumerate(tokens):
        if token.shape == "word":
            for end in range(start + 2, min(start + 3, len(tokens)) + 1):
                if code_in(tokens[start:end]):
                    yield Phrase("value.code", start, end, {}, _FIRST)


def code_in(tokens: Sequence[Token]) -> str | None:
    return as_code("".join(token.key for token in tokens).replace("ー", "-"))


def listed_venues(tokens: Sequence[Token], listed: Sequence[Listed], words: Sequence[str | None]) -> Iterator[Phrase]:
    """`words` tells ordinary words, which are nobody's typo, from unknown ones."""
    keys = [token.key.translate(_TO_HIRAGANA) for token in tokens]
    for number, venue in enumerate(listed):
        for name in filter(None, map(spelling, (venue.name, *venue.aliases))):
            for start in (index for index, key in enumerate(keys) if key[0] == name[0]):
                typed = ""
                for end in range(start + 1, min(start + len(name) + 3, len(tokens) + 1)):
                    if tokens[end - 1].shape == "mark":
                        continue
                    typed += keys[end - 1]
                    if typed == name:
                        yield Phrase("value.venue", start, end, {"n": number}, _FIRST)
                        break
                    if len(typed) > len(name) + 2:
                        break
                    if words[end - 1] is None and tokens[end - 1].shape != "digits" and is_typo(typed, name):
                        yield Phrase("value.venue", start, end, {"n": number})


def short_names(tokens: Sequence[Token], listed: Sequence[Listed]) -> Iterator[Phrase]:
    """People call 和食ゆずりは by its kana. With other kanji or katakana attached, that is another restaurant."""
    tails = [match[1] if (match := _KANA_TAIL.fullmatch(spelling(venue.name))) else "" for venue in listed]
    for number, tail in enumerate(tails):
        for phrase in listed_names(tokens, [tail] if tails.count(tail) == 1 else [], "value.venue"):
            beside = (*tokens[max(phrase.start - 1, 0) : phrase.start], *tokens[phrase.end : phrase.end + 1])
            if not any(token.shape == "glyph" and script_of(token) != "HIRAGANA" for token in beside):
                yield Phrase("value.venue", phrase.start, phrase.end, {"n": number}, _LAST)


def listed_names(tokens: Sequence[Token], listed: Iterable[str], kind: str) -> Iterator[Phrase]:
    """The name of a menu or an area is the cue of a note, so no part of it is taken for a restaurant or a value."""
    names = set(map(spelling, listed)) - {""}
    keys = [token.key.translate(_TO_HIRAGANA) for token in tokens] if names else []
    for start, key in enumerate(keys):
        typed, end = key, start + 1
        while any(name.startswith(typed) for name in names):
            if typed in names:
                yield Phrase(kind, start, end, {}, _FIRST)
            if end == len(keys):
                break
            typed, end = typed + keys[end], end + 1


@lru_cache(maxsize=1024)
def spelling(name: str) -> str:
    """A name without its case, spaces and punctuation, and in one kind of kana."""
    return "".join(token.key for token in tokenise(name) if token.shape != "mark").translate(_TO_HIRAGANA)
