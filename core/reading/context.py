"""What a message is read against: the clock, the venues, and where its conversation stands."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from core.book.notes import Notes
from core.book.venue import DateOrder, Directory, Menu, Venue
from core.reading.reading import Field
from core.reading.wish_words import area_names, is_drinks_plan

Stage = Literal["opening", "answer", "followup"]


@dataclass(frozen=True)
class Listed:
    """A venue of the venue file, as far as reading needs it."""

    name: str
    aliases: tuple[str, ...] = ()
    topics: tuple[str, ...] = ()
    """The keys of its facts."""
    menus: tuple[str, ...] = ()
    """Their names and aliases."""
    areas: tuple[str, ...] = ()
    """What its areas go by."""
    drinks_plans: frozenset[str] = frozenset()
    """Those of `menus` that are no course."""
    stay_minutes: int = 0
    area_seats: tuple[tuple[str, int], ...] = ()
    """Of the areas that are one table, as a private room is."""
    prices: tuple[tuple[str, Decimal], ...] = ()
    menu_minutes: tuple[tuple[str, int], ...] = ()
    has_a_main_room: bool = False
    """Some of its tables are in an area, and some in none."""
    other_names: frozenset[str] = frozenset()
    """Those of `offers` that are only aliases."""

    @property
    def offers(self) -> tuple[str, ...]:
        return (*self.areas, *self.menus)


def listed_in(directory: Directory) -> tuple[Listed, ...]:
    return tuple(
        Listed(
            venue.name,
            venue.aliases,
            topics=(*venue.facts, *(["service_charge"] if venue.service_percent else [])),
            menus=_names_of(venue.menus),
            areas=tuple(area_names(venue)),
            drinks_plans=frozenset(_names_of(filter(is_drinks_plan, venue.menus))),
            stay_minutes=venue.stay_minutes,
            area_seats=_single_tables(venue),
            prices=tuple((menu.name, menu.price) for menu in venue.menus if menu.price),
            menu_minutes=tuple((menu.name, menu.minutes) for menu in venue.menus if menu.minutes),
            has_a_main_room=any(venue.areas) and "" in venue.areas,
            other_names=frozenset(
                {*area_names(venue), *(a for menu in venue.menus for a in menu.aliases)} - {*venue.areas}
            ),
        )
        for venue in directory.venues
    )


def _names_of(menus: Iterable[Menu]) -> tuple[str, ...]:
    return tuple(name for menu in menus for name in (menu.name, *menu.aliases))


def _single_tables(venue: Venue) -> tuple[tuple[str, int], ...]:
    tables = Counter(table.area for table in venue.tables)
    return tuple((table.area, table.seats) for table in venue.tables if table.area and tables[table.area] == 1)


@dataclass(frozen=True)
class Context:
    now: datetime
    """On the venue's clock."""
    stage: Stage = "opening"
    asked: frozenset[Field] = frozenset()
    listed: tuple[Listed, ...] = ()
    date_order: DateOrder | None = None
    """How to read 8/7 in a language that has both orders. If unknown, both dates are given."""
    offered_dates: tuple[date, ...] = ()
    """Dates that the bot has just asked the guest to choose from; "the 12th" or "Friday" picks among them."""
    by_staff: bool = False
    """Staff are booking for somebody, so a name with no cue is the guest's, not a restaurant's."""
    offered_span: tuple[date, date] | None = None
    """The stretch of days that the guest has named; "Tuesday" is then the one in it."""
    day_in_hand: date | None = None
    """That of the draft or the booking that is being talked about; "Tuesday" may then be that week's."""
    restaurant_in_hand: str | None = None
    party_in_hand: int | None = None
    """That of the draft; the same number again may only repeat it."""
    notes: Notes = ()
    """Those that the writer has given so far, and so may take back."""
    notes_going: Notes = ()
    """Those that the draft takes off, once the guest says yes."""
    guest_name: str = ""
    """That of the draft or the booking that is being talked about."""
    follows_a_question: bool = False
    """The writer has just asked about the venue, and may point back at the answer."""
    after_allergy: bool = False
    """Their last message gave an allergy."""
    has_bookings: bool = False
    seeks_a_table: bool = False
    """Whether or not the words say so: a poll is being opened, or a restaurant has just said no."""
    looks_back: bool = False
    """The message is an earlier one, and is read again for a restaurant that it only mentioned."""
    poll_days: tuple[date, ...] = ()
    """The days that the writer may be voting on: a poll's, or that of a group dinner."""

    @property
    def areas(self) -> list[str]:
        """Those of every listed venue."""
        return [area for venue in self.listed for area in venue.areas]
