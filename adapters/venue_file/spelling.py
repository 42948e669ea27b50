"""Words as people type them, and the word that was probably meant. The settings use this too."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

# Some of these are zones in their own right, but EST, for one, keeps winter time all summer.
_ABBREVIATIONS = {
    "America/Chicago": "cst cdt ct",
    "America/Denver": "mst mdt mt",
    "America/Los_Angeles": "pst pdt pt",
    "America/New_York": "est edt et",
    "Asia/Tokyo": "jst 東京 日本",
    "Europe/London": "gmt bst",
    "Europe/Paris": "cest",
}


def folded(text: str) -> str:
    """Without differences of case or width."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def likely(word: str, known: Iterable[str], *, cutoff: float = 0.6) -> str | None:
    by_fold = {folded(each): each for each in known}
    close = get_close_matches(folded(word), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def advice(word: str, known: Collection[str]) -> str:
    """A sentence that names the likely word, or else all of them."""
    meant = likely(word, known)
    return f'Did you mean "{meant}"?' if meant else f"Choose from: {', '.join(known)}."


def one_of(word: str, known: Collection[str], what: str) -> str:
    """The known word that this one is, but for case and width."""
    for each in known:
        if folded(each) == folded(word):
            return each
    raise ValueError(f'"{word}" is not {what}. {advice(word, known)}')


def whole_number(value: object, least: int, most: int | None = None) -> int:
    """Takes 4, "4", "４", "5,000" and "5_000"."""
    text = folded(str(value))
    if not re.fullmatch(r"-?([0-9]+|[0-9]{1,3}([,_][0-9]{3})+)(\.0)?", text):
        raise ValueError(f'"{value}" is not a whole number.')
    number = int(text.replace(",", "").removesuffix(".0"))
    if number < least:
        raise ValueError(f"{number} is too small. The least is {least}.")
    if most is not None and number > most:
        raise ValueError(f"{number} is too large. The most is {most}.")
    return number


def zone(name: object) -> ZoneInfo:
    wanted = folded(str(name)).replace(" ", "_")
    zones = _zones()
    meant = next((full for full, short in _ABBREVIATIONS.items() if wanted in short.split()), None)
    if not meant and wanted in zones:
        return ZoneInfo(zones[wanted])
    if not meant:
        cities = {key.rpartition("/")[2]: full for key, full in zones.items() if not key.startswith("etc/")}
        city = likely(wanted.rpartition("/")[2], cities, cutoff=0.75)
        meant = cities[city] if city else likely(wanted, cities.values(), cutoff=0.8)
    fix = f'Did you mean "{meant}"?' if meant else 'Write a region and a city, such as "Asia/Tokyo".'
    raise ValueError(f'"{name}" is not the name of a time zone. {fix}')


@cache
def _zones() -> dict[str, str]:
    # Not zoneinfo.available_timezones(), which opens every file and also lists the server's own "localtime".
    return {name.casefold(): name for name in (files("tzdata") / "zones").read_text("utf-8").split()}
