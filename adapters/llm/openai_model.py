"""The model port, over the openai SDK: OpenAI, Azure, Ollama, vLLM or anything else that speaks Chat Completions."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import openai
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt, stop_before_delay

from adapters.llm import failures
from adapters.llm.breaker import FAILURES, PAUSE, Breaker
from adapters.llm.completion import Completion
from adapters.llm.dialect import Dialect, endpoint, is_azure
from core.model import Answer, ModelError, Prompt, Shape, Tool, ToolChoice, ToolRound

log = logging.getLogger(__name__)
T = TypeVar("T")

ATTEMPTS = 3
_MODERATION_MODEL = "omni-moderation-latest"
_MODERATION_TIMEOUT = 5


@dataclass
class Usage:
    calls: int = 0
    """Chat calls, answered or not. The retries of a call are not counted again, and moderation is not counted."""
    tokens: int = 0


class OpenAIModel:
    """Faults of transport are retried here. An answer that misses its schema is left for the caller to ask again."""

    def __init__(
        self,
        api_key: str | None,
        base_url: str | None,
        model: str,
        timeout: float = 30,
        reasoning_effort: str | None = None,
        checker_model: str | None = None,
        pause: float = PAUSE,
    ) -> None:
        """`timeout` is in seconds, and bounds a whole call with its retries. `pause` follows repeated failures."""
        url = endpoint(base_url)
        self.name = model
        self.checker_name = checker_model or model
        self.timeout = timeout
        self.usage = Usage()
        self.moderates = not is_azure(url)
        """False once the provider is known to have no moderation endpoint."""
        self._dialects = {name: Dialect(url, name, reasoning_effort) for name in (self.name, self.checker_name)}
        self._breakers = {name: Breaker(name, pause) for name in self._dialects}
        # A model that is too slow for a waiting guest may still be quick enough for a battle.
        self._deadline_breaker = Breaker("readings", pause)
        self._moderation_breaker = Breaker("moderation", pause)
        # A local server needs no key, but the SDK insists on one. Its own retries would multiply ours.
        self._client = openai.AsyncOpenAI(api_key=api_key or "none", base_url=url, timeout=timeout, max_retries=0)

    async def ask(self, prompt: Prompt, shape: type[Shape]) -> Answer[Shape]:
        request = {"messages": _opening(prompt), "response_format": shape}
        return Answer(*await self._call(prompt, request, lambda completion: completion.value(shape)))

    async def choose_tools(self, prompt: Prompt, tools: Sequence[Tool], so_far: Sequence[ToolRound]) -> ToolChoice:
        request = {
            "messages": [*_opening(prompt), *_history(so_far)],
            "tools": [
                openai.pydantic_function_tool(t.arguments, name=t.name, description=t.description) for t in tools
            ],
        }
        return ToolChoice(*await self._call(prompt, request, Completion.tool_calls))

    async def flags(self, text: str) -> bool:
        if not self.moderates or not self._moderation_breaker.allows_call():
            return False
        started = time.monotonic()
        try:
            async with asyncio.timeout(min(self.timeout, _MODERATION_TIMEOUT)):
                flagged = any(verdict is True for verdict in await self.moderate(text))
        except (openai.OpenAIError, TimeoutError, ValueError, LookupError, TypeError) as error:
            self._moderation_breaker.record(failed=True)
            self._moderation_failed(error)
            return False
        self._moderation_breaker.record(failed=False)
        log.debug("model step", extra={"step": "moderation", "seconds": _since(started), "flagged": flagged})
        return flagged

    async def moderate(self, text: str) -> list[object]:
        """The provider's verdicts as it gives them. Unlike `flags`, this lets every failure through."""
        raw = await self._client.moderations.with_raw_response.create(model=_MODERATION_MODEL, input=text)
        return [result["flagged"] for result in raw.http_response.json()["results"]]

    async def close(self) -> None:
        await self._client.close()

    async def _call(self, prompt: Prompt, request: dict[str, Any], take: Callable[[Completion], T]) -> tuple[T, int]:
        dialect = self._dialects[self.checker_name if prompt.checker else self.name]
        breaker = self._breakers[dialect.model] if prompt.deadline is None else self._deadline_breaker
        if not breaker.allows_call():
            raise ModelError("unavailable", f"calls are paused after {FAILURES} failures in a row")
        started, tokens = time.monotonic(), 0
        seconds = self.timeout if prompt.deadline is None else max(min(self.timeout, prompt.deadline - started), 0)
        self.usage.calls += 1

        def trace() -> dict[str, object]:
            return {"step": prompt.step, "model": dialect.model, "seconds": _since(started), "tokens": tokens}

        try:
            async with asyncio.timeout(seconds):
                for cap in (prompt.max_tokens, 2 * prompt.max_tokens):
                    retrying = self._retrying(prompt.step, seconds - _since(started))
                    completion: Completion = await retrying(self._send, dialect, request, cap, prompt.asker)
                    tokens += completion.tokens(request["messages"])
                    if not completion.truncated:
                        break
            value = take(completion)
        except (TimeoutError, openai.OpenAIError, ModelError) as error:
            breaker.record(failed=failures.is_outage(error))
            failure = _as_model_error(error, seconds)
            level = logging.ERROR if failures.out_of_credit(error) else logging.WARNING
            log.log(level, "model step failed", extra={**trace(), "reason": str(failure)})
            raise failure from None  # the SDK's error may quote the prompt
        finally:
            self.usage.tokens += tokens
        breaker.record(failed=False)
        log.debug("model step", extra=trace())
        return value, tokens

    async def _send(self, dialect: Dialect, request: dict[str, Any], cap: int, asker: str) -> Completion:
        # The raw response keeps the token count of an answer that `parse` would throw away as invalid.
        completions = self._client.chat.completions.with_raw_response
        while True:  # each lap gives up at least one of a few optional parameters
            parameters = dialect.parameters(cap, asker, tools="tools" in request)
            try:
                raw = await completions.parse(model=dialect.model, **request, **parameters)
            except openai.APIStatusError as error:
                if failures.cap_reached(error):
                    return Completion.cut_off(request["messages"], parameters.get("max_completion_tokens", cap))
                if not (dropped := dialect.learn(error, parameters, tools="tools" in request)):
                    raise
                log.info("the server does not take a parameter", extra={"model": dialect.model, "dropped": dropped})
            else:
                return Completion.of(raw.content)

    def _retrying(self, step: str, seconds_left: float) -> AsyncRetrying:
        def note(state: RetryCallState) -> None:
            if state.outcome and (error := state.outcome.exception()):
                details = {"step": step, "reason": str(_as_model_error(error, seconds_left))}
                log.info("model step will be retried", extra={**details, "wait": round(state.upcoming_sleep, 2)})

        return AsyncRetrying(
            retry=retry_if_exception(failures.retryable),
            wait=failures.pause,
            stop=stop_after_attempt(ATTEMPTS) | stop_before_delay(seconds_left),
            before_sleep=note,
            reraise=True,
        )

    def _moderation_failed(self, error: Exception) -> None:
        if isinstance(error, openai.APIStatusError):
            absent = error.status_code in (400, 403, 404, 405, 422, 501)
        else:
            absent = not isinstance(error, openai.OpenAIError | TimeoutError)  # it answered with something else
        if absent:
            self.moderates = False
            log.info("the provider has no moderation endpoint, so it is not asked again")
        else:
            reason = failures.explain(error) if isinstance(error, openai.OpenAIError) else "timeout"
            log.warning("model step failed", extra={"step": "moderation", "reason": str(reason)})


def _as_model_error(error: BaseException, seconds: float) -> ModelError:
    if isinstance(error, openai.OpenAIError):
        return failures.explain(error)
    if isinstance(error, ModelError):
        return error
    return ModelError("timeout", f"no answer in {round(seconds, 1):g} s; MAITRE_MODEL_TIMEOUT sets the wait")


def _opening(prompt: Prompt) -> list[dict[str, Any]]:
    return [{"role": "system", "content": prompt.system}, {"role": "user", "content": prompt.user}]


def _history(rounds: Sequence[ToolRound]) -> Iterator[dict[str, Any]]:
    for step in rounds:
        calls = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call, _ in step.results
        ]
        yield {"role": "assistant", "tool_calls": calls}
        for call, result in step.results:
            yield {"role": "tool", "tool_call_id": call.id, "content": result}


def _since(started: float) -> float:
    return round(time.monotonic() - started, 2)
