"""What guests want a restaurant to know, in their own words."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Literal

Kind = Literal["allergy", "diet", "seating", "occasion", "access", "other"]
PERSONAL: tuple[Kind, ...] = ("allergy", "diet", "access")
"""These belong to a person, and so hold at any meal."""


@dataclass(frozen=True)
class Note:
    text: str
    kind: Kind = "other"
    author: str | None = None
    """Set only when that is not the booking's owner."""
    author_name: str = ""

    @property
    def signed(self) -> str:
        """The text, under its author's name if it has one."""
        return f"{self.author_name}: {self.text}" if self.author_name else self.text

    def by(self, user: str, name: str) -> "Note":
        return replace(self, author=user, author_name=name)


Notes = tuple[Note, ...]


def owner_first(notes: Iterable[Note]) -> Notes:
    """In a list, an unsigned note that follows a signed one would read as that person's."""
    return tuple(sorted(notes, key=lambda note: bool(note.author)))


def allergies_in(notes: Iterable[Note]) -> Notes:
    return tuple(note for note in notes if note.kind == "allergy")


def wishes_in(notes: Iterable[Note]) -> Notes:
    """All but the allergies."""
    return tuple(note for note in notes if note.kind != "allergy")


def added(notes: Iterable[Note], more: Iterable[Note]) -> Notes:
    """None stands twice. Where the same words come again as an allergy, they become one."""
    unique = {(note.author, note.text.casefold()): note for note in notes}
    for note in more:
        key = note.author, note.text.casefold()
        if key not in unique or note.kind == "allergy":
            unique[key] = note
    return tuple(unique.values())


def without(notes: Iterable[Note], unwanted: Collection[Note]) -> Notes:
    return tuple(note for note in notes if note not in unwanted)
