"""Measures, wraps and draws plain text in English and Japanese."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import Literal

from PIL import ImageDraw, ImageFont

_GOTHIC, _MINCHO = "BIZUDPGothic-Regular", "ZenOldMincho-Regular"
SANS = (_GOTHIC, "EBGaramond-Regular")
SERIF = ("EBGaramond-Regular", _MINCHO, _GOTHIC)
ITALIC = ("EBGaramond-Italic", _MINCHO, _GOTHIC)

_MOST_CHARACTERS = 1200
"""More than any picture has room for."""
_NO_GLYPH = "□"
_JAPANESE = "\u3000-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0002ffff"
_NEVER_FIRST = "、。，．・：；？！ー〜～…）」』】〕々ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;?!)”"
_NEVER_LAST = "（「『【〔(“"
# What a line does not break inside. In Japanese that is a short word with the kana that end it.
_WORD = re.compile(
    rf"[{_NEVER_LAST}]*"
    rf"(?:[おご]?(?:[0-9,]*[一-鿿々]{{1,4}}|[ァ-ヺー]{{1,12}})[ぁ-ん]{{0,10}}|[ぁ-ん]{{1,6}}|[{_JAPANESE}]"
    rf"|[^ {_JAPANESE}—-]+[—-]*[ぁ-ん]{{0,2}}|.)[{_NEVER_FIRST}]* ?"
)


def is_japanese(text: str) -> bool:
    return re.search(f"[{_JAPANESE}]", text[:_MOST_CHARACTERS]) is not None


@dataclass(frozen=True)
class Lettering:
    faces: tuple[str, ...]
    """Each character is set in the first that has it."""
    size: int
    spacing: float = 0
    """Added between letters, in pixels."""
    bold: bool = False

    def sized(self, size: int) -> "Lettering":
        return replace(self, size=size)

    def printable(self, text: str) -> str:
        """One line, without emoji and control characters. A letter that no face has becomes a box."""
        kept = []
        for character in unicodedata.normalize("NFC", text[:_MOST_CHARACTERS]):
            category = unicodedata.category(character)[0]
            if character.isspace():
                kept.append(" ")
            elif category not in "CM" and _face_for(self.faces, character):
                kept.append(character)
            elif category in "LN":
                kept.append(_NO_GLYPH)
        return " ".join("".join(kept).split())

    def width(self, line: str) -> float:
        return sum(font.getlength(run) + self.spacing for font, run in self._runs(line)) - self.spacing

    def shorten(self, text: str, width: float) -> str:
        """As much as fits on one line."""
        line = self.printable(text)[: max(0, int(width / self.size * 6))]  # no letter is narrower than that
        if self.width(line) <= width:
            return line
        start = line[: self._fitting(line, width - self.width("…"))].rstrip(" ,、")
        return f"{start}…" if start else ""

    def wrap(self, text: str, width: float, most_lines: int) -> list[str]:
        """Lines of about equal length. The last ends in an ellipsis if there are too many."""
        words = [(word, self.width(word) + self.spacing) for word in self._words(self.printable(text), width)]
        lines = _filled(words, width)
        if len(lines) > most_lines:
            return [*lines[: most_lines - 1], self.shorten(f"{lines[most_lines - 1]}…", width)]
        while len(lines) > 1 and width > self.size and len(narrower := _filled(words, width * 0.97)) == len(lines):
            lines, width = narrower, width * 0.97
        return lines

    def draw(
        self,
        pen: ImageDraw.ImageDraw,
        x: float,
        middle: float,
        line: str,
        colour: str,
        align: Literal["left", "centre", "right"] = "left",
    ) -> None:
        """`line` has come from `printable`, `shorten` or `wrap`."""
        if align != "left":
            x -= self.width(line) / (2 if align == "centre" else 1)
        stroke = self.size / 60 if self.bold else 0
        for font, run in self._runs(line):
            pen.text((x, round(middle + self.size * 0.37)), run, colour, font, "ls", stroke_width=stroke)
            x += font.getlength(run) + self.spacing

    def _runs(self, line: str) -> Iterator[tuple[ImageFont.FreeTypeFont, str]]:
        for face, characters in groupby(line, lambda character: _face_for(self.faces, character) or _GOTHIC):
            # Kanji fill their square, and would dwarf Garamond's letters at the same size.
            font = _font(face, round(self.size * 0.86) if face == _MINCHO else self.size)
            for run in characters if self.spacing else ["".join(characters)]:
                yield font, run

    def _words(self, line: str, width: float) -> Iterator[str]:
        # A space in Japanese is put there as the place to break, so a phrase that fits a line stays whole.
        phrases = re.findall(r"\S+ ?", line)
        is_whole = (len(phrases) > 1 and is_japanese(phrase) and self.width(phrase) <= width for phrase in phrases)
        words = ([phrase] if whole else _WORD.findall(phrase) for phrase, whole in zip(phrases, is_whole, strict=True))
        for word in chain.from_iterable(words):
            while len(word) > 1 and self.width(word[:200].rstrip()) > width:
                cut = min(max(1, self._fitting(word, width)), len(word) - 1)
                cut = len(word[: cut + 1].rstrip(_NEVER_FIRST)[:-1]) or cut
                yield word[:cut]
                word = word[cut:]
            yield word

    def _fitting(self, line: str, width: float) -> int:
        """How many of its first characters fit."""
        for count, character in enumerate(line):
            width -= self.width(character) + self.spacing
            if width < 0:
                return count
        return len(line)


def _filled(words: list[tuple[str, float]], width: float) -> list[str]:
    lines: list[str] = []
    room = 0.0
    for word, length in words:
        if length > room or not lines:
            lines.append("")
            room = width
        lines[-1] += word
        room -= length
    return [line.strip() for line in lines]


@lru_cache(maxsize=64)
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.FreeTypeFont(Path(__file__).with_name("fonts") / f"{face}.ttf", size)


@lru_cache(maxsize=20_000)
def _face_for(faces: tuple[str, ...], character: str) -> str | None:
    return next((face for face in faces if _shape(face, character) != _shape(face, "\U0010ffff")), None)


@lru_cache(maxsize=16)
def _shape(face: str, character: str) -> bytes:
    """Pillow does not say which characters a font has, but it draws all the missing ones alike."""
    return bytes(_font(face, 16).getmask(character))
