"""Reads "my sister can't come": the party shrinks, and nobody has asked to cancel."""

from dataclasses import replace
from typing import NamedTuple

from core.reading.message import Message
from core.reading.reading import Reading

_COUNTS = ("value.party", "value.change", "value.number")
_OTHER_REQUESTS = (
    *(*_COUNTS, "value.time", "value.shift", "value.span"),
    *("cue.cancel", "cue.change", "cue.make_it", "cue.propose", "cue.book", "cue.doubt", "act.never_mind"),
)


class Leavers(NamedTuple):
    people: int
    """Nought if the words do not say how many, as with "the kids"."""
    clause: range


def take_leavers(message: Message) -> list[Leavers]:
    context = message.context
    has_a_party = context.day_in_hand or context.party_in_hand or context.has_bookings or _gives_a_former_party(message)
    if context.poll_days or not has_a_party:
        return []
    found = []
    for clause in message.clauses:
        for link in message.find("link.stays_away", clause)[:1]:
            subject = range(clause.start, link.start)
            phrases = list(message.within(subject))
            if message.find("link.the_writer", subject):  # "my wife and I can't come" is no party of two
                for member in (phrase for phrase in phrases if phrase.kind == "value.member"):
                    message.take(member.start, member.end)
            elif (people := _people(message, subject)) is not None and _is_only_told(message, clause):
                message.take(subject.start, link.end, but=[p for p in phrases if p.kind == "value.date"])
                found.append(Leavers(people, clause))
    return found


def without_leavers(message: Message, reading: Reading, leavers: list[Leavers]) -> Reading:
    """Beside another request they are only its reason: "Tom can't come, so make it Saturday"."""
    own = {each.clause for each in leavers}
    fewer, is_counted = sum(each.people for each in leavers), all(each.people for each in leavers)
    if leavers and reading.party_size and _gives_a_former_party(message) and len(message.all(*_COUNTS)) == 1:
        size = reading.party_size - fewer  # "it was going to be 8, but Tom dropped out"
        return replace(reading, party_size=size if is_counted and size > 0 else None)
    if not leavers or message.clauses_with("value.date") - own or message.has(*_OTHER_REQUESTS):
        return reading
    if not is_counted or message.has("value.member") or message.holds("link.in_their_place"):  # others may be coming
        return replace(reading, rejected=reading.rejected | {"party_size"})
    return replace(reading, party_change=-fewer, rejected=reading.rejected - {"date"})


def _gives_a_former_party(message: Message) -> bool:
    """ "We're 9 but Al can't come" does, and "we're 9 but Al can't come till 8" does not."""
    absences = message.find("link.stays_away", range(len(message.tokens)))
    is_final = any(link.end == len(message.tokens) or message.is_stop(link.end) for link in absences)
    return message.holds("link.formerly") or (is_final and message.holds("link.we_are_but"))


def _is_only_told(message: Message, clause: range) -> bool:
    """Not asked or supposed. Words about an allergy must reach the notes whole."""
    asks = message.tokens[clause.stop - 1].key == "?" or message.find("link.condition", clause)
    return not asks and clause not in message.clauses_with("note.allergy")


def _people(message: Message, subject: range) -> int | None:
    """None where nobody is named, or a number says how many."""
    phrases = list(message.within(subject))
    members = [phrase for phrase in phrases if phrase.kind == "value.member"]
    if any(phrase.kind in ("value.party", "value.change", "value.number") for phrase in phrases):
        return None
    if any("uncounted" in member for member in members):
        return 0
    others = [link for link in message.find("link.one_person", subject) if message.owner[link.start] not in members]
    names = [index for index in subject if _is_a_name(message, index) and not _is_a_name(message, index - 1)]
    named = len(names) if _is_a_name(message, subject.stop - 1) else 0  # not "Half of them"
    listed = sum(bool(message.after(index + 1, "link.plus")) for index in names) if members else 0  # Al and his wife
    return sum(member.get("people") for member in members) + len(others) + listed or named or None


def _is_a_name(message: Message, index: int) -> bool:
    return message.is_strange(index) and message.quote(index, index + 1).istitle() and not message.is_ordinary(index)
