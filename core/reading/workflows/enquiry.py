"""What a workflow is given, and what it gives back."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from datetime import date

from core.guardrails.override import Safety
from core.lookup import Lookup
from core.model import Model, ModelError, Prompt, Shape
from core.reading.reading import Context, Intent, Reading
from core.reading.workflows import prompts, relevance
from core.reading.workflows.schemas import Schema, Triage

BOOKING: tuple[Intent, ...] = ("new", "modify", "cancel", "lookup", "availability")
_FRAME = 120
"""Tokens for an answer's keys and verdicts. Its quotations get one more for each character of the message."""


@dataclass(frozen=True)
class Slot:
    """A free time that the agent's tools returned."""

    restaurant: str
    day: date
    minute: int
    party_size: int


@dataclass(frozen=True)
class Proposal:
    """A model's word on a message. None of it is believed yet, except `slot` and `code`, which come from the tools."""

    safety: Safety = "ok"
    intent: Intent | None = None
    about: str | None = None
    restaurant: str | None = None
    date: str | None = None
    time: str | None = None
    party: str | None = None
    allergies: Sequence[str] = ()
    requests: Sequence[str] = ()
    slot: Slot | None = None
    code: str | None = None

    @classmethod
    def of(cls, *answers: Schema) -> "Proposal":
        """Put the answers of several steps together."""
        fields = {name: value for answer in answers for name, value in answer if name in cls.__annotations__}
        return cls(**fields)


@dataclass(frozen=True)
class Enquiry:
    text: str
    context: Context
    builtin: Reading
    model: Model
    lookup: Lookup
    asker: str
    deadline: float | None = None
    """Shared by every step, so that a workflow of many calls keeps a guest no longer than a workflow of one."""

    def prompt(self, step: str, system: str) -> Prompt:
        message = prompts.message(self.text, self.context)
        return Prompt(step, system, message, _FRAME + len(self.text), self.asker, deadline=self.deadline)

    async def ask(self, step: str, system: str, shape: type[Shape], *, retry: bool = True) -> Shape:
        """An answer that misses its schema is asked for once more, if `retry`."""
        try:
            return (await self.model.ask(self.prompt(step, system), shape)).value
        except ModelError as error:
            if error.cause != "invalid" or not retry:
                raise
        return await self.ask(step, system, shape, retry=False)

    def is_booking(self, triage: Triage) -> bool:
        """Whether the details are worth asking for. A model's wrong verdict must not cost a guest their allergy."""
        if relevance.plainly_booking(self.builtin, self.context):
            return True
        return triage.safety == "ok" and triage.intent in BOOKING


async def at_once(*steps: Awaitable[Schema]) -> list[Schema | ModelError]:
    """Run the steps together. One that fails gives its error, and the others go on."""

    async def attempt(step: Awaitable[Schema]) -> Schema | ModelError:
        try:
            return await step
        except ModelError as error:
            return error

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(attempt(step)) for step in steps]
    return [task.result() for task in tasks]
