"""A run's way to the model: every call is counted, and a bad answer gets one chance of repair."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from core.catalogue import Catalogue
from core.flows.runs.run import Fault, Run, running
from core.model import Cause, Model, ModelError, Prompt, Shape
from core.services import Services

log = logging.getLogger(__name__)

T = TypeVar("T")

_HOPELESS: dict[Cause, Fault] = {
    "timeout": "timeout",
    "unavailable": "unavailable",
    "budget": "budget",
    "refused": "declined",
}
_MENDABLE: dict[Cause, str] = {
    "invalid": "It was not a JSON object with the keys that were asked for.",
    "truncated": "It was too long, and was cut off. Be much briefer.",
}


class Unfit(Exception):
    """An answer has the right shape and cannot be used. The message tells the model why."""

    def __init__(self, problem: str, words: str = "") -> None:
        """`words` are those at fault. They go to the model and never to the log, so `problem` must quote nobody."""
        super().__init__(problem)
        self.words = words


class Halt(Exception):
    """The run cannot go on."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault: Fault = fault


class Stopped(Exception):
    """The starter stopped the run in the middle of a step."""


@dataclass
class Caller:
    run: Run
    services: Services
    model: Model
    most_calls: int
    calls: int
    """Made by the whole run so far."""

    @property
    def say(self) -> Catalogue:
        return self.run.say

    async def moderate(self, text: str) -> None:
        if await self.model.flags(text):
            raise Halt("declined")

    async def ask(self, prompt: Prompt, shape: type[Shape], accept: Callable[[Shape], T]) -> T:
        """What `accept` makes of the answer. If that raises `Unfit` the model is shown its answer and why, once.

        Raises `Halt`.
        """
        prompt = replace(prompt, asker=self.run.owner)
        for _ in range(2):
            if not await self.services.store.run(lambda tx: running(tx, self.run.id)):
                raise Stopped
            if self.calls >= self.most_calls:
                raise Halt("capped")
            self.calls += 1
            try:
                answer = (await self.model.ask(prompt, shape)).value
                return accept(answer)
            except Unfit as unfit:
                problem = str(unfit)
                shown = f"\n\nYour last answer: {answer.model_dump_json()}"
                culprit = f" At fault: {unfit.words}" if unfit.words else ""
            except ModelError as error:
                if error.cause in _HOPELESS:  # the adapter has already retried whatever was worth retrying
                    raise Halt(_HOPELESS[error.cause]) from error
                problem, shown, culprit = _MENDABLE[error.cause], "", ""
            log.info("model answer unusable", extra={"step": prompt.step, "problem": problem})
            rejection = f"{shown}\n\nYour last answer was rejected. {problem}{culprit}\nAnswer again, with every key."
            prompt = replace(prompt, user=prompt.user + rejection)
        raise Halt("garbled")
