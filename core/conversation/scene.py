"""Where the writer stands in this conversation, and so how their words are to be read."""

from dataclasses import dataclass
from functools import cached_property

from core.book.booking import Booking
from core.booking import draft as drafts
from core.booking import focus
from core.booking.draft import Draft
from core.conversation.labels import typed_label
from core.conversation.people import date_order
from core.flows.runs.control import listens
from core.flows.turn import Turn
from core.reading.builtin import read
from core.reading.reading import Context, Reading, Stage, listed_in


@dataclass
class Scene:
    turn: Turn

    @cached_property
    def draft(self) -> Draft | None:
        return drafts.find(self.turn.tx, self.turn.user, self.turn.place)

    @cached_property
    def own(self) -> list[Booking]:
        return focus.own(self.turn)

    @cached_property
    def here(self) -> list[Booking]:
        """The writer's own bookings that this conversation is about."""
        return focus.here(self.turn, self.own)

    @cached_property
    def tied(self) -> list[Booking]:
        """Other people's bookings in which the writer has, or had, a part."""
        return focus.tied(self.turn)

    @cached_property
    def in_thread(self) -> list[Booking]:
        """Anybody's bookings that were made here."""
        return self.turn.tx.bookings.upcoming(place=self.turn.place.key) if self.turn.place.thread else []

    @property
    def is_party(self) -> bool:
        """Whether the writer is heard here without a mention."""
        turn = self.turn
        return bool(self.draft or self.here or any(b.place == turn.place for b in self.own) or listens(turn))

    @property
    def restaurant(self) -> str | None:
        """The one that is being talked about."""
        if self.draft and self.draft.restaurant:
            return self.draft.restaurant
        return self.here[0].restaurant if self.here else None

    def context(self, restaurant: str | None = None, *, by_staff: bool = False) -> Context:
        """A staff command stands alone; anything else may be an answer."""
        turn, draft = self.turn, None if by_staff else self.draft
        restaurant = restaurant or self.restaurant
        venue = turn.directory.find(restaurant) if restaurant else turn.directory.sole_venue
        stage: Stage = "answer" if draft and draft.asking else "followup" if draft or self.here else "opening"
        return Context(
            turn.now.astimezone(turn.book.zone_of(restaurant)),
            "opening" if by_staff else stage,
            frozenset(draft.asking if draft else ()),
            listed_in(turn.directory),
            (venue and venue.date_order) or date_order(turn.message.locale),
            draft.day_options if draft else (),
            by_staff or bool(draft and draft.by_staff),
        )

    def read(self, text: str, *, restaurant: str | None = None, by_staff: bool = False) -> Reading:
        context = self.context(restaurant, by_staff=by_staff)
        reading = typed_label(text) or read(text, context)
        if reading.restaurant and not restaurant:
            # "Tomorrow" is the tomorrow of the restaurant that the same message names.
            there = self.context(reading.restaurant, by_staff=by_staff)
            if (there.now.tzinfo, there.date_order) != (context.now.tzinfo, context.date_order):
                return read(text, there)
        return reading
