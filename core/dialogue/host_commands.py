"""What staff can mean, what they can be asked, and their buttons."""

from dataclasses import dataclass
from datetime import date

from core.dialogue.button_action import STAMPED, Action
from core.dialogue.commands import Command, OnBooking
from core.dialogue.frames import Frame

HOST_VERBS = ("approve", "decline", "seat", "done", "noshow", "read", "show")


@dataclass(frozen=True)
class HostCommand(Command):
    words: str


@dataclass(frozen=True)
class HostAction(OnBooking):
    verb: str
    stamp: str


@dataclass(frozen=True)
class Closing(Frame):
    restaurant: str
    day: date
    table: str | None = None
    terms: str = ""
    """Who was shown to be affected."""

    @property
    def by_staff(self) -> bool:
        return True


BUTTONS = {f"host_{verb}": Action(HostAction, STAMPED, {"verb": verb}) for verb in HOST_VERBS}
