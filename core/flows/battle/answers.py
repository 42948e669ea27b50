"""What each cook is asked to return, and what makes an answer fit to post.

A model writes the fields in the order given here, so each score comes after the words that earn it.
"""

import unicodedata
from typing import Literal

from pydantic import BaseModel
from rapidfuzz import fuzz

from core.flows.battle.battle import Audit, Proposal, Ruling
from core.flows.battle.inedible import Hazard, hazard_of
from core.flows.runs.answers import items, score, words
from core.flows.runs.caller import Unfit

_MOST_LINES = 20
_LONGEST_NAME = 120
_SAME_FOOD = 75


class OpeningAnswer(BaseModel):
    verdict: Literal["edible", "inedible", "poisonous"]
    technique: str
    pairing: str
    pitch: str
    madness: int

    def accepted(self) -> Proposal | Hazard:
        return _proposal(self) if self.verdict == "edible" else self.verdict


class ComebackAnswer(BaseModel):
    retort: str
    technique: str
    pairing: str
    pitch: str
    madness: int

    def accepted(self) -> Proposal:
        return _proposal(self, words("retort", self.retort))


class AuditAnswer(BaseModel):
    cost: str
    feasibility: str
    hygiene: str
    guests: str
    demand: str

    def accepted(self) -> Audit:
        return Audit(**{key: words(key, text) for key, text in self})


class RulingAnswer(BaseModel):
    ruling: str
    dish: str
    description: str
    ingredients: list[str]
    steps: list[str]
    consensus: int

    def accepted(self) -> Ruling:
        return Ruling(
            words("ruling", self.ruling),
            words("dish", self.dish, _LONGEST_NAME),
            words("description", self.description),
            tuple(_edible("ingredients", line) for line in items("ingredients", self.ingredients, _MOST_LINES)),
            items("steps", self.steps, _MOST_LINES),
            score("consensus", self.consensus),
        )


def leaves_out(ruling: Ruling, ingredients: tuple[str, ...]) -> bool:
    """Whether the recipe has wandered off from the duel. Ingredients that it had to translate cannot be looked for."""
    listed = " ".join(ruling.ingredients).casefold()
    comparable = (name for name in ingredients if _is_latin(name) == _is_latin(listed))
    return any(fuzz.partial_ratio(name.casefold(), listed) < _SAME_FOOD for name in comparable)


def _is_latin(text: str) -> bool:
    return all(unicodedata.name(letter, "").startswith("LATIN") for letter in text if letter.isalpha())


def _proposal(answer: OpeningAnswer | ComebackAnswer, retort: str = "") -> Proposal:
    return Proposal(
        words("technique", answer.technique),
        _edible("pairing", words("pairing", answer.pairing)),
        words("pitch", answer.pitch),
        score("madness", answer.madness),
        retort,
    )


def _edible(key: str, ingredient: str) -> str:
    if hazard_of(ingredient):
        raise Unfit(f'"{key}" held something that is not safe to eat. Use real food only.')
    return ingredient
