"""Finds a model's quotations in the message, so that a command counts only with the guest's own words behind it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz

from core.guardrails import personal_data

_WRAPPING = " \"'“”「」『』.,;:!?/-。、"
_ONE_SCRIPT = re.compile(r"[一-龥]{2}|[ァ-ー]{2}")
_CLAUSE = re.compile(r"(?:[^.,;!?\n。、！？，]|(?<=\d)[.,](?=\d))+")
_GAP = re.compile(r"…|\.{3}")
_MOST_PLACES = 5
_LIKENESS = 70


@dataclass(frozen=True)
class Span:
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def without(self, others: Iterable["Span"]) -> list["Span"]:
        """The stretches that are left."""
        gaps, start = [], self.start
        for other in sorted(filter(self.overlaps, others), key=lambda span: span.start):
            gaps.append(Span(start, other.start))
            start = max(start, other.end)
        return [gap for gap in (*gaps, Span(start, self.end)) if gap.start < gap.end]


class Original:
    """The text beside the view that the model had of it: masked, and here also without case, width and extra spaces."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._view, self._origins = _view(text)

    def places(self, quote: str | None) -> list[Span]:
        """Where these words stand as whole words: "4" is not in "14", "4th" or "4:30", nor in a phone number."""
        if not (words := _view(quote or "")[0].strip(_WRAPPING)):
            return []
        before = r"(?<![a-z0-9])(?<!\d[:./])" if re.match(r"[a-z0-9]", words) else ""
        after = r"(?![a-z0-9])(?![:./]\d)" if re.match(r"[a-z0-9]", words[-1]) else ""
        if words[-1].isdigit():
            after = r"(?:[ap]m)?" + after  # "7:30" points at all of "7:30pm"
        # Models respace what they copy: "1 pm" for "1pm".
        body = " ?".join(map(re.escape, re.findall(r"[a-z]+|\d+|\S", words)))
        matches = list(re.finditer(before + body + after, self._view))[:_MOST_PLACES]
        return [Span(self._origins[match.start()].start, self._origins[match.end() - 1].end) for match in matches]

    def pieces(self, quote: str) -> list[list[Span]]:
        """The places of each piece of a quotation that has gaps."""
        pieces = [quote] if self.places(quote) else _GAP.split(quote)
        return [self.places(piece) for piece in pieces if piece.strip()]

    def quotes(self, quote: str) -> bool:
        return all(self.pieces(quote) or [[]])

    def clause_like(self, paraphrase: str) -> Span | None:
        """The clause that a reworded quotation came from, if one is much like it or holds one of its longer words."""
        wanted = _view(paraphrase)[0]
        stems = [word.removesuffix("s") for word in re.findall(r"[a-z]{4,}|[ァ-ー]{2,}|[一-龥]{2,}", wanted)]

        def likeness(clause: Span) -> float:
            words = _view(self[clause])[0]
            shared = sum(bool(re.search(f"(?<![a-z]){stem}", words)) for stem in stems)
            return max(fuzz.token_set_ratio(wanted, words), _LIKENESS + shared if 2 * shared >= len(stems) > 0 else 0)

        best = max((Span(*match.span()) for match in _CLAUSE.finditer(self.text)), key=likeness, default=None)
        return best if best and likeness(best) >= _LIKENESS else None

    def splits_word(self, span: Span) -> bool:
        """Where there are no spaces, a word runs for as long as its script does."""
        return any(_ONE_SCRIPT.fullmatch(self.text, edge - 1, edge + 1) for edge in (span.start, span.end) if edge)

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end].strip()


def _view(text: str) -> tuple[str, list[Span]]:
    """The comparable form of a text, and for each of its characters the stretch of `text` that it stands for."""
    hidden = {found.start: found for found in personal_data.find(text)}
    view: list[str] = []
    origins: list[Span] = []
    start = 0
    while start < len(text):
        found = hidden.get(start)
        end = found.end if found else start + 1
        end += not found and text[end : end + 1] in ("ﾞ", "ﾟ")  # half-width kana carry their marks separately
        plain = found.placeholder if found else unicodedata.normalize("NFKC", text[start:end]).casefold()
        for character in re.sub(r"\s", " ", plain.replace("’", "'")):
            if character != " " or view[-1:] != [" "]:
                view.append(character)
                origins.append(Span(start, end))
        start = end
    return "".join(view), origins
