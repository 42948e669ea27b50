"""What each cook is asked to return, and what makes an answer fit to post.

A model writes the fields in the order given here, so each score comes after the words that earn it.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from pydantic import BaseModel
from rapidfuzz import fuzz

from core.claims import pattern, sentences_of
from core.flows.battle.allergies import Avoided
from core.flows.battle.battle import Audit, Battle, Insult, Proposal, Ruling
from core.flows.battle.foods import kinds_in
from core.flows.battle.inedible import Hazard, hazard_of, same_script
from core.flows.runs.answers import has_words, items, promises_nothing, score, tidy, words
from core.flows.runs.caller import Unfit
from core.guardrails.output import clip

LONGEST_SPEECH = 320
LONGEST_REMARK = 200

_MOST_LINES = 20
_LONGEST_NAME = 80
_HIGHEST_PRICE = 10**9
_SAME_FOOD = 75
_SAME_LINE = 85


@dataclass(frozen=True)
class Checks:
    """What every cook's words must pass."""

    avoided: Avoided

    def sound(self, sentence: str) -> bool:
        if self.avoided and (pattern("allergy_talk").search(sentence) or pattern("assurance").search(sentence)):
            return False
        return not pattern("real_visit").search(sentence) or promises_nothing(sentence)

    def words(self, key: str, text: str, limit: int) -> str:
        return words(key, text, limit, self.sound)

    def lines(self, key: str, texts: list[str]) -> tuple[str, ...]:
        return items(key, texts, _MOST_LINES, sound=self.sound)

    def food(self, key: str, ingredients: Sequence[str], steps: Sequence[str] = ()) -> None:
        if hazards := list(filter(hazard_of, ingredients)):
            raise Unfit(f'"{key}" held something that is not safe to eat. Use real food only.', "; ".join(hazards))
        if barred := self.avoided.found_in(ingredients, steps):
            problem = f'"{key}" or the method used a food that is barred. Use another, and do not say why.'
            raise Unfit(problem, ", ".join(barred))


class OpeningAnswer(BaseModel):
    verdict: Literal["edible", "inedible", "poisonous"]
    technique: str
    pairing: str
    pitch: str
    madness: int

    def accepted(self, checks: Checks) -> Proposal | Hazard:
        return _proposal(self, checks) if self.verdict == "edible" else self.verdict


class ComebackAnswer(BaseModel):
    retort: str
    to_audience: str | None
    technique: str
    pairing: str
    pitch: str
    madness: int

    def accepted(self, checks: Checks, *, heckled: bool) -> Proposal:
        aside = tidy(self.to_audience or "", LONGEST_REMARK, checks.sound) if heckled else ""
        return _proposal(self, checks, checks.words("retort", self.retort, LONGEST_REMARK), aside)


class AuditAnswer(BaseModel):
    attack: str
    demand: str
    price: int

    def accepted(self, checks: Checks) -> Audit:
        if not 0 < self.price < _HIGHEST_PRICE:
            raise Unfit('"price" must be the price of one plate, as a whole number above 0.')
        attack = checks.words("attack", self.attack, LONGEST_SPEECH)
        return Audit(attack, checks.words("demand", self.demand, LONGEST_REMARK), self.price)


class RulingAnswer(BaseModel):
    ruling: str
    dish: str
    description: str
    ingredients: list[str]
    steps: list[str]
    listed_as: list[str]
    best_insult: str
    consensus: int

    def accepted(self, checks: Checks, battle: Battle) -> Ruling:
        ingredients, steps = checks.lines("ingredients", self.ingredients), checks.lines("steps", self.steps)
        checks.food("ingredients", ingredients, steps)
        return Ruling(
            checks.words("ruling", self.ruling, LONGEST_SPEECH),
            checks.words("dish", self.dish, _LONGEST_NAME),
            checks.words("description", self.description, LONGEST_REMARK),
            ingredients,
            steps,
            score("consensus", self.consensus),
            _as_spoken(self.best_insult, battle),
        )

    def left_out(self, wanted: Sequence[str]) -> list[str]:
        """Of the duel's ingredients. Each may go by another name, if the lists know it or the Judge points to it."""
        listed = same_script(" ".join(self.ingredients))

        def is_there(name: str, other_name: str) -> bool:
            return (
                _is_latin(name) != _is_latin(listed)  # it had to be translated
                or fuzz.partial_ratio(same_script(name), listed) >= _SAME_FOOD
                or bool(kinds_in(name) & kinds_in(" ".join(self.ingredients)))
                or (has_words(other_name) and same_script(other_name) in listed)
            )

        pairs = zip_longest(wanted, self.listed_as[: len(wanted)], fillvalue="")
        return [name for name, other_name in pairs if has_words(name) and not is_there(name, other_name)]


def _is_latin(text: str) -> bool:
    return all(unicodedata.name(letter, "").startswith("LATIN") for letter in text if letter.isalpha())


def _proposal(answer: OpeningAnswer | ComebackAnswer, checks: Checks, retort: str = "", aside: str = "") -> Proposal:
    technique = checks.words("technique", answer.technique, _LONGEST_NAME).rstrip(".。")
    pairing = checks.words("pairing", answer.pairing, _LONGEST_NAME).rstrip(".。")
    checks.food("pairing", [pairing], [technique])
    pitch = checks.words("pitch", answer.pitch, LONGEST_SPEECH)
    return Proposal(technique, pairing, pitch, score("madness", answer.madness), retort, aside)


def _as_spoken(quoted: str, battle: Battle) -> Insult:
    """The menu quotes only what a cook really said. If the Judge's pick is not that, the earlier pick stands."""
    candidates = [ruling.best_insult for ruling in battle.rulings[-1:] if ruling.best_insult]
    speeches = (
        *(Insult(text, "accountant") for audit in battle.audits for text in (audit.attack, audit.demand)),
        *(
            Insult(text, "alchemist")
            for move in battle.proposals
            for text in (move.retort, move.to_audience, move.pitch)
        ),
    )
    for speech in speeches:
        said = sentences_of(speech.text)
        runs = ("".join(said[start : start + length]) for length in (1, 2, 3) for start in range(len(said)))
        candidates += (Insult(clip(run.strip(), LONGEST_REMARK), speech.cook) for run in runs)
    closest = max(candidates, key=lambda insult: fuzz.ratio(insult.text, quoted))
    return closest if fuzz.ratio(closest.text, quoted) >= _SAME_LINE else candidates[0]
