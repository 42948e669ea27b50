"""What is known of the writer: their language, and how they write dates."""

from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from babel import Locale, UnknownLocaleError

from core.book.store import BookTransaction
from core.book.venue import DateOrder
from core.catalogue import catalogue
from core.flows.turn import Turn
from core.messages import Incoming
from core.services import Services

REMEMBERED_FOR = timedelta(days=400)


@dataclass(frozen=True)
class Person:
    kind: ClassVar[str] = "person"

    language: str


def open_turn(tx: BookTransaction, services: Services, message: Incoming) -> Turn:
    """A turn in the language that the user last wrote, since "4" or a tap shows none."""
    person = tx.records.get(Person, message.user)
    language = person.language if person else message.locale.partition("-")[0]
    return Turn(services, services.book(tx, message.zone), message, catalogue(language))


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
