"""What code checks in a personal line, whatever the checking model thinks of it."""

import re

from core.book.booking import Booking
from core.book.venue import Venue
from core.catalogue import catalogue
from core.claims import Kind, pattern, sentences_of
from core.guardrails import output
from core.guardrails.phrases import folded
from core.reading.builtin import read
from core.reading.context import Context

LONGEST_LINE = 300

_FEWEST_WORDS = 4
_PROMISES: tuple[Kind, ...] = ("assurance", "staff_promise", "costs_nothing")
_WORD = re.compile(r"[a-zA-Z']+|\w\w")  # two characters stand for a word where there are no spaces
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_NUMBER = re.compile(r"\d+")
_PLACEHOLDER = re.compile(r"[\[{<].*[\]}>]")


def faults_in(line: str, booking: Booking, venue: Venue) -> list[str]:
    """Each is a sentence for the writer."""
    if not any(map(str.isalpha, line)):
        return ["It was empty."]
    verdict = output.check(line, limit=LONGEST_LINE, facts=venue.facts.values())
    own_words = line.replace(venue.name, "")
    plain = _without_facts(folded(own_words), venue)
    promise = next(filter(None, (pattern(kind).search(plain) for kind in _PROMISES)), None)
    found = {
        verdict.reply(catalogue("en")): not verdict.passed,
        f"Write in {catalogue(booking.language)('format.language')}.": _wrong_language(own_words, booking.language),
        "Write a whole sentence, not a salutation.": len(_WORD.findall(line)) < _FEWEST_WORDS,
        "Leave out placeholders in brackets.": _PLACEHOLDER.search(line),
        "Leave out the date, the time, numbers and the booking's status.": _states_facts(plain, booking),
        f'"{promise[0].strip() if promise else ""}" reads as a promise. Only thank the guest for their requests. '
        "Do not mention safety, the kitchen, or what anybody will do.": promise,
    }
    return [fault for fault, present in found.items() if present]


def _without_facts(line: str, venue: Venue) -> str:
    """A sentence of the venue's own may hold a number or a promise. None may vouch for food to this guest."""
    for fact in venue.facts.values():
        for sentence in sentences_of(folded(fact.replace(venue.name, ""))):
            if len(_WORD.findall(sentence)) >= _FEWEST_WORDS and not pattern("allergy_talk").search(sentence):
                line = line.replace(sentence.strip(" .!。"), "")
    return line


def _wrong_language(line: str, language: str) -> bool:
    """Only the script is told apart here; the checking model judges the language itself."""
    return bool(_KANA.search(line)) != (language == "ja")


def _states_facts(line: str, booking: Booking) -> bool:
    said = read(line, Context(booking.local))
    # The 40 of "40th birthday" is the guest's own.
    noted = _NUMBER.findall(folded(" ".join(note.text for note in booking.notes)))
    numbers = set(_NUMBER.findall(line)) - set(noted)
    return bool(numbers or said.dates or said.times or pattern("booking_fact").search(line))
