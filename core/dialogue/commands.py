"""Everything that a message or a tap can mean. One message may mean several of these, in order.

A `stamp` is what a button says of the booking as it stood when the button was drawn. Typed words have none.
The commands of staff, of teams, and of battles and plans are in the `*_commands.py` modules beside this one.
"""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from core.book.notes import Notes
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.variant import Variant
from core.reading.reading import Details, Question, Terms


class Command(Variant):
    pass


@dataclass(frozen=True)
class OnBooking(Command):
    code: str
    """Empty until the writer has answered "which booking?"."""


# Starting something.


@dataclass(frozen=True)
class StartBooking(Command):
    maybe_instead: bool = False
    """The words may only have been meant to correct the draft that is already open."""
    after_all: bool = False
    """It takes up the draft that they have just dropped, if there is one."""


@dataclass(frozen=True)
class StartChange(OnBooking):
    tentative: bool = False
    """The words may not have been meant for the bot, so it offers privately and does not insist."""


@dataclass(frozen=True)
class StartCancel(OnBooking):
    reason: Notes = ()


Purpose = Literal["modify", "cancel", "note", "other"]


@dataclass(frozen=True)
class AskWhichBooking(Command):
    purpose: Purpose
    codes: tuple[str, ...]
    then: tuple[Command, ...]
    """What to do with the one that is chosen."""
    matched: bool = True
    """False if the writer's words fitted none, so that these are all that they have."""


@dataclass(frozen=True)
class ListBookings(Command):
    which: BookingFilter = BookingFilter()


@dataclass(frozen=True)
class ForgetMe(Command):
    pass


# Editing the draft on top of the stack.


@dataclass(frozen=True)
class SetDetails(Command):
    details: Details


@dataclass(frozen=True)
class AddNotes(Command):
    notes: Notes


@dataclass(frozen=True)
class RemoveNotes(Command):
    notes: Notes
    keep: Notes = ()
    """What is left of them, where only a part is taken back."""


@dataclass(frozen=True)
class AddSecondTable(Command):
    """For the rest of a party that cannot all sit together."""

    party_size: int


@dataclass(frozen=True)
class ShowFreeTimes(Command):
    details: Details


@dataclass(frozen=True)
class JoinWaitlist(Command):
    pass


@dataclass(frozen=True)
class RepeatLastVisit(Command):
    """Fill what the draft lacks from the writer's last visit."""


@dataclass(frozen=True)
class CarryOver(Command):
    """Fill what the draft lacks from a request that another restaurant has just turned down, if there is one."""

    instead: bool = False
    """The writer points at an earlier one, so that one may also still stand."""
    replaces: bool = False
    """They want this one in its place."""


@dataclass(frozen=True)
class TryAgain(Command):
    """Fill the draft from the request that has just been turned down, its restaurant included."""


@dataclass(frozen=True)
class MarkAgreed(Command):
    """The writer says that the unlisted restaurant has agreed to the draft already."""


@dataclass(frozen=True)
class KeepEarlierBooking(Command):
    """The draft is not to replace the booking that it was filled from."""


@dataclass(frozen=True)
class ReplaceEarlierDraft(Command):
    pass


@dataclass(frozen=True)
class ResumeDraft(Command):
    """The new table on this day, which was waiting its turn."""

    day: date


# Answering the question on top of the stack.


@dataclass(frozen=True)
class Affirm(Command):
    pass


@dataclass(frozen=True)
class Deny(Command):
    pass


@dataclass(frozen=True)
class Edit(Command):
    """The Edit button, where its form could not be opened."""


@dataclass(frozen=True)
class SendForm(Command):
    """The booking form's fields, as they were typed."""

    values: dict[str, str]


@dataclass(frozen=True)
class Discard(Command):
    quietly: bool = False


@dataclass(frozen=True)
class AskAgain(Command):
    why: Literal["missed", "too_early", "not_a_yes", "unchanged"] = "unchanged"
    maybe_notes: Notes = ()
    """Words that were not understood, which one tap would keep."""


@dataclass(frozen=True)
class Resume(Command):
    """Bring up the question whose button was tapped."""

    token: str


# Acting on a stored booking.


@dataclass(frozen=True)
class AddOwnNotes(OnBooking):
    """Stored at once: an allergy, or the diet of somebody who is not the owner."""

    notes: Notes


@dataclass(frozen=True)
class RemoveOwnNotes(OnBooking):
    """For somebody who is not the owner, and so cannot start a change."""

    notes: Notes
    keep: Notes = ()


@dataclass(frozen=True)
class AddToColleaguesDraft(Command):
    owner: str
    notes: Notes


@dataclass(frozen=True)
class SuggestChange(Command):
    """To the table of somebody else in the thread."""

    details: Details


@dataclass(frozen=True)
class ShowNotes(OnBooking):
    pass


@dataclass(frozen=True)
class ReportLate(OnBooking):
    minutes: int | None = None
    words: str = ""
    """The message, where it says more than that."""


@dataclass(frozen=True)
class StillComing(OnBooking):
    stamp: str | None = None


@dataclass(frozen=True)
class AnswerOffer(OnBooking):
    take: bool
    stamp: str | None = None


@dataclass(frozen=True)
class ClaimCall(OnBooking):
    pass


@dataclass(frozen=True)
class AnswerVolunteer(OnBooking):
    accept: bool
    stamp: str | None = None


@dataclass(frozen=True)
class RecordCall(OnBooking):
    result: Literal["booked", "booked_other_time", "offered", "declined"]
    stamp: str | None = None
    details: Details = Details()


@dataclass(frozen=True)
class CheckDeclined(OnBooking):
    """The words may mean that the restaurant said no."""


# Everything else.


@dataclass(frozen=True)
class AskVenue(Command):
    questions: tuple[Question, ...]
    restaurant: str | None = None
    details: Details = Details()
    notes: Notes = ()
    """What the same message gives, which the hours, a total or a finishing time must go by."""

    @property
    def terms(self) -> Terms:
        return next((question.terms for question in self.questions if question.terms != Terms()), Terms())


@dataclass(frozen=True)
class AskForStaff(Command):
    restaurant: str | None = None
    complains: bool = False


@dataclass(frozen=True)
class OffTopic(Command):
    pass


@dataclass(frozen=True)
class Say(Command):
    """Nothing is to be done, and this is why."""

    what: Literal[
        "help", "greeting", "thanks", "empty", "no_words", "unknown_command", "nothing_open", "all_set", "no_allergy",
        "no_bookings", "no_such_note", "no_open_call", "late", "open_group", "outdated", "not_your_button",
        "no_hurry", "only_tables", "none_to_change", "colleagues_table", "colleagues_thread",
        "colleagues_card", "see_you", "which_allergy", "allergy_known", "none_like_that", "not_booked", "any_time",
        "two_tables",  # only in buttons that release 0.5.0 stored
    ]  # fmt: skip
    about: str = ""
    """A booking's code, or the name of an unknown slash command."""
