"""The model's part of `maitre doctor`: a small call to each model, a reading, moderation, and a tool call."""

import time
from datetime import UTC, datetime
from typing import Literal

import openai
from pydantic import BaseModel, ValidationError

from adapters.llm import failures
from adapters.llm.openai_model import OpenAIModel
from core.checkup import Finding, unchecked
from core.model import Cause, ModelError, Prompt, Tool
from core.reading.context import Context
from core.reading.workflows import prompts
from core.reading.workflows.briefing import Briefing, render
from core.reading.workflows.schemas import Route

_NO_SCHEMAS = "Choose a model and a server that support structured output (`response_format` with a JSON schema)."
_FIXES: dict[Cause, str] = {
    "timeout": "Raise MAITRE_MODEL_TIMEOUT. A local model may need a minute to load.",
    "invalid": _NO_SCHEMAS,
    "truncated": "If this model reasons before it answers, set MAITRE_REASONING_EFFORT to give it room.",
}
_OTHERWISE = "Fix the OPENAI_ settings or start the server. Until then, booking goes on without the model."


class Ready(BaseModel):
    state: Literal["ready"]


async def check(model: OpenAIModel, *, tools: bool = False, reading_timeout: float | None = None) -> list[Finding]:
    """`reading_timeout` is how long a guest's message may wait for the model, if that is to be checked."""
    findings = [await _answers(model, checker=False)]
    if findings[0].state == "failed":
        return findings
    if model.checker_name != model.name:
        findings.append(await _answers(model, checker=True))
    if reading_timeout:
        findings.append(await _reads_in_time(model, reading_timeout))
    if tools:
        findings.append(await _calls_tools(model))
    if fault := await _moderation_fault(model):
        findings.append(fault)
    return findings


async def _reads_in_time(model: OpenAIModel, seconds: float) -> Finding:
    """A real reading, since a local model that says one word at once may take half a minute over this."""
    message = render(Briefing(), Context(datetime.now(UTC)), "Room for my parents and me on Friday, around seven?")
    slower = "Set MAITRE_MODEL_TIMEOUT to as many seconds as guests may wait, or choose a faster model."
    meanwhile = "Until then, such messages get only the built-in reader."
    started = time.monotonic()
    try:
        await model.ask(Prompt("doctor", prompts.ROUTE, message, 350), Route)
    except ModelError as error:
        fix = slower if error.cause == "timeout" else _FIXES.get(error.cause, _OTHERWISE)
        return Finding("warning", f"The model {model.name} could not read a sample message ({error}).", fix)
    took = time.monotonic() - started
    what = f"The model {model.name} read a sample message in {took:.1f} s, and a reading may wait {seconds:g} s."
    return Finding("ok", what) if took <= seconds else Finding("warning", what, f"{slower} {meanwhile}")


async def _calls_tools(model: OpenAIModel) -> Finding:
    prompt = Prompt("doctor", 'Call the tool `report` with the state "ready".', "Ready?", 60)
    fix = "The agent workflow needs tool calls. Choose another model, or another MAITRE_WORKFLOW."
    try:
        choice = await model.choose_tools(prompt, [Tool("report", "Reports a state.", Ready)], [])
        called = [Ready.model_validate_json(call.arguments) for call in choice.calls if call.name == "report"]
    except ModelError as error:
        return Finding("failed", f"The model {model.name} made no tool call ({error}).", fix)
    except ValidationError:
        called = []
    if not called:
        return Finding("failed", f"The model {model.name} made no usable tool call.", fix)
    return Finding("ok", f"The model {model.name} calls tools.")


async def _moderation_fault(model: OpenAIModel) -> Finding | None:
    """Asks the provider itself, since `flags` lets every failure pass as "not flagged"."""
    meanwhile = "MAITRE_BLOCKED_WORDS and the model's own verdict still apply."
    absent = Finding("warning", "The provider has no moderation endpoint.", f"Nothing needs fixing. {meanwhile}")
    if not model.moderates:
        return absent
    try:
        verdicts = await model.moderate("A table for two, please.")
        return None if isinstance(verdicts[0], bool) else absent
    except openai.APIStatusError as error:
        if error.status_code in (400, 404, 405, 422, 501):
            return absent
        problem = f"Moderation answered HTTP {error.status_code}, so messages are not being moderated."
        return Finding("warning", problem, f"Check that the key may use moderation, and its limits. {meanwhile}")
    except openai.OpenAIError as error:
        return unchecked("moderation", str(failures.explain(error)))
    except (ValueError, LookupError, TypeError):  # it answered with something else
        return absent


async def _answers(model: OpenAIModel, *, checker: bool) -> Finding:
    name = model.checker_name if checker else model.name
    started = time.monotonic()
    try:
        await model.ask(Prompt("doctor", 'Answer {"state": "ready"}.', "Ready?", 30, checker=checker), Ready)
    except ModelError as error:
        return Finding("failed", f"The model {name} gave no answer ({error}).", _FIXES.get(error.cause, _OTHERWISE))
    return Finding("ok", f"The model {name} gave a structured answer in {time.monotonic() - started:.1f} s.")
