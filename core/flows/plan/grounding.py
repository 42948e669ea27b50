"""Keeps a plan's prose to what is known.

The card's place, free times and facts come from code. A model's sentence that speaks of such things, by naming a
restaurant that nobody listed, giving a time or describing a venue, is left out.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from core.book.venue import Directory
from core.claims import asserted, keep_sentences, pattern
from core.flows.plan.openings import Opening
from core.flows.plan.plan import Plan
from core.flows.runs.answers import has_words
from core.flows.runs.caller import Unfit
from core.guardrails.phrases import folded
from core.reading.builtin import read
from core.reading.context import Context

_VENUE = "<venue>"
_ADVICE = "named a restaurant that is not listed, gave a time, or said what a restaurant has. Leave all of that out."
_AT_A_PLACE = re.compile(r"\b(?:at|in|from|book|reserve|try|visit) .*", re.IGNORECASE)
_CLOCK = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|o'clock|\bnoon\b|\bmidnight\b|\bat \d\d?\b(?![,.]?\d|%)|時(?!間)|正午")


@dataclass(frozen=True)
class Grounds:
    plan: Plan
    openings: tuple[Opening, ...]
    directory: Directory
    now: datetime
    suspect: str = ""
    """A restaurant that the model named in a field of its own, and so may have used in its prose."""

    def choose(self, name: str | None) -> Opening | None:
        """The guest's venue or the only one; else the model's pick, unless that is full and another is not."""
        if len(self.openings) == 1:
            return self.openings[0]
        with_room = [opening for opening in self.openings if opening.free]
        picked = self.directory.find(name)
        fallback = with_room[0] if len(with_room) == 1 else None
        return next((opening for opening in with_room or self.openings if opening.venue is picked), fallback)

    def sound(self, text: str) -> str:
        return keep_sentences(text, self._holds)

    def prose(self, key: str, text: str) -> str:
        return self.lines(key, [text])[0]

    def lines(self, key: str, texts: Iterable[str]) -> tuple[str, ...]:
        return _some(key, map(self.sound, texts))

    def headings(self, key: str, titles: Iterable[str]) -> tuple[str, ...]:
        """Capitals mean nothing In A Heading, except where a place would stand."""

        def calmed(title: str) -> str:
            place = _AT_A_PLACE.search(title)
            return title[: place.start()].lower() + place[0] if place else title.lower()

        return _some(key, (title.rstrip(".。") for title in titles if self._holds(calmed(title))))

    def _holds(self, sentence: str) -> bool:
        marked = self._venue_names.sub(_VENUE, sentence)
        claim = pattern("a_venue").sub(_VENUE, asserted(marked))
        return not (
            self._invents(marked)
            or self._schedules(sentence, at_venue=_VENUE in marked)
            or pattern("describes").search(claim)
            or pattern("assurance").search(claim)
        )

    def _invents(self, sentence: str) -> bool:
        names = [match[0] for match in pattern("venue_name").finditer(sentence)]
        if has_words(self.suspect) and self.suspect != sentence and folded(self.suspect) in folded(sentence):
            names.append(self.suspect)
        # Of "Italian-style", only the first half could be a name.
        words = (word.partition("-")[0].removesuffix("'s") for name in names for word in folded(name).split())
        return any(word not in self._known_words and not pattern("common").fullmatch(word) for word in words)

    def _schedules(self, sentence: str, *, at_venue: bool) -> bool:
        """Only the guest's own day and time may be repeated, and only while the book has room then."""
        wish, said = self.plan.wish, read(sentence, Context(self.now))
        times = said.times if _CLOCK.search(folded(sentence)) else ()
        dates = said.dates if at_venue or times else ()
        if not times and not dates:
            return False
        own = (not times or set(times) & set(wish.times)) and (not dates or set(dates) & set(wish.dates))
        return not own or not all(_has_room(opening, times, len(wish.dates)) for opening in self.openings)

    @cached_property
    def _venue_names(self) -> re.Pattern[str]:
        listed = (name for venue in self.directory.venues for name in (venue.name, *venue.aliases))
        names = sorted(filter(None, (*listed, self.plan.wish.restaurant, _VENUE)), key=len, reverse=True)
        return re.compile(f"(?<![a-z])(?:{'|'.join(map(re.escape, names))})(?![a-z])", re.IGNORECASE)

    @cached_property
    def _known_words(self) -> str:
        facts = (fact for opening in self.openings for fact in opening.venue.facts.values())
        return folded(" ".join((self.plan.task, *facts)))


def _has_room(opening: Opening, times: tuple[int, ...], days_wanted: int) -> bool:
    free = opening.free or {}
    suitable = [day for day in free if not times or set(times) & set(free[day])]
    return len(suitable) >= max(days_wanted, 1)


def _some(key: str, texts: Iterable[str]) -> tuple[str, ...]:
    if kept := tuple(filter(has_words, texts)):
        return kept
    raise Unfit(f'"{key}" {_ADVICE}')
