"""Everything that the bot says, from `locales/<language>/replies/*.toml`."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from importlib.resources import files
from typing import Any
from zoneinfo import ZoneInfo

from babel import Locale
from babel.dates import format_date, get_timezone_name
from babel.lists import format_list
from babel.numbers import get_currency_precision, get_currency_symbol

DEFAULT_LANGUAGE = "en"
_LOCALES = files("core") / "locales"


class Catalogue:
    """One language's wording. `say("battle.stopped")` is the key `stopped` in `battle.toml`."""

    def __init__(self, language: str) -> None:
        self.language = language
        self._locale = Locale.parse(language)
        self.entries = {
            key: text
            for file in (_LOCALES / language / "replies").iterdir()
            for key, text in _flatten(file.name.removesuffix(".toml"), tomllib.loads(file.read_text("utf-8")))
        }

    def __call__(self, key: str, /, **values: object) -> str:
        """An entry may be a table of plural forms (`one`, `other`), chosen by the value `count`."""
        if key not in self.entries and isinstance(count := values.get("count"), int):
            form = f"{key}.{self._locale.plural_form(count)}"
            key = form if form in self.entries else f"{key}.other"
        return self.entries[key].format(**values)

    def day(self, day: date, *, year: bool = False) -> str:
        return format_date(day, self("format.day_with_year" if year else "format.day"), self._locale)

    def weekday(self, day: date) -> str:
        return format_date(day, "EEE", self._locale)

    def zone(self, key: str) -> str:
        """ "Japan Time" for Asia/Tokyo."""
        return str(get_timezone_name(ZoneInfo(key), locale=self._locale))

    def money(self, amount: Decimal, currency: str | None) -> str:
        """A whole amount has no decimals."""
        digits = get_currency_precision(currency) if currency else 2
        amount = amount.quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
        figure = f"{amount:,}" if amount % 1 else f"{amount:,.0f}"
        if not currency:
            return figure
        if currency == "JPY":
            return self("format.yen", figure=figure)
        sign = get_currency_symbol(currency, self._locale)
        return f"{sign}{' ' * sign.isalpha()}{figure}"

    def all_of(self, items: Iterable[str]) -> str:
        listed = list(items)
        if len(listed) == 2:  # for Japanese, Babel has a bare comma
            return self("format.and", first=listed[0], second=listed[1])
        return format_list(listed, "standard", self._locale)

    def any_of(self, items: Iterable[str]) -> str:
        return format_list(list(items), "or", self._locale)

    def listing(self, items: Iterable[str]) -> str:
        return self("format.comma").join(items)

    def sentences(self, *sentences: str) -> str:
        return self("format.space").join(sentence for sentence in sentences if sentence)


def clock_time(minute: int) -> str:
    """19:30 for 1170. Minutes past midnight wrap round."""
    return f"{minute // 60 % 24:02}:{minute % 60:02}"


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in _LOCALES.iterdir() if (folder / "replies").is_dir()))


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language if language in languages() else DEFAULT_LANGUAGE)


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{name}", value)
        else:
            yield f"{prefix}.{name}", value
