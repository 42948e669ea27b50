"""What people can mean about a dinner that several of them share, and its buttons."""

from dataclasses import dataclass, field

from core.book.notes import Notes
from core.dialogue.button_action import Action
from core.dialogue.commands import Command, OnBooking
from core.reading.poll_talk import Proposal
from core.reading.votes import Vote

# The group.


@dataclass(frozen=True)
class OpenGroup(OnBooking):
    pass


@dataclass(frozen=True)
class JoinGroup(OnBooking):
    diet: Notes = ()
    guests: int | None = None
    """None leaves them as they are."""


@dataclass(frozen=True)
class LeaveGroup(OnBooking):
    pass


@dataclass(frozen=True)
class RemoveMember(OnBooking):
    user: str


@dataclass(frozen=True)
class GiveUpSeat(OnBooking):
    """From one of those whom the owner booked for without naming them."""


@dataclass(frozen=True)
class TakeSeatOff(OnBooking):
    pass


@dataclass(frozen=True)
class OfferGroupButtons(OnBooking):
    """For words that may be an answer, and were not understood."""


@dataclass(frozen=True)
class AddGuest(OnBooking):
    step: int


@dataclass(frozen=True)
class ListGroup(OnBooking):
    about_diets: bool = False


@dataclass(frozen=True)
class PickDiet(OnBooking):
    diet: str | None = None
    """None asks for the list."""


# Polls.


@dataclass(frozen=True)
class StartPoll(Command):
    proposal: Proposal


@dataclass(frozen=True)
class OnPoll(Command):
    code: str


@dataclass(frozen=True)
class CastVote(OnPoll):
    vote: Vote = field(default_factory=Vote)
    diet: Notes = ()


@dataclass(frozen=True)
class TapVote(OnPoll):
    answer: str
    day: str = ""
    """As 2027-03-11. Empty is every day."""


@dataclass(frozen=True)
class AddPollGuest(OnPoll):
    step: int


@dataclass(frozen=True)
class RemovePollDiet(OnPoll):
    notes: Notes
    keep: Notes = ()


@dataclass(frozen=True)
class ShowPoll(OnPoll):
    about_diets: bool = False


@dataclass(frozen=True)
class RemoveVoter(OnPoll):
    user: str


@dataclass(frozen=True)
class AmendPoll(OnPoll):
    proposal: Proposal


@dataclass(frozen=True)
class OfferPollButtons(OnPoll):
    """For words that may be an answer, or the organiser's order, and were not understood."""

    as_organiser: bool = False
    names_a_day: bool = False


@dataclass(frozen=True)
class ClosePoll(OnPoll):
    pass


@dataclass(frozen=True)
class DropPoll(OnPoll):
    pass


@dataclass(frozen=True)
class BookWinner(OnPoll):
    proposal: Proposal = field(default_factory=Proposal)
    """With days, the organiser has picked for themselves."""


# Hand-over.


@dataclass(frozen=True)
class OfferBooking(OnBooking):
    people: tuple[tuple[str, str], ...]
    """The name and the user of each person who was mentioned. It must be exactly one."""


@dataclass(frozen=True)
class OfferPoll(OnPoll):
    people: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class AnswerHandOver(Command):
    code: str
    accept: bool


BUTTONS = {
    "group": Action(OpenGroup),
    "in": Action(JoinGroup),
    "out": Action(LeaveGroup),
    "give_up_seat": Action(GiveUpSeat),
    "seat_off": Action(TakeSeatOff),
    "guest": Action(AddGuest, fixed={"step": 1}),
    "no_guest": Action(AddGuest, fixed={"step": -1}),
    "diet": Action(PickDiet, ("code", "diet")),
    "vote": Action(TapVote, ("code", "answer", "day")),
    "vote_guest": Action(AddPollGuest, fixed={"step": 1}),
    "vote_no_guest": Action(AddPollGuest, fixed={"step": -1}),
    "winner": Action(BookWinner),
    "close_poll": Action(ClosePoll),
    "take_over": Action(AnswerHandOver, fixed={"accept": True}),
    "leave_it": Action(AnswerHandOver, fixed={"accept": False}),
}
