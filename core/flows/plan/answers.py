"""What each agent of a plan is asked to return, and what code makes of it."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel
from rapidfuzz import fuzz

from core.claims import keep_sentences, sentences_of
from core.flows.plan.grounding import Grounds
from core.flows.plan.plan import MOST_ADVICE, MOST_PARTS, Advice, Outline, Part
from core.flows.runs.answers import items, tidy, words

_MOST_LINES = 12
_LONGEST_TITLE = 100
_LONGEST_SUMMARY = 600
_SAME_SENTENCE = 80


class PartsAnswer(BaseModel):
    parts: list[str]

    def accepted(self, grounds: Grounds) -> tuple[Part, ...]:
        # The most important come first, and the final call still sees the whole task.
        titles = items("parts", self.parts, _MOST_LINES, _LONGEST_TITLE)
        return tuple(map(Part, grounds.headings("parts", titles)[:MOST_PARTS]))


class IdeaAnswer(BaseModel):
    idea: str

    def accepted(self) -> str:
        return words("idea", self.idea)


class MergeAnswer(BaseModel):
    summary: str
    verdict: Literal["good", "falls_short"]
    gap: str | None

    def accepted(self, part: Part, grounds: Grounds) -> Part:
        summary = words("summary", self.summary, _LONGEST_SUMMARY)
        if self.verdict == "good":
            return replace(part, status="settled", summary=grounds.prose("summary", summary), gap="")
        status: Literal["open", "needs_advice"] = "open" if len(part.advice) == MOST_ADVICE else "needs_advice"
        return replace(part, status=status, summary=summary, gap=tidy(self.gap or "", _LONGEST_SUMMARY))


class AdviceAnswer(BaseModel):
    logical: str
    creative: str

    def accepted(self, part: Part) -> Part:
        advice = Advice(words("logical", self.logical), words("creative", self.creative))
        return replace(part, status="thinking", advice=(*part.advice, advice))


class OutlineAnswer(BaseModel):
    summary: str
    steps: list[str]
    venue: str | None
    topics: list[str]

    def accepted(self, grounds: Grounds) -> Outline:
        grounds = replace(grounds, suspect=self.venue or "")
        steps = items("steps", self.steps, _MOST_LINES)
        opening = grounds.choose(self.venue)
        wanted = {topic.casefold() for topic in self.topics}
        posted = [s for part in grounds.plan.parts if part.status == "settled" for s in sentences_of(part.summary)]

        def is_new(sentence: str) -> bool:
            return all(fuzz.ratio(sentence.strip(), old.strip()) < _SAME_SENTENCE for old in posted)

        return Outline(
            keep_sentences(grounds.prose("summary", words("summary", self.summary, _LONGEST_SUMMARY)), is_new),
            tuple(filter(None, (keep_sentences(step, is_new) for step in grounds.lines("steps", steps)))),
            opening.venue.name if opening else grounds.plan.wish.restaurant,
            tuple(topic for topic in opening.venue.facts if topic.casefold() in wanted) if opening else (),
        )
