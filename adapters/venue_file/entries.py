"""The keys of the venue file, and what each may hold."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import product
from typing import Annotated, Any, Self, get_args
from zoneinfo import ZoneInfo

from babel.numbers import is_currency
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    InstanceOf,
    PlainValidator,
    StringConstraints,
    TypeAdapter,
    ValidationInfo,
    field_validator,
    model_validator,
)

from adapters.venue_file.dates import holiday_country, one_date, yearly_range
from adapters.venue_file.hours import special_hours, week, window
from adapters.venue_file.limits import MAX_MENUS, MAX_TABLES, MAX_VENUES
from adapters.venue_file.spelling import advice, folded, one_of, whole_number, zone
from core.book.hours import SpecialHours, Window, Windows
from core.book.layout import NEEDS, MonthDay, Table
from core.book.venue import DAY, DateOrder, Directory, Menu, Venue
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


_PRICE = re.compile(r"[$£€¥]? ?([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})(\.[0-9]{1,2})? ?[円€]?")


def _platform_id(shapes: _Ids, text: str) -> str:
    written, colon, name = (part.strip() for part in unicodedata.normalize("NFKC", text).partition(":"))
    if not colon:
        raise ValueError(f'"{text}" needs its platform in front, as in "slack:{shapes["slack"][1]}".')
    platform = one_of(written, shapes, "a platform")
    shape, example, where = shapes[platform]
    if not re.fullmatch(shape, name):
        raise ValueError(f'"{text}" is not an id like "{platform}:{example}". To find it, {where}.')
    return f"{platform}:{name}"


def _price(value: object) -> Decimal:
    """A currency's sign may stand beside it."""
    if match := _PRICE.fullmatch(folded(str(value))):
        return Decimal(match[1].replace(",", "") + (match[2] or ""))
    raise ValueError(f'"{value}" is not a price. Write a number, such as 38, 38.50 or 4000.')


def _currency(text: str) -> str:
    if not is_currency(code := folded(text).upper()):
        raise ValueError(f'"{text}" is not a currency. Write its three-letter code, such as "JPY", "USD" or "GBP".')
    return code


def _percent(value: object) -> Decimal:
    if match := re.fullmatch(r"([0-9]{1,2}(?:\.[0-9]{1,2})?) ?%?", folded(str(value))):
        return Decimal(match[1].removesuffix(".0"))
    raise ValueError(f'"{value}" is not a percentage below 100. Write a number, such as 10 or 12.5.')


def _listed(value: object) -> object:
    """A list of one may be written without its brackets."""
    return value if isinstance(value, list) else [value]


def _at_most(limit: int, what: str, value: object) -> object:
    if isinstance(value, list) and len(value) > limit:
        raise ValueError(f"there are {len(value):,} {what}, and the limit is {limit:,}.")
    return value


_Listed = BeforeValidator(_listed)
_FewTables = BeforeValidator(partial(_at_most, MAX_TABLES, "tables"))
_FewMenus = BeforeValidator(partial(_at_most, MAX_MENUS, "menus"))
_FewVenues = BeforeValidator(partial(_at_most, MAX_VENUES, "venues"))
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Name = Annotated[Text, Field(coerce_numbers_to_str=True)]
Names = Annotated[tuple[Name, ...], _Listed]
Count = Annotated[int, PlainValidator(partial(whole_number, least=1, most=10_000))]
Minutes = Annotated[int, PlainValidator(partial(whole_number, least=5, most=DAY))]
_COUNTRY = r"[A-Za-z]{2,3}(-\w+)?"
_HOURS = TypeAdapter(dict[str, Annotated[list[Annotated[str, BeforeValidator(str)]], _Listed]])


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class TableEntry(_Entry):
    name: Name
    seats: Count
    joins: Names = ()
    aliases: Names = ()
    area: Name = ""
    season: Annotated[tuple[MonthDay, MonthDay], PlainValidator(yearly_range)] | None = None
    min_seats: Count = 1
    shared: bool = False
    online: bool = True
    step_free: bool = True
    children: bool = True
    pets: bool = False

    @model_validator(mode="after")
    def _check_least_party(self) -> Self:
        if self.min_seats > self.seats:
            raise ValueError(f"min_seats is {self.min_seats}, more than its {self.seats} seats.")
        return self


class MenuEntry(_Entry):
    name: Name
    price: Annotated[Decimal, PlainValidator(_price)] | None = None
    aliases: Names = ()
    minutes: Minutes | None = None
    min_party: Count = 1


class VenueEntry(_Entry):
    """An optional key that is left out keeps the default of `Venue`."""

    name: Name
    timezone: Annotated[ZoneInfo, PlainValidator(zone)]
    hours: tuple[dict[int, Windows], InstanceOf[SpecialHours]]
    table: Annotated[tuple[TableEntry, ...], _Listed, Field(min_length=1), _FewTables]
    menu: Annotated[tuple[MenuEntry, ...], _Listed, _FewMenus] = ()
    holidays: Annotated[Name, AfterValidator(holiday_country)] | None = None
    slot_minutes: Minutes | None = None
    currency: Annotated[Text, AfterValidator(_currency)] | None = None
    service_percent: Annotated[Decimal, PlainValidator(_percent)] | None = None
    service_min_party: Count | None = None
    service_hours: Annotated[Window, PlainValidator(lambda text: window(folded(str(text))))] | None = None
    aliases: Names | None = None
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
    closed_dates: Annotated[frozenset[Annotated[date, PlainValidator(one_date)]], _Listed] | None = None
    max_bookings_per_guest: Count | None = None
    waitlist_hold_minutes: Minutes | None = None

    @field_validator("hours", mode="before")
    @classmethod
    def _read_hours(cls, value: object) -> tuple[dict[int, Windows], SpecialHours]:
        entries = _HOURS.validate_python(value)
        return week(entries), special_hours(entries)

    @field_validator("hours", "facts", "stay_by_party", mode="before")
    @classmethod
    def _refuse_strays(cls, value: object, info: ValidationInfo) -> object:
        """TOML gives a key to the heading above it, so a house rule at the foot of a venue would pass for a fact."""
        for key, held in value.items() if isinstance(value, dict) else ():
            is_hours = (info.field_name, key) == ("hours", "holidays") and not re.fullmatch(_COUNTRY, str(held))
            is_fact = _could_be_a_fact(key, held) or (info.field_name == "facts" and _is_a_topic(key, held))
            if key in cls.model_fields and not is_hours and not is_fact:
                raise ValueError(misplaced(key))
        return value

    @model_validator(mode="after")
    def _check_tables(self) -> Self:
        names = [table.name for table in self.table]
        if twice := _repeated(names):
            raise ValueError(f'two tables are named "{twice}". Give each its own name.')
        if twice := _repeated(_all_names(self.table)):
            raise ValueError(f'two tables answer to "{twice}". Give each its own name and aliases.')
        known = {name: table for table in self.table for name in (table.name, *table.aliases)}
        for table in self.table:
            for other in table.joins:
                if known.get(other, table) is table:
                    others = [name for name in names if name != table.name]
                    fix = advice(other, others) if others else "Add that table, or take out the join."
                    raise ValueError(f'table "{table.name}" joins "{other}", which is none of its other tables. {fix}')
                if table.shared or known[other].shared:
                    raise ValueError(f'table "{table.name}" joins "{other}", but a shared table joins none.')
        return self

    @model_validator(mode="after")
    def _check_areas(self) -> Self:
        """A booking remembers its areas, and may be moved to any table in them."""
        first = {folded(table.area): table for table in reversed(self.table)}
        for table, need in product(self.table, NEEDS):
            if getattr(table, need) != getattr(other := first[folded(table.area)], need):
                where = f'are both in "{other.area}"' if other.area else "are both in no area"
                raise ValueError(
                    f'tables "{other.name}" and "{table.name}" {where}, but differ in {need}. '
                    "Give them the same value, or give one an area of its own."
                )
        return self

    @model_validator(mode="after")
    def _check_keys_that_go_together(self) -> Self:
        if twice := _repeated(_all_names(self.menu)):
            raise ValueError(f'two menus answer to "{twice}". Give each its own name and aliases.')
        if self.service_percent is None and (self.service_min_party or self.service_hours):
            raise ValueError("it says when service is charged, but not how much. Add a line like service_percent = 10.")
        special = self.hours[1]
        if not self.holidays and (special.holiday, special.holiday_eve) != (None, None):
            raise ValueError(
                'its hours name holidays, but not whose. Under [[venue]], add a line like holidays = "JP".'
            )
        return self

    def venue(self) -> Venue:
        given: dict[str, Any] = {key: value for key, value in self if value is not None}
        spelling = {folded(table.area): table.area for table in reversed(self.table)}
        tables = tuple(replace(Table(**dict(table)), area=spelling[folded(table.area)]) for table in given.pop("table"))
        menus = tuple(Menu(**dict(menu)) for menu in given.pop("menu"))
        given["hours"], given["special_hours"] = self.hours
        return Venue(zone=given.pop("timezone"), tables=tables, menus=menus, **given)


class FileEntry(_Entry):
    outside_requests: bool = True
    venue: Annotated[tuple[VenueEntry, ...], _Listed, _FewVenues] = ()

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        if twice := _repeated(_all_names(self.venue)):
            raise ValueError(f'two venues answer to "{twice}". Give each its own name and aliases.')
        return self

    def directory(self) -> Directory:
        return Directory(tuple(entry.venue() for entry in self.venue), self.outside_requests)


def misplaced(key: str) -> str:
    """The fix for a real key under the wrong heading."""
    if key in FileEntry.model_fields:
        return f'"{key}" belongs at the top of the file, above the first [[venue]].'
    if key in VenueEntry.model_fields:
        return f'"{key}" belongs right under [[venue]], above that venue\'s other headings.'
    return f'"{key}" belongs under a [[venue.{"table" if key in TableEntry.model_fields else "menu"}]].'


def _could_be_a_fact(key: str, held: object) -> bool:
    """Guests ask about these topics too. What tells a fact from a setting is that its value is prose."""
    prose = isinstance(held, str) and folded(held).partition(":")[0] not in (*languages(), *_USERS)
    return prose and key in ("name", "hours", "staff", "language")


def _is_a_topic(key: str, held: object) -> bool:
    """Not every release had these settings, so a fact may have any text under their names."""
    is_later = key in ("menu", "holidays", "slot_minutes", "currency") or key.startswith("service_")
    return isinstance(held, str) and is_later


def _all_names(entries: Iterable[TableEntry | MenuEntry | VenueEntry]) -> list[str]:
    """One of them may repeat its own name as an alias."""
    each_ones = ({folded(name): name for name in (entry.name, *(entry.aliases or ()))} for entry in entries)
    return [name for names in each_ones for name in names.values()]


def _repeated(names: list[str]) -> str | None:
    seen = set()
    for name in names:
        if folded(name) in seen:
            return name
        seen.add(folded(name))
    return None
