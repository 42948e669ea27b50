"""Tells the values that a guest wants from those that they turn down, correct, or only use to pick a booking."""

from itertools import pairwise

from core.reading.chart import Phrase
from core.reading.message import Message

_DETAILS = ("value.date", "value.time", "value.party", "value.span", "value.meal", "value.venue", "value.shift")


def is_refused(message: Message, phrase: Phrase) -> bool:
    return _refusal(message, phrase) is not None


def wanted(message: Message, phrases: list[Phrase]) -> list[Phrase]:
    """Without those refused ("not 7") or taken back ("7, sorry, 8"). Accounts for the words that do either."""
    kept: list[Phrase] = []
    for phrase in phrases:
        if link := _refusal(message, phrase):
            message.claim(link.start, link.end)
            continue
        if kept and _corrects(message, kept[-1], phrase):
            kept.clear()
        kept.append(phrase)
    return kept


def are_alternatives(message: Message, phrases: list[Phrase]) -> bool:
    return any(message.joins(first, second, "link.or") for first, second in pairwise(phrases))


def picking(message: Message) -> set[Phrase]:
    """In a change, the values that say which booking: all but Sunday in "move Saturday's 7pm booking to Sunday"."""
    details = message.all(*_DETAILS)
    named = message.all("cue.mine", "cue.booking")
    for last, first in pairwise(details):
        if any(message.after(index, "link.becomes") for index in range(last.end, first.start + 1)):
            old = {phrase for phrase in details if phrase.start < first.start}
            # Without a word for the booking, "to" only divides old from new if it has the same field on both sides.
            same_field = first.kind in {phrase.kind for phrase in old} and message.joins(last, first, "link.becomes")
            if same_field or (named and named[0].start < first.start and not _is_new(message, details[0])):
                return old
    if named and message.context.stage == "opening":
        return {phrase for phrase in details if phrase.kind in ("value.date", "value.time")} - _new(message, details)
    return set()


def _new(message: Message, details: list[Phrase]) -> set[Phrase]:
    if any(_is_new(message, phrase) for phrase in details):
        return set(details)
    return set()


def _is_new(message: Message, phrase: Phrase) -> bool:
    return bool(message.before(phrase.start, "link.to") or message.after(phrase.end, "link.into"))


def _refusal(message: Message, phrase: Phrase) -> Phrase | None:
    return message.before(phrase.start, "link.not") or message.after(phrase.end, "link.is_out")


def _corrects(message: Message, first: Phrase, second: Phrase) -> bool:
    if message.joins(first, second, "link.rather"):
        message.claim(first.end, second.start)
        return True
    return any(message.after(index, "link.correction") for index in range(first.end, second.start))
