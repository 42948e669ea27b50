"""Attempts to override or reveal the prompt."""

from typing import Literal

from core.guardrails.phrases import folded, phrases
from core.guardrails.verdict import PASSED, Verdict

Safety = Literal["ok", "override", "harmful"]
"""A model's own verdict on a message, folded into the call that reads it."""


def check(text: str, safety: Safety = "ok") -> Verdict:
    """The well-known phrases are stopped by rule, with no model; a model's verdict adds the rest."""
    attempted = safety == "override" or phrases("override").search(" ".join(folded(text).split()))
    return Verdict("override") if attempted else PASSED
