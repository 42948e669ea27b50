"""What `maitre doctor` reports."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    state: Literal["ok", "warning", "failed"]
    what: str
    mend: str = ""
