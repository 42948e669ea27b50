"""What a workflow is given, and what it gives back."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from core.guardrails.override import Safety
from core.lookup import Lookup
from core.model import Model, ModelError, Prompt, Shape
from core.reading.context import Context
from core.reading.reading import Reading
from core.reading.workflows import relevance
from core.reading.workflows.briefing import Briefing, render
from core.reading.workflows.schemas import Command, Language, Schema, Triage, Verdicts
from core.track_record import Grade

_FRAME = 250
"""Tokens for an answer's keys and verdicts. Its commands get two more for each character of the message."""


@dataclass(frozen=True)
class Slot:
    """A free time that the agent's tools returned."""

    restaurant: str
    day: date
    minute: int
    party_size: int


@dataclass(frozen=True)
class Proposal:
    """A model's word on a message. None of it is believed yet, except `slot`, which comes from the tools."""

    commands: Sequence[Command] = ()
    safety: Safety = "ok"
    language: Language | None = None
    in_order: bool = True
    """One call gave all the commands, so each request's details follow its start."""
    slot: Slot | None = None

    @classmethod
    def of(cls, *answers: Schema) -> "Proposal":
        """Put the answers of several steps together."""
        commands = [command for answer in answers for command in dict(answer)["commands"]]
        proposal = cls(commands, in_order=len(answers) == 1)
        verdicts = next((answer for answer in answers if isinstance(answer, Verdicts)), None)
        return replace(proposal, safety=verdicts.safety, language=verdicts.language) if verdicts else proposal


@dataclass(frozen=True)
class Understood:
    readings: tuple[Reading, ...]
    foreign: bool = False
    """The message is in a language that the bot does not speak."""
    refusal: Literal["override", "harmful"] | None = None
    faults: tuple[str, ...] = ()
    """Why commands were set aside."""
    failure: ModelError | None = None
    grade: Grade = "thorough"
    slipped: bool = False


@dataclass(frozen=True)
class Enquiry:
    text: str
    context: Context
    builtin: tuple[Reading, ...]
    """One for each request in the message."""
    briefing: Briefing
    model: Model
    lookup: Lookup
    deadline: float | None = None
    """Shared by every step, so that a workflow of many calls keeps a guest no longer than a workflow of one."""

    def prompt(self, step: str, system: str) -> Prompt:
        message = render(self.briefing, self.context, self.text)
        return Prompt(step, system, message, _FRAME + 2 * len(self.text), self.lookup.user, deadline=self.deadline)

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
        if any(relevance.plainly_booking(reading, self.context) for reading in self.builtin):
            return True
        verbs = {command.do for command in triage.commands}
        is_about_a_table = verbs & {"book", "change", "cancel", "free", "usual"} or self.context.stage != "opening"
        return triage.safety == "ok" and bool(is_about_a_table or not verbs)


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
