"""Normalises a message and cuts it into tokens that still point at the guest's own spelling."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

Shape = Literal["word", "glyph", "digits", "mark"]

# Scripts written without spaces. Each character is a token, and the grammar finds the words.
_GLYPHS = "\u0e00-\u0e7f\u3005-\u3007\u3041-\u3096\u30a1-\u30fa\u30fc\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_GLYPHS}]"
_EMAIL = r"[a-z][a-z0-9._+-]{0,63}@[a-z][a-z0-9-]{0,62}(?:\.[a-z0-9-]{2,63})+"
_TOKEN = re.compile(
    rf"""
      <(?:[@#!]|a?:)[^<>\n]{{1,80}}> | :skin-tone-\d:  # mentions, and a Discord server's own emoji
    | (?<={_LETTER})-(?={_LETTER})                     # the hyphen of "sit-down"
    | (?P<mark> (?<![0-9]):(?:[+-]1|100|[a-z][a-z0-9_+-]{{0,40}}): )          # Slack's emoji
    | (?P<digits> [0-9]+ )
    | (?P<glyph> [{_GLYPHS}] )
    | (?P<word> https?://[!-~]+ | {_EMAIL} | {_LETTER}+(?:'{_LETTER}+)* )
    | (?P<sign> [^\s*_`\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\U0001f3fb-\U0001f3ff] | \n )
    """,
    re.VERBOSE,
)
_SHAPES: dict[str, Shape] = {"mark": "mark", "sign": "mark", "digits": "digits", "glyph": "glyph", "word": "word"}
_CLUSTER = re.compile(".[\u0300-\u036f\u3099\u309a\uff9e\uff9f]{0,3}", re.DOTALL)
_STOP_BEFORE_AN_HOUR = re.compile(r"(?<=\d)。(?=\d\d?時)")
"""As a dot, that of 子ども3。17時 would make a clock time."""
_PLAIN_MARKS = str.maketrans("’‘“”、。〜–—−‐", "''\"\",.~----")


class Token(NamedTuple):
    key: str
    """Lower case, ordinary width and no apostrophes: what the grammar matches."""
    shape: Shape
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    normal, starts, ends = _normalise(text)
    return [
        Token(found[0].replace("'", "") or "'", _SHAPES[kind], starts[found.start()], ends[found.end() - 1])
        for found in _TOKEN.finditer(normal)
        if (kind := found.lastgroup)
    ]


def script_of(token: Token) -> str:
    """The first word of the character's Unicode name: LATIN, HIRAGANA, KATAKANA, CJK and so on."""
    return _script(token.key[0])


@lru_cache(maxsize=4096)
def _script(character: str) -> str:
    return unicodedata.name(character, "").replace("-", " ").partition(" ")[0]


def _normalise(text: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The normal form, and where in the text each of its characters starts and ends."""
    if text.isascii():
        return text.lower(), range(len(text)), range(1, len(text) + 1)
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for cluster in _CLUSTER.finditer(text):
        piece = unicodedata.normalize("NFKC", cluster[0]).lower()
        pieces.append(piece)
        starts += [cluster.start()] * len(piece)
        ends += [cluster.end()] * len(piece)
    return _STOP_BEFORE_AN_HOUR.sub("!", "".join(pieces)).translate(_PLAIN_MARKS), starts, ends
