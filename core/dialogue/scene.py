"""All that is known when a message arrives. Interpreting it needs nothing else, and no database."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError

from core.book.booking import Booking
from core.book.events import Request
from core.book.invitations import Invitation
from core.book.notes import Notes, added, without
from core.book.polls import Poll
from core.book.venue import DateOrder, Directory
from core.dialogue.booking_filter import BookingFilter
from core.dialogue.commands import SetDetails
from core.dialogue.conversation import Conversation, OpenQuestion, Suggestion, Transcript
from core.dialogue.frames import Change, Draft, Frame, Unprompted
from core.dialogue.hearing import Hearing, Thread, hearing_of
from core.dialogue.run_commands import RunsHere
from core.dialogue.team_frames import PollBooking
from core.messages import Incoming
from core.outbox import CardState
from core.reading.context import Context, listed_in
from core.reading.reading import Reading


@dataclass(frozen=True)
class Scene:
    message: Incoming
    now: datetime
    directory: Directory
    zone: ZoneInfo
    """That of unlisted restaurants."""
    conversation: Conversation
    transcript: Transcript = Transcript()
    thread: Thread = Thread()
    """Before this message."""
    card: CardState = "seen"
    """Whether the writer can have seen the question on top."""
    own: tuple[Booking, ...] = ()
    focus: str | None = None
    turned_down: Booking | None = None
    """The writer's request in this thread, which its restaurant has said no to."""
    in_thread: tuple[Booking, ...] = ()
    """Anybody's bookings that were made here."""
    tied: tuple[Booking, ...] = ()
    """Other people's bookings in which the writer has, or had, a part."""
    others_drafting: tuple[str, ...] = ()
    """Other people who are making a booking here."""
    suggestion: Suggestion | None = None
    """What a colleague would like changed, until the owner next answers."""
    runs: RunsHere = RunsHere()
    poll: Poll | None = None
    """The thread's, until it has been booked or dropped."""
    invitation: Invitation | None = None
    """The one that a yes from the writer would answer here."""
    invitation_card: CardState = "seen"

    @property
    def user(self) -> str:
        return self.message.user

    @property
    def top(self) -> OpenQuestion | None:
        return self.conversation.top

    @property
    def frame(self) -> Frame | None:
        return self.top.frame if self.top else None

    @property
    def draft(self) -> Draft | None:
        return self.frame if isinstance(self.frame, Draft) else None

    @cached_property
    def here(self) -> list[Booking]:
        """The writer's own bookings that this conversation is about."""
        place = self.message.place
        in_focus = [booking for booking in self.own if booking.code == self.focus]
        return in_focus or [booking for booking in self.own if booking.place == place and place.thread]

    @property
    def joined(self) -> list[Booking]:
        return [booking for booking in self.tied if booking.member(self.user)]

    @property
    def others_here(self) -> list[Booking]:
        """Other people's dinners in this thread."""
        return [booking for booking in self.in_thread if booking.owner != self.user and not booking.by_staff]

    @property
    def is_shared(self) -> bool:
        return self.thread.after(self.message).shared

    @cached_property
    def hearing(self) -> Hearing:
        place = self.message.place
        owner = bool(self.here or self.turned_down or self.runs.playing or self.runs.plan_to_book) or any(
            b.place == place for b in self.own
        )
        alone = bool(place.thread) and (self.thread.bot_has_spoken or owner) and not self.is_shared
        asked = self.frame is not None and not (isinstance(self.frame, Change) and self.frame.tentative)
        return hearing_of(self.message, alone=alone, asked=asked, owner=owner or self.frame is not None)

    @property
    def is_idle(self) -> bool:
        """Nothing that the writer could say here would concern the bot."""
        going_on = self.in_thread or self.others_drafting or self.runs.battle or self.poll or self.invitation
        return self.hearing == "bystander" and not going_on

    @property
    def is_busy(self) -> bool:
        """The writer has begun something that waits for their answer."""
        return self.top is not None and not isinstance(self.frame, Unprompted)

    @property
    def invited_to(self) -> Booking | None:
        """Somebody else's group dinner, if it is the only thing that "I'm in, plus one" could be about."""
        if self.here:
            return None
        elsewhere = self.joined if self.message.addressed and not self.own else []
        dinners = [booking for booking in self.others_here if booking.group] or elsewhere
        return dinners[0] if len(dinners) == 1 else None

    @property
    def restaurant(self) -> str | None:
        """The one that is being talked about."""
        if self.draft and self.draft.restaurant:
            return self.draft.restaurant
        return self.here[0].restaurant if self.here else self.poll.restaurant if self.poll else None

    @property
    def table(self) -> Request | None:
        """The draft's, or else that of the booking in hand."""
        return self.draft.request if self.draft else Request.of(self.here[0]) if self.here else None

    def booking(self, code: str) -> Booking | None:
        return next((booking for booking in self.own if booking.code == code), None)

    def matching(self, which: BookingFilter, among: Iterable[Booking] | None = None) -> list[Booking]:
        return which.among(self.own if among is None else among, self.directory)

    def leaves_as_it_is(self, reading: Reading, booking: Booking) -> bool:
        """Whether every value in the message is one that the booking has already."""
        rest = replace(reading.details, restaurant=None, dates=(), times=(), party_size=None)
        same = self.matching(BookingFilter(None, reading.restaurant, reading.dates, times=reading.times), [booking])
        return bool(same) and reading.party_size in (None, booking.party_size) and not rest.gives_values

    def today(self, restaurant: str | None) -> date:
        return self.now.astimezone(self.directory.zone_of(restaurant, self.zone)).date()

    def with_nothing_open(self) -> "Scene":
        return replace(self, conversation=replace(self.conversation, stack=()))

    def context(self, restaurant: str | None = None) -> Context:
        """How the writer's words are to be read."""
        restaurant, top, draft = restaurant or self.restaurant, self.top, self.draft
        venue = self.directory.find(restaurant) if restaurant else self.directory.sole_venue
        home = venue or self.directory.sole_venue  # its guests write a date alike, wherever it is for
        asked = top.asking if top else ()
        organises = self.poll is not None and self.poll.organiser == self.user
        in_talk = top or self.here or self.turned_down or organises
        polled = (self.poll.days[0], self.poll.days[-1]) if self.poll and isinstance(draft, PollBooking) else None
        return Context(
            self.now.astimezone(self.directory.zone_of(restaurant, self.zone)),
            stage="answer" if asked else "followup" if in_talk else "opening",
            asked=frozenset(asked),
            listed=listed_in(self.directory),
            date_order=(home and home.date_order) or date_order(self.message.locale),
            offered_dates=self._offered_dates() if "date" in asked else (),
            by_staff=bool(self.frame and self.frame.by_staff),
            offered_span=(draft and draft.span) or polled,
            day_in_hand=draft.day if draft else self.here[0].day if self.here else None,
            restaurant_in_hand=None if draft and draft.restaurant_options else self.restaurant,
            party_in_hand=draft.party_size if draft else None,
            notes=self._notes(),
            notes_going=draft.removed if draft else (),
            guest_name=(draft and draft.name) or (self.here[0].guest_name if self.here else ""),
            follows_a_question=bool(self.transcript.exchanges) and not top,
            after_allergy=self.conversation.after_allergy,
            has_bookings=bool(self.own),
            seeks_a_table=self.turned_down is not None,
            poll_days=self._poll_days(),
        )

    def _poll_days(self) -> tuple[date, ...]:
        """Somebody who has a question open is answering that."""
        if self.is_busy:
            return ()
        return self.poll.days if self.poll else (self.invited_to.day,) if self.invited_to else ()

    def _offered_dates(self) -> tuple[date, ...]:
        offers = (command for option in (self.top.alternatives if self.top else ()) for command in option.commands)
        return tuple(dict.fromkeys(day for c in offers if isinstance(c, SetDetails) for day in c.details.dates))

    def _notes(self) -> Notes:
        """Those that the writer could take back."""
        bookings = (*self.own, *self.tied, *self.others_here)
        stored = [note for booking in bookings for note in booking.notes_of(self.user)]
        stored += self.poll.ballot(self.user).diet if self.poll else ()
        if not self.draft:
            return added((), stored)
        return without(added((note for note in self.draft.notes if not note.author), stored), self.draft.removed)


def date_order(locale: str) -> DateOrder | None:
    """Only a setting with a country tells: `en` alone could be either."""
    try:
        parsed = Locale.parse(locale, sep="-")
    except (ValueError, UnknownLocaleError):
        return None
    if not parsed.territory:
        return None
    pattern = parsed.date_formats["short"].pattern
    return "day_first" if pattern.find("d") < pattern.find("M") else "month_first"
