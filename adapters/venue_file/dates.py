"""Dates, ranges of dates, seasons and the country of the public holidays."""

import re
from contextlib import suppress
from datetime import date

import holidays

from adapters.venue_file.spelling import advice, folded
from core.book.layout import MonthDay

_DATE = r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?"
_MONTH_DAY = r"(\d\d?)[-/月](\d\d?)日?"
_UNTIL = r"\s*(?:\.{2,3}|[-‐–—−ー~〜]|to|から)\s*"
_LEAP_YEAR = 2000


def one_date(value: object) -> date:
    """Only with the year first, since 01/02/2027 is two different days."""
    if match := re.fullmatch(_DATE, folded(str(value))):
        with suppress(ValueError):
            return date(*map(int, match.groups()))
    raise ValueError(f'"{value}" is not a date with the year first, such as 2027-01-31.')


def date_range(text: str) -> tuple[date, date]:
    """One date, or the first and the last of several."""
    match = re.fullmatch(f"(?P<first>{_DATE})(?:{_UNTIL}(?P<last>{_DATE})(?:まで)?)?", folded(text))
    if not match:
        raise ValueError(
            f'"{text}" is not a date with the year first, such as 2027-12-24, or a range: "2027-08-03..2027-08-17".'
        )
    first, last = one_date(match["first"]), one_date(match["last"] or match["first"])
    if last < first:
        raise ValueError(f'"{text}" ends before it starts.')
    return first, last


def yearly_range(value: object) -> tuple[MonthDay, MonthDay]:
    if match := re.fullmatch(f"{_MONTH_DAY}{_UNTIL}{_MONTH_DAY}(?:まで)?", folded(str(value))):
        numbers = list(map(int, match.groups()))
        with suppress(ValueError):
            first, last = date(_LEAP_YEAR, *numbers[:2]), date(_LEAP_YEAR, *numbers[2:])
            return (first.month, first.day), (last.month, last.day)
    raise ValueError(f'"{value}" is not a season. Write its first and last day, month first: "05-01..09-30".')


def holiday_country(text: str) -> str:
    country, _, part = folded(text).partition("-")
    known = holidays.list_supported_countries()
    if (country := country.upper()) not in known:
        raise ValueError(f'"{text}" is not a country with known holidays. Write a code, like "JP", "US" or "GB".')
    parts = {each.casefold(): each for each in known[country]}
    if part and part not in parts:
        fix = advice(part, known[country]) if parts else f'Write "{country}".'
        raise ValueError(f'"{part.upper()}" is not a part of {country} with its own holidays. {fix}')
    return f"{country}-{parts[part]}" if part else country
