"""The state of a battle."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import AliasChoices, Field

from core.dialogue.run_commands import COOKS, Cook

MOST_ROUNDS = 5
AGREED_FROM = 80


@dataclass(frozen=True)
class Proposal:
    technique: str
    pairing: str
    pitch: str
    madness: int
    retort: str = ""
    """The answer to the last criticism, from the second round on."""
    to_audience: str = ""
    """The answer to the heckles."""


@dataclass(frozen=True)
class Audit:
    attack: Annotated[str, Field(validation_alias=AliasChoices("attack", "cost"))]
    """Release 0.1.0 stored several objections, of which the one to the cost stands for all."""
    demand: str
    price: int | None = None
    """Of one plate, in the currency that goes with the battle's language."""


@dataclass(frozen=True)
class Insult:
    text: str
    cook: Cook


@dataclass(frozen=True)
class Ruling:
    reasons: str
    dish: str
    description: str
    ingredients: tuple[str, ...]
    steps: tuple[str, ...]
    consensus: int
    best_insult: Insult | None = None
    """Of the whole battle so far."""


@dataclass(frozen=True)
class Battle:
    kind: ClassVar[str] = "battle"

    ingredients: tuple[str, ...]
    proposals: tuple[Proposal, ...] = ()
    audits: tuple[Audit, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    votes: tuple[int, ...] = (0, 0, 0)
    """For each of `COOKS`, over all rounds, as last counted."""
    heckles: tuple[str, ...] = ()
    """The keys of those that this round answers. Their words stay in their writers' own records."""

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

    @property
    def madness(self) -> int:
        """Of the proposal from which the last recipe was made."""
        return self.proposals[len(self.rulings) - 1].madness

    @property
    def price(self) -> int | None:
        return self.audits[len(self.rulings) - 1].price

    @property
    def favourites(self) -> tuple[Cook, ...]:
        """The audience's winner, or those who tie. Empty if nobody has voted."""
        return tuple(cook for cook, votes in zip(COOKS, self.votes, strict=True) if 0 < votes == max(self.votes))
