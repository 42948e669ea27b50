"""Somebody whose words were not understood is offered the buttons once, and not again until they have answered."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from core.flows.turn import Turn
from core.messages import Card

_QUIET_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Nudge:
    kind: ClassVar[str] = "nudge"

    standing: str
    """Stands for their answer at the time."""


def nudge(turn: Turn, about: str, standing: str, card: Card) -> None:
    """Whoever speaks to the bot itself is answered every time."""
    key = f"{about}|{turn.user}"
    if turn.scene.hearing == "always" or turn.tx.records.get(Nudge, key) != Nudge(standing):
        turn.tx.records.put(key, Nudge(standing), owner=turn.user, until=turn.now + _QUIET_FOR)
        turn.answer(card, private=True)
