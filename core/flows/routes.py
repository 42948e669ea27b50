"""What a flow gives the router: a handler for each of its commands, and what to do with each of its questions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.flows.turn import Prompt, Turn
from core.messages import Flow

Handler = Callable[[Turn, Any], None]


@dataclass(frozen=True)
class QuestionFlow:
    """What is done with one kind of open question."""

    flow: Flow
    ask: Callable[[Turn, Any], Prompt | None] | None = None
    """Gives None once it has taken the question off the stack. Without this, the question is asked only once."""
    affirm: Handler | None = None
    discard: Handler | str = "talk.no_problem"
    """A catalogue key, if there is no more to do than say that."""
    deny: Handler | None = None
    """Without this, a no discards."""
