"""Abusive and dangerous messages, by the provider's moderation endpoint where it has one."""

from core.guardrails.verdict import PASSED, Verdict
from core.model import Model
from core.reading.reading import Reading


async def check(model: Model, text: str) -> Verdict:
    """Passes where there is no endpoint or it is down, since booking must go on."""
    return Verdict("harmful") if await model.flags(text) else PASSED


def spares(reading: Reading) -> bool:
    """Words like "a trace of nuts could kill her" trip filters for violence, and are the last that may be lost."""
    return reading.has_allergy
