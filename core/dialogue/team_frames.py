"""The open questions of polls."""

from dataclasses import dataclass
from datetime import date

from core.book.notes import Notes
from core.dialogue.frames import Frame, NewBooking
from core.reading.poll_talk import Proposal


@dataclass(frozen=True)
class PollDays(Frame):
    """A poll has been asked for, and the bot asks which days to offer."""

    proposal: Proposal


@dataclass(frozen=True)
class PollDietRemoval(Frame):
    poll: str
    notes: Notes
    keep: Notes = ()


@dataclass(frozen=True, kw_only=True)
class PollBooking(NewBooking):
    """An ordinary draft, whose party follows a poll's yes votes until the organiser gives another number."""

    poll: str
    counted_day: date | None = None
    counted: int | None = None
    """The heads for that day when they were last counted."""
