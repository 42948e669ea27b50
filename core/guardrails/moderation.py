"""Abusive and dangerous messages, by the provider's moderation endpoint where it has one."""

from core.guardrails.verdict import PASSED, Verdict
from core.model import Model


async def check(model: Model, text: str) -> Verdict:
    """Passes where there is no endpoint or it is down, since booking must go on."""
    return Verdict("harmful") if await model.flags(text) else PASSED
