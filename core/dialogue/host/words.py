"""A command's text, in a form that patterns can search and that still points at what was typed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from core.catalogue import catalogue, languages

_SAME_AS = str.maketrans("‐‑–—−〜、“”„‟«»〝〟‘’", '-----~,""""""""\'\'')
_QUOTED = re.compile(r"\"[^\"]*\"|「[^「」]*」|『[^『』]*』|(?<!\w)'.+?'(?!\w)")
_UNCLOSED = re.compile(r'(?<!\w)"|[「『]')
_MASK = "q"
"""Stands for each character between quotes, so that no pattern finds a date or a keyword there."""

LATIN_START, LATIN_END = "(?<![a-z0-9])", "(?![a-z0-9])"


class NotUnderstood(Exception):
    def __init__(self, problem: str, words: str = "") -> None:
        self.problem = problem
        """A key under `usage.problem` in the catalogues."""
        self.words = words


@dataclass(frozen=True)
class Words:
    """Three spellings of one text, all of the same length."""

    typed: str
    folded: str
    """In lower case and ordinary width."""
    plain: str
    """Folded, and with whatever is in quotes masked."""

    @classmethod
    def of(cls, typed: str) -> "Words":
        folded = fold(typed)
        return cls(typed, folded, _QUOTED.sub(lambda quoted: _MASK * len(quoted[0]), folded))

    def __bool__(self) -> bool:
        return bool(self.stripped().typed)

    def __getitem__(self, part: slice) -> "Words":
        return Words(self.typed[part], self.folded[part], self.plain[part])

    @property
    def text(self) -> str:
        """As typed, without the quotes around it."""
        words = self.stripped()
        return words.typed[1:-1].strip() if words.is_quoted else words.typed

    @property
    def is_quoted(self) -> bool:
        return bool(_QUOTED.fullmatch(self.stripped().folded))

    def stripped(self) -> "Words":
        start = len(self.plain) - len(self.plain.lstrip(" \n\t,;"))
        return self[start : len(self.plain.rstrip(" \n\t,;"))]

    def search(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.plain)

    def fullmatch(self, pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, self.stripped().plain)

    def without(self, start: int, end: int, filler: str = " ") -> "Words":
        blank = filler * (end - start)
        return Words(*(text[:start] + blank + text[end:] for text in (self.typed, self.folded, self.plain)))

    def take(self, pattern: str) -> tuple[re.Match[str] | None, "Words"]:
        found = self.search(pattern)
        return found, self.without(*found.span()) if found else self

    def masked(self, pattern: str) -> "Words":
        """What fits the pattern is hidden from later ones, as if it were in quotes."""
        return Words(self.typed, self.folded, re.sub(pattern, lambda found: _MASK * len(found[0]), self.plain))

    def opening_quote(self) -> tuple["Words", "Words"] | None:
        """The quoted words that it begins with, and the rest."""
        words = self.stripped()
        found = _QUOTED.match(words.folded)
        return (words[: found.end()], words[found.end() :]) if found else None

    def check_quotes(self) -> None:
        if unclosed := _UNCLOSED.search(self.plain):
            raise NotUnderstood("quote", self.typed[unclosed.start() :])


def fold(text: str) -> str:
    """Character by character, so that positions stay as they are."""
    each = (unicodedata.normalize("NFKC", character).lower() for character in text)
    folded = "".join(new if len(new) == 1 else old for old, new in zip(text, each, strict=True))
    return re.sub(r"(?<=[0-9a-z])ー(?=\d)", "-", folded.translate(_SAME_AS))


@cache
def cue(*keys: str) -> str:
    """A pattern for any word, in any language, of these lists in `host_words.toml`."""
    lists = (catalogue(language).entries[f"host_words.{key}"] for key in keys for language in languages())
    return any_of(word for words in lists for word in words.split("|"))


def any_of(words: Iterable[str]) -> str:
    """The longest that fits. One in Latin letters is not found inside another word."""

    def pattern(word: str) -> str:
        before = "(?<![a-z])" if word[0].isascii() and word[0].isalpha() else ""
        after = "(?![a-z])" if word[-1].isascii() and word[-1].isalpha() else ""
        return before + r"\s+".join(map(re.escape, word.split())) + after

    longest_first = sorted(set(filter(None, map(fold, words))), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(pattern, longest_first)) or '(?!)'})"
