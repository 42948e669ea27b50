"""Tells by its build whether a stretch of a message asks for something, or is a statement about something else."""

from itertools import pairwise

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.questions import is_question

_REQUESTS = frozenset(
    {
        *(f"cue.{kind}" for kind in ("book", "cancel", "change", "make_it", "lookup", "free", "different", "propose")),
        *(f"cue.{kind}" for kind in ("want", "table", "booking", "mine", "dine", "place")),
        *(f"value.{kind}" for kind in ("venue", "code", "change", "shift", "late")),
        *(f"act.{kind}" for kind in ("late", "they_offered", "they_confirmed", "they_declined", "waitlist")),
    }
)
_STEERING = ("link.request", "link.a_meal", "link.condition", "link.ranks", "link.of_the_booking")
_SAYS_NOTHING = ("link.courtesy", "link.laughter", "link.correction", "link.hedge")


def stretches(message: Message) -> list[range]:
    """The clauses, cut again where one hangs on another: "a table at 7 / before the show starts at 9"."""
    edges = {len(message.tokens), *(clause.start for clause in message.clauses)}
    for index in range(1, len(message.tokens)):
        is_inside = message.owner[index] is not None and message.owner[index] is message.owner[index - 1]
        turns = message.after(index, "link.opens_a_statement") or message.before(index, "link.closes_a_statement")
        if turns and not is_inside and not message.is_stop(index):
            edges.add(index)
    return [range(*ends) for ends in pairwise(sorted(edges))]


def asks(message: Message, stretch: range) -> bool:
    """It speaks of a table or a meal, or asks for something."""
    has_a_cue = any(phrase.kind in _REQUESTS for phrase in message.within(stretch))
    links = (link for kind in _STEERING for link in message.find(kind, stretch))
    return has_a_cue or is_question(message, stretch) or any(not _is_in_a_day(message, each) for each in links)


def has_a_verb(message: Message, stretch: range) -> bool:
    """Unlike "Friday at 7" and "somewhere quiet tomorrow"."""
    marks = (*message.find("link.subject", stretch), *message.find("link.verb", stretch))
    if any(not ((owner := message.owner[mark.start]) and _is_a_count_or_a_moment(owner.kind)) for mark in marks):
        return True
    endings = tuple(ending for language in message.spoken for ending in language.verb_endings)
    return any(
        message.is_strange(index) and (word := message.quote(index, index + 1)).islower() and word.endswith(endings)
        for index in stretch
        if index > stretch.start and not message.before(index, "link.before_a_noun")
    )


def content(message: Message, stretch: range) -> list[int]:
    """The words that give it a subject matter of its own."""
    idle = {i for kind in _SAYS_NOTHING for link in message.find(kind, stretch) for i in range(link.start, link.end)}
    return [index for index in stretch if message.is_unknown(index) and index not in idle]


def is_remark(message: Message, stretch: range) -> bool:
    return not asks(message, stretch) and has_a_verb(message, stretch) and bool(content(message, stretch))


def _is_in_a_day(message: Message, link: Phrase) -> bool:
    """The 日は of 明日は names no field."""
    owner = message.owner[link.start]
    return owner is not None and owner.kind == "value.date" and owner.start < link.start


def _is_a_count_or_a_moment(kind: str) -> bool:
    return kind in ("value.date", "value.time", "value.span", "value.party")
