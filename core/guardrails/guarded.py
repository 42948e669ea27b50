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
        return await self._within_budget(prompt, lambda: self.model.choose_tools(_masked(prompt), tools, rounds))

    async def flags(self, text: str) -> bool:
        return await self.model.flags(mask(text))

    async def _within_budget(self, prompt: Prompt, call: Callable[[], Awaitable[Paid]]) -> Paid:
        if not (await self.store.run(lambda tx: budget.check(tx, self.options))).passed:
            error = ModelError("budget", f"today's {self.options.daily_tokens:,} tokens are spent")
            log.warning("model step skipped", extra={"step": prompt.step, "reason": str(error)})
            raise error
        try:
            result = await call()
        except ModelError as error:
            if error.cause in ("invalid", "truncated", "refused"):  # billed all the same, so charge an estimate
                await self._spend(len(f"{prompt.system}{prompt.user}".encode()) // 4 + prompt.max_tokens)
            raise
        await self._spend(result.tokens)
        return result

    async def _spend(self, tokens: int) -> None:
        await self.store.run(lambda tx: budget.spend(tx, self.options, tokens))


def _masked(prompt: Prompt) -> Prompt:
    return replace(prompt, system=mask(prompt.system), user=mask(prompt.user))


def _cleaned(value: object) -> object:
    if isinstance(value, dict):
        return {name: _cleaned(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return disarm(mask(value)) if isinstance(value, str) else value
