"""The state of a battle."""

from dataclasses import dataclass
from typing import ClassVar, Literal

MOST_ROUNDS = 5
AGREED_FROM = 80

Cook = Literal["alchemist", "accountant", "judge"]


@dataclass(frozen=True)
class Proposal:
    technique: str
    pairing: str
    pitch: str
    madness: int
    retort: str = ""
    """The answer to the last criticism, from the second round on."""


@dataclass(frozen=True)
class Audit:
    cost: str
    feasibility: str
    hygiene: str
    guests: str
    demand: str


@dataclass(frozen=True)
class Ruling:
    reasons: str
    dish: str
    description: str
    ingredients: tuple[str, ...]
    steps: tuple[str, ...]
    consensus: int


@dataclass(frozen=True)
class Battle:
    kind: ClassVar[str] = "battle"

    ingredients: tuple[str, ...]
    proposals: tuple[Proposal, ...] = ()
    audits: tuple[Audit, ...] = ()
    rulings: tuple[Ruling, ...] = ()

    @property
    def agreed(self) -> bool:
        return bool(self.rulings) and self.rulings[-1].consensus >= AGREED_FROM

    @property
    def over(self) -> bool:
        return self.agreed or len(self.rulings) == MOST_ROUNDS

    @property
    def round(self) -> int:
        """The one being fought, or the last."""
        return len(self.rulings) + (not self.over)

    @property
    def next_up(self) -> Cook:
        if len(self.proposals) == len(self.rulings):
            return "alchemist"
        return "accountant" if len(self.audits) == len(self.rulings) else "judge"
