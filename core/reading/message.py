"""A message with its phrases recognised, and a record of which of its words are accounted for."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from core.reading.chart import Chart, Phrase, best_cover
from core.reading.context import Context
from core.reading.grammar import automaton, languages_in, respell
from core.reading.literals import codes, listed_names, listed_venues, short_names
from core.reading.reading import Field
from core.reading.tokens import script_of, tokenise

_COMPETING = ("value.", "cue.", "act.", "note.")
_WORDS_PER_GLYPH = {"KATAKANA": 0.3}
_MENTION = re.compile(r"<@([^<>]*)>")
_CONTRACTED = re.compile(r"[A-Za-z]['’][A-RT-Za-rt-z]")
_STOPS = frozenset(",.!?;\n")
# Recognised so that they are not mistaken for something else, but their meaning is not taken in.
_UNEXPLAINED = frozenset({"value.other", "cue.negation", "cue.doubt", "cue.aside"})


class Message:
    def __init__(self, text: str, context: Context) -> None:
        self.text = text
        self.context = context
        typed = tokenise(text)
        self.spoken, self.language = languages_in(typed)
        self.tokens = [respell(token, self.spoken) for token in typed]
        self._starting = Chart(self.tokens, automaton(self.spoken)).starting
        self._inside = [self._splits_word(index) for index in range(len(typed) + 1)]
        found = [
            phrase
            for kinds in self._starting
            for kind, phrases in kinds.items()
            if "." in kind
            for phrase in phrases
            if self._is_whole(phrase)
        ]
        self._kinds = {phrase.kind for phrase in found}
        self._ending: dict[tuple[int, str], Phrase] = {}
        for phrase in reversed(found):
            self._ending[phrase.end, phrase.kind] = phrase
        self.topics = best_cover((p for p in found if p.kind.startswith("topic.")), len(typed))

        self.words: list[str | None] = [None] * len(typed)
        """For each token, which list it is in, if any: `word.filler`, `word.particle` or `word.plain`."""
        for phrase in best_cover((p for p in found if p.kind.startswith("word.")), len(typed)):
            self.words[phrase.start : phrase.end] = [phrase.kind] * (phrase.end - phrase.start)

        rivals = [p for p in found if p.kind.startswith(_COMPETING) and not self._is_contraction(p)]
        rivals += codes(typed)
        rivals += listed_names(typed, (name for venue in context.listed for name in venue.menus), "note.other")
        areas = listed_names(typed, context.areas, "note.seating")
        rivals += (p for p in areas if self.before(p.start, "link.placed") and not self._goes_on_in_capitals(p))
        venues = (*listed_venues(typed, context.listed, self.words), *short_names(typed, context.listed))
        rivals += (p for p in venues if not self._runs_on(p.end))
        self._cover = best_cover(rivals, len(typed))
        self._counts = Counter(phrase.kind for phrase in self._cover)
        self.owner: list[Phrase | None] = [None] * len(typed)
        for phrase in self._cover:
            self.owner[phrase.start : phrase.end] = [phrase] * (phrase.end - phrase.start)

        self._sizes = [_WORDS_PER_GLYPH.get(script_of(t), 0.5) if t.shape == "glyph" else 1 for t in typed]
        self.claimed = [False] * len(typed)
        """Tokens that a name, a note, a question or a link has explained."""
        self.guessed = False
        """Something was settled by a guess that a model might better."""
        self.unsure: set[Field] = set()
        self.clauses = self._clauses()
        self.clause_of = [clause for clause in self.clauses for _ in clause]

    def all(self, *kinds: str) -> list[Phrase]:
        """The standing phrases of these kinds, in order. A kind that ends in a dot is a whole family."""
        families = tuple(kind for kind in kinds if kind[-1] == ".")
        return [p for p in self._cover if (p.kind in kinds or p.kind.startswith(families)) and self.owner[p.start] is p]

    def count(self, kind: str) -> int:
        return self._counts[kind]

    def has(self, *kinds: str) -> bool:
        return any(map(self._counts.get, kinds))

    def holds(self, kind: str) -> bool:
        """Whether such a phrase is anywhere, in the cover or not."""
        return kind in self._kinds

    def clauses_with(self, *kinds: str) -> set[range]:
        return {self.clause_of[phrase.start] for phrase in self.all(*kinds)}

    def sentences(self) -> list[range]:
        starts = (clause.start for clause in self.clauses[1:] if self.tokens[clause.start - 1].key in ".!?\n")
        return [range(*ends) for ends in pairwise((0, *starts, len(self.tokens))) if self.tokens]

    def within(self, tokens: range) -> Iterator[Phrase]:
        return (phrase for index in tokens if (phrase := self.owner[index]) and phrase.start == index)

    def before(self, index: int, kind: str) -> Phrase | None:
        """The longest phrase of this kind that ends here, whether or not it is in the cover."""
        return self._ending.get((index, kind))

    def after(self, index: int, kind: str) -> Phrase | None:
        if not (phrases := self._starting[index].get(kind)):
            return None
        return max(filter(self._is_whole, phrases), key=lambda phrase: (phrase.end, phrase.context), default=None)

    def find(self, kind: str, tokens: range) -> list[Phrase]:
        """The longest phrases of this kind that begin among these tokens, whether or not they are in the cover."""
        if kind not in self._kinds:
            return []
        found: list[Phrase] = []
        for index in tokens:
            if (not found or index >= found[-1].end) and (phrase := self.after(index, kind)):
                found.append(phrase)
        return found

    def joins(self, first: Phrase, second: Phrase, kind: str) -> bool:
        """Whether a link of this kind is all that stands between two phrases."""
        return any(link.end == second.start for link in self._starting[first.end].get(kind, ()))

    def drop(self, phrase: Phrase) -> None:
        """The phrase is not what it seemed, so its words are unexplained again."""
        if self.owner[phrase.start] is phrase:
            self.owner[phrase.start : phrase.end] = [None] * (phrase.end - phrase.start)
            self._counts[phrase.kind] -= 1

    def recast(self, phrase: Phrase, kind: str, **slots: int) -> None:
        self._counts[phrase.kind] -= 1
        self._counts[kind] += 1
        phrase.kind, phrase.slots = kind, slots

    def claim(self, start: int, end: int) -> None:
        self.claimed[start:end] = [True] * (end - start)

    def take(self, start: int, end: int, but: Collection[Phrase] = ()) -> None:
        """Claim these words, so that they mean nothing else: the "no" of "no pork" refuses no booking."""
        for phrase in dict.fromkeys(filter(None, self.owner[start:end])):
            if phrase not in but:
                self.drop(phrase)
        self.claim(start, end)

    def quote_with_subject(self, start: int, end: int) -> str:
        """With the person who is mentioned just before, as in "<@ben> can't eat nuts". A mention is no token."""
        gap = self.text[self.tokens[start - 1].end if start else 0 : self.tokens[start].start]
        subject = gap[gap.index("<@") :] if "<@" in gap else ""
        return _MENTION.sub(r"\1", subject + self.quote(start, end))

    def size(self, index: int) -> float:
        """How much of a word this token is."""
        return self._sizes[index]

    def quote(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def touches(self, index: int) -> bool:
        """Whether no space comes before this token."""
        return 0 < index < len(self.tokens) and self.tokens[index - 1].end >= self.tokens[index].start

    def is_stop(self, index: int) -> bool:
        return self.tokens[index].key in _STOPS and self.owner[index] is None

    def is_unknown(self, index: int) -> bool:
        if self.claimed[index] or self.tokens[index].shape == "mark":
            return False
        if phrase := self.owner[index]:
            return phrase.kind in _UNEXPLAINED
        return self.words[index] in (None, "word.plain")

    def is_strange(self, index: int) -> bool:
        """In none of the word files."""
        return 0 <= index < len(self.tokens) and self.is_unknown(index) and not (self.owner[index] or self.words[index])

    def is_ordinary(self, index: int) -> bool:
        return any(self.tokens[index].key.endswith(language.endings) for language in self.spoken)

    def unknown(self, tokens: Iterable[int] | None = None) -> float:
        """Roughly how many words are unexplained."""
        indexes = range(len(self.tokens)) if tokens is None else tokens
        return sum(self._sizes[index] for index in indexes if self.is_unknown(index))

    def spare_words(self) -> float:
        """Roughly how many are in no phrase, and were passed over as mere grammar."""
        spare = (not (self.owner[i] or self.claimed[i] or token.shape == "mark") for i, token in enumerate(self.tokens))
        return sum(size for size, is_spare in zip(self._sizes, spare, strict=True) if is_spare)

    def length(self) -> float:
        """Roughly how many words it has."""
        return sum(size for token, size in zip(self.tokens, self._sizes, strict=True) if token.shape != "mark")

    def _is_whole(self, phrase: Phrase) -> bool:
        """バス is not in バスク, nor 25時 in 7/25時間. Only a note may split a word, as in ナッツアレルギー."""
        splits = self._inside[phrase.start] or self._inside[phrase.end]
        return not splits or phrase.kind.startswith("note.") or "affix" in phrase

    def _runs_on(self, end: int) -> bool:
        """さくらんぼ is not さくら."""
        if not self.touches(end) or self.after(end, "link.parts") or self.after(end, "word.filler"):
            return False
        return script_of(self.tokens[end]) == script_of(self.tokens[end - 1]) in ("HIRAGANA", "KATAKANA")

    def _is_contraction(self, phrase: Phrase) -> bool:
        """Tokens have no apostrophes, so "we'd" would be Wednesday."""
        return phrase.kind == "value.date" and bool(_CONTRACTED.search(self.quote(phrase.start, phrase.end)))

    def _goes_on_in_capitals(self, area: Phrase) -> bool:
        """The Bar of "at the Bar Lumen" is no area."""
        is_a_word = area.end < len(self.tokens) and not self.words[area.end] and not self.after(area.end, "value.date")
        return is_a_word and self.quote(area.start, area.end + 1).istitle()

    def _splits_word(self, index: int) -> bool:
        if not self.touches(index):
            return False
        if self.tokens[index].shape != "glyph":
            return self._is_inner_mark(index) or self._is_inner_mark(index - 1)
        return script_of(self.tokens[index - 1]) == script_of(self.tokens[index]) == "KATAKANA"

    def _is_inner_mark(self, index: int) -> bool:
        if self.tokens[index].key not in ":/." or not (self.touches(index) and self.touches(index + 1)):
            return False
        return self.tokens[index - 1].shape == self.tokens[index + 1].shape == "digits"

    def _clauses(self) -> list[range]:
        edges = {0, len(self.tokens)}
        for index in range(1, len(self.tokens)):
            inside = self.owner[index] is not None and self.owner[index] is self.owner[index - 1]
            turns = self.before(index, "link.closes") or self.after(index, "link.opens")
            if not self.is_stop(index) and not inside and (self.is_stop(index - 1) or turns):
                edges.add(index)
        return [range(start, end) for start, end in pairwise(sorted(edges))]
