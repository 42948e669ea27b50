"""Counts the party: a stated total, or a list of people added up."""

from collections.abc import Collection
from dataclasses import replace

from core.reading.chart import Phrase
from core.reading.message import Message
from core.reading.reading import Reading
from core.reading.revisions import wanted


def read_party(message: Message, reading: Reading, picking: Collection[Phrase]) -> Reading:
    said = [phrase for phrase in message.all("value.party") if phrase not in picking]
    totals = wanted(message, said)
    members = wanted(message, message.all("value.member"))
    size = _size(message, totals, members)
    changes = [phrase.get("more") - phrase.get("fewer") for phrase in message.all("value.change")]
    if size is None:
        if said and not changes:
            return replace(reading, rejected=reading.rejected | {"party_size"})
        return replace(reading, party_change=sum(changes) or None)
    if size < 1:
        return replace(reading, impossible=reading.impossible | {"party_size"})
    return replace(reading, party_size=size)


def _size(message: Message, totals: list[Phrase], members: list[Phrase]) -> int | None:
    lists = _lists(message, sorted([*totals, *members], key=lambda phrase: phrase.start))
    sums = [total for people in lists if (total := _sum(message, people, lists)) is not None]
    if totals:
        # "2 people and a child" is a sum, but in "4 people, 2 of them children" the total stands.
        joined = [people for people in lists if totals[-1] in people and len(people) > 1]
        sizes = {phrase.get("people") for phrase in totals}
        message.guessed |= len(sizes) > 1
        if joined and (total := _sum(message, joined[0], lists)):
            return total
        added_up = any(message.after(p.end, "link.together_with") for p in totals)
        together = sum(p.get("people") for p in (*totals, *members))
        return next((p.get("people") for p in totals if "total" in p), together if added_up else max(sizes))
    message.guessed |= len(sums) > 1 or (not sums and any("me" not in phrase for phrase in members))
    return max(sums, default=None)


def _lists(message: Message, phrases: list[Phrase]) -> list[list[Phrase]]:
    lists: list[list[Phrase]] = []
    for phrase in phrases:
        if lists and _continues(message, lists[-1], phrase):
            lists[-1].append(phrase)
        else:
            lists.append([phrase])
    return lists


def _continues(message: Message, people: list[Phrase], phrase: Phrase) -> bool:
    last = people[-1]
    if phrase.kind == "value.party":
        return "me" in last and "total" not in phrase and message.joins(last, phrase, "link.plus")
    if last.kind == "value.party":
        return "total" not in last and "uncounted" not in phrase and message.joins(last, phrase, "link.plus")
    return last.end == phrase.start or any(message.joins(last, phrase, link) for link in ("link.plus", "link.comma"))


def _sum(message: Message, people: list[Phrase], lists: list[list[Phrase]]) -> int | None:
    if any("uncounted" in phrase for phrase in people):
        return None
    with_me = any("me" in phrase for phrase in people)
    total = sum(phrase.get("people") for phrase in people)
    if with_me:
        total += _named_friends(message, people[-1]) if len(lists) == 1 else 0
        answer = "party_size" in message.context.asked and people[0].end - people[0].start == len(message.tokens)
        return total if total > 1 or answer else None
    if any("with" in phrase for phrase in people) and not any("group" in phrase for phrase in people):
        return None if message.has("cue.doubt", "cue.check", "cue.aside") else total + 1
    # "My wife" alone is somebody being talked about; "2 adults" alone is a party.
    return total if len(people) > 1 or "group" in people[0] else None


def _named_friends(message: Message, last: Phrase) -> int:
    """How many names follow, as in "me, Bo and Cy". Only a list that closes with "and" is one."""
    index, names = last.end, 0
    while link := message.after(index, "link.plus") or message.after(index, "link.comma"):
        index = link.end + 1
        if not message.is_strange(link.end):
            break
        if message.tokens[link.end].shape != "word" or message.unknown(range(index, len(message.tokens))[:1]):
            break
        names += 1
        if link.kind == "link.plus":
            message.claim(last.end, index)
            message.guessed = True
            return names
    return 0
