"""The model as the rest of the core sees it, with the guardrails that apply to every call."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from core.guardrails import budget
from core.guardrails.output import disarm
from core.guardrails.personal_data import mask
from core.model import Answer, Model, ModelError, Prompt, Shape, Tool, ToolChoice, ToolRound
from core.options import Options
from core.store import Store, Transaction

log = logging.getLogger(__name__)
Paid = TypeVar("Paid", Answer[Any], ToolChoice)


@dataclass(frozen=True)
class GuardedModel:
    """Masks personal data going out, masks and disarms the text that comes back, and keeps the daily token budget."""

    model: Model
    store: Store[Transaction]
    options: Options

    async def ask(self, prompt: Prompt, shape: type[Shape]) -> Answer[Shape]:
        answer = await self._within_budget(prompt, lambda: self.model.ask(_masked(prompt), shape))
        return Answer(shape.model_validate(_cleaned(answer.value.model_dump())), answer.tokens)

    async def choose_tools(self, prompt: Prompt, tools: Sequence[Tool], so_far: Sequence[ToolRound]) -> ToolChoice:
        rounds = [ToolRound(tuple((call, mask(result)) for call, result in step.results)) for step in so_far]
        history = "".join(call.arguments + result for step in rounds for call, result in step.results)
        return await self._within_budget(
            prompt, lambda: self.model.choose_tools(_masked(prompt), tools, rounds), history
        )

    async def flags(self, text: str) -> bool:
        return await self.model.flags(mask(text))

    async def _within_budget(self, prompt: Prompt, call: Callable[[], Awaitable[Paid]], history: str = "") -> Paid:
        estimate = len(f"{prompt.system}{prompt.user}{history}".encode()) // 4 + prompt.max_tokens
        reservation = await self.store.run(lambda tx: budget.reserve(tx, self.options, estimate))
        if reservation is None:
            error = ModelError("budget", f"today's {self.options.daily_tokens:,} tokens are spent")
            log.warning("model step skipped", extra={"step": prompt.step, "reason": str(error)})
            raise error
        try:
            result = await call()
        except ModelError as error:
            if error.cause == "unavailable":  # a late or useless answer is billed all the same, so its estimate stays
                await self.store.run(lambda tx: budget.settle(tx, reservation, 0))
            raise
        await self.store.run(lambda tx: budget.settle(tx, reservation, result.tokens))
        return result


def _masked(prompt: Prompt) -> Prompt:
    return replace(prompt, system=mask(prompt.system), user=mask(prompt.user))


def _cleaned(value: object) -> object:
    if isinstance(value, dict):
        return {name: _cleaned(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return disarm(mask(value)) if isinstance(value, str) else value
