"""What a battle or a plan must supply in order to be run."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic

from core.catalogue import Catalogue
from core.flows.runs.caller import Caller
from core.flows.runs.run import Run, Status
from core.flows.turn import UnitOfWork
from core.messages import Card
from core.store import R


@dataclass(frozen=True)
class Step(Generic[R]):
    """What one step came to. Its state and its cards are committed together, or not at all."""

    state: R
    cards: tuple[Card, ...] = ()
    status: Status = "running"
    pause: Card | None = None
    """Invites the audience to have its say before the next step. Left out where runs do not pause."""


@dataclass(frozen=True)
class Script(Generic[R]):
    shape: type[R]
    step: Callable[[R, Caller], Awaitable[Step[R]]]
    """Plays the next step. It writes nothing, so it is safe to play again after a crash. May raise `Halt`."""
    board: Callable[[R, Catalogue], Card]
    """The parent message. Its footer says what is going on, and is replaced if the run ends early."""
    most_calls: int
    on_commit: Callable[[UnitOfWork, Run, R], None] | None = None
    """Writes whatever else must be committed with a step."""
