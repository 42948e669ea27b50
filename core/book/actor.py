"""Who is acting on the book."""

from dataclasses import dataclass
from typing import Literal

from core.messages import Place


@dataclass(frozen=True)
class Actor:
    user: str
    role: Literal["guest", "staff", "system"] = "guest"
    """A member of staff who books their own table is a guest. The book checks a claim to be staff."""
    name: str = ""
    language: str = "en"
    place: Place | None = None
    """Where they act. Whoever is there sees the outcome, and needs no notice of it."""

    @property
    def is_staff(self) -> bool:
        return self.role == "staff"


MAITRE = Actor("maitre", "system")
"""For what the bot does by itself."""
