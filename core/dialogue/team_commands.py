"""What people can mean about a dinner that several of them share, and its buttons."""

from dataclasses import dataclass

from core.book.notes import Notes
from core.dialogue.button_action import Action
from core.dialogue.commands import OnBooking


@dataclass(frozen=True)
class OpenGroup(OnBooking):
    pass


@dataclass(frozen=True)
class JoinGroup(OnBooking):
    diet: Notes = ()


@dataclass(frozen=True)
class LeaveGroup(OnBooking):
    pass


@dataclass(frozen=True)
class PickDiet(OnBooking):
    diet: str | None = None
    """None asks for the list."""


BUTTONS = {
    "group": Action(OpenGroup),
    "in": Action(JoinGroup),
    "out": Action(LeaveGroup),
    "diet": Action(PickDiet, ("code", "diet")),
}
