"""The model's part of `maitre doctor`: one small call to each model, and one to moderation."""

import time
from typing import Literal

from pydantic import BaseModel

from adapters.llm.openai_model import OpenAIModel
from core.checkup import Finding
from core.model import Cause, ModelError, Prompt

_NO_SCHEMAS = "Choose a model and a server that support structured output (`response_format` with a JSON schema)."
_MENDS: dict[Cause, str] = {
    "timeout": "Raise MAITRE_MODEL_TIMEOUT. A local model may need a minute to load.",
    "invalid": _NO_SCHEMAS,
    "truncated": "If this model reasons before it answers, set MAITRE_REASONING_EFFORT to give it room.",
}
_OTHERWISE = "Mend the OPENAI_ settings or start the server. Until then, booking goes on without the model."


class Ready(BaseModel):
    state: Literal["ready"]


async def check(model: OpenAIModel) -> list[Finding]:
    findings = [await _answers(model, checker=False)]
    if findings[0].state == "failed":
        return findings
    if model.checker_name != model.name:
        findings.append(await _answers(model, checker=True))
    await model.flags("A table for two, please.")
    if not model.moderates:
        mend = "Nothing needs mending. MAITRE_BLOCKED_WORDS and the model's own verdict still apply."
        findings.append(Finding("warning", "The provider has no moderation endpoint.", mend))
    return findings


async def _answers(model: OpenAIModel, *, checker: bool) -> Finding:
    name = model.checker_name if checker else model.name
    started = time.monotonic()
    try:
        await model.ask(Prompt("doctor", 'Answer {"state": "ready"}.', "Ready?", 30, checker=checker), Ready)
    except ModelError as error:
        return Finding("failed", f"The model {name} gave no answer ({error}).", _MENDS.get(error.cause, _OTHERWISE))
    return Finding("ok", f"The model {name} gave a structured answer in {time.monotonic() - started:.1f} s.")
