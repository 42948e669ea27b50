"""The keys of the venue file, and what each may hold."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Annotated, Any, Self, get_args
from zoneinfo import ZoneInfo

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StringConstraints,
    TypeAdapter,
    field_validator,
    model_validator,
)

from adapters.venue_file.hours import week
from adapters.venue_file.limits import MAX_TABLES, MAX_VENUES
from adapters.venue_file.spelling import advice, folded, one_of, whole_number, zone
from core.book.venue import DAY, DateOrder, Directory, Table, Venue, Window
from core.catalogue import languages

# For each platform: the shape of an id, an example, and where to find one.
_Ids = dict[str, tuple[str, str, str]]
_USERS: _Ids = {
    "slack": (r"[UW][A-Z0-9]+", "U024BE7LH", 'open the profile and choose "Copy member ID"'),
    "discord": (r"[0-9]+", "80351110224678912", 'in Developer Mode, right-click the user and "Copy User ID"'),
    "terminal": (r"\S+", "host", "use the name that is given to `maitre chat`"),
}
_CHANNELS: _Ids = {
    "slack": (r"[CG][A-Z0-9]+", "C024BE91L", "look at the foot of the channel's details"),
    "discord": (r"[0-9]+", "41771983423143937", 'in Developer Mode, right-click the channel and "Copy Channel ID"'),
    "terminal": (r"\S+", "staff", "use the name of a thread"),
}


def _platform_id(shapes: _Ids, text: str) -> str:
    written, colon, name = (part.strip() for part in unicodedata.normalize("NFKC", text).partition(":"))
    if not colon:
        raise ValueError(f'"{text}" needs its platform in front, as in "slack:{shapes["slack"][1]}".')
    platform = one_of(written, shapes, "a platform")
    shape, example, where = shapes[platform]
    if not re.fullmatch(shape, name):
        raise ValueError(f'"{text}" is not an id like "{platform}:{example}". To find it, {where}.')
    return f"{platform}:{name}"


def _date(value: object) -> date:
    """Only with the year first, since 01/02/2027 is two different days."""
    if match := re.fullmatch(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?", folded(str(value))):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise ValueError(f'"{value}" is not a date with the year first, such as 2027-01-31.')


def _listed(value: object) -> object:
    """A list of one may be written without its brackets."""
    return value if isinstance(value, list) else [value]


def _at_most(limit: int, what: str, value: object) -> object:
    if isinstance(value, list) and len(value) > limit:
        raise ValueError(f"there are {len(value):,} {what}, and the limit is {limit:,}.")
    return value


_Listed = BeforeValidator(_listed)
_FewTables = BeforeValidator(partial(_at_most, MAX_TABLES, "tables"))
_FewVenues = BeforeValidator(partial(_at_most, MAX_VENUES, "venues"))
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Name = Annotated[Text, Field(coerce_numbers_to_str=True)]
Count = Annotated[int, PlainValidator(partial(whole_number, least=1, most=10_000))]
Minutes = Annotated[int, PlainValidator(partial(whole_number, least=5, most=DAY))]
_HOURS = TypeAdapter(dict[str, Annotated[list[Annotated[str, BeforeValidator(str)]], _Listed]])


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class TableEntry(_Entry):
    name: Name
    seats: Count
    joins: Annotated[tuple[Name, ...], _Listed] = ()


class VenueEntry(_Entry):
    """An optional key that is left out keeps the default of `Venue`."""

    name: Name
    timezone: Annotated[ZoneInfo, PlainValidator(zone)]
    hours: dict[int, tuple[Window, ...]]
    table: Annotated[tuple[TableEntry, ...], _Listed, Field(min_length=1), _FewTables]
    aliases: Annotated[tuple[Name, ...], _Listed] | None = None
    stay_minutes: Minutes | None = None
    facts: dict[Text, Text] | None = None
    date_order: Annotated[str, AfterValidator(lambda x: one_of(x, get_args(DateOrder), "a date order"))] | None = None
    voice: Text | None = None

    staff: Annotated[tuple[Annotated[Name, AfterValidator(partial(_platform_id, _USERS))], ...], _Listed] | None = None
    staff_channel: Annotated[Name, AfterValidator(partial(_platform_id, _CHANNELS))] | None = None
    language: Annotated[str, AfterValidator(lambda x: one_of(x, languages(), "a language of the bot"))] | None = None
    approve_from: Count | None = None

    stay_by_party: dict[Count, Minutes] | None = None
    max_covers_per_quarter: Count | None = None
    min_notice_minutes: Annotated[int, PlainValidator(partial(whole_number, least=0, most=365 * DAY))] | None = None
    max_days_ahead: Annotated[int, PlainValidator(partial(whole_number, least=0, most=3650))] | None = None
    closed_dates: Annotated[frozenset[Annotated[date, PlainValidator(_date)]], _Listed] | None = None
    max_bookings_per_guest: Count | None = None
    waitlist_hold_minutes: Minutes | None = None

    @field_validator("hours", mode="before")
    @classmethod
    def _read_hours(cls, value: object) -> dict[int, tuple[Window, ...]]:
        return week(_HOURS.validate_python(value))

    @field_validator("hours", "facts", "stay_by_party", mode="before")
    @classmethod
    def _refuse_strays(cls, value: object) -> object:
        """TOML gives a key to the heading above it, so a house rule at the foot of a venue would pass for a fact."""
        for key, held in value.items() if isinstance(value, dict) else ():
            if key in cls.model_fields and not _could_be_a_fact(key, held):
                raise ValueError(misplaced(key))
        return value

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        names = [table.name for table in self.table]
        if twice := _repeated(names):
            raise ValueError(f'two tables are named "{twice}". Give each its own name.')
        known = set(names)
        for table in self.table:
            for other in table.joins:
                if other not in known or other == table.name:
                    others = [name for name in names if name != table.name]
                    mend = advice(other, others) if others else "Add that table, or take out the join."
                    raise ValueError(f'table "{table.name}" joins "{other}", which is none of its other tables. {mend}')
        return self

    def venue(self) -> Venue:
        given: dict[str, Any] = {key: value for key, value in self if value is not None}
        tables = tuple(Table(table.name, table.seats, table.joins) for table in given.pop("table"))
        return Venue(zone=given.pop("timezone"), tables=tables, **given)


class FileEntry(_Entry):
    outside_requests: bool = True
    venue: Annotated[tuple[VenueEntry, ...], _Listed, _FewVenues] = ()

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        each_venues = ({folded(name): name for name in (venue.name, *(venue.aliases or ()))} for venue in self.venue)
        if twice := _repeated([name for names in each_venues for name in names.values()]):
            raise ValueError(f'two venues answer to "{twice}". Give each its own name and aliases.')
        return self

    def directory(self) -> Directory:
        return Directory(tuple(entry.venue() for entry in self.venue), self.outside_requests)


def misplaced(key: str) -> str:
    """The mend for a real key under the wrong heading."""
    if key in FileEntry.model_fields:
        return f'"{key}" belongs at the top of the file, above the first [[venue]].'
    if key in VenueEntry.model_fields:
        return f'"{key}" belongs right under [[venue]], above that venue\'s other headings.'
    return f'"{key}" belongs under a [[venue.table]].'


def _could_be_a_fact(key: str, held: object) -> bool:
    """Guests ask about these topics too. What tells a fact from a setting is that its value is prose."""
    prose = isinstance(held, str) and folded(held).partition(":")[0] not in (*languages(), *_USERS)
    return prose and key in ("name", "hours", "staff", "language")


def _repeated(names: list[str]) -> str | None:
    seen = set()
    for name in names:
        if folded(name) in seen:
            return name
        seen.add(folded(name))
    return None
