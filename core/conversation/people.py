"""What is known of the writer: their language, and how they write dates."""

from dataclasses import dataclass
from datetime import UTC, timedelta
from typing import ClassVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from babel import Locale, UnknownLocaleError

from core.catalogue import catalogue
from core.messages import Incoming
from core.reading.reading import DateOrder
from core.services import Services
from core.store import Transaction
from core.turn import Turn

REMEMBERED_FOR = timedelta(days=400)


@dataclass(frozen=True)
class Person:
    kind: ClassVar[str] = "person"

    language: str


def open_turn(tx: Transaction, services: Services, message: Incoming) -> Turn:
    """A turn in the language that the user last wrote, since "4" or a tap shows none."""
    person = tx.records.get(Person, message.user)
    language = person.language if person else message.locale.partition("-")[0]
    return Turn(tx, services, message, catalogue(language), _zone(services, message))


def speak(turn: Turn, language: str | None) -> None:
    if language and language != turn.say.language:
        turn.say = catalogue(language)
        turn.tx.records.put(turn.user, Person(language), owner=turn.user, until=turn.now + REMEMBERED_FOR)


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


def _zone(services: Services, message: Incoming) -> ZoneInfo:
    if zone := services.options.zone or next((venue.zone for venue in services.directory.venues), None):
        return zone
    try:
        return ZoneInfo(message.zone or str(UTC))
    except (ZoneInfoNotFoundError, ValueError):
        return ZoneInfo(str(UTC))
