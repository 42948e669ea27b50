"""What staff can mean, what they can be asked, and their buttons."""

from dataclasses import dataclass, replace
from datetime import date

from core.book.guests import Who
from core.book.notes import Notes
from core.book.reservations import Order
from core.book.venue import Window
from core.dialogue.button_action import STAMPED, Action
from core.dialogue.commands import Command, OnBooking
from core.dialogue.frames import Change, Frame, NewBooking
from core.reading.reading import Details, Meal

HOST_VERBS = ("approve", "decline", "seat", "done", "noshow", "read", "show", "unpin")
"""Those that need only a booking, and so have a button."""
USUAL_EXTENSION = 30


@dataclass(frozen=True)
class Particulars:
    """What a host says of a booking. Its words are as they were typed."""

    name: str = ""
    phone: str = ""
    tables: tuple[str, ...] = ()
    details: Details = Details()
    notes: Notes = ()
    remove: tuple[str, ...] = ()
    """Words of the notes that are to come off."""


@dataclass(frozen=True)
class Period:
    first: date | None = None
    """None stands for the day of the service that is under way."""
    last: date | None = None
    meal: Meal | None = None
    hours: Window | None = None


@dataclass(frozen=True)
class ShowUsage(Command):
    verb: str = ""
    problem: str = ""
    """A key under `usage.problem` in the catalogues."""
    words: str = ""


# For a venue.


@dataclass(frozen=True)
class AtVenue(Command):
    venue: str


@dataclass(frozen=True)
class ShowSheet(AtVenue):
    period: Period = Period()


@dataclass(frozen=True)
class ShowKitchen(AtVenue):
    period: Period = Period()


@dataclass(frozen=True)
class ShowReport(AtVenue):
    words: str = ""


@dataclass(frozen=True)
class BookGuest(AtVenue):
    given: Particulars


@dataclass(frozen=True)
class WalkIn(AtVenue):
    given: Particulars
    queue: bool = False
    wait: int | None = None
    """The minutes that the host has quoted."""
    has_no_booking: bool = False
    """The host has said so, though somebody of that name has one today."""


@dataclass(frozen=True)
class Close(AtVenue):
    period: Period
    tables: tuple[str, ...] = ()
    only_guests: bool = False
    """Guests can make no new booking, and nothing else changes."""
    reason: str = ""


@dataclass(frozen=True)
class Reopen(AtVenue):
    period: Period
    tables: tuple[str, ...] = ()


# For a booking.


@dataclass(frozen=True)
class FindGuest(Command):
    who: Who


@dataclass(frozen=True)
class ForGuest(Command):
    """Look for the booking, and `then` do this with it."""

    who: Who
    then: OnBooking


@dataclass(frozen=True)
class HostAction(OnBooking):
    verb: str
    stamp: str | None = None
    tables: tuple[str, ...] = ()
    """Where to seat them."""


@dataclass(frozen=True)
class CancelForGuest(OnBooking):
    pass


@dataclass(frozen=True)
class ChangeForGuest(OnBooking):
    given: Particulars = Particulars()


@dataclass(frozen=True)
class MoveToTable(OnBooking):
    tables: tuple[str, ...]


@dataclass(frozen=True)
class MoveToNumber(OnBooking):
    """ "To 7", where there is a table 7."""

    table: str
    may_be_party: bool = False


@dataclass(frozen=True)
class Arrive(OnBooking):
    """Seat them. What else the host said of them is then read back as a change."""

    given: Particulars = Particulars()


@dataclass(frozen=True)
class SwapGuests(Command):
    one: Who
    other: Who


@dataclass(frozen=True)
class SwapTables(OnBooking):
    other: str


@dataclass(frozen=True)
class ExtendStay(OnBooking):
    minutes: int = 0
    until: tuple[int, ...] = ()
    """The readings of a time of day, if that was given instead."""


@dataclass(frozen=True)
class ReplyToGuest(OnBooking):
    """`code` may also be the key of a question from somebody who has no booking."""

    text: str = ""


@dataclass(frozen=True)
class ReplyByName(Command):
    """Only the book can tell where the name ends and the text begins."""

    words: str


@dataclass(frozen=True)
class AmendDraft(Command):
    given: Particulars


@dataclass(frozen=True)
class BookingForm(Command):
    """The form of a phone booking was sent, or its button was tapped where no form can open."""

    venue_key: str
    for_draft: bool = False


@dataclass(frozen=True)
class ChangeForm(OnBooking):
    pass


@dataclass(frozen=True)
class AnswerStaff(Command):
    """A guest's answer to `StaffMessage`."""

    words: str


# Open questions.


class StaffFrame(Frame):
    @property
    def by_staff(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class StaffBooking(NewBooking):
    phone: str = ""
    tables: tuple[str, ...] = ()
    overriding: tuple[str, ...] = ()
    """The rules that the read-back has warned of."""
    shown_tables: tuple[str, ...] = ()

    @property
    def order(self) -> Order:
        return replace(super().order, phone=self.phone, tables=self.tables, override=bool(self.overriding))


@dataclass(frozen=True, kw_only=True)
class StaffChange(Change):
    phone: str = ""
    tables: tuple[str, ...] = ()
    overriding: tuple[str, ...] = ()
    shown_tables: tuple[str, ...] = ()

    @property
    def order(self) -> Order:
        return replace(super().order, phone=self.phone, tables=self.tables, override=bool(self.overriding))


@dataclass(frozen=True)
class Closing(StaffFrame):
    restaurant: str
    day: date
    table: str | None = None
    terms: str = ""
    """Who was shown to be affected."""
    more_tables: tuple[str, ...] = ()
    last: date | None = None
    meal: Meal | None = None
    hours: Window | None = None
    reason: str = ""

    @property
    def tables(self) -> tuple[str, ...]:
        return (self.table, *self.more_tables) if self.table else ()

    @property
    def period(self) -> Period:
        return Period(self.day, self.last or self.day, self.meal, self.hours)


@dataclass(frozen=True)
class WhichGuest(StaffFrame):
    codes: tuple[str, ...]
    then: Command
    """An `OnBooking`. Declared as one, it would be stored as no more than that."""
    otherwise: WalkIn | None = None
    """If it is none of them."""

    def command_for(self, code: str) -> Command:
        assert isinstance(self.then, OnBooking)
        return replace(self.then, code=code)


@dataclass(frozen=True)
class WhichNumber(StaffFrame):
    command: MoveToNumber


@dataclass(frozen=True)
class Warned(StaffFrame):
    """A command that is carried out only after a yes."""

    command: Command
    terms: str = ""
    """A digest of the warning. If that has changed by the yes, it is shown again."""


@dataclass(frozen=True)
class StaffMessage(Frame):
    """On a guest's stack: staff have written, so the next message may be the answer."""

    venue: str
    code: str = ""


BUTTONS = {f"host_{verb}": Action(HostAction, STAMPED, {"verb": verb}) for verb in HOST_VERBS} | {
    "host_reply": Action(ReplyToGuest),
    "host_extend": Action(ExtendStay, fixed={"minutes": USUAL_EXTENSION}),
    "host_cancel": Action(CancelForGuest),
    "host_change": Action(ChangeForm),
    "host_book": Action(BookingForm, ("venue_key",), {"for_draft": False}),
    "host_fill": Action(BookingForm, ("venue_key",), {"for_draft": True}),
}
