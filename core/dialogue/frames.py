"""What an open question can be about."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Literal

from core.book.booking import Booking
from core.book.events import Request
from core.book.notes import Notes
from core.book.reservations import Order
from core.book.venue import DAY
from core.dialogue.commands import AddNotes, AddOwnNotes, AskWhichBooking
from core.dialogue.variant import Variant
from core.reading.reading import Details, Either, Field, Meal, Wish


class Frame(Variant):
    @property
    def resumes(self) -> bool:
        """Whether it is asked again after an errand. If not, the writer is taken to have moved on."""
        return False

    @property
    def by_staff(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Draft(Frame):
    """What somebody has asked for and not yet confirmed. Two are equal if they would be read back alike."""

    restaurant: str | None = None
    day: date | None = None
    minute: int | None = None
    party_size: int | None = None
    name: str = ""
    notes: Notes = ()
    """Only those given in this conversation, so that they may be shown in it."""
    removed: Notes = ()
    """Notes that come off with the yes."""
    as_staff: bool = False

    # What the next card must take up.
    restaurant_options: tuple[str, ...] = ()
    party_options: tuple[int, ...] = ()
    day_options: tuple[date, ...] = ()
    time_options: tuple[int, ...] = ()
    wish: Wish | None = None
    either: Either | None = None
    impossible: frozenset[Field] = frozenset()
    browsing: Details | None = None
    """The writer has asked what is free."""
    wants_waitlist: bool = False
    denied: bool = False
    """They said no to the read-back, and not what is wrong with it."""

    agreed: bool = field(default=False, compare=False)
    """The unlisted restaurant has said yes already, so nobody needs to phone."""

    # What later answers are read against.
    meal: Meal | None = field(default=None, compare=False)
    span: tuple[date, date] | None = field(default=None, compare=False)
    full_at: tuple[date, int] | None = field(default=None, compare=False)
    """The day and minute that were refused as full."""
    checked: Request = field(default=Request(), compare=False)
    """The values that last passed the rules. A correction that is refused falls back on them."""

    @property
    def resumes(self) -> bool:
        return True

    @property
    def by_staff(self) -> bool:
        return self.as_staff

    @property
    def request(self) -> Request:
        return Request(self.restaurant, self.day, self.minute, self.party_size)

    @property
    def order(self) -> Order:
        return Order(self.request, self.name, self.notes, self.removed)

    @property
    def missing(self) -> tuple[Field, ...]:
        values: dict[Field, object] = {
            "restaurant": self.restaurant,
            "date": self.day,
            "time": self.minute,
            "party_size": self.party_size,
        }
        return tuple(name for name, value in values.items() if value is None)

    @property
    def calendar_day(self) -> date | None:
        return self.day and self.day + timedelta(days=(self.minute or 0) // DAY)


@dataclass(frozen=True, kw_only=True)
class NewBooking(Draft):
    maybe_instead: bool = field(default=False, compare=False)
    follows: str = ""
    """The code of a booking at another restaurant. Its group comes along, with their diets."""
    earlier_size: int = 0
    """That booking's party, when this was last shown."""
    earlier_fate: Literal["stays", "moves", "clashes"] = "stays"
    """Whether the yes cancels that booking: no, yes, or only if the two are at the same time."""
    second_table: int = 0
    """So many more of the party get a table like this one, once it is booked."""
    first_table: str = ""
    """The code of the table that the rest of the party has."""


@dataclass(frozen=True, kw_only=True)
class Change(Draft):
    code: str
    was: Request = Request()
    """The booking when this was last shown."""
    tentative: bool = False

    @property
    def resumes(self) -> bool:
        return not self.tentative and self.order != Order(self.was)


@dataclass(frozen=True)
class Cancellation(Frame):
    code: str
    was: Request = Request()
    as_staff: bool = False
    reason: Notes = field(default=(), compare=False)

    @property
    def by_staff(self) -> bool:
        return self.as_staff


@dataclass(frozen=True)
class WhichBooking(Frame):
    question: AskWhichBooking

    @property
    def resumes(self) -> bool:
        """It does while it holds words that have gone on no booking yet."""
        return any(isinstance(command, AddNotes | AddOwnNotes) for command in self.question.then)


@dataclass(frozen=True)
class NoteList(Frame):
    """A booking's notes, each with a button that takes it off."""

    code: str


@dataclass(frozen=True)
class OwnNotesRemoval(Frame):
    code: str
    notes: Notes
    keep: Notes = ()


@dataclass(frozen=True)
class CallTime(Frame):
    """The restaurant has booked another time, and the bot asks which."""

    code: str
    only_offered: bool = field(default=False, compare=False)
    """It has booked nothing yet."""
    dates: tuple[date, ...] = field(default=(), compare=False)
    """What the report said of the day."""
    times: tuple[int, ...] = field(default=(), compare=False)
    """Those that were offered, in order."""


@dataclass(frozen=True)
class Declined(Frame):
    """The bot asks whether the restaurant has said no."""

    code: str


@dataclass(frozen=True)
class Erasure(Frame):
    codes: tuple[str, ...] = ()
    """The bookings that it was shown to cancel."""


@dataclass(frozen=True)
class Unprompted(Frame):
    """A question that the bot put to a booking's owner of its own accord. Its buttons work without it."""

    code: str

    def still_stands(self, booking: Booking) -> bool:
        raise NotImplementedError


@dataclass(frozen=True)
class TableOffer(Unprompted):
    @property
    def resumes(self) -> bool:
        return True

    def still_stands(self, booking: Booking) -> bool:
        return booking.status == "waitlisted" and booking.offer_until is not None


@dataclass(frozen=True)
class Reminder(Unprompted):
    def still_stands(self, booking: Booking) -> bool:
        return booking.expected and booking.reminded and not booking.still_coming


@dataclass(frozen=True)
class Volunteer(Unprompted):
    def still_stands(self, booking: Booking) -> bool:
        return booking.status == "requested" and bool(booking.call and booking.call.volunteer)
