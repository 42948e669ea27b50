"""Tells the values that a guest wants from those that they turn down, correct, or only use to pick a booking."""

from itertools import pairwise

from core.reading.chart import Phrase
from core.reading.message import Message

_DETAILS = ("value.date", "value.time", "value.party", "value.span", "value.meal", "value.shift", "value.change")


def take_double_negatives(message: Message) -> None:
    """20時じゃないと無理 asks for 20:00, and neither turns it down nor cancels."""
    for phrase in message.all(*_DETAILS):
        if link := message.after(phrase.end, "link.the_only_way"):
            message.take(link.start, link.end)


def is_refused(message: Message, phrase: Phrase) -> bool:
    return _refusal(message, phrase) is not None


def wanted(message: Message, phrases: list[Phrase]) -> list[Phrase]:
    """Without those refused ("not 7") or taken back ("7, sorry, 8"). Accounts for the words that do either."""
    kept: list[Phrase] = []
    refused = None
    for phrase in phrases:
        goes_on = refused and message.joins(refused, phrase, "link.or")  # "not Tuesday or Wednesday"
        link = _refusal(message, phrase)
        refused = phrase if goes_on or (link and link.end <= phrase.start) else None
        if link or goes_on:
            if link:
                message.claim(link.start, link.end)
            is_listed = kept and link and link.start >= phrase.end and message.joins(kept[-1], phrase, "link.plus")
            kept = [earlier for earlier in kept[: -1 if is_listed else None] if not _is_the_same(earlier, phrase)]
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
    owners = {p for p in details if p.kind == "value.date" and message.after(p.end, "link.owns")}
    owners |= {p for p in details if "picks" in p and not _is_new(message, p)}  # 来週の分, "next week's"
    return owners | _before_the_change(message, details)


def _before_the_change(message: Message, details: list[Phrase]) -> set[Phrase]:
    named = message.all("cue.mine", "cue.booking")
    if not details or _is_new(message, details[0]):
        return set()
    for count, (last, first) in enumerate(pairwise(details), 1):
        if any(message.after(index, "link.becomes") for index in range(last.end, first.start + 1)):
            # Without a word for the booking, "to" only divides old from new if it has the same field on both sides.
            kinds = (first.kind, "value.span") if first.kind == "value.date" else (first.kind,)
            same_field = any(p.kind in kinds for p in details[:count]) and message.has("cue.change")
            if same_field or (named and named[0].start < first.start):
                return {p for p in details[:count] if p.kind != "value.party" or first.kind == p.kind}
            break
    if named and message.context.stage == "opening" and not any(_is_new(message, phrase) for phrase in details):
        return {phrase for phrase in details if phrase.kind in ("value.date", "value.time")}
    return set()


def _is_the_same(first: Phrase, second: Phrase) -> bool:
    return first.kind == second.kind == "value.party" and first.get("people") == second.get("people")


def _is_new(message: Message, phrase: Phrase) -> bool:
    return bool(message.before(phrase.start, "link.to") or message.after(phrase.end, "link.into"))


def _refusal(message: Message, phrase: Phrase) -> Phrase | None:
    if message.after(phrase.end, "link.the_only_way"):
        return None
    link = message.before(phrase.start, "link.not") or message.after(phrase.end, "link.is_out")
    if message.after(phrase.start - 1, "link.ranks") and message.before(phrase.start, "link.condition"):
        return None  # "if Monday is no good" makes it the first choice
    # With nothing else on offer, "we can't make it tonight" names the booking to cancel.
    if link and "absent" in link and not message.context.asked and message.count(phrase.kind) == 1:
        return None
    return link


def _settles(message: Message, first: Phrase, second: Phrase) -> bool:
    """In "nothing tonight? Tomorrow then", the first value only echoes what could not be had."""
    earlier, clause = message.clause_of[first.start], message.clause_of[second.start]
    if earlier is clause or message.holds("link.ranks") or message.find("link.or", range(first.end, second.start)):
        return False
    is_an_echo = message.tokens[earlier.stop - 1].key == "?" and message.tokens[clause.stop - 1].key != "?"
    concludes = message.after(clause.start, "link.consequence") or message.after(second.end, "link.is_instead")
    is_proposed = clause in message.clauses_with("cue.propose", "cue.make_it")
    return bool(concludes) or (is_proposed and (is_an_echo or "roughly" in first))


def _corrects(message: Message, first: Phrase, second: Phrase) -> bool:
    if message.joins(first, second, "link.rather"):
        message.claim(first.end, second.start)
        return True
    if message.after(second.end, "link.replaces") or _settles(message, first, second):
        return True
    ranks = message.find("link.ranks", range(second.start))  # the "no" of "if Monday is no good" corrects nothing
    between = (i for i in range(first.end, second.start) if not any(link.start <= i < link.end for link in ranks))
    return any(message.after(index, "link.correction") for index in between)
