"""What a guardrail decides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from core.catalogue import Catalogue

Reason = Literal[
    "off_topic",
    "override",
    "personal_data",
    "harmful",
    "not_read_only",
    "too_long",
    "blocked",
    "too_fast",
    "battle_cap",
    "plan_cap",
    "switched_off",
    "budget",
    "long_answer",
    "promise",
]
"""Each is a key in the catalogues' `guardrails.toml`."""


@dataclass(frozen=True)
class Verdict:
    reason: Reason | None = None
    """Why it was stopped; None if it passed."""
    values: Mapping[str, object] = field(default_factory=dict)
    """For the wording of the reply."""
    silent: bool = False
    """Stopped, and the user has been told so already: send no reply."""

    @property
    def passed(self) -> bool:
        return self.reason is None

    def reply(self, say: Catalogue) -> str:
        """One or two sentences for whoever was stopped, a person or a model."""
        return say(f"guardrails.{self.reason}", **self.values) if self.reason else ""


PASSED = Verdict()
