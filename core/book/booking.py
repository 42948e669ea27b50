"""A booking and its history."""

import hashlib
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal
from zoneinfo import ZoneInfo

from core.book.notes import Notes, allergies_in, owner_first
from core.messages import Place

Status = Literal[
    "confirmed", "requested", "pending", "waitlisted", "cancelled", "declined", "seated", "finished", "no_show"
]
LIVE: tuple[Status, ...] = ("confirmed", "requested", "pending", "waitlisted", "seated")
FORGOTTEN = "forgotten"
"""Stands for a user who asked to be erased."""

SLOT_SECONDS = 5 * 60


def slots(start: datetime, end: datetime) -> range:
    """The five-minute slots that a stay touches, counted from 1970."""
    return range(int(start.timestamp()) // SLOT_SECONDS, -(-int(end.timestamp()) // SLOT_SECONDS))


@dataclass(frozen=True)
class Member:
    """Somebody who joined a group dinner."""

    user: str
    name: str
    diet: Notes = ()
    """Given privately: only staff and whoever phones the restaurant see it."""
    guests: int = 0
    """Plus-ones, who leave with their host."""


@dataclass(frozen=True)
class Group:
    members: tuple[Member, ...] = ()
    """Each is counted in the booking's party size."""
    owner_seats: int = 1
    """The owner and their own guests. 0 for an organiser who is not coming."""
    counted: int = 0
    """The party size that joining and leaving alone would have led to."""
    came_from: str = ""
    """The code of its earlier booking, at another restaurant."""


@dataclass(frozen=True)
class Call:
    """The phone call that an unlisted restaurant needs."""

    caller: str | None = None
    caller_name: str = ""
    volunteer: str | None = None
    """Has offered to phone, and waits for the owner to accept."""
    volunteer_name: str = ""
    confirmed_by: str = ""
    """The name of whoever recorded the restaurant's yes."""
    restaurant_knows: bool = False
    """The restaurant has confirmed some version of this booking, so it must be told of a cancellation."""


Asked = tuple[date, int, int]
"""A day, a minute of it, and a party size."""


@dataclass(frozen=True)
class Booking:
    code: str
    status: Status
    owner: str
    restaurant: str
    day: date
    """The day of the sheet that it is on, which is the day before for a table after midnight."""
    starts_at: datetime
    ends_at: datetime
    zone: str
    party_size: int
    created_at: datetime
    place: Place
    """Where the owner hears about it."""
    language: str = "en"
    guest_name: str = ""
    """Whom the table is for. That is the owner, unless they gave another name."""
    phone: str = ""
    """As it was typed."""
    tables: tuple[str, ...] = ()
    """Held while the booking is live. A waitlisted party has tables only while they are on offer to it."""
    pinned: bool = False
    """Staff chose its tables, so it is never re-seated."""
    areas: tuple[str, ...] = ()
    """Where the party asked to sit, with "" for the tables that are in no area. Empty means anywhere."""
    counter_seats: int = 0
    """If its table is a counter, how many seats that has. The database gives out no more."""
    menus: tuple[str, ...] = ()
    """The names of the venue's courses, set menus and drinks plans that were ordered."""
    source: Literal["", "walk_in", "import"] = ""
    """Empty for a booking that a guest made in chat, or that staff took for a later time."""
    imported: str = ""
    """A digest of the file's row that it came from. The bot never writes to its guest unprompted."""
    series: str = ""
    """Shared by the bookings that one yes made for several dates."""
    notes: Notes = ()
    call: Call | None = None
    """Set exactly when the restaurant is not listed."""
    group: Group | None = None
    agreed: Asked | None = None
    """What stood confirmed before the change that staff have yet to approve."""
    by_staff: bool = False
    """Taken for a phone or walk-in guest; `owner` is the member of staff who took it."""
    allergies_read: bool = False
    reminded: bool = False
    still_coming: bool = False
    late_minutes: int | None = None
    """0 if the guest did not say how late."""
    queue_number: int = 0
    """The place in the day's waitlist."""
    offer_until: datetime | None = None
    revision: int = 0
    """Counts the saves, so that a calendar takes the newest file."""

    @property
    def time_zone(self) -> ZoneInfo:
        return ZoneInfo(self.zone)

    @property
    def local(self) -> datetime:
        return self.starts_at.astimezone(self.time_zone)

    @property
    def minute(self) -> int:
        """From the midnight that starts `day`."""
        local = self.local
        return ((local.date() - self.day).days * 24 + local.hour) * 60 + local.minute

    @property
    def asked(self) -> Asked:
        return self.day, self.minute, self.party_size

    @property
    def live(self) -> bool:
        return self.status in LIVE

    @property
    def expected(self) -> bool:
        """The party has yet to arrive, and is not merely waiting for a table."""
        return self.status in ("confirmed", "pending", "requested")

    @property
    def members(self) -> tuple[Member, ...]:
        return self.group.members if self.group else ()

    def overlaps(self, other: "Booking") -> bool:
        return self.starts_at < other.ends_at and other.starts_at < self.ends_at

    def member(self, user: str) -> Member | None:
        return next((member for member in self.members if member.user == user), None)

    def notes_of(self, user: str) -> Notes:
        """Those that this person gave."""
        member = self.member(user)
        return (*(n for n in self.notes if (n.author or self.owner) == user), *(member.diet if member else ()))

    def on_offer(self, now: datetime) -> bool:
        return self.status == "waitlisted" and self.offer_until is not None and self.offer_until > now

    def may_record(self, user: str) -> bool:
        """Whether this person may say what the restaurant answered on the phone."""
        return self.call is not None and user in (self.owner, self.call.caller)

    @property
    def all_notes(self) -> Notes:
        """The booking's notes, then each member's diet under their name."""
        return (*self.notes, *(note.by(m.user, m.name) for m in self.members for note in m.diet))

    @property
    def people(self) -> tuple[str, ...]:
        """The users whose names or notes are on it."""
        authors = (note.author for note in self.notes if note.author)
        return tuple(dict.fromkeys((self.owner, *(member.user for member in self.members), *authors)))

    @property
    def allergies(self) -> Notes:
        return allergies_in(owner_first(self.all_notes))

    @property
    def unread_allergy(self) -> bool:
        return bool(self.allergies) and not self.allergies_read

    @property
    def terms(self) -> str:
        """A short digest of what was asked for. A button that carries an older one is out of date."""
        asked = (self.starts_at.timestamp(), self.party_size, [note.signed for note in self.all_notes])
        return hashlib.sha256(ascii(asked).encode()).hexdigest()[:8]


@dataclass(frozen=True)
class HistoryEntry:
    at: datetime
    who: str
    """A user, or `maitre` for what the bot did by itself."""
    what: str
    """A key under `history` in the catalogues."""
    detail: str = ""
