"""What `maitre doctor` reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    state: Literal["ok", "warning", "failed"]
    what: str
    fix: str = ""


def unchecked(what: str, cause: str) -> Finding:
    """What could not be checked is neither ok nor failed."""
    return Finding("warning", f"Could not check {what} ({cause}).")
